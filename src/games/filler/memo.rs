//! The solver's table of proved bounds.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Colour;
use crate::game::{self, vector};
use crate::search::Table;

/// Beyond every margin.
pub(super) const UNBOUNDED: i32 = i16::MAX as i32;
const FEWEST_SLOTS: usize = 4096;

/// The least and the greatest that a margin can be, in cells.
pub(super) type Bounds = (i32, i32);

/// A whole key, so that no position is taken for another, and then an [`Entry`].
type Slot = [AtomicU64; 2];

/// What is proved about a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub bounds: Bounds,
    /// The move that did best.
    pub colour: Colour,
}

impl Entry {
    /// What was `known`, and the best margin and move of a search for `target`.
    #[inline(always)]
    pub fn with(known: Option<Self>, (margin, colour): (i32, Colour), target: i32) -> Self {
        let (lower, upper) = known.map_or((-UNBOUNDED, UNBOUNDED), |old| old.bounds);
        let bounds = if margin >= target { (margin, upper) } else { (lower, margin) };
        Self { bounds, colour }
    }
}

/// Pairs of slots: the first keeps the position that took most work, and the second the latest.
#[derive(Debug)]
pub(super) struct Memo<'a>(&'a [AtomicU64]);

impl<'a> Memo<'a> {
    /// A table for about this many positions, or as many as fit.
    pub fn new(table: &'a Table, positions: usize) -> Self {
        Self(table.lend(positions.max(FEWEST_SLOTS).saturating_mul(size_of::<Slot>())))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        vector::prefetch(self.pair(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let word =
            self.pair(key).iter().find(|slot| slot[0].load(Relaxed) == key)?[1].load(Relaxed);
        let bounds = (i32::from(word as i16), i32::from((word >> 16) as i16));
        Some(Entry { bounds, colour: Colour((word >> 32) as u8) })
    }

    /// Stores an entry that took `nodes` to prove.
    #[inline(always)]
    pub fn put(&self, key: u64, entry: Entry, nodes: u64) {
        let [hardest, latest] = self.pair(key);
        let (work, kept_work) = (nodes.min((1 << 24) - 1), hardest[1].load(Relaxed) >> 40);
        let word = u64::from(entry.bounds.0 as u16)
            | u64::from(entry.bounds.1 as u16) << 16
            | u64::from(entry.colour.0) << 32;
        if hardest[0].load(Relaxed) == key {
            write(hardest, key, word | work.max(kept_work) << 40);
        } else if work >= kept_work {
            write(latest, hardest[0].load(Relaxed), hardest[1].load(Relaxed));
            write(hardest, key, word | work << 40);
        } else {
            write(latest, key, word);
        }
    }

    #[inline(always)]
    fn pair(&self, key: u64) -> &[Slot; 2] {
        let pairs = self.0.as_chunks().0.as_chunks().0;
        &pairs[game::slot(key, pairs.len())]
    }
}

#[inline(always)]
fn write(slot: &Slot, key: u64, word: u64) {
    slot[0].store(key, Relaxed);
    slot[1].store(word, Relaxed);
}
