//! A light search on the evaluation, with which the solver orders moves and makes selective cuts.
//!
//! It keeps no clock, history or line, so it can run at any node of a proof. A node's `guess` is
//! its static evaluation throughout.

use bytemuck::Zeroable;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::order::{Child, Children, cheapest, reply_cost};
use super::{BEYOND, Solver};
use crate::game::{Bits, Score};
use crate::games::reversi::spread::spread;
use crate::games::reversi::{Board, DISC};

/// How many estimates a thread keeps.
pub(super) const ESTIMATES: usize = 1 << 16;
/// More than any value.
const INFINITY: Score = BEYOND * DISC;
/// A node is left alone if its evaluation is outside the window by this many tenths of a spread.
const DOUBT: Score = 13;
/// The first window reaches this far on each side of the last depth's value.
const ASPIRATION: Score = 4 * DISC;

/// What a lookahead found. A collision can cost time, but never reaches a proof.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Estimate {
    check: u32,
    lower: i16,
    upper: i16,
    depth: u8,
    square: u8,
}

impl Solver<'_> {
    /// A node with its static evaluation as the guess.
    #[inline(always)]
    pub(super) fn evaluated<S: Simd>(&mut self, simd: S, board: Board, targets: u64) -> Child {
        self.nodes += 1;
        let guess = self.network.evaluate(simd, board, targets) as i16;
        Child { board, targets, square: Self::NO_SQUARE, guess, cost: 0 }
    }

    /// The value `depth` plies ahead, which is at least 1, and the best square.
    #[simd]
    pub(super) fn deepen<S: Simd>(&mut self, simd: S, board: Board, depth: u32) -> (Score, u8) {
        let node = self.evaluated(simd, board, board.targets(simd));
        let mut best = (node.guess.into(), Self::NO_SQUARE);
        for depth in (2 - depth % 2..=depth).step_by(2) {
            let (alpha, beta) = (best.0 - ASPIRATION, best.0 + ASPIRATION);
            best = self.look_at_moves(simd, &node, depth, alpha, beta);
            if best.0 <= alpha || best.0 >= beta {
                best = self.look_at_moves(simd, &node, depth, -INFINITY, INFINITY);
            }
        }
        best
    }

    /// The value `depth` plies ahead, or a bound on it outside the window.
    #[inline(always)]
    pub(super) fn look<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> Score {
        let guess = Score::from(node.guess);
        if depth == 0 {
            return guess;
        }
        let doubt = spread(node.board.empties(), 0, depth) * DOUBT / 10;
        if guess - doubt >= beta {
            guess - doubt
        } else if guess + doubt <= alpha {
            guess + doubt
        } else {
            self.look_at_moves(simd, node, depth, alpha, beta).0
        }
    }

    /// As [`look`](Self::look) for a depth of at least 1, with the best square.
    #[simd]
    fn look_at_moves<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> (Score, u8) {
        if node.targets == 0 {
            let value = match node.passed(simd) {
                Some(passed) => -self.look_at_moves(simd, &passed, depth, -beta, -alpha).0,
                None => node.board.final_margin() * DISC,
            };
            return (value, Self::NO_SQUARE);
        }
        // A stopped solve claims nothing, so any value will do.
        if depth > 3 && self.control.poll(std::mem::take(&mut self.nodes)) {
            return (node.guess.into(), node.targets.trailing_zeros() as u8);
        }
        let key = node.board.key();
        let (slot, check) = ((key >> 32) as usize % ESTIMATES, key as u32);
        let old = Some(self.estimates[slot]).filter(|old| old.check == check);
        if let Some(old) = old.filter(|old| u32::from(old.depth) >= depth) {
            let (lower, upper) = (Score::from(old.lower), Score::from(old.upper));
            if lower >= beta || lower == upper {
                return (lower, old.square);
            } else if upper <= alpha {
                return (upper, old.square);
            }
        }
        let hinted = old.map_or(0, |old| node.targets & 1 << old.square);
        let (best, square) = self.best_child(simd, node, hinted, depth, alpha, beta);
        let lower = if best > alpha { best } else { -INFINITY } as i16;
        let upper = if best < beta { best } else { INFINITY } as i16;
        self.estimates[slot] = Estimate { check, lower, upper, depth: depth as u8, square };
        (best, square)
    }

    /// Tries the `hinted` square, then the rest by their evaluations.
    #[inline(always)]
    fn best_child<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        hinted: u64,
        depth: u32,
        alpha: Score,
        beta: Score,
    ) -> (Score, u8) {
        let mut best = (-INFINITY, 0);
        let mut children = Children::new();
        for squares in [hinted, node.targets ^ hinted] {
            for square in Bits(squares) {
                let board = node.board.play(simd, square);
                let child = self.evaluated(simd, board, board.targets(simd));
                let (guess, square) = (Score::from(child.guess), square as u8);
                if depth > 1 {
                    children.push(Child {
                        square,
                        cost: guess + reply_cost(child.targets) / 3,
                        ..child
                    });
                    continue;
                }
                best = best.max((-guess, square));
                if best.0 >= beta {
                    return best;
                }
            }
            while !children.is_empty() {
                let place = cheapest(&children);
                let (child, floor) = (children.swap_remove(place), alpha.max(best.0));
                let scout = best.0 > -INFINITY && floor + 1 < beta && depth > 2;
                let top = if scout { floor + 1 } else { beta };
                let mut value = -self.look(simd, &child, depth - 1, -top, -floor);
                if top <= value && value < beta {
                    value = -self.look(simd, &child, depth - 1, -beta, -floor);
                }
                if value > best.0 {
                    best = (value, child.square);
                }
                if value >= beta {
                    return best;
                }
            }
        }
        best
    }
}
