//! What a player may type.

use std::path::PathBuf;

use crate::engine::Error;
use crate::protocol::fields::{numbered_path, path, split_word};

/// Each command's form, and what it does.
pub(super) const COMMANDS: [(&str, &str); 10] = [
    ("hint", "ask for a good move"),
    ("undo", "take back your last move"),
    ("level N", "set the engine's skill, from 0 to 20"),
    ("board", "show the board again"),
    ("save FILE", "write the game; save! replaces a file that is there"),
    ("load FILE [N]", "go on from game or position N of a file"),
    ("new [VARIANT]", "begin another game"),
    ("resign", "give the game up"),
    ("help", "show this"),
    ("quit", "leave"),
];

#[derive(Debug)]
pub(super) enum Command {
    Move(String),
    Hint,
    Undo,
    Level(String),
    Board,
    Save { path: PathBuf, replace: bool },
    Load(PathBuf, usize),
    New(Option<String>),
    Resign,
    Help,
    Quit,
}

impl Command {
    /// Reads a line that is not blank.
    pub fn parse(line: &str) -> Result<Self, Error> {
        let (word, rest) = split_word(line);
        let word = word.to_lowercase();
        Ok(match (word.as_str(), !rest.is_empty()) {
            ("hint", false) => Self::Hint,
            ("undo", false) => Self::Undo,
            ("level", true) => Self::Level(rest.to_owned()),
            ("board" | "moves" | "d", false) => Self::Board,
            ("save" | "save!", true) => Self::Save { path: path(rest), replace: word == "save!" },
            ("load", true) => {
                let (path, number) = numbered_path(rest);
                Self::Load(path, number)
            }
            ("new", named) => Self::New(named.then(|| rest.to_owned())),
            ("resign", false) => Self::Resign,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", false) => Self::Quit,
            _ => match COMMANDS.iter().find(|(form, _)| split_word(form).0 == word) {
                Some((form, _)) => return Err(Error::refused(format!("the form is: {form}"))),
                // People put a space between a move's squares.
                None => Self::Move(squares(line).join("-")),
            },
        })
    }
}

fn squares(line: &str) -> Vec<&str> {
    let is_sign = |word: &&str| matches!(*word, "-" | "x" | "X" | ":");
    line.split_whitespace().filter(|word| !is_sign(word)).collect()
}
