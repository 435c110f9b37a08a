//! The players, and how a game ends.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Not;

/// A side. Player one moves first from the variant's usual start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// `p1` in the protocol.
    One,
    /// `p2` in the protocol.
    Two,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// 0 or 1, for arrays.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Player {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["p1", "p2"][self.index()])
    }
}

/// The result of a game for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The side to move has lost.
    Loss,
    /// Neither side has won.
    Draw,
    /// The side to move has won.
    Win,
    /// The game is decided by counting: the side to move leads by this many discs or cells.
    Margin(i32),
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The king is attacked and has no escape.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// A side has lost the pieces that it must keep.
    Extinction,
    /// The side to move has no piece that can move, or neither side can place a disc.
    NoMoves,
    /// Every cell is taken.
    FullBoard,
    /// A position has occurred too often.
    Repetition,
    /// Too many moves went by without progress.
    MoveCount,
    /// Neither side can win with what is left.
    Material,
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Extinction => "extinction",
            Self::NoMoves => "no-moves",
            Self::FullBoard => "full-board",
            Self::Repetition => "repetition",
            Self::MoveCount => "move-count",
            Self::Material => "material",
        })
    }
}

/// A finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The result, for the side to move.
    pub verdict: Verdict,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl Outcome {
    /// The winner, given the side to move, or `None` for a draw.
    pub fn winner(self, turn: Player) -> Option<Player> {
        let lead = match self.verdict {
            Verdict::Loss => -1,
            Verdict::Draw => 0,
            Verdict::Win => 1,
            Verdict::Margin(margin) => margin,
        };
        match lead.cmp(&0) {
            Ordering::Less => Some(!turn),
            Ordering::Equal => None,
            Ordering::Greater => Some(turn),
        }
    }
}
