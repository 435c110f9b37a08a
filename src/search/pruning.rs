//! What the search skips or looks at less hard. The game's [`Tuning`](super::Tuning) sets it all.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;

use super::Policy;
use super::node::{Candidate, Node};
use super::picker::Picker;
use super::query::{Expect, Query};
use super::table::Entry;
use super::worker::Worker;
use crate::game::Score;
use crate::game::score::{MAX_EVAL, is_decisive};

/// The evaluation, or the table's score where that is known to be nearer the truth.
#[inline(always)]
pub(super) fn estimate(eval: Score, entry: Option<Entry>) -> Score {
    match entry {
        Some(Entry { score, bound: Some(bound), .. })
            if !is_decisive(score) && bound.settles(score, eval, eval) =>
        {
            score
        }
        _ => eval,
    }
}

impl<G: Policy> Worker<'_, G> {
    /// Breaks with a score if the node is unlikely to repay a search of its moves.
    #[inline(always)]
    pub fn prune_node<S: Simd>(&mut self, simd: S, node: &Node<G>) -> ControlFlow<Score> {
        let Query { alpha, beta, depth, .. } = node.query;
        if node.query.is_principal() || node.excluded.is_some() || is_decisive(beta) {
            return Continue(());
        }
        if !node.forced {
            let (tuning, estimate) = (self.tuning(), estimate(node.eval, node.entry));
            // So far ahead that the opponent is unlikely to catch up in the plies left.
            let surplus = tuning.surplus_margin * (4 * depth - 3 * i32::from(node.improving)) / 4;
            if depth <= tuning.surplus_depth && estimate - surplus >= beta {
                return Break((estimate + beta) / 2);
            }
            // So far behind that only a capture could help.
            if depth <= tuning.razor_depth && estimate + tuning.razor_margin * depth <= alpha {
                let score = self.search(simd, node.position, Query { depth: 0, ..node.query });
                if score <= alpha {
                    return Break(score);
                }
            }
            self.try_null_move(simd, node, estimate)?;
        }
        self.try_prob_cut(simd, node)
    }

    /// A side that stays above beta without moving will almost surely do so with a move.
    #[inline(always)]
    fn try_null_move<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        estimate: Score,
    ) -> ControlFlow<Score> {
        let (tuning, Query { beta, depth, ply, .. }) = (*self.tuning(), node.query);
        let follows_null = self.null_floor == self.key_index(ply);
        let barred = follows_null || ply < self.verified_until;
        if tuning.null_depth == 0 || depth < tuning.null_depth || estimate < beta || barred {
            return Continue(());
        }
        let Some(child) = self.game.null_move(node.position) else { return Continue(()) };
        let reduction = 4 + depth / 3 + ((estimate - beta) / tuning.null_margin.max(1)).min(3);

        self.descend(&child, ply, None, depth - reduction);
        let null_index = self.key_index(ply + 1);
        let floor = std::mem::replace(&mut self.null_floor, null_index);
        let query = node.query.child(depth - reduction, node.query.expect.of_child());
        let score = -self.search(simd, &child, query);
        self.null_floor = floor;
        if score < beta {
            return Continue(());
        }
        // Having to move may be the whole trouble, so a deep cut must hold without null moves too.
        if depth >= tuning.null_verified_depth && self.verified_until == 0 {
            self.verified_until = ply + 1 + (depth - reduction).max(0) as usize * 3 / 4;
            let query = Query { depth: depth - reduction, ..node.query };
            let real = self.search(simd, node.position, query);
            self.verified_until = 0;
            if real < beta {
                return Continue(());
            }
        }
        // A win found without moving proves nothing about its distance.
        Break(if is_decisive(score) { beta } else { score })
    }

    /// A shallow search far outside the window predicts that the deep one will be outside it too.
    #[inline(always)]
    fn try_prob_cut<S: Simd>(&mut self, simd: S, node: &Node<G>) -> ControlFlow<Score> {
        let Query { alpha, beta, depth, ply, .. } = node.query;
        let Some(cut) = self.game.prob_cut(node.position, depth) else { return Continue(()) };
        if cut.depth < 0 {
            return match (estimate(node.eval, node.entry), cut.below) {
                _ if node.forced => Continue(()),
                (value, _) if value - cut.above >= beta => Break(value - cut.above),
                (value, Some(below)) if value + below <= alpha => Break(value + below),
                _ => Continue(()),
            };
        }
        // Each side is tried only if the evaluation leans that way.
        if node.forced || node.eval >= beta {
            let target = (beta + cut.above).min(MAX_EVAL);
            let query = Query::test(target, cut.depth, ply, Expect::Cut);
            if self.search(simd, node.position, query) >= target {
                return Break(beta);
            }
        }
        if let Some(below) = cut.below
            && node.eval < beta
        {
            let target = (alpha - below).max(-MAX_EVAL);
            let query = Query::test(target + 1, cut.depth, ply, Expect::All);
            if self.search(simd, node.position, query) <= target {
                return Break(alpha);
            }
        }
        Continue(())
    }

    /// A node that should matter, yet has no move in the table, is new and likely to matter less.
    #[inline(always)]
    pub fn is_unknown(&self, node: &Node<G>) -> bool {
        let from = self.tuning().unknown_depth;
        from != 0
            && node.query.depth >= from.max(2)
            && node.query.expect != Expect::All
            && node.entry.is_none_or(|entry| entry.move_key == 0)
    }

    /// Whether to skip a move. Nothing is skipped until some move has escaped a sure loss.
    #[inline(always)]
    pub fn prune_move<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        picker: &mut Picker,
        candidate: Candidate<G::Move>,
        best: Score,
        alpha: Score,
    ) -> bool {
        if best < -MAX_EVAL {
            return false;
        }
        let (tuning, depth) = (*self.tuning(), node.query.depth);
        let mut may_lose = tuning.exchange_noisy * depth;
        if !candidate.handle.noisy {
            // The depth that the move would really get.
            let reduced = (depth - self.base_reduction(depth, candidate) / 1024).clamp(0, depth);
            let early = (tuning.late_moves + depth * depth) >> i32::from(!node.improving);
            let late = depth <= tuning.late_depth && candidate.number >= early;
            let hope = node.eval + tuning.futility_base + tuning.futility_margin * reduced;
            let futile =
                tuning.futility_depth != 0 && reduced <= tuning.futility_depth && hope <= alpha;
            if !node.forced && (late || futile) {
                self.drop_quiet(picker, node.position);
                return true;
            }
            if depth <= tuning.history_depth && candidate.history < -tuning.history_margin * depth {
                return true;
            }
            may_lose = tuning.exchange_quiet * reduced * reduced;
        }
        depth <= tuning.exchange_depth
            && !self.game.exchange_reaches(simd, node.position, candidate.mv, -may_lose)
    }

    /// How many plies less a move gets on its first try.
    #[inline(always)]
    pub fn reduction<S: Simd>(
        &self,
        simd: S,
        node: &Node<G>,
        candidate: Candidate<G::Move>,
        child: &G::Position,
    ) -> i32 {
        let (tuning, Query { depth, ply, expect, .. }) = (self.tuning(), node.query);
        let early = tuning.reduction_moves + i32::from(node.query.is_principal());
        if tuning.reduction_depth == 0
            || !self.selective
            || depth < tuning.reduction_depth
            || candidate.number < early
        {
            return 0;
        }
        let forcing = tuning.reduction_forcing != 0
            && (candidate.handle.noisy || self.game.is_forced(simd, child, None));
        let reduction = self.base_reduction(depth, candidate)
            + tuning.reduction_cut * i32::from(expect == Expect::Cut)
            + tuning.reduction_worsening * i32::from(!node.improving)
            + tuning.reduction_noisy_first * i32::from(self.frame(ply).noisy_first)
            + tuning.reduction_refuted * i32::from(self.frame(ply + 1).cutoffs > 2)
            - tuning.reduction_principal * i32::from(node.principal)
            - tuning.reduction_forcing * i32::from(forcing);
        (reduction / 1024).max(0)
    }

    /// The part of the reduction, in 1/1024 ply, that is known before the move is played.
    #[inline(always)]
    fn base_reduction(&self, depth: i32, candidate: Candidate<G::Move>) -> i32 {
        let tuning = self.tuning();
        let lateness = self.logarithm(depth) * self.logarithm(candidate.number + 1);
        tuning.reduction_base + tuning.reduction_scale * lateness / 1024
            - tuning.reduction_history * candidate.history / 8192
    }
}
