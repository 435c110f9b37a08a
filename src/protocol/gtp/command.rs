//! GTP lines as typed commands.

use std::time::Duration;

use super::clock::Period;
use crate::engine::Error;
use crate::game::{Player, Quoted};
use crate::protocol::fields::{duration, number, seconds, split_word};
use crate::protocol::input::Line;
use crate::search::Limits;

/// Each command, and the arguments that it takes.
pub(super) const COMMANDS: [(&str, &str); 31] = [
    ("protocol_version", ""),
    ("name", ""),
    ("version", ""),
    ("known_command", "NAME"),
    ("list_commands", ""),
    ("quit", ""),
    ("list_games", ""),
    ("set_game", "Othello"),
    ("boardsize", "8"),
    ("clear_board", ""),
    ("komi", "NUMBER"),
    ("play", "COLOUR MOVE"),
    ("genmove", "COLOUR"),
    ("reg_genmove", "COLOUR"),
    ("undo", ""),
    ("time_settings", "MAIN_SECONDS BYO_YOMI_SECONDS BYO_YOMI_MOVES"),
    ("time_left", "COLOUR SECONDS MOVES"),
    ("final_score", ""),
    ("showboard", ""),
    ("gogui-interrupt", ""),
    ("gogui-analyze_commands", ""),
    ("gogui-rules_game_id", ""),
    ("gogui-rules_board_size", ""),
    ("gogui-rules_board", ""),
    ("gogui-rules_side_to_move", ""),
    ("gogui-rules_legal_moves", ""),
    ("gogui-rules_final_result", ""),
    ("quadriga-hint", ""),
    ("quadriga-limit", "[depth PLIES] [nodes COUNT] [seconds TIME]"),
    ("quadriga-option", "NAME VALUE"),
    ("quadriga-position", "SQUARES X|O"),
];

#[derive(Debug)]
pub(in crate::protocol) enum Command {
    /// A line with only a comment, which gets no reply.
    Comment,
    /// GoGui's comment that cuts a search short.
    Interrupt,
    /// A command whose answer depends on nothing.
    Say(String),
    Quit,
    ClearBoard,
    Position(Result<String, Error>),
    Play(Player, String),
    Generate {
        player: Player,
        play: bool,
    },
    Hint,
    Undo,
    TimeSettings(Duration, Period),
    TimeLeft(Player, Period),
    Limit(Limits),
    SetOption(String, String),
    Ask(Question),
    Invalid(Error),
}

/// What can be asked about the game.
#[derive(Clone, Copy, Debug)]
pub(in crate::protocol) enum Question {
    Score,
    Diagram,
    Rows,
    Turn,
    Moves,
    Result,
}

/// Whether a conversation that starts with this line is in GTP. UCI has `play`, `undo` and `quit`
/// too, but no ids and no colours.
pub(in crate::protocol) fn is_command(line: &str) -> bool {
    let text = tidy(line).to_lowercase();
    let (id, name, arguments) = split(&text);
    match name {
        "undo" | "quit" => !id.is_empty(),
        "play" => colour(split_word(arguments).0).is_ok(),
        _ => form(name).is_some(),
    }
}

/// The line's id, which may be empty, and its command.
pub(super) fn parse(line: Line) -> (String, Command) {
    let text = tidy(&line.text);
    let (id, name, arguments) = split(&text);
    let name = name.to_lowercase();
    let command = match line.fault {
        _ if text.is_empty() && line.text == "# interrupt" => Ok(Command::Interrupt),
        _ if text.is_empty() => Ok(Command::Comment),
        Some(fault) if name == "quadriga-position" => {
            Ok(Command::Position(Err(Error::Refused(fault))))
        }
        Some(fault) => Err(Error::Refused(fault)),
        None => read(&name, arguments),
    };
    (id.to_owned(), command.unwrap_or_else(Command::Invalid))
}

fn read(name: &str, arguments: &str) -> Result<Command, Error> {
    let form = form(name).ok_or_else(|| Error::refused("unknown command"))?;
    let usage = || Error::refused(format!("syntax error: the form is: {name} {form}").trim_end());
    let say = |text: &str| Command::Say(text.to_owned());
    let time = |text| seconds("the time", text).map(duration);
    let period = |text, moves| -> Result<Period, Error> {
        Ok(Period { time: time(text)?, moves: number("the moves", moves)? })
    };
    let is_othello = |game: &str| ["othello", "reversi"].contains(&game.to_lowercase().as_str());
    let words: Vec<_> = arguments.split_whitespace().collect();
    Ok(match (name, &words[..]) {
        ("protocol_version", []) => say("2"),
        ("name", []) => say("Quadriga"),
        ("version", []) => say(env!("CARGO_PKG_VERSION")),
        ("known_command", [asked]) => say(&self::form(&asked.to_lowercase()).is_some().to_string()),
        ("list_commands", []) => say(&COMMANDS.map(|(name, _)| name).join("\n")),
        ("list_games" | "gogui-rules_game_id", []) => say("Othello"),
        ("gogui-rules_board_size", []) => say("8"),
        ("gogui-analyze_commands", []) => say("string/Hint/quadriga-hint"),
        ("gogui-interrupt", []) => say(""),
        ("komi", [komi]) => number::<f64>("komi", komi).map(|_| say(""))?,
        ("quit", []) => Command::Quit,
        ("set_game", [game]) if is_othello(game) => Command::ClearBoard,
        ("set_game", [_, ..]) => return Err(Error::refused("unsupported game")),
        ("boardsize", ["8"] | ["8", "8"]) | ("clear_board", []) => Command::ClearBoard,
        ("boardsize", [_] | [_, _]) => return Err(Error::refused("unacceptable size")),
        ("play", [side, mv]) => Command::Play(colour(side)?, (*mv).to_owned()),
        ("genmove" | "reg_genmove", [side]) => {
            Command::Generate { player: colour(side)?, play: name == "genmove" }
        }
        ("undo", []) => Command::Undo,
        ("time_settings", [main, more, moves]) => {
            Command::TimeSettings(time(main)?, period(more, moves)?)
        }
        ("time_left", [side, left, moves]) => {
            Command::TimeLeft(colour(side)?, period(left, moves)?)
        }
        ("final_score", []) => Command::Ask(Question::Score),
        ("showboard", []) => Command::Ask(Question::Diagram),
        ("gogui-rules_board", []) => Command::Ask(Question::Rows),
        ("gogui-rules_side_to_move", []) => Command::Ask(Question::Turn),
        ("gogui-rules_legal_moves", []) => Command::Ask(Question::Moves),
        ("gogui-rules_final_result", []) => Command::Ask(Question::Result),
        ("quadriga-hint", []) => Command::Hint,
        ("quadriga-limit", _) => Command::Limit(read_limits(&words)?.ok_or_else(usage)?),
        ("quadriga-option", [option, ..]) => {
            Command::SetOption((*option).to_owned(), split_word(arguments).1.to_owned())
        }
        ("quadriga-position", _) => Command::Position(Ok(arguments.to_owned())),
        _ => return Err(usage()),
    })
}

fn read_limits(words: &[&str]) -> Result<Option<Limits>, Error> {
    let mut limits = Limits::default();
    for pair in words.chunks(2) {
        match (pair[0].to_lowercase().as_str(), pair.get(1).unwrap_or(&"")) {
            ("depth", value) => limits.depth = Some(number("depth", value)?),
            ("nodes", value) => limits.nodes = Some(number("nodes", value)?),
            ("seconds", value) => limits.move_time = Some(duration(seconds("seconds", value)?)),
            _ => return Ok(None),
        }
    }
    Ok(Some(limits))
}

fn form(name: &str) -> Option<&'static str> {
    COMMANDS.iter().find(|command| command.0 == name).map(|command| command.1)
}

fn colour(word: &str) -> Result<Player, Error> {
    match word.to_lowercase().as_str() {
        "b" | "black" => Ok(Player::One),
        "w" | "white" => Ok(Player::Two),
        _ => Err(Error::refused(format!("syntax error: {} is not black or white", Quoted(word)))),
    }
}

/// The line without its comment and control characters.
fn tidy(line: &str) -> String {
    let before_comment = line.split('#').next().unwrap_or_default();
    before_comment.replace(|c: char| c.is_control() && c != '\t', "").trim().to_owned()
}

/// The id, the name and the arguments.
fn split(text: &str) -> (&str, &str, &str) {
    let (first, rest) = split_word(text);
    let has_id = first.bytes().all(|byte| byte.is_ascii_digit());
    let (name, arguments) = split_word(if has_id { rest } else { text });
    (if has_id { first } else { "" }, name, arguments)
}
