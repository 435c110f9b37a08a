//! The principal variation search of one node.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use smallvec::SmallVec;

use super::history::{Context, Handle};
use super::picker::{Picker, Stage};
use super::query::{Expect, Query};
use super::table::Entry;
use super::worker::{NO_EVAL, Worker};
use super::{Bound, Policy};
use crate::game::Score;
use crate::game::score::{INFINITY, WIN, is_decisive};

/// What is known about a node before its moves are searched.
pub(super) struct Node<'p, G: Policy> {
    pub position: &'p G::Position,
    pub query: Query,
    pub entry: Option<Entry>,
    pub excluded: Option<G::Move>,
    pub forced: bool,
    /// The evaluation as the table keeps it.
    pub raw_eval: Score,
    /// The corrected evaluation, or [`NO_EVAL`] in a forced position.
    pub eval: Score,
    /// Whether the evaluation is better than two plies ago.
    pub improving: bool,
    /// Whether the position is or was on a principal variation.
    pub principal: bool,
}

/// A move about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Candidate<M> {
    pub mv: M,
    /// How many moves came before it.
    pub number: i32,
    pub context: Context,
    pub handle: Handle,
    pub history: i32,
}

/// The best that a node's moves have achieved.
pub(super) struct Best<M> {
    pub score: Score,
    /// `None` until a move beats alpha.
    pub mv: Option<M>,
}

impl<G: Policy> Worker<'_, G> {
    /// Answers a query, fail-soft.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, position: &G::Position, query: Query) -> Score {
        if query.depth > 0 {
            self.interior(simd, position, query)
        } else {
            self.horizon(simd, position, query, 0)
        }
    }

    #[simd]
    #[inline(never)]
    fn interior<S: Simd>(&mut self, simd: S, position: &G::Position, query: Query) -> Score {
        if let Some(score) = self.settled(simd, position, query.ply) {
            return score;
        }
        let forced = self.game.is_forced(simd, position, None);
        if forced && let Break(score) = self.play_only_move(simd, position, query) {
            return score;
        }
        let mut node = match self.open(simd, position, query, forced) {
            Continue(node) => node,
            Break(score) => return score,
        };
        if self.selective {
            self.learn_from_evaluation(&node);
            node.query.depth += self.hindsight(&node);
            if let Break(score) = self.prune_node(simd, &node) {
                return score;
            }
            node.query.depth -= i32::from(self.is_unknown(&node));
        }

        let table_key = node.entry.map_or(0, |entry| entry.move_key);
        let context = self.context(position, query.ply, self.game.threats(simd, position));
        let mut picker = self.picker(simd, position, context, table_key, true);
        let best = match picker.len() {
            0 => Break(self.game.final_score(position, query.ply)),
            _ => self.search_moves(simd, &node, &mut picker),
        };
        self.release(picker);
        match best {
            Continue(best) => self.close(&node, &best),
            Break(score) => score,
        }
    }

    /// Gathers what is known about a node, which may already be its answer.
    #[inline(always)]
    fn open<'p, S: Simd>(
        &mut self,
        simd: S,
        position: &'p G::Position,
        mut query: Query,
        forced: bool,
    ) -> ControlFlow<Score, Node<'p, G>> {
        let ply = query.ply;
        // No line from here can beat a win that is already known to be shorter.
        query.alpha = query.alpha.max(ply as Score - WIN);
        query.beta = query.beta.min(WIN - ply as Score);
        if query.alpha >= query.beta {
            return Break(query.alpha);
        }

        let excluded = self.frame(ply).excluded;
        let early = (self.tuning().early_evaluation != 0).then(
            #[inline(always)]
            || self.static_eval(simd, position, ply, None, forced),
        );
        let entry =
            self.remembers(query.depth).then(|| self.table.get(self.key(ply), ply)).flatten();
        if excluded.is_none() {
            self.recall(position, entry, query)?;
            self.consult(simd, position, query)?;
        }

        let (raw_eval, eval) = match early {
            Some(evals) => evals,
            None => self.static_eval(simd, position, ply, entry, forced),
        };
        self.frame_mut(ply).eval = eval;
        self.frame_mut(ply + 1).killer = 0;
        self.frame_mut(ply + 2).cutoffs = 0;
        let improving = !forced && (ply < 2 || eval > self.frame(ply - 2).eval);
        let principal = query.is_principal() || entry.is_some_and(|entry| entry.principal);
        if entry.is_none() && !forced && self.remembers(0) {
            let (move_key, score, depth, bound) = (0, 0, -1, None);
            self.table.put(
                self.key(ply),
                ply,
                Entry { move_key, score, eval: raw_eval, depth, bound, principal },
            );
        }
        Continue(Node {
            position,
            query,
            entry,
            excluded,
            forced,
            raw_eval,
            eval,
            improving,
            principal,
        })
    }

    /// Breaks with the table's score if it answers the query. A principal node is always searched,
    /// so that its line is whole.
    #[inline(always)]
    pub fn recall(
        &self,
        position: &G::Position,
        entry: Option<Entry>,
        query: Query,
    ) -> ControlFlow<Score> {
        let distrust = self.tuning().distrust_plies as usize;
        match entry {
            Some(Entry { score, depth, bound: Some(bound), .. })
                if !query.is_principal()
                    && (depth == query.depth || depth > query.depth && self.selective)
                    && (distrust == 0 || self.game.reversible_plies(position) < distrust)
                    && bound.settles(score, query.alpha, query.beta) =>
            {
                Break(score)
            }
            _ => Continue(()),
        }
    }

    /// Breaks with the game's own knowledge of a position if that answers the query.
    #[inline(always)]
    pub fn consult<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        query: Query,
    ) -> ControlFlow<Score> {
        if self.probing
            && let Some((score, bound)) = self.game.probe(simd, position, query.ply, query.depth)
        {
            self.hits += 1;
            // A win or loss with no distance is as near as a principal node will get.
            if bound.settles(score, query.alpha, query.beta)
                || query.is_principal() && is_decisive(score)
            {
                return Break(score);
            }
        }
        Continue(())
    }

    /// The evaluation before and after correction; a forced position has none.
    #[inline(always)]
    pub fn static_eval<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        ply: usize,
        entry: Option<Entry>,
        forced: bool,
    ) -> (Score, Score) {
        let raw = match entry {
            _ if forced => return (NO_EVAL, NO_EVAL),
            Some(entry) if entry.eval != NO_EVAL => entry.eval,
            _ => self.evaluate(simd, position, ply),
        };
        (raw, self.corrected(position, raw, ply))
    }

    /// Searches the moves until one fails high. Breaks with a score that is not to be stored.
    #[inline(always)]
    fn search_moves<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        picker: &mut Picker,
    ) -> ControlFlow<Score, Best<G::Move>> {
        let (position, mut query) = (node.position, node.query);
        let Query { ply, depth, .. } = query;
        let mut best = Best { score: -INFINITY, mv: None };
        let mut failures = SmallVec::<[Handle; 32]>::new();
        let mut number = -1;

        while let Some(mv) = self.pick(simd, picker, position, ply, depth) {
            if node.excluded == Some(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(position, picker.context, mv, number);
            if number == 0 {
                self.frame_mut(ply).noisy_first =
                    candidate.handle.noisy && picker.stage == Stage::RankNoisy;
            }
            let mut extension = 0;
            if self.selective {
                if self.prune_move(simd, node, picker, candidate, best.score, query.alpha) {
                    continue;
                }
                extension = self.extension(simd, node, candidate)?;
            }
            let score = self.search_move(simd, node, query, candidate, depth - 1 + extension);
            if self.halted {
                return Break(0);
            }
            best.score = best.score.max(score);
            if score > query.alpha {
                (best.mv, query.alpha) = (Some(mv), score);
                if query.is_principal() {
                    self.adopt_line(ply, mv);
                }
                if score >= query.beta {
                    self.learn_cutoff(node, candidate, &failures);
                    break;
                }
            }
            failures.push(candidate.handle);
        }
        // With its only move excluded, a node has nothing that reaches the window.
        if best.score == -INFINITY { Break(query.alpha) } else { Continue(best) }
    }

    /// Searches one move to `depth`, as cheaply as its result allows: reduced and with a null
    /// window at first, unless it is the first move of a principal node.
    #[inline(always)]
    pub fn search_move<S: Simd>(
        &mut self,
        simd: S,
        node: &Node<G>,
        query: Query,
        candidate: Candidate<G::Move>,
        mut depth: i32,
    ) -> Score {
        let Candidate { mv, number, context, handle, .. } = candidate;
        let child = self.play(simd, node.position, mv, query.ply, depth);
        if self.tuning().evaluation_reward | self.tuning().refutation_reward != 0 {
            self.frame_mut(query.ply + 1).arrival = (!handle.noisy).then_some((context, handle));
        }
        if number > 0 || !query.is_principal() {
            let narrow = Query { beta: query.alpha + 1, ..query };
            let reduced = (depth - self.reduction(simd, node, candidate, &child)).max(depth.min(1));
            if reduced < depth {
                self.frame_mut(query.ply + 1).reduction = depth - reduced;
                let score = -self.search(simd, &child, narrow.child(reduced, Expect::Cut));
                self.frame_mut(query.ply + 1).reduction = 0;
                if score <= query.alpha {
                    return score;
                }
                depth += self.surprise(node, score - query.alpha, depth);
            }
            let score = -self.search(simd, &child, narrow.child(depth, query.expect.of_child()));
            if score <= query.alpha || !query.is_principal() {
                return score;
            }
        }
        -self.search(simd, &child, query.child(depth, Expect::Principal))
    }

    /// Stores a node's result, and learns from how far the evaluation was from it.
    #[inline(always)]
    fn close(&mut self, node: &Node<G>, best: &Best<G::Move>) -> Score {
        let Query { alpha, beta, depth, ply, .. } = node.query;
        let (score, bound) = (best.score, Bound::of(best.score, alpha, beta));
        if node.excluded.is_some() {
            return score;
        }
        let move_key = best.mv.map_or(0, |mv| self.game.move_key(mv));
        let (eval, principal) = (node.raw_eval, node.principal);
        let entry = Entry { move_key, score, eval, depth, bound: Some(bound), principal };
        if self.remembers(depth) {
            self.table.put(self.key(ply), ply, entry);
        }
        if self.selective {
            self.learn_from_result(node, best, bound);
        }
        score
    }
}
