//! Reversi games in the Generic Game Format: `(;GM[Othello]PB[name]BO[8 ... *]B[f5]W[d6];)`.

use std::io;
use std::time::Duration;

use super::draft::{Draft, Tag};
use super::source::{Source, escape, unescape};
use super::time::read_seconds;
use super::{Context, Error, Format, Note, Record};
use crate::engine::{Board, State};
use crate::game::{MoveKind, Player, Quoted, Verdict};

/// The properties that are written, and their tags: PGN's where it has one that means the same.
const PROPERTIES: [(&str, &str); 9] = [
    ("PC", "Site"),
    ("DT", "Date"),
    ("PB", "Black"),
    ("PW", "White"),
    ("RB", "BlackElo"),
    ("RW", "WhiteElo"),
    ("TI", "TI"),
    ("TB", "TB"),
    ("TW", "TW"),
];
const BRACKETS: [char; 2] = ['[', ']'];
const COLOURS: [&str; 2] = ["B", "W"];

/// Fills the draft with the next game, and returns false if there is none. Each move keeps the
/// letter of its colour in front.
pub(super) fn scan(source: &mut Source, draft: &mut Draft) -> io::Result<bool> {
    // Archives put a count before each game.
    loop {
        if !source.skip_space()? {
            return Ok(false);
        }
        let Some(start) = source.rest().find("(;") else {
            source.take_rest();
            continue;
        };
        source.take(start + 2);
        break;
    }
    draft.line = source.line;
    while source.skip_space()? && !source.rest().starts_with("(;") {
        if source.rest().starts_with([';', ')']) {
            if source.take(1) == ")" {
                return Ok(true);
            }
        } else {
            scan_property(source, draft)?;
        }
    }
    draft.refuse(draft.line, "the game's (; is never closed by ;)");
    Ok(true)
}

fn scan_property(source: &mut Source, draft: &mut Draft) -> io::Result<()> {
    let (line, text) = (source.line, source.rest());
    let length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let name = text[..length].to_ascii_uppercase();
    let Some(inside) = text[length..].trim_start().strip_prefix('[') else {
        draft.refuse(line, format_args!("{} is not a property such as B[f5]", Quoted(text)));
        source.take(text.find("(;").unwrap_or(text.len()));
        return Ok(());
    };
    source.take(text.len() - inside.len());
    let Some(value) = scan_value(source)? else {
        draft.refuse(line, format_args!("the [ after {} is never closed", Quoted(&name)));
        return Ok(());
    };
    if COLOURS.contains(&name.as_str()) {
        draft.add_move(&name, line);
        draft.extend_move(&value, line);
    } else if name != "C" {
        let known = PROPERTIES.iter().find(|(property, _)| *property == name);
        draft.add_tag(known.map_or(&name, |(_, tag)| tag), value, line);
    }
    Ok(())
}

/// The text up to `]`. A board or comment may run over several lines.
fn scan_value(source: &mut Source) -> io::Result<Option<String>> {
    const MOST_BYTES: usize = 1 << 16;
    let mut value = String::new();
    loop {
        if let Some((last, rest)) = unescape(source.rest(), &BRACKETS, ']') {
            source.take(source.rest().len() - rest.len());
            return Ok(Some(if value.is_empty() { last } else { value + &last }));
        }
        value.extend([source.take_rest(), " "]);
        if value.len() > MOST_BYTES || !source.next_line()? || source.rest().contains("(;") {
            return Ok(None);
        }
    }
}

pub(super) fn build(draft: &Draft, context: &Context) -> Result<Record, Error> {
    let refuse = |tag: &Tag| {
        let given = format!("{}[{}]", tag.name, tag.value);
        Err(Error::bad(tag.line, format!("{} is not reversi on 8x8", Quoted(&given))))
    };
    let is_reversi =
        |name: &str| ["othello", "reversi"].contains(&name.trim().to_lowercase().as_str());
    if let Some(tag) = draft.tag("GM").filter(|tag| !is_reversi(&tag.value)) {
        return refuse(tag);
    }
    // The type is a size among letters, of which `a` means that fewer discs win.
    let size = |kind: &str| {
        kind.split(|c: char| !c.is_ascii_digit()).find_map(|run| run.parse::<u32>().ok())
    };
    let is_other =
        |kind: &str| kind.contains(['a', 'A']) || size(kind).is_some_and(|size| size != 8);
    if let Some(tag) = draft.tag("TY").filter(|tag| is_other(&tag.value)) {
        return refuse(tag);
    }
    let (start, line) = match draft.tag("BO") {
        None => (None, draft.line),
        Some(tag) => match tag.value.trim().strip_prefix('8').filter(|rest| !rest.starts_with('8'))
        {
            None => return refuse(tag),
            start => (start, tag.line),
        },
    };
    let mut board = context.open(context.unnamed(Format::Ggf)?, start, line)?;
    let mut notes = Vec::new();
    draft.play(&mut board, |board, text| play(board, text, &mut notes))?;
    let record = Record { notes, ..Record::new(board) };
    let result = draft.tag("RE").and_then(|tag| read_result(&tag.value));
    Ok(Record { result: result.unwrap_or(record.result), ..record })
}

/// Plays a colour's `move/score/time`, after the other's pass if that is forced and was left out.
fn play(board: &mut Board, text: &str, notes: &mut Vec<Note>) -> Result<(), String> {
    let (colour, value) = text.split_at(1);
    let mut fields = value.split('/').map(str::trim);
    let square = fields.next().unwrap_or_default();
    let is_pass = ["pa", "pass"].iter().any(|pass| pass.eq_ignore_ascii_case(square));
    if is_pass && board.move_count() == 0 {
        return Ok(());
    }
    if colour != COLOURS[board.turn().index()] && board.move_count() > 0 {
        if !board.must_pass() {
            let side = board.side_names()[board.turn().index()];
            return Err(format!("{} is out of turn: {side} is to move", Quoted(square)));
        }
        board.play_move(0);
    }
    let index = board.find_move(square).map_err(|error| error.to_string())?;
    let seconds = fields.nth(1).and_then(read_seconds);
    if let time @ Some(_) = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        notes.resize_with(board.played().len(), Note::default);
        notes.push(Note { time, ..Note::default() });
    }
    board.play_move(index);
    Ok(())
}

/// Black's margin, and perhaps a reason after a colon.
fn read_result(text: &str) -> Option<State> {
    let margin: f64 = text.split(':').next()?.trim().parse().ok()?;
    Some(match margin.partial_cmp(&0.0)? {
        std::cmp::Ordering::Greater => State::Won(Player::One),
        std::cmp::Ordering::Less => State::Won(Player::Two),
        std::cmp::Ordering::Equal => State::Drawn,
    })
}

/// A game that was decided off the board counts as resigned, by every disc.
fn result_text(record: &Record) -> String {
    let board = &record.board;
    let margin = match board.outcome().map(|outcome| outcome.verdict) {
        Some(Verdict::Margin(margin)) if board.status().state == record.result => {
            Some(margin.abs())
        }
        _ => None,
    };
    let sign = |winner: Player| ['+', '-'][winner.index()];
    match (record.result, margin) {
        (State::Ongoing, _) => "?".to_owned(),
        (State::Drawn, _) => "+0.000".to_owned(),
        (State::Won(winner), Some(margin)) => format!("{}{margin}.000", sign(winner)),
        (State::Won(winner), None) => format!("{}64.000:r", sign(winner)),
    }
}

/// The game on one line.
pub(super) fn write(record: &Record) -> String {
    let mut line = "(;GM[Othello]".to_owned();
    for (property, tag) in PROPERTIES {
        if let Some(value) = record.tag(tag) {
            line.extend([property, "[", &escape(value, &BRACKETS), "]"]);
        }
    }
    let start = record.board.start_text().replace('X', "*");
    line += &format!("RE[{}]TY[8]BO[8 {start}]", result_text(record));
    record.board.replay(|board, index| {
        let passes = board.move_shape(index).kind == MoveKind::Pass;
        let text = if passes { "PA".to_owned() } else { board.move_text(index) };
        let time = record.notes.get(board.played().len()).and_then(|note| note.time);
        let time = time.map_or(String::new(), |time| format!("//{:.2}", time.as_secs_f64()));
        line.extend([COLOURS[board.turn().index()], "[", &text, &time, "]"]);
    });
    line + ";)\n"
}
