//! What the search looks at harder.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::node::{Candidate, Node};
use super::query::{Expect, Query};
use super::worker::{NO_EVAL, Worker};
use super::{Bound, Policy};
use crate::game::Score;
use crate::game::score::is_decisive;

impl<G: Policy> Worker<'_, G> {
    /// Breaks with the score of a forced position's only move. That costs no depth, and leaves
    /// nothing to order, prune or remember.
    #[inline(always)]
    pub fn play_only_move<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        query: Query,
    ) -> ControlFlow<Score> {
        if self.tuning().only_move_extension == 0 || !self.selective {
            return Continue(());
        }
        let Some(mv) = self.only_move(simd, position) else { return Continue(()) };
        let child = self.play(simd, position, mv, query.ply, query.depth);
        let expect = if query.is_principal() { query.expect } else { query.expect.of_child() };
        let score = -self.search(simd, &child, query.child(query.depth, expect));
        if query.is_principal() && score > query.alpha {
            self.adopt_line(query.ply, mv);
        }
        Break(score)
    }

    /// The plies to add to a move's search. Breaks if the node turns out to have a cut to spare.
    #[inline(always)]
    pub fn extension<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        candidate: Candidate<G::Move>,
    ) -> ControlFlow<Score, i32> {
        // Past twice the iteration's depth nothing is extended, which keeps the tree finite.
        if candidate.number > 0 || node.query.ply as i32 >= 2 * self.root_depth {
            return Continue(0);
        }
        self.singularity(simd, node, candidate.mv)
    }

    /// The plies to give back to a reduced move, or take from it, now that its evaluation is known.
    #[inline(always)]
    pub fn hindsight(&self, node: &Node<G>) -> i32 {
        let (margin, ply) = (self.tuning().hindsight_margin, node.query.ply);
        let (before, reduction) = (self.frame(ply - 1).eval, self.frame(ply).reduction);
        if margin == 0 || node.forced || before == NO_EVAL || node.excluded.is_some() {
            return 0;
        }
        let gift = before + node.eval;
        i32::from(reduction >= 3 && gift < 0)
            - i32::from(reduction > 0 && node.query.depth > 1 && gift > margin)
    }

    /// The plies to add to the second search of a reduced move that beat alpha by `excess`.
    #[inline(always)]
    pub fn surprise(&self, node: &Node<G>, excess: Score, depth: i32) -> i32 {
        let (margin, ply) = (self.tuning().surprise_margin, node.query.ply as i32);
        i32::from(
            margin != 0 && ply > 0 && ply < 2 * self.root_depth && excess > margin + 2 * depth,
        )
    }

    /// Searches the table move's rivals at half depth. If all fall well short, much hangs on that
    /// one move and it is extended; if one does as well, it matters less.
    #[inline(always)]
    fn singularity<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        mv: G::Move,
    ) -> ControlFlow<Score, i32> {
        let (tuning, Query { beta, depth, ply, expect, .. }) = (*self.tuning(), node.query);
        let Some(entry) = node.entry else { return Continue(0) };
        if tuning.singular_depth == 0
            || depth < tuning.singular_depth.max(3)
            || node.excluded.is_some()
            || entry.move_key != self.game.move_key(mv)
            || entry.depth < depth - 3
            || !matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
            || is_decisive(entry.score)
        {
            return Continue(0);
        }

        let target = entry.score - tuning.singular_margin * depth / 16;
        let expect = if expect == Expect::Cut { Expect::Cut } else { Expect::All };
        self.frame_mut(ply).excluded = Some(mv);
        let rival =
            self.search(simd, node.position, Query::test(target, (depth - 1) / 2, ply, expect));
        self.frame_mut(ply).excluded = None;

        let principal = node.query.is_principal();
        if rival < target {
            let double = tuning.singular_double;
            Continue(1 + i32::from(double != 0 && !principal && rival < target - double))
        } else if rival >= beta && !principal && !is_decisive(rival) {
            Break(rival)
        } else if entry.score >= beta || expect == Expect::Cut {
            Continue(-2)
        } else {
            Continue(0)
        }
    }
}
