//! The exact solver: which questions to put to the [`Prover`], and the lines that they add up to.

use std::cmp::Reverse;

use fearless_simd::dispatch;

use super::contest::Contest;
use super::memo::{Bounds, Memo, UNBOUNDED};
use super::proof::Prover;
use super::{Colour, Filler, Position};
use crate::game::{Game, vector};
use crate::search::{Bound, Certainty, Finding, Line, Policy, Solving};

/// About how many nodes a solve takes if the contest is close. A lopsided one takes far fewer.
pub(super) fn effort<const WORDS: usize>(game: &Filler<WORDS>, position: &Position<WORDS>) -> f64 {
    let choices = game.board.shape.colours as f64 - 2.0;
    // Each eight patches at stake multiply the work by the number of moves.
    let patches = Contest::new(&game.board, position).patches.len();
    32.0 * choices.powf(f64::from(patches) / 8.0)
}

/// See [`Policy::solve`]. Of equal moves the first is kept, which gains if any of them does.
pub(super) fn solve<const WORDS: usize>(
    game: &Filler<WORDS>,
    task: &mut Solving<Filler<WORDS>>,
) -> Option<Vec<Line<Colour>>> {
    let (root, unit) = (task.position, game.unit());
    let memo = Memo::new(task.table, (effort(game, root) / 2.0) as usize);
    let mut solver = Solver { game, prover: Prover::new(game, memo, task.control) };
    let (floor, ceiling) = if task.outcome_only { (-1, 1) } else { (-UNBOUNDED, UNBOUNDED) };
    let mut lines: Vec<Line<Colour>> = Vec::new();
    for colour in solver.hasten(root, task.moves, solver.is_settled(root)) {
        let to_beat = lines.get(task.lines - 1).map(|line| line.score / unit);
        let floor = to_beat.map_or(floor, |margin| margin.max(floor));
        if floor >= ceiling {
            break;
        }
        let (lower, upper) = solver.narrow(
            &game.after(root, colour),
            (-ceiling, -floor),
            to_beat.map(|margin| -margin),
        )?;
        let (margin, bound) = match (-upper, -lower) {
            (_, most) if to_beat.is_some() && most <= floor => continue,
            (least, most) if least == most => (least, Bound::Exact),
            (least, _) if least >= ceiling => (least, Bound::Lower),
            (_, most) => (most, Bound::Upper),
        };
        let place = lines.partition_point(|line| line.score >= margin * unit);
        lines.insert(place, Line { score: margin * unit, bound, moves: vec![colour] });
        lines.truncate(task.lines);
        if to_beat.is_some() {
            let depth = Contest::new(&game.board, root).patches.len().max(1) as i32;
            let (reach, certainty) = (depth as usize, Certainty::Heuristic);
            (task.progress)(Finding { depth, reach, certainty, lines: lines.clone() });
        }
    }
    for line in lines.iter_mut().filter(|line| line.bound == Bound::Exact) {
        solver.extend(root, line);
    }
    Some(lines)
}

struct Solver<'a, const WORDS: usize> {
    game: &'a Filler<WORDS>,
    prover: Prover<'a, WORDS>,
}

impl<const WORDS: usize> Solver<'_, WORDS> {
    /// Whether the walls have fixed the result, so that greedy play is best from here on.
    fn is_settled(&self, position: &Position<WORDS>) -> bool {
        let contest = Contest::new(&self.game.board, position);
        contest.stake == 0 && !contest.is_stalled()
    }

    /// Puts moves that gain before those that do not, and once all is `settled` the largest first.
    fn hasten(&self, position: &Position<WORDS>, moves: &[Colour], settled: bool) -> Vec<Colour> {
        let (mut moves, enough) = (moves.to_vec(), if settled { UNBOUNDED } else { 1 });
        moves.sort_by_key(|&colour| Reverse(self.game.gain(position, colour).min(enough)));
        moves
    }

    /// Tightens the bounds on a margin until they meet, or show that it is not inside the window.
    fn narrow(
        &mut self,
        position: &Position<WORDS>,
        window: Bounds,
        guess: Option<i32>,
    ) -> Option<Bounds> {
        let (mut lower, mut upper) = (-UNBOUNDED, UNBOUNDED);
        let mut guess = guess.unwrap_or_else(|| {
            let contest = Contest::new(&self.game.board, position);
            contest.lead + contest.race(&self.game.board)
        });
        while lower.max(window.0) < upper.min(window.1) {
            let target = guess.clamp(lower.max(window.0) + 1, upper.min(window.1));
            guess = self.prove(position, target)?;
            if guess >= target { lower = guess } else { upper = guess }
        }
        Some((lower, upper))
    }

    /// Continues a line with best play to the end of the game, or until the solver is stopped.
    fn extend(&mut self, root: &Position<WORDS>, line: &mut Line<Colour>) -> Option<()> {
        let game = self.game;
        let (mut position, mut settled) = (game.after(root, line.moves[0]), false);
        let mut margin = -line.score / game.unit();
        while !game.is_over(&position) {
            settled = settled || self.is_settled(&position);
            let mut moves = self.hasten(&position, &game.legal_moves(&position), settled);
            let known = self.prover.best_move(&position).filter(|_| !settled);
            moves.sort_by_key(|&colour| known != Some(colour));
            for colour in moves {
                let child = game.after(&position, colour);
                if settled || self.prove(&child, 1 - margin)? <= -margin {
                    line.moves.push(colour);
                    (position, margin) = (child, -margin);
                    break;
                }
            }
        }
        Some(())
    }

    fn prove(&mut self, position: &Position<WORDS>, target: i32) -> Option<i32> {
        dispatch!(vector::level(), simd => self.prover.prove(simd, position, target, 0))
    }
}
