//! One iteration at the root: aspiration windows and several principal variations.

use std::cmp::Reverse;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::node::Node;
use super::query::{Expect, Query};
use super::worker::Worker;
use super::{Bound, Certainty, Finding, Line, Policy};
use crate::game::score::{INFINITY, is_decisive};
use crate::game::{Score, vector};

/// From this depth, scores are steady enough to guess a window from.
const FIRST_ASPIRATION: i32 = 4;

/// A move at the root, and the latest that is known about it.
#[derive(Clone, Debug)]
pub(super) struct RootMove<M> {
    /// Starts with the move itself.
    pub line: Line<M>,
    /// The nodes spent below it.
    pub nodes: u64,
}

/// One thread's view of the root.
#[derive(Clone, Debug)]
pub(super) struct Root<M> {
    /// Best first.
    pub moves: Vec<RootMove<M>>,
    /// The depth of the last whole iteration.
    pub depth: i32,
}

impl<M: Copy> Root<M> {
    /// Until a move has been searched, its score is the `guess`.
    pub fn new(moves: &[M], guess: Score) -> Self {
        let line = |mv| Line { score: guess, bound: Bound::Exact, moves: vec![mv] };
        Self {
            moves: moves.iter().map(|&mv| RootMove { line: line(mv), nodes: 0 }).collect(),
            depth: 0,
        }
    }

    pub fn best(&self) -> &Line<M> {
        &self.moves[0].line
    }

    pub fn finding(&self, lines: usize, reach: usize) -> Finding<M> {
        let lines = self.moves.iter().take(lines).map(|root_move| root_move.line.clone()).collect();
        Finding { depth: self.depth.max(1), reach, certainty: Certainty::Heuristic, lines }
    }
}

impl<G: Policy> Worker<'_, G> {
    /// Searches the root one ply deeper. If it is halted, what it has learnt so far stays in `root`.
    pub fn deepen(&mut self, root: &mut Root<G::Move>) {
        (self.root_depth, self.reach) = (root.depth + 1, 0);
        for rank in 0..self.task.lines.min(root.moves.len()) {
            self.aspire(&mut root.moves[rank..]);
            if self.halted {
                break;
            }
            root.moves[..=rank].sort_by_key(|root_move| Reverse(root_move.line.score));
        }
        root.depth += i32::from(!self.halted);
        self.poll();
    }

    /// Brings the best of `moves` to the front, widening a window around its last score as needed.
    fn aspire(&mut self, moves: &mut [RootMove<G::Move>]) {
        let (mut width, guess) = (self.tuning().aspiration, moves[0].line.score);
        let (mut alpha, mut beta) = (guess - width, guess + width);
        if width == 0 || !self.selective || self.root_depth < FIRST_ASPIRATION || is_decisive(guess)
        {
            (alpha, beta) = (-INFINITY, INFINITY);
        }
        let mut depth = self.root_depth;
        loop {
            let query = Query { alpha, beta, depth, ply: 0, expect: Expect::Principal };
            let score = dispatch!(vector::level(), simd => self.search_root(simd, moves, query));
            width += width / 2 + 1;
            match Bound::of(score, alpha, beta) {
                _ if self.halted => return,
                Bound::Exact => return,
                Bound::Upper => {
                    (alpha, beta) = ((score - width).max(-INFINITY), (alpha + beta) / 2);
                    depth = self.root_depth;
                }
                // A move that keeps failing high needs less depth to be believed.
                Bound::Lower => {
                    beta = (score + width).min(INFINITY);
                    depth = (depth - i32::from(!is_decisive(score))).max(self.root_depth - 3);
                }
            }
        }
    }

    #[simd]
    #[inline(never)]
    fn search_root<S: Simd>(
        &mut self,
        simd: S,
        moves: &mut [RootMove<G::Move>],
        mut query: Query,
    ) -> Score {
        let position = self.task.position;
        let forced = self.game.is_forced(simd, position, None);
        let (raw_eval, eval) = self.static_eval(simd, position, 0, None, forced);
        self.frame_mut(0).eval = eval;
        let (entry, excluded, improving, principal) = (None, None, true, true);
        let node =
            Node { position, query, entry, excluded, forced, raw_eval, eval, improving, principal };

        let context = self.context(position, 0, self.game.threats(simd, position));
        let mut best = -INFINITY;
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line.moves[0], self.nodes);
            let candidate = self.candidate(position, context, mv, index as i32);
            let score = self.search_move(simd, &node, query, candidate, query.depth - 1);
            moves[index].nodes += self.nodes - nodes_before;
            if self.halted {
                break;
            }
            best = best.max(score);
            if score > query.alpha {
                let line = self.frame(1).line.iter().copied().chain([mv]).rev().collect();
                let bound = Bound::of(score, query.alpha, query.beta);
                moves[index].line = Line { score, bound, moves: line };
                moves[..=index].rotate_right(1);
                query.alpha = score;
            }
            if score >= query.beta {
                break;
            }
        }
        best
    }
}
