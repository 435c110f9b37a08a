//! The kinds of file, and the games that each can hold.

use std::fmt;
use std::path::Path;

use super::Error;
use crate::engine::{Family, Variant};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Position text, one a line, for every variant.
    Fen,
    /// Positions with operations such as `bm` and `id`, one a line, for every variant.
    Epd,
    /// Chess and fairy chess games.
    Pgn,
    /// Draughts games.
    Pdn,
    /// Reversi games.
    Ggf,
    /// Reversi games as bare moves, one game a line.
    Transcript,
    /// Reversi positions with their moves' scores, one a line.
    Obf,
    /// One reversi position, as the nicegui-reversi app saves it.
    Toml,
    /// Games of every variant, with moves as the protocol writes them.
    Text,
}

const EXTENSIONS: [(&str, Format); 10] = [
    ("fen", Format::Fen),
    ("epd", Format::Epd),
    ("pgn", Format::Pgn),
    ("pdn", Format::Pdn),
    ("ggf", Format::Ggf),
    ("transcript", Format::Transcript),
    ("obf", Format::Obf),
    ("toml", Format::Toml),
    ("txt", Format::Text),
    ("game", Format::Text),
];

impl Format {
    /// The format that a file's extension names, in either case.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default();
        let found = EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
        found.map(|&(_, format)| format).ok_or_else(|| {
            let known = EXTENSIONS.map(|(name, _)| name).join(" .");
            Error::Refused(format!("the file's name must end in one of .{known}"))
        })
    }

    /// The format in which a variant's games are usually kept.
    pub fn for_games(variant: &Variant) -> Self {
        match variant.family {
            Family::Chess | Family::Fairy => Self::Pgn,
            Family::Draughts => Self::Pdn,
            Family::Reversi => Self::Ggf,
            Family::Filler => Self::Text,
        }
    }

    /// Its usual extension, without the dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name)
    }

    /// Whether it keeps a game's moves, and not just the last position.
    pub fn holds_moves(self) -> bool {
        !matches!(self, Self::Fen | Self::Epd | Self::Obf | Self::Toml)
    }

    /// Whether it can hold a variant.
    pub fn suits(self, variant: &Variant) -> bool {
        match self {
            Self::Fen | Self::Epd | Self::Text => true,
            Self::Pgn | Self::Pdn | Self::Ggf => Self::for_games(variant) == self,
            Self::Transcript | Self::Obf | Self::Toml => variant.family == Family::Reversi,
        }
    }

    /// Refuses a variant that it cannot hold, and names a format that can.
    pub fn check(self, variant: &Variant) -> Result<(), Error> {
        if self.suits(variant) {
            return Ok(());
        }
        let (name, better) = (variant.name(), Self::for_games(variant));
        Err(Error::Refused(format!("a {self} file cannot hold {name}; use {better}")))
    }

    pub(super) fn usual_variant(self) -> &'static str {
        match self {
            Self::Fen | Self::Epd | Self::Pgn | Self::Text => "chess",
            Self::Pdn => "international",
            Self::Ggf | Self::Transcript | Self::Obf | Self::Toml => "reversi",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, ".{}", self.extension())
    }
}
