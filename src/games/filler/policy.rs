//! How the shared search treats Filler.

use fearless_simd::Simd;

use super::setup::MOST_COLOURS;
use super::{Colour, Filler, Territory};
use crate::game::Score;
use crate::game::score::MAX_EVAL;
use crate::search::{Policy, Tuning};

impl<const WORDS: usize> Policy for Filler<WORDS> {
    type Evaluator = Territory;

    const TUNING: Tuning = Tuning { moves_ahead: 14, ..Tuning::PLAIN };

    #[inline(always)]
    fn unit(&self) -> Score {
        (MAX_EVAL / self.board.shape.cells() as Score).min(100)
    }

    fn material(&self, position: &Self::Position) -> Score {
        position.lead() * self.unit()
    }

    fn history_slots(&self) -> usize {
        2 * MOST_COLOURS
    }

    #[inline(always)]
    fn history_slot(&self, position: &Self::Position, colour: Colour) -> usize {
        position.turn.index() * MOST_COLOURS + colour.index()
    }

    #[inline(always)]
    fn promise<S: Simd>(&self, _: S, position: &Self::Position, colour: Colour, _: i32) -> i32 {
        self.gain(position, colour) * 8192
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _: S, position: &Self::Position, _: Option<u32>) -> bool {
        self.is_over(position)
    }
}
