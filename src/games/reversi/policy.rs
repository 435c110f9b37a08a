//! How the shared search treats reversi.

use std::time::Duration;

use fearless_simd::Simd;

use super::spread::spread;
use super::{DISC, Move, Network, Position, Reversi, solver};
use crate::game::{Game, Score};
use crate::search::{Line, Policy, ProbCut, Solving, Tuning};

/// Under this depth, the static evaluation stands in for ProbCut's shallow search.
const FIRST_SEARCHED_CUT: i32 = 8;
/// How far outside the window the shallow search must be, in tenths of its standard error.
const CUT_DEVIATIONS: Score = 13;
/// From this depth, moves are ordered by the evaluation of their results.
const FIRST_WEIGHED: i32 = 6;
/// What a hundredth of a disc counts for in that order, beside the histories.
const VALUE_WEIGHT: i32 = 60;
/// What each reply counts for.
const REPLY_WEIGHT: i32 = 5000;

impl Policy for Reversi {
    type Evaluator = &'static Network;

    const TUNING: Tuning = Tuning {
        aspiration: 180,
        reduction_depth: 3,
        reduction_moves: 2,
        reduction_base: 300,
        reduction_scale: 470,
        reduction_principal: 700,
        singular_depth: 8,
        singular_margin: 250,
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
        let value = match depth >= FIRST_WEIGHED {
            true => Network::embedded().evaluate(simd, board, targets),
            false => 0,
        };
        -VALUE_WEIGHT * value - REPLY_WEIGHT * targets.count_ones() as i32
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _simd: S, position: &Position, _beyond: Option<u32>) -> bool {
        position.targets == 0
    }

    #[inline(always)]
    fn prob_cut(&self, position: &Position, depth: i32) -> Option<ProbCut> {
        // Values swing with who moved last, so both searches have even depths or both odd.
        let shallow = if depth < FIRST_SEARCHED_CUT { -1 } else { depth / 6 * 2 + depth % 2 };
        let error = spread(position.board.empties(), shallow.max(0) as u32, depth as u32);
        let margin = error * CUT_DEVIATIONS / 10;
        Some(ProbCut { depth: shallow, above: margin, below: Some(margin) })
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
