//! Cuts a game's tags and main line out of the text around them.

use std::io;

use super::read_result;
use crate::game::Quoted;
use crate::record::Format;
use crate::record::draft::Draft;
use crate::record::source::{Source, is_space, unescape};

/// How deep variations may lie within each other.
pub const MAX_NESTING: usize = 1000;

/// Fills the draft with the next game, and returns false if there is none.
pub fn scan(source: &mut Source, draft: &mut Draft, format: Format) -> io::Result<bool> {
    let is_pdn = format == Format::Pdn;
    let mut scanner = Scanner {
        source,
        draft,
        format,
        is_pdn,
        depth: 0,
        opened: 0,
        in_moves: false,
        numbered: false,
    };
    while scanner.source.skip_space()? && scanner.step()? {}
    if scanner.depth > 0 {
        scanner.draft.refuse(scanner.opened, "a variation's ( is never closed");
    }
    Ok(!draft.is_empty())
}

struct Scanner<'s, 'a> {
    source: &'s mut Source<'a>,
    draft: &'s mut Draft,
    format: Format,
    is_pdn: bool,
    /// How many variations are open, and the line of the outermost.
    depth: usize,
    opened: usize,
    /// Whether the tags are over.
    in_moves: bool,
    /// Whether a move has been numbered 1.
    numbered: bool,
}

impl Scanner<'_, '_> {
    /// Reads one token, and returns false at the end of the game.
    fn step(&mut self) -> io::Result<bool> {
        let line = self.source.line;
        if self.draft.is_empty() {
            self.draft.line = line;
        }
        match self.source.rest().as_bytes()[0] {
            b'[' => return Ok(self.tag()),
            b'{' => return self.comment(),
            b';' | b'%' => drop(self.source.take_rest()),
            b'#' if self.source.at_line_start() => drop(self.source.take_rest()),
            b'/' if self.is_pdn => self.setup(),
            sign @ (b'(' | b')' | b'}' | b']') => self.bracket(sign),
            _ => return Ok(self.word()),
        }
        Ok(true)
    }

    fn bracket(&mut self, sign: u8) {
        let line = self.source.line;
        self.source.take(1);
        match sign {
            b'(' => {
                self.opened = if self.depth == 0 { line } else { self.opened };
                self.depth += 1;
                if self.depth > MAX_NESTING {
                    let why = format_args!("variations are limited to a depth of {MAX_NESTING}");
                    self.draft.refuse(line, why);
                }
            }
            b')' if self.depth > 0 => self.depth -= 1,
            _ => self.draft.refuse(line, format_args!("a {} closes nothing", char::from(sign))),
        }
    }

    /// Reads a tag, unless it is the first of the next game.
    fn tag(&mut self) -> bool {
        let (line, text) = (self.source.line, self.source.rest());
        let Some((name, value, rest)) = split_tag(text) else {
            let begins_game = self.source.at_line_start() && self.source.follows_blank;
            if self.in_moves && begins_game && !self.draft.is_empty() {
                return false;
            }
            let why = format_args!("{} is not a tag such as [White \"name\"]", Quoted(text));
            self.draft.refuse(line, why);
            self.source.take_rest();
            return true;
        };
        if self.has_only_a_title() {
            self.draft.clear();
            self.draft.line = line;
        }
        // A game may be tags alone, and then the next shows itself by repeating one.
        let repeats = match self.source.follows_blank {
            true => self.draft.tag(name).is_some(),
            false => self.draft.tags.first().is_some_and(|first| first.name == name),
        };
        if (self.in_moves || self.depth > 0 || repeats) && !self.draft.is_empty() {
            return false;
        }
        (self.in_moves, self.depth) = (false, 0);
        self.draft.add_tag(name, value, line);
        self.source.take(text.len() - rest.len());
        true
    }

    /// Whether the words so far are no game: the first has no digit, and no move is numbered 1.
    fn has_only_a_title(&self) -> bool {
        let is_prose = |(word, _): (&str, _)| !word.contains(|c: char| c.is_ascii_digit());
        self.draft.tags.is_empty()
            && !self.numbered
            && self.draft.moves().next().is_some_and(is_prose)
    }

    /// Passes over a comment. One that is never closed ends where the next game plainly begins.
    fn comment(&mut self) -> io::Result<bool> {
        let line = self.source.line;
        loop {
            if let Some(end) = self.source.rest().find('}') {
                self.source.take(end + 1);
                return Ok(true);
            }
            let goes_on = self.source.next_line()?;
            if !goes_on || self.source.follows_blank && self.source.rest().starts_with("[Event \"")
            {
                self.draft.refuse(line, "a comment's { is never closed");
                return Ok(false);
            }
        }
    }

    /// PDN's `/FEN "..."/`, which sets the board up.
    fn setup(&mut self) {
        let line = self.source.line;
        let length = self.source.rest()[1..].find('/').map_or(1, |end| end + 2);
        let text = self.source.take(length);
        match text.split('"').nth(1) {
            _ if self.depth > 0 => {}
            Some(position) if self.draft.moves().len() == 0 => {
                self.draft.tags.retain(|tag| !tag.name.eq_ignore_ascii_case("FEN"));
                self.draft.add_tag("FEN", position.to_owned(), line);
            }
            Some(_) => self.draft.refuse(line, "a game cannot go on from a new setup"),
            None => self.draft.refuse(line, format_args!("{} is not a setup", Quoted(text))),
        }
    }

    /// Reads a move, its number, a glyph or a result, and returns false if that ends the game.
    fn word(&mut self) -> bool {
        let line = self.source.line;
        let whole = self.source.take(word_length(self.source.rest()));
        if self.depth > 0 {
            return true;
        }
        self.in_moves = true;
        self.numbered |= whole.starts_with("1.");
        let word = if whole == "0.5-0.5" { whole } else { without_number(whole) };
        if word.is_empty() {
            return true;
        }
        if read_result(word).is_some() || self.is_pdn && word == "0-0" {
            if !self.draft.is_empty() {
                self.draft.ending.push_str(word);
            }
            return self.draft.is_empty();
        }
        if self.is_pdn
            && self.draft.moves().next_back().is_some_and(|(last, _)| continues(last, word))
        {
            self.draft.extend_move(word, line);
        } else if !is_annotation(word, self.format) {
            self.draft.add_move(word, line);
        }
        true
    }
}

/// A tag's name and value, and the text after it.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, quoted) = text[1..].split_once('"')?;
    let name = name.trim();
    if name.is_empty() || name.contains(['[', ']', '%', '\\']) {
        return None;
    }
    let strict = unescape(quoted, &['"'], '"')
        .and_then(|(value, rest)| Some((name, value, rest.trim_start().strip_prefix(']')?)));
    // Many programs write quotes and backslashes in a value as they are.
    strict.or_else(|| quoted.split_once("\"]").map(|(value, rest)| (name, value.to_owned(), rest)))
}

fn word_length(text: &str) -> usize {
    let ends = |at: &usize| match text.as_bytes()[*at] {
        ..=b' ' | b'{' | b'}' | b'(' | b')' | b'[' | b']' | b';' | b'$' => true,
        0xc0.. => text[*at..].starts_with(is_space),
        _ => false,
    };
    (1..text.len()).find(ends).unwrap_or(text.len())
}

/// A word without the move number or dots that it starts with.
fn without_number(word: &str) -> &str {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let rest = word[digits..].trim_start_matches(['.', '…']);
    if digits + rest.len() < word.len() { rest } else { word }
}

/// Whether a word is more of a draughts move that was written with spaces, as in `1- 7`.
fn continues(last: &str, word: &str) -> bool {
    let separates = |byte: &u8| matches!(byte, b'-' | b'x' | b'X' | b':');
    match word.as_bytes().first() {
        _ if last.as_bytes().last().is_some_and(separates) => true,
        // After a whole move, a dash begins a verdict such as `-+`.
        Some(b'-') => !last.as_bytes().iter().any(separates),
        first => first.is_some_and(separates),
    }
}

/// Whether a word says something about the moves, and is not one.
fn is_annotation(word: &str, format: Format) -> bool {
    match word.as_bytes() {
        [b'$', ..] | b"e.p." | b"ep" | b"N" => true,
        // These are null moves, and to pass over one would give the next move to the wrong side.
        b"--" | b"0000" => false,
        [b'0'..=b'9', ..] => {
            format == Format::Pgn && word.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => !word.contains(char::is_alphanumeric),
    }
}
