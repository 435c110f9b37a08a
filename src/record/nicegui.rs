//! The TOML save file of the nicegui-reversi app: one reversi position.

use std::io;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::draft::Draft;
use super::source::Source;
use super::{Context, Error, Format, Record};
use crate::game::Quoted;

const MOST_BYTES: usize = 1 << 16;
const SIDE: usize = 8;

#[derive(Deserialize)]
struct Saved {
    player: Spanned<String>,
    board: Spanned<Vec<Spanned<Vec<i64>>>>,
}

/// Puts the whole file in the draft, and returns false if it is empty.
pub(super) fn scan(source: &mut Source, draft: &mut Draft) -> io::Result<bool> {
    draft.line = 1;
    while source.next_line()? {
        draft.position.extend([source.take_rest(), "\n"]);
        if draft.position.len() > MOST_BYTES {
            let why = format!("a .toml file is limited to {MOST_BYTES} bytes");
            return Err(io::Error::new(io::ErrorKind::InvalidData, why));
        }
    }
    Ok(!draft.position.trim().is_empty())
}

pub(super) fn build(draft: &Draft, context: &Context) -> Result<Record, Error> {
    let text = &draft.position;
    let bad = |place: Range<usize>, why: &str| {
        let line = 1 + text.bytes().take(place.start).filter(|&byte| byte == b'\n').count();
        Error::bad(line, why.chars().filter(|c| !c.is_control()).take(200).collect::<String>())
    };
    let Saved { player, board } = toml::from_str(text)
        .map_err(|error| bad(error.span().unwrap_or_default(), error.message()))?;
    if board.get_ref().len() != SIDE {
        return Err(bad(
            board.span(),
            &format!("the board has {} rows, not 8", board.get_ref().len()),
        ));
    }
    let mut position = String::new();
    for row in board.get_ref() {
        // The app marks the squares that can be played on with 3.
        let mark = |&value: &i64| ['-', 'X', 'O', '-'].get(usize::try_from(value).ok()?);
        let marks = row.get_ref().iter().map(mark).collect::<Option<String>>();
        position += &marks.filter(|marks| marks.len() == SIDE).ok_or_else(|| {
            bad(row.span(), "a row is 8 numbers: 0 (empty), 1 (black) or 2 (white)")
        })?;
    }
    position += match player.get_ref().trim().to_lowercase().as_str() {
        "black" => " X",
        "white" => " O",
        _ => {
            let why = format!("player is {}, not Black or White", Quoted(player.get_ref()));
            return Err(bad(player.span(), &why));
        }
    };
    Ok(Record::new(context.open(context.unnamed(Format::Toml)?, Some(&position), 1)?))
}

/// The last position, laid out as the app does.
pub(super) fn write(record: &Record) -> String {
    let board = &record.board;
    let value = |cell: usize| board.cell(cell).owner.map_or("0", |owner| ["1", "2"][owner.index()]);
    let values: Vec<&str> = (0..SIDE * SIDE).map(value).collect();
    let rows: String =
        values.chunks(SIDE).map(|row| format!("  [{}],\n", row.join(", "))).collect();
    format!("player = \"{}\"\nboard = [\n{rows}]\n", board.side_names()[board.turn().index()])
}
