//! How the shared search treats Filler.

use std::time::Duration;

use fearless_simd::Simd;

use super::setup::MOST_COLOURS;
use super::{Colour, Filler, Fitted, Position, Territory, solver};
use crate::game::Score;
use crate::game::score::MAX_EVAL;
use crate::search::{Line, Policy, Solving, Tuning};

/// About how many times the nodes of one iteration the next takes.
const GROWTH: f64 = 1.5;
/// About how long a solver's node takes on a small board.
const SOLVER_NODE_SECONDS: f64 = 1e-7;

impl<const WORDS: usize> Policy for Filler<WORDS> {
    type Evaluator = Territory<WORDS>;

    const POLL_INTERVAL: u64 = if WORDS > 8 { 4 } else { 64 };

    const TUNING: Tuning = Tuning {
        aspiration: 200,
        surplus_depth: 10,
        surplus_margin: 200,
        razor_depth: 6,
        razor_margin: 300,
        futility_depth: 6,
        futility_base: 200,
        futility_margin: 150,
        reduction_depth: 3,
        reduction_base: 700,
        reduction_scale: 600,
        moves_ahead: 14,
        ..Tuning::PLAIN
    };

    const SOLVER: bool = true;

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

    fn wants_solver(&self, position: &Self::Position, depth: i32, time: Option<Duration>) -> bool {
        let effort = solver::effort(self, position);
        let searched = 32.0 * GROWTH.powi(depth);
        match time {
            // The search so far is the fallback, in case the solve takes far too long.
            Some(time) => {
                let node_time = SOLVER_NODE_SECONDS * (1 + WORDS / 8) as f64;
                effort <= 8.0 * searched && 4.0 * effort * node_time <= time.as_secs_f64()
            }
            None => effort <= searched,
        }
    }

    /// Solves on a board of the free patches alone, which is often a narrower one.
    fn solve(&self, task: &mut Solving<Self>) -> Option<Vec<Line<Colour>>> {
        match Fitted::new(&self.setup(task.position)) {
            Fitted::Small(game, position) => solve_on(&game, &position, task),
            Fitted::Medium(game, position) => solve_on(&game, &position, task),
            Fitted::Large(game, position) => solve_on(&game, &position, task),
        }
    }
}

fn solve_on<const NARROW: usize, const WORDS: usize>(
    game: &Filler<NARROW>,
    position: &Position<NARROW>,
    task: &mut Solving<Filler<WORDS>>,
) -> Option<Vec<Line<Colour>>> {
    let Solving { moves, lines, outcome_only, demanded, threads, table, control, .. } = *task;
    let progress = &mut *task.progress;
    solver::solve(
        game,
        &mut Solving {
            position,
            moves,
            lines,
            outcome_only,
            demanded,
            threads,
            table,
            control,
            progress,
        },
    )
}
