//! Reversi games as bare moves, such as `f5d6c3`, with the first position in front if it is unusual.

use std::io;

use super::draft::Draft;
use super::source::Source;
use super::{Context, Error, Format, Record};
use crate::engine::{Family, Variant};
use crate::game::MoveKind;

/// The moves that a game can begin with.
const OPENINGS: [&str; 4] = ["d3", "c4", "f5", "e6"];
/// The most discs that a game places.
const PLACEMENTS: usize = 60;

/// Whether the first line of a text file is a transcript, given the current variant.
pub(super) fn is_one(line: &str, current: Option<&Variant>) -> bool {
    // `f5d6` could be a chess move, but never the first of a game.
    let runs_together = moves(line).next().is_some_and(is_opening)
        && line.as_bytes().get(2).is_some_and(u8::is_ascii_alphabetic);
    let is_reversi = current.is_some_and(|variant| variant.family == Family::Reversi);
    runs_together || split_position(line).is_some() || is_reversi && !line.contains(['/', ':'])
}

/// Splits 64 squares and the side to move off the front of a line.
pub(super) fn split_position(line: &str) -> Option<(&str, &str)> {
    let marks = line.char_indices().filter(|(_, mark)| !mark.is_whitespace());
    let (last, _) = marks.take_while(|(_, mark)| "XxOo*-.".contains(*mark)).nth(64)?;
    Some(line.split_at(last + 1))
}

/// The moves of a line, without their numbers and punctuation, up to any remark.
fn moves(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split([';', '#', '%']).next().unwrap_or_default();
    let words = line.split(|c: char| c.is_whitespace() || ".,:-+!?()".contains(c));
    // Squares that run together part after each digit.
    (words.filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit())))
        .flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit()))
}

fn is_opening(text: &str) -> bool {
    OPENINGS.iter().any(|opening| opening.eq_ignore_ascii_case(text))
}

/// Fills the draft with the next game, and returns false if there is none. A game is one line, and
/// any after it that cannot begin another.
pub(super) fn scan(source: &mut Source, draft: &mut Draft) -> io::Result<bool> {
    if !source.skip_remarks()? {
        return Ok(false);
    }
    draft.line = source.line;
    let (position, _) = split_position(source.rest()).unwrap_or_default();
    draft.position.push_str(source.take(position.len()));
    // A position's moves may begin on the next line, unless a semicolon closes it.
    let mut awaits_moves = !draft.position.is_empty() && source.rest().is_empty();
    let mut is_wrapped = false;
    loop {
        let line = source.line;
        moves(source.take_rest()).for_each(|text| draft.add_move(text, line));
        let goes_on = source.skip_remarks()?
            && split_position(source.rest()).is_none()
            && (awaits_moves || continues(source, draft, is_wrapped));
        if !goes_on {
            return Ok(true);
        }
        is_wrapped = !std::mem::take(&mut awaits_moves);
    }
}

fn continues(source: &Source, draft: &Draft, is_wrapped: bool) -> bool {
    let line = source.rest();
    let squares = draft.moves().filter(|(text, _)| text.ends_with(|c: char| c.is_ascii_digit()));
    if draft.moves().len() > 2 * PLACEMENTS || squares.count() >= PLACEMENTS {
        return false;
    }
    let Some(first) = moves(line).next().filter(|&first| is_opening(first)) else { return true };
    if let Some(number) =
        line.split(['.', ' ', ')']).next().and_then(|word| word.parse::<u32>().ok())
    {
        return number > 1
            && number as usize <= draft.moves().len() + 1
            && !is_played(draft, first);
    }
    is_wrapped && !source.follows_blank && !is_played(draft, first)
}

fn is_played(draft: &Draft, square: &str) -> bool {
    draft.moves().any(|(text, _)| text.eq_ignore_ascii_case(square))
}

pub(super) fn build(draft: &Draft, context: &Context) -> Result<Record, Error> {
    let position = Some(draft.position.as_str()).filter(|text| !text.is_empty());
    let mut board = context.open(context.unnamed(Format::Transcript)?, position, draft.line)?;
    draft.play(&mut board, |board, text| board.play(text))?;
    Ok(Record::new(board))
}

/// The game on one line. A pass is left out, as is the custom, unless it is the last move.
pub(super) fn write(record: &Record) -> String {
    let plies = record.board.played().len();
    if plies == 0 {
        return record.board.start_text() + ";\n";
    }
    let mut line = record.unusual_start().map_or(String::new(), |start| start + " ");
    record.board.replay(|board, index| {
        if board.move_shape(index).kind != MoveKind::Pass || board.played().len() + 1 == plies {
            line += &board.move_text(index);
        }
    });
    line + "\n"
}
