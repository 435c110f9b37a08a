//! How draughts is searched.

use fearless_simd::Simd;

use super::evaluation::Judge;
use super::{Draughts, Move, Position};
use crate::game::score::PROVEN;
use crate::game::{Score, Verdict};
use crate::search::{Bound, Policy, ProbCut, Tuning};

impl Policy for Draughts {
    type Evaluator = Judge;

    const TUNING: Tuning = Tuning {
        aspiration: 15,
        surplus_depth: 3,
        surplus_margin: 60,
        reduction_depth: 2,
        reduction_moves: 2,
        reduction_base: 512,
        reduction_scale: 450,
        reduction_principal: 1024,
        reduction_forcing: 512,
        reduction_history: 256,
        only_move_extension: 1,
        ..Tuning::PLAIN
    };

    fn material(&self, position: &Position) -> Score {
        self.material_lead(position)
    }

    fn history_slots(&self) -> usize {
        2 * 4 * 64
    }

    /// The side, the end square, and which of a man's two steps, a king's move or a capture it is.
    #[inline(always)]
    fn history_slot(&self, position: &Position, mv: Move) -> usize {
        let (from, to) = (mv.from(position).trailing_zeros(), mv.to(position).trailing_zeros());
        let kind = match (mv.victims(position), mv.0 & position.kings) {
            (0, 0) => (from ^ to) & 1,
            (0, _) => 2,
            _ => 3,
        };
        (position.turn.index() * 4 + kind as usize) * 64 + to as usize
    }

    /// A threatened side cannot stand still either, so at the horizon it gets one more move.
    #[inline(always)]
    fn is_forced<S: Simd>(&self, _: S, position: &Position, beyond: Option<u32>) -> bool {
        self.must_capture(position)
            || !self.can_step(position)
            || beyond == Some(0) && self.must_capture(&position.passed())
    }

    #[inline(always)]
    fn is_noisy(&self, position: &Position, mv: Move) -> bool {
        mv.victims(position) != 0
    }

    #[inline(always)]
    fn probe<S: Simd>(
        &self,
        _: S,
        position: &Position,
        ply: usize,
        _: i32,
    ) -> Option<(Score, Bound)> {
        let tables = self.tablebase.as_ref().filter(|it| position.piece_count() <= it.pieces())?;
        let win = PROVEN - ply as Score;
        // A proven result is only a bound, since the search may yet find the end of the game.
        Some(match tables.verdict(position)? {
            Verdict::Win => (win, Bound::Lower),
            Verdict::Loss => (-win, Bound::Upper),
            _ => (0, Bound::Exact),
        })
    }

    fn narrow_root(&self, position: &Position, moves: &mut Vec<Move>, _: bool) -> Option<Score> {
        if let Some(tables) = &self.tablebase {
            tables.keep_best(position, moves);
        }
        None
    }

    #[inline(always)]
    fn prob_cut(&self, _: &Position, depth: i32) -> Option<ProbCut> {
        (depth >= 4).then_some(ProbCut { depth: depth / 2 - 1, above: 20 + 8 * depth, below: None })
    }
}
