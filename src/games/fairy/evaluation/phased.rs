//! A score that changes as the pieces come off.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::game::Score;

/// The phase of a full board. That of an empty one is 0.
pub const OPENING: i32 = 256;

/// A score for the middlegame and one for the endgame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Phased(pub Score, pub Score);

impl Phased {
    /// The score at a phase from 0 to [`OPENING`].
    #[inline(always)]
    pub fn at(self, phase: i32) -> Score {
        (self.0 * phase + self.1 * (OPENING - phase)) / OPENING
    }

    /// The score halfway through the game.
    pub fn mean(self) -> Score {
        self.at(OPENING / 2)
    }

    /// The score times a fraction.
    #[inline(always)]
    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        Self(self.0 * numerator / denominator, self.1 * numerator / denominator)
    }
}

impl Add for Phased {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Phased {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: i32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
