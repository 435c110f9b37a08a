//! Hands out a node's moves, likeliest first, doing no more work than the node turns out to need.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::Policy;
use super::history::Context;
use super::worker::Worker;
use crate::game::Sink;

/// Added to the rank of a noisy move that loses its exchange, to put it behind the quiet ones.
const LOSING: i32 = -(1 << 28);
/// Added to the rank of the move that last cut at this ply.
const KILLER: i32 = 1 << 14;

#[derive(Clone, Copy, Debug, Default)]
struct Ranked<M> {
    mv: M,
    rank: i32,
}

/// The moves of every node on the current path. It grows as needed, so no position overflows it.
#[derive(Debug, Default)]
pub(super) struct MoveStack<M> {
    entries: Vec<Ranked<M>>,
    top: usize,
}

impl<M: Copy + Default> MoveStack<M> {
    #[cold]
    fn grow(&mut self, more: usize) {
        self.entries.resize(2 * (self.top + more).max(256), Ranked::default());
    }
}

impl<M: Copy + Default> Sink<M> for MoveStack<M> {
    #[inline(always)]
    fn take(&mut self, moves: impl ExactSizeIterator<Item = M>) {
        let count = moves.size_hint().0;
        if self.top + count > self.entries.len() {
            self.grow(count);
        }
        let mut top = self.top;
        for mv in moves {
            self.entries[top].mv = mv;
            top += 1;
        }
        self.top = top;
    }
}

/// Counts moves, and keeps one of them.
struct Tally<M> {
    last: M,
    count: usize,
}

impl<M: Copy> Sink<M> for Tally<M> {
    #[inline(always)]
    fn take(&mut self, mut moves: impl ExactSizeIterator<Item = M>) {
        self.count += moves.size_hint().0;
        self.last = moves.next().unwrap_or(self.last);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    TableMove,
    RankNoisy,
    Noisy,
    Rest,
}

/// One node's part of the [`MoveStack`]. Moves before `next` have been handed out.
#[derive(Debug)]
pub(super) struct Picker {
    start: usize,
    next: usize,
    noisy_end: usize,
    end: usize,
    table_key: u16,
    pub context: Context,
    pub stage: Stage,
}

impl Picker {
    /// How many moves the node has, less any that were dropped.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end - self.start
    }
}

impl<G: Policy> Worker<'_, G> {
    /// Generates all moves, or only the noisy ones. The picker must be [`release`](Self::release)d.
    #[inline(always)]
    pub fn picker<S: Simd>(
        &mut self,
        simd: S,
        position: &G::Position,
        context: Context,
        table_key: u16,
        all: bool,
    ) -> Picker {
        let start = self.moves.top;
        if all {
            self.game.generate(simd, position, &mut self.moves);
        } else {
            self.game.generate_noisy(simd, position, &mut self.moves);
        }
        let (end, stage) = (self.moves.top, Stage::TableMove);
        Picker { start, next: start, noisy_end: start, end, table_key, context, stage }
    }

    /// A position's move, if it has just one.
    #[inline(always)]
    pub fn only_move<S: Simd>(&self, simd: S, position: &G::Position) -> Option<G::Move> {
        let mut tally = Tally { last: G::Move::default(), count: 0 };
        self.game.generate(simd, position, &mut tally);
        (tally.count == 1).then_some(tally.last)
    }

    #[inline(always)]
    pub fn release(&mut self, picker: Picker) {
        self.moves.top = picker.start;
    }

    /// The table's move, then noisy moves that hold their exchange, quiet moves, and the rest.
    #[inline(always)]
    pub fn pick<S: Simd>(
        &mut self,
        simd: S,
        picker: &mut Picker,
        position: &G::Position,
        ply: usize,
        depth: i32,
    ) -> Option<G::Move> {
        if picker.stage == Stage::TableMove {
            picker.stage = Stage::RankNoisy;
            let entries = &self.moves.entries[picker.next..picker.end];
            if picker.table_key != 0
                && let Some(index) = entries
                    .iter()
                    .position(|entry| self.game.move_key(entry.mv) == picker.table_key)
            {
                return Some(self.hand_out(picker, position, picker.next + index));
            }
        }
        if picker.stage == Stage::RankNoisy && !G::NOISE {
            (picker.stage, picker.noisy_end) = (Stage::Rest, picker.next);
            self.rank_quiet(simd, picker, position, ply, depth);
        }
        if picker.stage == Stage::RankNoisy && G::NOISE {
            picker.stage = Stage::Noisy;
            self.rank_noisy(simd, picker, position, depth);
        }
        if picker.stage == Stage::Noisy && G::NOISE {
            while let Some(index) = self.best_before(picker, picker.noisy_end) {
                let entry = &mut self.moves.entries[index];
                if entry.rank < LOSING / 2 {
                    break;
                }
                if self.game.exchange_reaches(simd, position, entry.mv, -self.game.unit() / 4) {
                    return Some(self.hand_out(picker, position, index));
                }
                entry.rank += LOSING;
            }
            picker.stage = Stage::Rest;
            self.rank_quiet(simd, picker, position, ply, depth);
        }
        let index = self.best_before(picker, picker.end)?;
        Some(self.hand_out(picker, position, index))
    }

    /// Drops the quiet moves that are still waiting.
    #[inline(always)]
    pub fn drop_quiet(&mut self, picker: &mut Picker, position: &G::Position) {
        picker.end = self.gather_noisy(picker, position);
    }

    /// Moves the waiting noisy moves to the front, and returns where they end.
    #[inline(always)]
    fn gather_noisy(&mut self, picker: &Picker, position: &G::Position) -> usize {
        let entries = &mut self.moves.entries[picker.next..picker.end];
        let mut count = 0;
        for index in 0..entries.len() {
            if self.game.is_noisy(position, entries[index].mv) {
                entries.swap(index, count);
                count += 1;
            }
        }
        picker.next + count
    }

    #[inline(always)]
    fn rank_noisy<S: Simd>(
        &mut self,
        simd: S,
        picker: &mut Picker,
        position: &G::Position,
        depth: i32,
    ) {
        picker.noisy_end = self.gather_noisy(picker, position);
        for index in picker.next..picker.noisy_end {
            let mv = self.moves.entries[index].mv;
            self.moves.entries[index].rank = self.game.promise(simd, position, mv, depth)
                + self.history.get(picker.context, self.handle(position, picker.context, mv, true));
        }
    }

    #[inline(always)]
    fn rank_quiet<S: Simd>(
        &mut self,
        simd: S,
        picker: &Picker,
        position: &G::Position,
        ply: usize,
        depth: i32,
    ) {
        let (context, killer) = (picker.context, self.frame(ply).killer);
        for index in picker.noisy_end..picker.end {
            let mv = self.moves.entries[index].mv;
            let handle = self.handle(position, context, mv, false);
            self.moves.entries[index].rank = self.game.promise(simd, position, mv, depth)
                + self.history.get(context, handle)
                + if handle.key == killer { KILLER } else { 0 };
        }
    }

    /// The index of the best waiting move before `end`, by a scan with no branch.
    #[inline(always)]
    fn best_before(&self, picker: &Picker, end: usize) -> Option<usize> {
        let waiting = self.moves.entries.get(picker.next..end)?;
        let mut best = (waiting.first()?.rank, 0);
        for (index, entry) in waiting.iter().enumerate().skip(1) {
            best = select_unpredictable(entry.rank > best.0, (entry.rank, index), best);
        }
        Some(picker.next + best.1)
    }

    #[inline(always)]
    fn hand_out(&mut self, picker: &mut Picker, position: &G::Position, index: usize) -> G::Move {
        // Field by field, since a wider load would wait for the store of the rank.
        let entries = &mut self.moves.entries[..];
        let (mv, first, rank) =
            (entries[index].mv, entries[picker.next].mv, entries[picker.next].rank);
        (entries[index].mv, entries[index].rank) = (first, rank);
        picker.next += 1;
        if let Some(key) = self.game.likely_key(position, mv) {
            self.table.prefetch(key);
        }
        mv
    }
}
