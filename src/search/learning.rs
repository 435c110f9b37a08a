//! How the search fills its [`History`](super::history::History), and reads it back.

use super::history::{Context, Handle};
use super::node::{Best, Candidate, Node};
use super::query::{Expect, Query};
use super::worker::{NO_EVAL, Worker};
use super::{Bound, Policy};
use crate::game::score::{MAX_EVAL, is_decisive};
use crate::game::{Score, mix};

/// The reward for a cutoff at `depth`, and the penalty for the moves tried before it.
#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (260 * depth - 140).min(2400)
}

impl<G: Policy> Worker<'_, G> {
    #[inline(always)]
    pub fn context(&self, position: &G::Position, ply: usize, threats: u64) -> Context {
        let rows = (self.tuning().continuations != 0).then(|| self.last_rows(ply));
        Context { turn: self.game.turn(position), threats, rows }
    }

    #[inline(always)]
    pub fn handle(
        &self,
        position: &G::Position,
        context: Context,
        mv: G::Move,
        noisy: bool,
    ) -> Handle {
        Handle {
            key: self.game.move_key(mv),
            slot: self.game.history_slot(position, mv) as u16,
            circumstance: self.game.circumstance(position, context.threats, mv, noisy),
            noisy,
        }
    }

    #[inline(always)]
    pub fn candidate(
        &self,
        position: &G::Position,
        context: Context,
        mv: G::Move,
        number: i32,
    ) -> Candidate<G::Move> {
        let handle = self.handle(position, context, mv, self.game.is_noisy(position, mv));
        Candidate { mv, number, context, handle, history: self.history.get(context, handle) }
    }

    /// An evaluation, less the errors that it has been making in positions like this one.
    #[inline(always)]
    pub fn corrected(&self, position: &G::Position, eval: Score, ply: usize) -> Score {
        let (most, turn) = (self.tuning().correction, self.game.turn(position));
        let correction = match most {
            0 => 0,
            _ => self.history.correction(turn, self.likeness(position, ply), most),
        };
        self.game.temper(position, eval + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// Rewards the move that cut, and penalises the moves tried before it.
    #[inline(always)]
    pub fn learn_cutoff(&mut self, node: &Node<G>, cut: Candidate<G::Move>, failures: &[Handle]) {
        let Query { ply, depth, .. } = node.query;
        let frame = self.frame_mut(ply);
        frame.cutoffs += 1;
        frame.killer = if cut.handle.noisy { frame.killer } else { cut.handle.key };
        self.history.reward(cut.context, cut.handle, bonus(depth));
        // A noisy move that cuts says nothing against the quiet ones.
        for &failure in failures.iter().filter(|failure| failure.noisy || !cut.handle.noisy) {
            self.history.reward(cut.context, failure, -bonus(depth));
        }
    }

    /// A quiet move that raised the evaluation is likely to be good, before any search says so.
    #[inline(always)]
    pub fn learn_from_evaluation(&mut self, node: &Node<G>) {
        let (ply, weight) = (node.query.ply, self.tuning().evaluation_reward);
        let before = self.frame(ply - 1).eval;
        if weight != 0
            && !node.forced
            && before != NO_EVAL
            && node.excluded.is_none()
            && let Some((context, handle)) = self.frame(ply).arrival
        {
            // Having the move is worth something, so the typical move seems to lose that twice.
            let gain = (self.game.unit() / 4 - before - node.eval) * weight;
            self.history.reward(Context { rows: None, ..context }, handle, gain.clamp(-700, 700));
        }
    }

    /// Learns from how far the evaluation was from a node's result, and from a failure to answer
    /// the move that led to it.
    #[inline(always)]
    pub fn learn_from_result(&mut self, node: &Node<G>, best: &Best<G::Move>, bound: Bound) {
        let (position, Query { ply, depth, .. }) = (node.position, node.query);
        let (weight, most) = (self.tuning().refutation_reward, self.tuning().correction);
        if weight != 0
            && best.mv.is_none()
            && node.query.expect != Expect::All
            && let Some((context, handle)) = self.frame(ply).arrival
        {
            self.history.reward(context, handle, bonus(depth) * weight / 16);
        }
        if most != 0
            && !node.forced
            && !is_decisive(best.score)
            && !best.mv.is_some_and(|mv| self.game.is_noisy(position, mv))
            && bound.settles(best.score, node.eval, node.eval)
        {
            let (turn, keys) = (self.game.turn(position), self.likeness(position, ply));
            self.history.correct(turn, keys, most, best.score - node.eval, depth);
        }
    }

    #[inline(always)]
    fn last_rows(&self, ply: usize) -> [usize; 2] {
        [self.frame(ply).row, self.frame(ply.saturating_sub(1)).row]
    }

    /// The ways in which positions are alike: the game's three, and the last two moves.
    #[inline(always)]
    fn likeness(&self, position: &G::Position, ply: usize) -> [u64; 4] {
        let ([a, b, c], [last, before]) = (self.game.structure_keys(position), self.last_rows(ply));
        [a, b, c, mix([last as u64, before as u64])]
    }
}
