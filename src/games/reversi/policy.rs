//! How the shared search treats reversi.

use fearless_simd::Simd;

use super::board::CORNERS;
use super::{Evaluation, Move, Position, Reversi};
use crate::game::{Game, Score};
use crate::search::{Policy, Tuning};

impl Policy for Reversi {
    type Evaluator = Evaluation;

    const TUNING: Tuning = Tuning {
        aspiration: 150,
        surplus_depth: 3,
        surplus_margin: 500,
        reduction_depth: 3,
        reduction_moves: 2,
        reduction_base: 300,
        reduction_scale: 400,
        reduction_principal: 700,
        moves_ahead: 14,
        ..Tuning::PLAIN
    };

    #[inline(always)]
    fn material(&self, position: &Position) -> Score {
        position.board.lead() * self.unit()
    }

    fn history_slots(&self) -> usize {
        2 * 65
    }

    #[inline(always)]
    fn history_slot(&self, position: &Position, mv: Move) -> usize {
        2 * usize::from(mv.0) + position.turn.index()
    }

    #[inline(always)]
    fn promise<S: Simd>(&self, simd: S, position: &Position, mv: Move, depth: i32) -> i32 {
        if depth < 2 {
            return 0;
        }
        let replies = self.play(simd, position, mv).targets;
        -4000 * (replies.count_ones() + 2 * (replies & CORNERS).count_ones()) as i32
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _simd: S, position: &Position, _beyond: Option<u32>) -> bool {
        position.targets == 0
    }
}
