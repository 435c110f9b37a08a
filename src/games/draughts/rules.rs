//! The variants, as constants.

use super::draws::{Diagonal, Ending};
use crate::game::Player;

/// All that tells one variant from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The variant's name.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What it is, in a few words.
    pub summary: &'static str,
    /// Its number in PDN's `GameType` tag, if it has one.
    pub game_type: Option<u8>,
    /// The board's width and height.
    pub size: usize,
    /// Who has the white pieces. Player one moves first.
    pub white: Player,
    /// Whether moves are written with squares such as `c3` instead of numbers.
    pub algebraic: bool,
    pub(super) numbering: Numbering,
    pub(super) rows_of_men: usize,
    pub(super) men_capture_backwards: bool,
    pub(super) men_capture_kings: bool,
    pub(super) kings_fly: bool,
    /// Whether a man that touches the far row in a capture goes on as a king.
    pub(super) crowns_in_passing: bool,
    /// Whether a capture ends on the square just behind its first victim.
    pub(super) single_captures: bool,
    pub(super) priority: Priority,
    pub(super) repetitions: usize,
    /// The game is drawn after this many moves each with no capture and no man moved.
    pub(super) king_moves: u8,
    pub(super) endings: &'static [Ending],
    /// Whether every crowning restarts the count of an ending, or only a side's first king.
    pub(super) crowning_restarts: bool,
}

/// Where square 1 is, with White at the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    /// Beside the top left corner, which is not played on.
    Usual,
    /// In the top left corner.
    Italian,
    /// In the bottom right corner.
    Spanish,
}

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Priority {
    Any,
    /// A king's capture comes before a man's.
    ByKing,
    MostPieces,
    /// Most pieces, then most kings.
    MostKings,
    /// Most pieces, then with a king, then most kings, then kings met earliest.
    EarliestKings,
}

impl Priority {
    /// Whether a longer capture always comes first.
    #[inline(always)]
    pub(super) fn counts_pieces(self) -> bool {
        !matches!(self, Self::Any | Self::ByKing)
    }
}

impl Rules {
    /// Every variant.
    pub const ALL: [&'static Self; 11] = [
        &Self::CHECKERS,
        &Self::INTERNATIONAL,
        &Self::RUSSIAN,
        &Self::BRAZILIAN,
        &Self::POOL,
        &Self::ITALIAN,
        &Self::SPANISH,
        &Self::CZECH,
        &Self::WARCABY6,
        &Self::WARCABY8,
        &Self::WARCABY10,
    ];

    /// International draughts, on 10x10.
    pub const INTERNATIONAL: Self = Self {
        name: "international",
        summary: "international draughts, 10x10",
        game_type: Some(20),
        size: 10,
        rows_of_men: 4,
        men_capture_backwards: true,
        priority: Priority::MostPieces,
        endings: &[Ending::lone_king(1..=2, 1, 5), Ending::lone_king(3..=3, 1, 16)],
        crowning_restarts: false,
        ..Self::COMMON
    };

    /// English draughts, or American checkers.
    pub const CHECKERS: Self = Self {
        name: "checkers",
        aliases: &["english"],
        summary: "English draughts, or American checkers",
        game_type: Some(21),
        white: Player::Two,
        kings_fly: false,
        king_moves: 40,
        ..Self::COMMON
    };

    /// Russian draughts.
    pub const RUSSIAN: Self = Self {
        name: "russian",
        summary: "Russian draughts",
        game_type: Some(25),
        crowns_in_passing: true,
        priority: Priority::Any,
        ..Self::BRAZILIAN
    };

    /// Brazilian draughts: international moves on 8x8.
    pub const BRAZILIAN: Self = Self {
        name: "brazilian",
        summary: "Brazilian draughts",
        game_type: Some(26),
        algebraic: true,
        men_capture_backwards: true,
        priority: Priority::MostPieces,
        king_moves: 15,
        endings: &[
            Ending::lone_king(1..=2, 1, 5),
            Ending::lone_king(3..=3, 0, 5).held(Diagonal::LoneKing),
            Ending::lone_king(3..=32, 3, 15),
            Ending::Kings { pieces: 4..=5, moves: 30 },
            Ending::Kings { pieces: 6..=7, moves: 60 },
        ],
        ..Self::COMMON
    };

    /// American pool checkers.
    pub const POOL: Self = Self {
        name: "pool",
        summary: "American pool checkers",
        game_type: Some(23),
        white: Player::Two,
        men_capture_backwards: true,
        king_moves: 30,
        endings: &[Ending::lone_king(3..=3, 3, 13)],
        ..Self::COMMON
    };

    /// Italian draughts.
    pub const ITALIAN: Self = Self {
        name: "italian",
        summary: "Italian draughts",
        game_type: Some(22),
        numbering: Numbering::Italian,
        men_capture_kings: false,
        kings_fly: false,
        priority: Priority::EarliestKings,
        repetitions: 4,
        king_moves: 40,
        ..Self::COMMON
    };

    /// Spanish draughts.
    pub const SPANISH: Self = Self {
        name: "spanish",
        summary: "Spanish draughts",
        game_type: Some(24),
        numbering: Numbering::Spanish,
        priority: Priority::MostKings,
        king_moves: 20,
        endings: &[Ending::lone_king(3..=3, 3, 12).held(Diagonal::Hunters)],
        ..Self::COMMON
    };

    /// Czech draughts.
    pub const CZECH: Self = Self {
        name: "czech",
        summary: "Czech draughts",
        game_type: Some(29),
        algebraic: true,
        priority: Priority::ByKing,
        ..Self::COMMON
    };

    /// Warcaby, a teaching game in which a move captures one piece at most, on 6x6.
    pub const WARCABY6: Self = Self {
        name: "warcaby6",
        summary: "one capture a move, 6x6",
        size: 6,
        rows_of_men: 2,
        ..Self::WARCABY8
    };

    /// Warcaby on 8x8.
    pub const WARCABY8: Self = Self {
        name: "warcaby8",
        summary: "one capture a move, 8x8",
        single_captures: true,
        ..Self::COMMON
    };

    /// Warcaby on 10x10.
    pub const WARCABY10: Self = Self {
        name: "warcaby10",
        summary: "one capture a move, 10x10",
        size: 10,
        ..Self::WARCABY8
    };

    const COMMON: Self = Self {
        name: "",
        aliases: &[],
        summary: "",
        game_type: None,
        size: 8,
        white: Player::One,
        algebraic: false,
        numbering: Numbering::Usual,
        rows_of_men: 3,
        men_capture_backwards: false,
        men_capture_kings: true,
        kings_fly: true,
        crowns_in_passing: false,
        single_captures: false,
        priority: Priority::Any,
        repetitions: 3,
        king_moves: 25,
        endings: &[],
        crowning_restarts: true,
    };

    /// The variant with this name or alias, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let fits = |known: &&str| known.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(|rules| fits(&rules.name) || rules.aliases.iter().any(fits))
    }

    /// The variant that has this number in PDN's `GameType` tag.
    pub fn of_game_type(game_type: u8) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|rules| rules.game_type == Some(game_type))
    }
}
