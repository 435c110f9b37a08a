//! Quiescence: past the nominal depth, play goes on until the evaluation can be trusted.

use std::ops::ControlFlow::Break;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::node::Best;
use super::picker::{Picker, Stage};
use super::pruning::estimate;
use super::query::Query;
use super::table::Entry;
use super::worker::{NO_EVAL, Worker};
use super::{Bound, Policy};
use crate::game::Score;
use crate::game::score::{INFINITY, MAX_EVAL};

impl<G: Policy> Worker<'_, G> {
    /// Answers a query about a position `beyond` plies past the horizon.
    #[simd]
    #[inline(never)]
    pub fn horizon<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        query: Query,
        beyond: u32,
    ) -> Score {
        let (query, ply) = (Query { depth: 0, ..query }, query.ply);
        if let Some(score) = self.settled(simd, position, ply) {
            return score;
        }
        if !self.selective {
            let eval = self.evaluate(simd, position, ply);
            return self.unless_over(position, ply, eval);
        }
        let forced = self.game.is_forced(simd, position, Some(beyond));
        if forced && let Break(score) = self.play_only_move(simd, position, query) {
            return score;
        }
        let use_table = self.remembers(0);
        let entry = if use_table { self.table.get(self.key(ply), ply) } else { None };
        if let Break(score) = self.recall(position, entry, query) {
            return score;
        }
        if let Break(score) = self.consult(simd, position, query) {
            return score;
        }

        // Unless forced, the mover may stand on the evaluation.
        let (raw_eval, eval) = self.static_eval(simd, position, ply, entry, forced);
        let mut best =
            Best { score: if forced { -INFINITY } else { estimate(eval, entry) }, mv: None };
        if best.score < query.beta {
            let table_key = entry.map_or(0, |entry| entry.move_key);
            let mut picker =
                self.picker(simd, position, self.context(position, ply, 0), table_key, forced);
            if picker.len() > 0 {
                self.resolve(simd, position, query, beyond, eval, &mut picker, &mut best);
            } else if forced {
                best.score = self.game.final_score(position, ply);
            }
            self.release(picker);
        }
        if use_table && !self.halted {
            let entry = Entry {
                move_key: best.mv.map_or(0, |mv| self.game.move_key(mv)),
                score: best.score,
                eval: raw_eval,
                depth: 0,
                bound: Some(Bound::of(best.score, query.alpha, query.beta)),
                principal: entry.is_some_and(|entry| entry.principal),
            };
            self.table.put(self.key(ply), ply, entry);
        }
        best.score
    }

    /// Tries to improve on `best` with the picker's moves.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "one inlined step of `horizon`")]
    fn resolve<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        mut query: Query,
        beyond: u32,
        eval: Score,
        picker: &mut Picker,
        best: &mut Best<G::Move>,
    ) {
        query.alpha = query.alpha.max(best.score);
        let (margin, mut tries) = (self.tuning().horizon_margin, self.tuning().horizon_moves);
        while let Some(mv) = self.pick(simd, picker, position, query.ply, 0) {
            if margin != 0 && best.score >= -MAX_EVAL {
                // What is left is quiet, loses material, or is unlikely to beat what was tried.
                if picker.stage == Stage::Rest || tries <= 0 && !query.is_principal() {
                    break;
                }
                let lack = query.alpha - eval - margin;
                if eval != NO_EVAL
                    && lack > 0
                    && !self.game.exchange_reaches(simd, position, mv, lack)
                {
                    best.score = best.score.max(eval + margin);
                    continue;
                }
            }
            tries -= 1;
            let child = self.play(simd, position, mv, query.ply, 0);
            let score = -self.horizon(simd, &child, query.child(0, query.expect), beyond + 1);
            best.score = best.score.max(score);
            if score > query.alpha {
                (best.mv, query.alpha) = (Some(mv), score);
                if query.is_principal() {
                    self.adopt_line(query.ply, mv);
                }
            }
            if score >= query.beta || self.halted {
                break;
            }
        }
    }
}
