//! From a game's tags and words to a board.

use super::{TEXT_FORMAT, read_result, reorder};
use crate::engine::{Board, Family, State, Variant};
use crate::game::Quoted;
use crate::games::draughts::Rules;
use crate::record::draft::{Draft, Tag};
use crate::record::{Context, Error, Format, Record, san};

/// Plays a draft through.
pub fn build(draft: &Draft, format: Format, context: &Context) -> Result<Record, Error> {
    if let Some(tag) = draft.tag("Format")
        && format == Format::Text
        && !tag.value.trim().eq_ignore_ascii_case(TEXT_FORMAT)
    {
        let why =
            format!("the format is {}, and this release reads {TEXT_FORMAT}", Quoted(&tag.value));
        return Err(Error::bad(tag.line, why));
    }
    let board = match named_variant(draft, format, context)? {
        Some(variant) => play(draft, variant, context)?,
        None => {
            let variant = context.unnamed(format)?;
            play(draft, variant, context).map_err(|error| match error {
                Error::Bad { line, why } if variant.name() != "chess" => {
                    let name = variant.name();
                    Error::bad(
                        line,
                        format!("{why} (the game names no variant, and was read as {name})"),
                    )
                }
                other => other,
            })?
        }
    };
    let tagged = draft.tag("Result").and_then(|tag| read_result(tag.value.trim()));
    let mut results = tagged.into_iter().chain(read_result(&draft.ending));
    let result = results.find(|&state| state != State::Ongoing);
    let result = result.map(|result| reorder(result, format, &board));
    let record = Record::new(board);
    Ok(Record { result: result.unwrap_or(record.result), ..record })
}

fn play(draft: &Draft, variant: &Variant, context: &Context) -> Result<Board, Error> {
    let start = draft.tag("FEN").filter(|tag| !tag.value.trim().is_empty());
    if start.is_none() && variant.family == Family::Filler {
        return Err(Error::bad(draft.line, "a Filler game needs its board in a FEN tag"));
    }
    let line = start.map_or(draft.line, |tag| tag.line);
    let mut board = context.open(variant, start.map(|tag| tag.value.as_str()), line)?;
    match variant.family {
        Family::Reversi => {
            draft.play(&mut board, |board, text| board.play(text.trim_end_matches(['!', '?'])))
        }
        _ => draft.play(&mut board, |board, text| {
            san::read(board, text).map(|index| board.play_move(index))
        }),
    }?;
    Ok(board)
}

fn named_variant<'a>(
    draft: &Draft,
    format: Format,
    context: &'a Context,
) -> Result<Option<&'a Variant>, Error> {
    let given = |name: &str| draft.tag(name).filter(|tag| !matches!(tag.value.trim(), "" | "?"));
    let (tag, name) = match (given("GameType").filter(|_| format != Format::Pgn), given("Variant"))
    {
        (Some(tag), _) => (tag, game_type(tag)?.name.to_owned()),
        (None, Some(tag)) => (tag, variant_name(&tag.value, format)),
        (None, None) => return Ok(None),
    };
    let find = |name: &str| context.registry.find(name);
    let variant = (find(&tag.value).or_else(|error| find(&name).map_err(|_| error)))
        .map_err(|error| Error::bad(tag.line, error))?;
    format.check(variant).map_err(|error| Error::bad(tag.line, error))?;
    Ok(Some(variant))
}

/// Our name for a variant as other programs spell it.
fn variant_name(given: &str, format: Format) -> String {
    let name: String = given.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    match name.as_str() {
        "standard" | "normal" | "classical" | "fromposition" => format.usual_variant(),
        "fischerrandom" | "fischerrandomchess" | "frc" | "960" => "chess960",
        "american" => "checkers",
        other => ["chess", "draughts", "checkers"]
            .into_iter()
            .find_map(|suffix| other.strip_suffix(suffix))
            .unwrap_or(other),
    }
    .to_owned()
}

/// The rules that a `GameType` such as `20` or `21,B,8,8,N1,0` names.
fn game_type(tag: &Tag) -> Result<&'static Rules, Error> {
    let mut fields = tag.value.split(',').map(str::trim);
    let rules = fields.next().and_then(|number| Rules::of_game_type(number.parse().ok()?));
    // Pool with White moving first is another game, whose squares and results are the other way up.
    let begins_white = fields.next() == Some("W");
    let rules = rules.filter(|&rules| !(begins_white && *rules == Rules::POOL));
    let mut sides = fields.take(2);
    rules.filter(|rules| sides.all(|side| side.parse() == Ok(rules.size))).ok_or_else(|| {
        Error::bad(
            tag.line,
            format!("GameType {} is not a game that Quadriga plays", Quoted(&tag.value)),
        )
    })
}
