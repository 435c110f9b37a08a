//! What a table holds for each position.

use bytemuck::{Pod, Zeroable};

use crate::game::Verdict;

/// A result for the side to move, and the plies until the game ends or its draw count restarts.
/// Greater is better: a sooner win, or a later loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Value(i8);

impl Value {
    /// The side to move has no move.
    pub const LOST: Self = Self(-i8::MAX);
    /// Neither side can force a win in time.
    pub const DRAW: Self = Self(0);

    /// The plies to go, or 0 for a draw.
    #[inline(always)]
    pub fn distance(self) -> u8 {
        if self == Self::DRAW { 0 } else { (i8::MAX - self.0.abs()) as u8 }
    }

    /// The value of the move that leads here, which `restarts` the draw count or not.
    #[inline(always)]
    pub fn backed_up(self, restarts: bool) -> Self {
        let size = if restarts { i8::MAX } else { self.0.abs() };
        Self(-self.0.signum() * (size - 1))
    }

    /// The result alone.
    #[inline(always)]
    pub fn verdict(self) -> Verdict {
        match self.0 {
            ..0 => Verdict::Loss,
            0 => Verdict::Draw,
            1.. => Verdict::Win,
        }
    }
}
