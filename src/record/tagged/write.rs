//! A game as tags and move text.

use super::TEXT_FORMAT;
use crate::engine::{Board, Family, State};
use crate::game::Player;
use crate::games::draughts::Rules;
use crate::record::source::escape;
use crate::record::{Format, Record, san};

/// The longest line of move text, where words allow.
const WIDTH: usize = 79;
/// The tags that begin every PGN and PDN game, and their values when unknown.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The game, and a blank line to part it from the next.
pub fn write(record: &Record, format: Format) -> String {
    let rules = Rules::named(record.board.variant().name()).filter(|_| format == Format::Pdn);
    let game_type = rules.and_then(|rules| rules.game_type);
    let results =
        if game_type == Some(20) { ["2-0", "0-2", "1-1"] } else { ["1-0", "0-1", "1/2-1/2"] };
    let result = match record.result {
        State::Won(player) => results[player.index()],
        State::Drawn => results[2],
        State::Ongoing => "*",
    };
    let mut page = Page::default();
    write_tags(&mut page, record, format, game_type, result);
    page.text.push('\n');
    write_moves(&mut page, record, format, game_type);
    // PDN 3.0 ends every game with an asterisk, since its results look like moves.
    page.word(if format == Format::Pdn { "*" } else { result });
    page.text + "\n\n"
}

fn write_tags(
    page: &mut Page,
    record: &Record,
    format: Format,
    game_type: Option<u8>,
    result: &str,
) {
    let roster = if format == Format::Text { &[][..] } else { &ROSTER };
    if format == Format::Text {
        page.tag("Format", TEXT_FORMAT);
    }
    for (name, unknown) in roster {
        page.tag(name, record.tag(name).unwrap_or(unknown));
    }
    page.tag("Result", result);
    let (variant, start) = (record.board.variant(), record.unusual_start());
    let castling = start.as_ref().and_then(|start| start.split(' ').nth(2)).unwrap_or_default();
    let name = match variant.name() {
        "chess" if castling.contains(|letter| !"KQkq-".contains(letter)) => "chess960",
        name => name,
    };
    match (game_type, name) {
        (Some(number), _) => page.tag("GameType", &number.to_string()),
        (_, "chess") if format == Format::Pgn => page.tag("Variant", "Standard"),
        (_, "chess960") if format == Format::Pgn => page.tag("Variant", "Chess960"),
        _ => page.tag("Variant", name),
    }
    let has_many_starts = name == "chess960" || variant.family == Family::Filler;
    if let Some(start) = start.or_else(|| has_many_starts.then(|| record.board.start_text())) {
        if format == Format::Pgn {
            page.tag("SetUp", "1");
        }
        page.tag("FEN", &start);
    }
    for (mut name, value) in record.free_tags() {
        if !roster.iter().any(|(written, _)| written.eq_ignore_ascii_case(&name)) {
            name[..1].make_ascii_uppercase();
            page.tag(&name, value);
        }
    }
}

fn write_moves(page: &mut Page, record: &Record, format: Format, game_type: Option<u8>) {
    let mut board = record.board.clone();
    board.rewind(0);
    let (mut number, mut interrupted) = (first_move_number(&board), true);
    for (ply, &index) in record.board.played().iter().enumerate() {
        let mut word = match board.turn() {
            Player::One => format!("{number}. "),
            Player::Two if interrupted => format!("{number}... "),
            Player::Two => String::new(),
        };
        number += board.turn().index();
        if format == Format::Pgn {
            word += &san::play(&mut board, index);
        } else {
            word += &match format {
                Format::Pdn => pdn_move(&board, index, game_type),
                _ => board.move_text(index),
            };
            board.play_move(index);
        }
        let note = record.notes.get(ply);
        match note.and_then(|note| note.mark) {
            Some(mark) if format == Format::Pgn => word += &format!(" ${}", mark as u8),
            Some(mark) => word += &mark.to_string(),
            None => {}
        }
        page.word(&word);
        interrupted = note.is_some_and(|note| page.comment(&note.comment));
    }
}

fn first_move_number(board: &Board) -> usize {
    let counted = Format::Pgn.suits(board.variant()).then(|| board.position_text());
    counted.and_then(|fen| fen.rsplit(' ').next()?.parse().ok()).unwrap_or(1)
}

/// A capture has its start and end alone, unless another move shares both.
fn pdn_move(board: &Board, index: usize, game_type: Option<u8>) -> String {
    let text = board.move_text(index);
    let mut squares: Vec<&str> = text.split('x').collect();
    let ends = |index: usize| {
        let path = board.move_shape(index).path;
        (path.first().copied(), path.last().copied())
    };
    if squares.len() > 2
        && (0..board.move_count()).all(|other| other == index || ends(other) != ends(index))
    {
        squares.drain(1..squares.len() - 1);
    }
    squares.join(if game_type == Rules::RUSSIAN.game_type { ":" } else { "x" })
}

/// Text that wraps between words.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn tag(&mut self, name: &str, value: &str) {
        self.text.extend(["[", name, " \"", &escape(value, &['"']), "\"]\n"]);
    }

    fn word(&mut self, word: &str) {
        // Readers drop a line that starts with `%`, and some take `[` there for the next game.
        if self.column > 0 && self.column + 1 + word.len() > WIDTH && !word.starts_with(['%', '['])
        {
            self.text.push('\n');
            self.column = 0;
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(word);
        self.column += word.len();
    }

    /// Returns false if there is nothing to write. Braces have no escape, and become parentheses.
    fn comment(&mut self, text: &str) -> bool {
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        let has_words = !text.trim().is_empty();
        if has_words {
            format!("{{{}}}", text.trim()).split_whitespace().for_each(|word| self.word(word));
        }
        has_words
    }
}
