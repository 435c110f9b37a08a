//! The solver's tables. Both hold whole positions, so a hit is never a collision.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use bytemuck::{Pod, Zeroable};

use super::Solver;
use crate::game::{slot, vector};
use crate::games::reversi::Board;

/// What is known of a position's result.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Knowledge {
    pub lower: i8,
    pub upper: i8,
    /// The move that last beat a bar, if any has.
    pub square: u8,
    /// How boldly the search behind the bounds cut: 0 for a proof.
    pub risk: u8,
}

impl Knowledge {
    pub const NONE: Self = Self { lower: -64, upper: 64, square: Solver::NO_SQUARE, risk: 0 };

    /// The bound that decides which side of `bar` the result is on, if there is one.
    #[inline(always)]
    pub fn against(self, bar: i32) -> Option<i32> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        if lower > bar { Some(lower) } else { (upper < bar).then_some(upper) }
    }

    /// This with the result of a search against `bar`. Bounds of different risk are never mixed.
    #[inline(always)]
    pub fn with(self, bar: i32, score: i32, square: usize, risk: u8) -> Self {
        let old =
            if risk == self.risk { self } else { Self { square: self.square, risk, ..Self::NONE } };
        let score = score as i8;
        if i32::from(score) > bar {
            Self { lower: score, upper: old.upper.max(score), square: square as u8, risk }
        } else {
            Self { upper: score, lower: old.lower.min(score), ..old }
        }
    }
}

/// One thread's table for positions near the end. It is small enough to stay in the cache.
pub(super) struct NearTable(Box<[(Board, Knowledge); NearTable::SLOTS]>);

impl NearTable {
    const SLOTS: usize = 1 << 14;

    /// A hash with a short latency: every near position waits for it.
    #[inline(always)]
    fn slot(board: Board) -> usize {
        let mixed =
            (board.mover ^ board.waiter.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (64 - Self::SLOTS.ilog2())) as usize
    }

    /// A zeroed slot holds the board with no disc, which is never near the end.
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Knowledge {
        let (held, knowledge) = self.0[Self::slot(board)];
        let same = (held.mover ^ board.mover) | (held.waiter ^ board.waiter) == 0;
        std::hint::select_unpredictable(same, knowledge, Knowledge::NONE)
    }

    #[inline(always)]
    pub fn put(&mut self, board: Board, knowledge: Knowledge) {
        self.0[Self::slot(board)] = (board, knowledge);
    }
}

/// A cache line: a version, the key of a board that some thread is working on, and two entries of
/// mover, waiter and knowledge. The version is odd during a write, so no reader takes a torn entry.
type Bucket = [AtomicU64; 8];
const VERSION: usize = 0;
const BUSY: usize = 1;
/// The entry that keeps the position with more empty squares, then the one that takes any.
const ENTRIES: [usize; 2] = [2, 5];

/// The table that all threads share.
#[derive(Clone, Copy)]
pub(super) struct SharedTable<'a>(&'a [Bucket]);

impl<'a> SharedTable<'a> {
    /// A table in zeroed words, of which there are at least eight.
    pub fn new(words: &'a [AtomicU64]) -> Self {
        Self(words.as_chunks().0)
    }

    #[inline(always)]
    pub fn get(self, board: Board) -> Knowledge {
        let bucket = self.bucket(board);
        let version = bucket[VERSION].load(Acquire);
        let Some(entry) = find(bucket, board) else { return Knowledge::NONE };
        let knowledge = read(bucket, entry);
        fence(Acquire);
        let whole = version.is_multiple_of(2) && bucket[VERSION].load(Relaxed) == version;
        if whole { knowledge } else { Knowledge::NONE }
    }

    /// Changes what is known of a board, unless another thread is writing to its bucket.
    #[inline(always)]
    pub fn update(self, board: Board, change: impl FnOnce(Knowledge) -> Knowledge) {
        let bucket = self.bucket(board);
        let version = bucket[VERSION].fetch_or(1, Acquire);
        if !version.is_multiple_of(2) {
            return;
        }
        fence(Release);
        let (entry, old) = match find(bucket, board) {
            Some(entry) => (entry, read(bucket, entry)),
            None => {
                let kept = held(bucket, ENTRIES[0]);
                let stays = kept != Board::default() && kept.empties() > board.empties();
                (ENTRIES[usize::from(stays)], Knowledge::NONE)
            }
        };
        bucket[entry].store(board.mover, Relaxed);
        bucket[entry + 1].store(board.waiter, Relaxed);
        bucket[entry + 2].store(bytemuck::cast::<_, u32>(change(old)).into(), Relaxed);
        bucket[VERSION].store(version + 2, Release);
    }

    /// Whether some thread seems to be searching a board. It only steers the order of work.
    pub fn is_busy(self, board: Board) -> bool {
        self.bucket(board)[BUSY].load(Relaxed) == board.key()
    }

    /// Marks a board as busy until the claim is dropped.
    pub fn claim(self, board: Board) -> Claim<'a> {
        let mark = &self.bucket(board)[BUSY];
        mark.store(board.key(), Relaxed);
        Claim(mark)
    }

    /// Starts loading a board's bucket into the cache.
    #[inline(always)]
    pub fn prefetch(self, board: Board) {
        vector::prefetch(self.bucket(board));
    }

    #[inline(always)]
    fn bucket(self, board: Board) -> &'a Bucket {
        &self.0[slot(board.key(), self.0.len())]
    }
}

/// See [`SharedTable::claim`].
pub(super) struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

#[inline(always)]
fn held(bucket: &Bucket, entry: usize) -> Board {
    Board { mover: bucket[entry].load(Relaxed), waiter: bucket[entry + 1].load(Relaxed) }
}

#[inline(always)]
fn read(bucket: &Bucket, entry: usize) -> Knowledge {
    bytemuck::cast(bucket[entry + 2].load(Relaxed) as u32)
}

#[inline(always)]
fn find(bucket: &Bucket, board: Board) -> Option<usize> {
    ENTRIES.into_iter().find(|&entry| held(bucket, entry) == board)
}
