//! How the shared search treats reversi.

use std::time::Duration;

use fearless_simd::Simd;

use super::spread::spread;
use super::{DISC, Move, Network, Position, Reversi, solver};
use crate::game::{Game, Score};
use crate::search::{Line, Policy, ProbCut, Solving, Tuning};

/// From this depth, a shallow search may stand for the deep one.
const FIRST_CUT_DEPTH: i32 = 4;
/// How far outside the window it must be, in tenths of its standard error.
const CUT_DEVIATIONS: Score = 11;

impl Policy for Reversi {
    type Evaluator = &'static Network;

    const TUNING: Tuning = Tuning {
        aspiration: 120,
        surplus_depth: 4,
        surplus_margin: 250,
        razor_depth: 3,
        razor_margin: 300,
        reduction_depth: 3,
        reduction_moves: 2,
        reduction_base: 300,
        reduction_scale: 400,
        reduction_principal: 700,
        moves_ahead: 14,
        ..Tuning::PLAIN
    };

    const SOLVER: bool = true;

    #[inline(always)]
    fn unit(&self) -> Score {
        DISC
    }

    #[inline(always)]
    fn material(&self, position: &Position) -> Score {
        position.board.lead() * DISC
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
        let Position { board, targets, .. } = self.play(simd, position, mv);
        -60 * Network::embedded().evaluate(simd, board, targets)
            - 2000 * targets.count_ones() as i32
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _simd: S, position: &Position, _beyond: Option<u32>) -> bool {
        position.targets == 0
    }

    #[inline(always)]
    fn prob_cut(&self, position: &Position, depth: i32) -> Option<ProbCut> {
        (depth >= FIRST_CUT_DEPTH).then(|| {
            // Values swing with who moved last, so both depths are even or both odd.
            let shallow = depth / 5 * 2 + depth % 2;
            let error = spread(position.board.empties(), shallow as u32, depth as u32);
            let margin = error * CUT_DEVIATIONS / 10;
            ProbCut { depth: shallow, above: margin, below: Some(margin) }
        })
    }

    fn wants_solver(&self, position: &Position, depth: i32, time: Option<Duration>) -> bool {
        let empties = position.board.empties() as i32;
        // From here on, the solver's first pass costs about as much as the next iteration.
        let overtakes = (2 * empties - 28).clamp(empties * 2 / 3, empties);
        let affordable = |time| solver::is_affordable(empties, time);
        depth >= overtakes || depth > empties / 3 && time.is_some_and(affordable)
    }

    fn solve(&self, task: &mut Solving<Self>) -> Option<Vec<Line<Move>>> {
        solver::solve(task)
    }
}
