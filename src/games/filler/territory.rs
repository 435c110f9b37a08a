//! The evaluation: each patch counts for the player who can reach it first.

use fearless_simd::Simd;

use super::set::Set;
use super::{Filler, Position};
use crate::eval::Evaluator;
use crate::game::Score;
use crate::search::Policy;

/// Judges a position by growing both regions a ring of patches at a time.
#[derive(Debug)]
pub struct Territory;

impl<const WORDS: usize> Evaluator<Filler<WORDS>> for Territory {
    fn new(_: &Filler<WORDS>) -> Self {
        Self
    }

    #[inline(always)]
    fn evaluate<S: Simd>(
        &mut self,
        _: S,
        game: &Filler<WORDS>,
        position: &Position<WORDS>,
        _: usize,
    ) -> Score {
        let mut claimed = position.owned();
        let mut touched = [position.mover().touched, position.waiter().touched];
        let mut cells = [0; 2];
        loop {
            let rings: [Set<WORDS>; 2] = [touched[0] - claimed, touched[1] - claimed];
            if (rings[0] | rings[1]).is_empty() {
                return (8 * position.lead() + 7 * (cells[0] - cells[1])) * game.unit() / 8;
            }
            for side in 0..2 {
                claimed |= rings[side];
                rings[side].each(|patch| {
                    game.board.add_neighbours(patch, &mut touched[side]);
                    cells[side] += Score::from(game.board.patches[patch].size);
                });
            }
        }
    }
}
