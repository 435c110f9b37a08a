//! A game as tags and move text.

use super::{TEXT_FORMAT, reorder};
use crate::engine::{Board, Family, State};
use crate::game::Player;
use crate::games::draughts::Rules;
use crate::record::entry::ROSTER;
use crate::record::source::escape;
use crate::record::{Format, Record, san};

/// The longest line of move text, where words allow.
const WIDTH: usize = 79;

/// The game, and a blank line to part it from the next.
pub fn write(record: &Record, format: Format) -> String {
    let rules = Rules::named(record.board.variant().name()).filter(|_| format == Format::Pdn);
    let game = Game { record, format, rules, start: record.unusual_start() };
    let mut page = Page::default();
    game.write_tags(&mut page);
    page.text.push('\n');
    game.write_moves(&mut page);
    // PDN 3.0 ends every game with an asterisk, since its results look like moves.
    page.word(if format == Format::Pdn { "*" } else { game.result() });
    page.text + "\n\n"
}

struct Game<'a> {
    record: &'a Record,
    format: Format,
    /// The rules, in PDN.
    rules: Option<&'static Rules>,
    /// The first position, unless it is the usual one.
    start: Option<String>,
}

impl Game<'_> {
    fn result(&self) -> &'static str {
        let is_international = self.rules == Some(&Rules::INTERNATIONAL);
        let results =
            if is_international { ["2-0", "0-2", "1-1"] } else { ["1-0", "0-1", "1/2-1/2"] };
        match reorder(self.record.result, self.format, &self.record.board) {
            State::Won(player) => results[player.index()],
            State::Drawn => results[2],
            State::Ongoing => "*",
        }
    }

    fn write_tags(&self, page: &mut Page) {
        let roster = if self.format == Format::Text { &[][..] } else { &ROSTER };
        if self.format == Format::Text {
            page.tag("Format", TEXT_FORMAT);
        }
        for (name, unknown) in roster {
            page.tag(name, self.record.tag(name).unwrap_or(unknown));
        }
        page.tag("Result", self.result());
        self.write_setup(page);
        for (mut name, value) in self.record.free_tags() {
            if !roster.iter().any(|(written, _)| written.eq_ignore_ascii_case(&name)) {
                name[..1].make_ascii_uppercase();
                page.tag(&name, value);
            }
        }
    }

    /// Every game names its variant, so that it loads the same whichever is current.
    fn write_setup(&self, page: &mut Page) {
        let (board, is_pgn) = (&self.record.board, self.format == Format::Pgn);
        let castling =
            self.start.as_ref().and_then(|start| start.split(' ').nth(2)).unwrap_or_default();
        let name = match board.variant().name() {
            "chess" if castling.contains(|letter| !"KQkq-".contains(letter)) => "chess960",
            name => name,
        };
        match (self.rules.and_then(|rules| rules.game_type), name) {
            (Some(number), _) => page.tag("GameType", &number.to_string()),
            (_, "chess") if is_pgn => page.tag("Variant", "Standard"),
            (_, "chess960") if is_pgn => page.tag("Variant", "Chess960"),
            _ => page.tag("Variant", name),
        }
        let has_many_starts = name == "chess960" || board.variant().family == Family::Filler;
        let Some(start) =
            self.start.clone().or_else(|| has_many_starts.then(|| board.start_text()))
        else {
            return;
        };
        if is_pgn {
            page.tag("SetUp", "1");
        }
        match self.rules {
            Some(rules) if rules.algebraic => {
                page.tag("FEN", &with_square_names(&start, rules, board))
            }
            _ => page.tag("FEN", &start),
        }
    }

    fn write_moves(&self, page: &mut Page) {
        let mut board = self.record.board.clone();
        board.rewind(0);
        // PGN's numbers go with White's moves even in games that Black begins, and so do PDN's from a setup.
        let by_colour = self.format == Format::Pgn || self.rules.is_some() && self.start.is_some();
        let leader = if by_colour { board.white() } else { Player::One };
        let (mut number, mut interrupted) = (first_move_number(&board), true);
        for (ply, &index) in self.record.board.played().iter().enumerate() {
            let leads = board.turn() == leader;
            let mut word = match leads {
                true => format!("{number}. "),
                false if interrupted => format!("{number}... "),
                false => String::new(),
            };
            number += usize::from(!leads);
            word += &self.play(&mut board, index);
            let note = self.record.notes.get(ply);
            match note.and_then(|note| note.mark) {
                Some(mark) if self.format == Format::Pgn => word += &format!(" ${}", mark as u8),
                Some(mark) => word += &mark.to_string(),
                None => {}
            }
            page.word(&word);
            interrupted =
                note.is_some_and(|note| page.comment(&note.comment)) && self.format != Format::Pdn;
        }
    }

    /// Plays a move, and returns its text.
    fn play(&self, board: &mut Board, index: usize) -> String {
        let text = match self.format {
            Format::Pgn => return san::play(board, index),
            Format::Pdn => pdn_move(board, index),
            _ => board.move_text(index),
        };
        board.play_move(index);
        text
    }
}

/// A draughts FEN with names such as `c3` for its numbers, which programs count differently in the
/// variants that do not use them.
fn with_square_names(fen: &str, rules: &Rules, board: &Board) -> String {
    let name = |run: &str| board.cell_name(rules.number_cell(run.parse().ok()?)?);
    let runs = fen
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_utf8_lossy);
    runs.map(|run| name(&run).map_or(run, Into::into)).collect()
}

fn first_move_number(board: &Board) -> usize {
    let counted = Format::Pgn.suits(board.variant()).then(|| board.position_text());
    counted.and_then(|fen| fen.rsplit(' ').next()?.parse().ok()).unwrap_or(1)
}

/// A capture has its start and end alone, unless another move shares both.
fn pdn_move(board: &Board, index: usize) -> String {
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
    squares.join("x")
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
