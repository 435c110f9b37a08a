//! A stream as numbered lines, one in memory at a time.

use std::io::{self, BufRead};

use crate::game::lines::{self, Stop};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 1 << 22;

/// A place in a stream of text.
pub(super) struct Source<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    bytes: Vec<u8>,
    text: String,
    taken: usize,
    after_return: bool,
    /// The current line's number, from 1.
    pub line: usize,
    /// Whether the line before the current one was blank.
    pub follows_blank: bool,
}

impl<'a> Source<'a> {
    pub fn new(input: impl BufRead + Send + 'a) -> Self {
        Self {
            input: Box::new(input),
            bytes: Vec::new(),
            text: String::new(),
            taken: 0,
            after_return: false,
            line: 0,
            follows_blank: false,
        }
    }

    /// What is left of the current line.
    pub fn rest(&self) -> &str {
        &self.text[self.taken..]
    }

    /// Whether nothing of the current line has been taken.
    pub fn at_line_start(&self) -> bool {
        self.taken == 0
    }

    /// Moves on by `length` bytes of the current line, and returns them.
    pub fn take(&mut self, length: usize) -> &str {
        self.taken += length;
        &self.text[self.taken - length..self.taken]
    }

    /// Takes what is left of the current line.
    pub fn take_rest(&mut self) -> &str {
        self.take(self.rest().len())
    }

    /// Moves on to the next character that is not a space, and returns false if there is none.
    pub fn skip_space(&mut self) -> io::Result<bool> {
        loop {
            self.taken = self.text.len() - self.rest().trim_start_matches(is_space).len();
            if self.taken < self.text.len() {
                return Ok(true);
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    /// Like [`skip_space`](Self::skip_space), and passes over lines of remarks too.
    pub fn skip_remarks(&mut self) -> io::Result<bool> {
        while self.skip_space()? {
            if !self.rest().starts_with(['#', '%', ';']) && !self.rest().starts_with("//") {
                return Ok(true);
            }
            self.take_rest();
        }
        Ok(false)
    }

    /// Moves on to the next line, and returns false if there is none.
    pub fn next_line(&mut self) -> io::Result<bool> {
        self.follows_blank = self.text.is_empty();
        self.text.clear();
        self.taken = 0;
        self.line += 1;
        let found = self.read_bytes()?;
        self.text.push_str(String::from_utf8_lossy(&self.bytes).trim_matches(is_space));
        Ok(found)
    }

    /// Reads up to a line feed, a carriage return or both.
    fn read_bytes(&mut self) -> io::Result<bool> {
        if self.after_return && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        let stop = lines::read(&mut self.input, &mut self.bytes, MAX_LINE_BYTES)?;
        self.after_return = stop == Stop::Return;
        if memchr::memchr(0, &self.bytes).is_some() {
            return Err(self.unreadable("this is not UTF-8 text; save the file as UTF-8"));
        }
        if stop == Stop::Full {
            return Err(self.unreadable(&format!("a line is limited to {MAX_LINE_BYTES} bytes")));
        }
        Ok(stop != Stop::End || !self.bytes.is_empty())
    }

    fn unreadable(&self, why: &str) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {}: {why}", self.line))
    }
}

/// White space, a byte order mark, or the end-of-file mark of old editors.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}')
}

/// Users' text for one line of a file, with a backslash before each backslash and `special` character.
pub(super) fn escape(text: &str, special: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character == '\\' || special.contains(&character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// Undoes [`escape`] up to the first bare `close`, and returns that text and what follows `close`.
pub(super) fn unescape<'t>(
    text: &'t str,
    special: &[char],
    close: char,
) -> Option<(String, &'t str)> {
    let (mut plain, mut rest) = (String::new(), text);
    loop {
        let (head, tail) = rest.split_at(rest.find(['\\', close])?);
        plain.push_str(head);
        if let Some(after) = tail.strip_prefix(close) {
            return Some((plain, after));
        }
        let escapes = tail[1..].starts_with(|c| c == '\\' || special.contains(&c));
        let kept = usize::from(escapes);
        plain.push_str(&tail[kept..=kept]);
        rest = &tail[kept + 1..];
    }
}
