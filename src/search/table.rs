//! The transposition table, shared by all threads without a lock.

use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed};

use memmap2::MmapMut;

use super::Bound;
use crate::game::score::is_decisive;
use crate::game::{Score, slot, vector};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;

/// Three packed entries, then a word with a check for each. A check mixes the position's key with
/// the entry, so an entry torn by two threads reads as a miss.
type Bucket = [AtomicU64; WAYS + 1];

/// What is remembered about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// The best move's key, or 0.
    pub move_key: u16,
    pub score: Score,
    /// The static evaluation, before correction.
    pub eval: Score,
    pub depth: i32,
    /// `None` if only the evaluation is known.
    pub bound: Option<Bound>,
    /// Whether the position was ever on a principal variation.
    pub principal: bool,
}

impl Entry {
    /// The depth is kept plus one, so that no entry is the empty word.
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.move_key)
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from((self.depth + 1) as u8) << 48
            | self.bound.map_or(0, |bound| bound as u64) << 56
            | u64::from(self.principal) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            move_key: word as u16,
            score: Score::from((word >> 16) as i16),
            eval: Score::from((word >> 32) as i16),
            depth: i32::from((word >> 48) as u8) - 1,
            bound: match word >> 56 & 3 {
                0 => None,
                1 => Some(Bound::Lower),
                2 => Some(Bound::Upper),
                _ => Some(Bound::Exact),
            },
            principal: word >> 58 & 1 != 0,
        }
    }
}

/// The memory that the `Hash` option sizes.
#[derive(Debug)]
pub struct Table {
    /// Owns the memory behind `words`. The system zeroes its pages when they are first touched.
    memory: MmapMut,
    words: *const AtomicU64,
    age: AtomicU8,
    /// How many words, from the first, a solver has had since they were last wiped.
    lent: AtomicUsize,
}

// SAFETY: `words` points into `memory`, which moves with it and is shared only as atomics.
unsafe impl Send for Table {}
// SAFETY: as for `Send`.
unsafe impl Sync for Table {}

impl Table {
    /// An empty table of `mebibytes`, or the system's reason for refusing it.
    pub fn new(mebibytes: usize) -> std::io::Result<Self> {
        let mut memory = vector::large_pages(mebibytes.max(1).saturating_mul(1 << 20))?;
        let words = memory.as_mut_ptr().cast_const().cast();
        Ok(Self { memory, words, age: AtomicU8::new(0), lent: AtomicUsize::new(0) })
    }

    /// The size in bytes.
    pub fn bytes(&self) -> usize {
        self.memory.len()
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.memory.fill(0);
        self.words = self.memory.as_mut_ptr().cast_const().cast();
        self.age.store(0, Relaxed);
    }

    /// Lends a solver up to `bytes` of the table, as zeroed words that start on a cache line. They
    /// are wiped again before the next search, so neither side ever reads the other's entries. A wipe takes
    /// about 0.1 ms a mebibyte: ask for no more than the job can fill.
    pub fn lend(&self, bytes: usize) -> &[AtomicU64] {
        let words = &self.words()[..bytes.min(self.bytes()) / 64 * 8];
        wipe(words);
        self.lent.fetch_max(words.len(), Relaxed);
        words
    }

    /// Takes back what was lent.
    pub(super) fn reclaim(&self) {
        wipe(&self.words()[..self.lent.swap(0, Relaxed)]);
    }

    /// How many entries in a thousand were written by the current search.
    pub fn permille_full(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let is_fresh = |word: u64| u32::from(word != 0 && age_of(word) == age);
        let fresh =
            |bucket: &Bucket| (0..WAYS).map(|way| is_fresh(bucket[way].load(Relaxed))).sum::<u32>();
        self.words().as_chunks().0[..1000 / WAYS].iter().map(fresh).sum::<u32>() * 1000 / 999
    }

    /// Marks every entry as belonging to an earlier search, and so as first to be replaced.
    pub(super) fn grow_older(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// Starts loading a key's bucket into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        vector::prefetch(self.bucket(key));
    }

    /// The entry for a position `ply` plies from the root.
    #[inline(always)]
    pub(super) fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let (_, word) = find(self.bucket(key), key)?;
        let entry = Entry::unpack(word);
        Some(Entry { score: shift_distance(entry.score, -(ply as Score)), ..entry })
    }

    /// Stores an entry, unless it would replace a much deeper one for the same position.
    #[inline(always)]
    pub(super) fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        let way = if let Some((way, word)) = find(bucket, key) {
            let old = Entry::unpack(word);
            let exact = entry.bound == Some(Bound::Exact);
            if !exact && age_of(word) == age && entry.depth + 4 <= old.depth {
                return;
            }
            if entry.move_key == 0 {
                entry.move_key = old.move_key;
            }
            way
        } else {
            let worth = |way: usize| {
                let word = bucket[way].load(Relaxed);
                let staleness = age.wrapping_sub(age_of(word)) % AGES;
                (Entry::unpack(word).depth - 4 * i32::from(staleness)) * 4 + way as i32
            };
            (worth(0).min(worth(1)).min(worth(2)) & 3) as usize
        };
        entry.score = shift_distance(entry.score, ply as Score);
        let word = entry.pack(age);
        let shift = way * CHECK_BITS;
        let others = bucket[WAYS].load(Relaxed) & !(CHECK_MASK << shift);
        bucket[way].store(word, Relaxed);
        bucket[WAYS].store(others | check(key, word) << shift, Relaxed);
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, writable and this long, any bits are a valid
        // `AtomicU64`, and only `&mut self` reaches it as bytes. Mapping it buys lazy zeroing, large pages,
        // and an error instead of an abort when the memory cannot be had.
        unsafe { std::slice::from_raw_parts(self.words, self.memory.len() / 8) }
    }

    /// The key's high bits choose the bucket, and its low bits go into the check.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.words().as_chunks().0;
        &buckets[slot(key, buckets.len())]
    }
}

fn wipe(words: &[AtomicU64]) {
    for word in words {
        word.store(0, Relaxed);
    }
}

#[inline(always)]
fn find(bucket: &Bucket, key: u64) -> Option<(usize, u64)> {
    let checks = bucket[WAYS].load(Relaxed);
    for (way, word) in bucket[..WAYS].iter().enumerate() {
        let word = word.load(Relaxed);
        if checks >> (way * CHECK_BITS) & CHECK_MASK == check(key, word) && word != 0 {
            return Some((way, word));
        }
    }
    None
}

#[inline(always)]
fn check(key: u64, word: u64) -> u64 {
    (key ^ word ^ word >> CHECK_BITS ^ word >> (2 * CHECK_BITS)) & CHECK_MASK
}

#[inline(always)]
fn age_of(word: u64) -> u8 {
    (word >> 59) as u8
}

/// A win is stored with its distance from the entry's position, not from the root.
#[inline(always)]
fn shift_distance(score: Score, plies: Score) -> Score {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
