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
        aspiration: 10,
        surplus_depth: 5,
        surplus_margin: 110,
        reduction_depth: 3,
        reduction_base: 700,
        reduction_scale: 800,
        reduction_principal: 600,
        reduction_cut: 300,
        reduction_worsening: 400,
        // Most moves that force a capture give a piece away.
        reduction_forcing: -600,
        reduction_history: 300,
        singular_depth: 6,
        singular_margin: 45,
        only_move_extension: 1,
        early_evaluation: 1,
        ..Tuning::PLAIN
    };

    #[inline(always)]
    fn unit(&self) -> Score {
        self.man
    }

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

    /// A threat forces nothing: answering it at the horizon costs more time than it is worth.
    #[inline(always)]
    fn is_forced<S: Simd>(&self, _: S, position: &Position, _: Option<u32>) -> bool {
        self.must_capture(position) || !self.can_step(position)
    }

    /// Hunting kings close in, and an advantage fades as the kings' moves run out.
    #[inline(always)]
    fn temper(&self, position: &Position, eval: Score) -> Score {
        let eval = eval + self.pursuit(position);
        eval - eval * Score::from(position.clocks.reversible.min(64)) / 128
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
        // The search itself finds where the game is over, and so scores that with its distance.
        let verdict = tables.verdict(position).filter(|_| self.can_step(position))?;
        Some((proven(verdict, ply), Bound::Exact))
    }

    fn narrow_root(&self, position: &Position, moves: &mut Vec<Move>, _: bool) -> Option<Score> {
        Some(proven(self.tablebase.as_ref()?.keep_best(position, moves)?, 1))
    }

    #[inline(always)]
    fn prob_cut(&self, _: &Position, depth: i32) -> Option<ProbCut> {
        (depth >= 6).then_some(ProbCut { depth: depth / 3, above: 45 + 10 * depth, below: None })
    }
}

#[inline(always)]
fn proven(verdict: Verdict, ply: usize) -> Score {
    match verdict {
        Verdict::Win => PROVEN - ply as Score,
        Verdict::Loss => ply as Score - PROVEN,
        Verdict::Draw | Verdict::Margin(_) => 0,
    }
}
