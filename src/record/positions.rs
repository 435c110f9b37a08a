//! Files with a position on each line: FEN, EPD and OBF.

use std::io;

use super::draft::Draft;
use super::source::{Source, escape, unescape};
use super::{Context, Error, Format, Record, transcript};

/// EPD operations whose operands are moves or numbers, and so take no quotes.
const BARE: [&str; 12] =
    ["acd", "acn", "acs", "am", "bm", "ce", "dm", "pm", "pv", "rc", "sm", "tcgs"];
/// The operations that stand for a FEN's last two fields, and the values that go without saying.
const COUNTERS: [(&str, &str); 2] = [("hmvc", "0"), ("fmvn", "1")];
/// The tag that keeps OBF's list of `move:score`.
const SCORES: &str = "scores";

/// Puts the next line in the draft, and returns false if there is none.
pub(super) fn scan(source: &mut Source, draft: &mut Draft) -> io::Result<bool> {
    let found = source.skip_remarks()?;
    draft.line = source.line;
    draft.position.push_str(source.take_rest());
    Ok(found)
}

pub(super) fn build(draft: &mut Draft, format: Format, context: &Context) -> Result<Record, Error> {
    let line = std::mem::take(&mut draft.position);
    let (variant, position) = if let Some((mut fields, operations)) = split_fen(&line) {
        read_operations(operations, draft)?;
        for (name, usual) in &COUNTERS[fields.len().clamp(4, 6) - 4..] {
            fields.resize(fields.len().max(4), "-");
            fields.push(draft.tag(name).map_or(usual, |tag| &tag.value));
        }
        let like = if format == Format::Obf { format } else { Format::Pgn };
        (context.unnamed(like)?, fields.join(" "))
    } else {
        let (position, operations) = line.split_once(';').unwrap_or((&line, ""));
        read_operations(operations, draft)?;
        let like = match position.as_bytes() {
            _ if format == Format::Obf || transcript::split_position(position).is_some() => {
                Format::Obf
            }
            [b'W' | b'B' | b'w' | b'b', b':', ..] | [b'[', ..] => Format::Pdn,
            _ => format,
        };
        (context.unnamed(like)?, position.to_owned())
    };
    Ok(Record::new(context.open(variant, Some(&position), draft.line)?))
}

/// The fields of a chess FEN and the operations after them, or `None` for another game's position.
fn split_fen(line: &str) -> Option<(Vec<&str>, &str)> {
    let (mut fields, mut rest) = (Vec::with_capacity(6), line);
    while fields.len() < 6 {
        let length = rest.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(rest.len());
        let (field, after) = rest.split_at(length);
        if field.is_empty() || fields.len() >= 4 && field.starts_with(char::is_alphabetic) {
            break;
        }
        fields.push(field);
        rest = after.trim_start();
    }
    matches!(fields[..], [board, "w" | "b" | "W" | "B", ..] if board.contains('/'))
        .then_some((fields, rest))
}

/// Reads EPD's `name operands;` and OBF's `move:score;` as tags. The best of the scores are `bm`.
fn read_operations(mut text: &str, draft: &mut Draft) -> Result<(), Error> {
    let (line, mut scores) = (draft.line, Vec::new());
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        if text.is_empty() || text.starts_with(['%', '#']) || draft.fault.is_some() {
            break;
        }
        let (operation, after) = text.split_once(';').unwrap_or((text, ""));
        if let Some(score) = read_score(operation) {
            scores.push(score);
            text = after;
            continue;
        }
        let name =
            operation.split(|c: char| c.is_whitespace() || c == '"').next().unwrap_or_default();
        let value;
        (value, text) = match text[name.len()..].trim_start().strip_prefix('"') {
            Some(quoted) => unescape(quoted, &['"'], '"')
                .ok_or_else(|| Error::bad(line, "an operation's quotes are never closed"))?,
            None => (operation[name.len()..].trim().to_owned(), after),
        };
        draft.add_tag(name, value, line);
    }
    if let Some(best) = scores.iter().map(|&(_, score)| score).max() {
        let moves = scores.iter().filter(|&&(_, score)| score == best).map(|&(text, _)| text);
        draft.add_tag("bm", moves.collect::<Vec<_>>().join(" ").to_lowercase(), line);
        let all = scores.iter().map(|(text, score)| format!("{text}:{score:+}"));
        draft.add_tag(SCORES, all.collect::<Vec<_>>().join(" "), line);
    }
    draft.fault.take().map_or(Ok(()), Err)
}

fn read_score(text: &str) -> Option<(&str, i32)> {
    let (name, score) = text.split_once(':')?;
    let name = name.trim();
    name.chars().all(|c| c.is_ascii_alphanumeric()).then_some((name, score.trim().parse().ok()?))
}

/// The last position, on a line.
pub(super) fn write(record: &Record, format: Format) -> String {
    let position = record.plain_text(record.board.position_text());
    let mut words = Vec::new();
    match (format, split_fen(&position)) {
        (Format::Fen, _) => words.push(position.clone()),
        (_, None) => words.push(format!("{position};")),
        (_, Some((fields, _))) => {
            words.extend(fields.iter().take(4).map(|&field| field.to_owned()));
            let counters = COUNTERS.iter().zip(fields.iter().skip(4));
            let unusual = counters.filter(|((_, usual), value)| usual != *value);
            words.extend(unusual.map(|((name, _), value)| format!("{name} {value};")));
        }
    }
    if format == Format::Obf {
        let scores = record.tag(SCORES).unwrap_or_default().split(' ').filter_map(read_score);
        words.extend(scores.map(|(text, score)| format!("{text}:{score:+};")));
    } else if format == Format::Epd {
        let is_counter =
            |name: &str| COUNTERS.iter().any(|(its, _)| its.eq_ignore_ascii_case(name));
        let tags = record.free_tags().filter(|(name, _)| !is_counter(name));
        words.extend(tags.map(|(name, value)| operation(&name, value)));
    }
    words.join(" ") + "\n"
}

fn operation(name: &str, value: &str) -> String {
    let is_plain = !value.contains(|c: char| c.is_control() || matches!(c, ';' | '"'));
    match BARE.contains(&name) && is_plain {
        true => format!("{name} {value};"),
        false => format!("{name} \"{}\";", escape(value, &['"'])),
    }
}
