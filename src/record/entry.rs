//! One game or position of a file, with what is said about it.

use std::fmt;
use std::time::Duration;

use super::{Error, san};
use crate::engine::{Board, Settings, Start, State};
use crate::game::Player;

/// Tags that say what the board and the result already do. Writers make their own.
const DERIVED: [&str; 10] =
    ["Format", "Variant", "GameType", "SetUp", "FEN", "Result", "GM", "TY", "BO", "RE"];
/// The tags that begin every PGN and PDN game, and their values when unknown.
pub(super) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// A game or a position.
#[derive(Clone, Debug)]
pub struct Record {
    /// The game, at its last position.
    pub board: Board,
    /// A game's tags or a position's operations, in order. GGF's have their PGN names.
    pub tags: Vec<(String, String)>,
    /// The result. It may be decided where the board is not, as after a resignation.
    pub result: State,
    /// What is said about each move, by ply. It may be shorter than the game. Only times are read.
    pub notes: Vec<Note>,
    /// The line that it begins on, or 0 if it comes from no file.
    pub line: usize,
}

/// What is said about a move. PGN, PDN and the text form hold its mark and comment, and GGF its time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// A verdict.
    pub mark: Option<Mark>,
    /// Any text; empty for none.
    pub comment: String,
    /// How long the move took.
    pub time: Option<Duration>,
}

/// A verdict on a move. It prints as its sign, and its value is its annotation glyph's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `!`
    Good = 1,
    /// `?`
    Mistake,
    /// `!!`
    Brilliant,
    /// `??`
    Blunder,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
}

impl fmt::Display for Mark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["!", "?", "!!", "??", "!?", "?!"][*self as usize - 1])
    }
}

impl Record {
    /// A game with no tags, and the result that its board shows.
    pub fn new(board: Board) -> Self {
        Self { result: board.status().state, board, tags: Vec::new(), notes: Vec::new(), line: 0 }
    }

    /// The record of `board`, with what this one still says truly of it: everything if it is the
    /// same game, and who played it, where and when if moves were added or taken back.
    pub fn updated(&self, board: &Board) -> Self {
        let (old, new) = (self.board.played(), board.played());
        let is_same_line = self.board.variant().name() == board.variant().name()
            && self.board.start_text() == board.start_text()
            && (old.starts_with(new) || new.starts_with(old));
        if is_same_line && old.len() == new.len() {
            return self.clone();
        }
        let holds = |name: &str| {
            is_same_line && ROSTER.iter().any(|(its, _)| its.eq_ignore_ascii_case(name))
        };
        let tags = self.tags.iter().filter(|(name, _)| holds(name)).cloned().collect();
        Self { tags, ..Self::new(board.clone()) }
    }

    /// The value of a tag or operation, whose name may be in either case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(its, _)| its.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Adds a tag, or replaces its value. Writers keep only letters, digits and `_` of a name.
    pub fn set_tag(&mut self, name: &str, value: impl ToString) {
        match self.tags.iter_mut().find(|(its, _)| its.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_string(),
            None => self.tags.push((name.to_owned(), value.to_string())),
        }
    }

    /// A player's name.
    pub fn player(&self, player: Player) -> Option<&str> {
        self.tag(&self.player_tag(player))
    }

    /// Names a player, in the tag of the colour that they have in this variant.
    pub fn set_player(&mut self, player: Player, name: &str) {
        self.set_tag(&self.player_tag(player), name);
    }

    /// The moves that a test position asks for (`bm`), as indices on the board. Empty if it names none.
    pub fn best_moves(&self) -> Result<Vec<usize>, Error> {
        self.listed_moves("bm")
    }

    /// The moves that a test position warns against (`am`), likewise.
    pub fn avoided_moves(&self) -> Result<Vec<usize>, Error> {
        self.listed_moves("am")
    }

    fn listed_moves(&self, name: &str) -> Result<Vec<usize>, Error> {
        let words = self.tag(name).unwrap_or_default().split([' ', '\t', ',']);
        let moves = words.filter(|word| !word.is_empty()).map(|word| san::read(&self.board, word));
        moves
            .collect::<Result<_, _>>()
            .map_err(|why| Error::bad(self.line, format!("{name}: {why}")))
    }

    fn player_tag(&self, player: Player) -> String {
        tag_name(self.board.side_names()[player.index()])
    }

    /// The tags that a writer copies, under names that are safe in every format.
    pub(super) fn free_tags(&self) -> impl Iterator<Item = (String, &str)> {
        let tags = self.tags.iter().map(|(name, value)| (tag_name(name), value.as_str()));
        tags.filter(|(name, _)| {
            !name.is_empty() && !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
        })
    }

    /// A position of this game as it is written under the default settings, so that no option
    /// shows in a file.
    pub(super) fn plain_text(&self, position: String) -> String {
        let plain = self.board.variant().open(Start::Text(&position), &Settings::default());
        plain.map_or(position, |board| board.position_text())
    }

    /// The first position, unless it is the variant's usual start.
    pub(super) fn unusual_start(&self) -> Option<String> {
        let start = self.plain_text(self.board.start_text());
        let usual = self.board.variant().open(Start::Usual, &Settings::default());
        usual.ok().is_none_or(|board| board.position_text() != start).then_some(start)
    }
}

fn tag_name(name: &str) -> String {
    let name = name.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
    name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect()
}
