//! What a thread learns from its own searching: which moves cut, and how the evaluation errs.

use crate::game::{Player, Score};

const LIMIT: i32 = 16_384;
const MOVE_KEYS: usize = 1 << 16;
const CIRCUMSTANCES: usize = 4;
const STRUCTURES: usize = 1 << 14;

/// Where one move's statistics are kept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Handle {
    pub key: u16,
    pub slot: u16,
    pub circumstance: u8,
    pub noisy: bool,
}

/// What a node's moves have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub turn: Player,
    pub threats: u64,
    /// The rows of the continuation table that the last two moves choose.
    pub rows: Option<[usize; 2]>,
}

/// One thread's statistics. They outlive a search, but not a game.
#[derive(Debug, Default)]
pub(super) struct History {
    slots: usize,
    quiet: Vec<i16>,
    noisy: Vec<i16>,
    continuation: Vec<i16>,
    correction: Vec<i16>,
}

impl History {
    /// Makes room for a game with this many slots, keeping what is known if it already fits.
    pub fn prepare(&mut self, slots: usize) {
        if self.slots != slots {
            *self = Self {
                slots,
                quiet: vec![0; MOVE_KEYS * 2 * CIRCUMSTANCES],
                noisy: vec![0; slots * CIRCUMSTANCES],
                continuation: vec![0; (slots + 1) * slots],
                correction: vec![0; 4 * 2 * STRUCTURES],
            };
        }
    }

    /// Forgets everything. Keeping the memory saves the next search its page faults.
    pub fn clear(&mut self) {
        let Self { quiet, noisy, continuation, correction, .. } = self;
        [quiet, noisy, continuation, correction].into_iter().for_each(|table| table.fill(0));
    }

    /// The continuation row for a move, or for the lack of one.
    #[inline(always)]
    pub fn row(&self, slot: Option<u16>) -> usize {
        slot.map_or(self.slots, usize::from) * self.slots
    }

    /// How well a move has been doing.
    #[inline(always)]
    pub fn get(&self, context: Context, mv: Handle) -> i32 {
        if mv.noisy {
            return self.noisy[noisy_index(mv)].into();
        }
        let after = |row: usize| i32::from(self.continuation[row + usize::from(mv.slot)]);
        let own = i32::from(self.quiet[quiet_index(context, mv)]);
        own + context.rows.map_or(0, |[last, before]| after(last) + after(before))
    }

    #[inline(always)]
    pub fn reward(&mut self, context: Context, mv: Handle, bonus: i32) {
        if mv.noisy {
            return nudge(&mut self.noisy[noisy_index(mv)], bonus);
        }
        nudge(&mut self.quiet[quiet_index(context, mv)], bonus);
        if let Some(rows) = context.rows {
            for row in rows {
                nudge(&mut self.continuation[row + usize::from(mv.slot)], bonus);
            }
        }
    }

    /// What to add to the evaluation of positions with these structures. Each adds at most `most`.
    #[inline(always)]
    pub fn correction(&self, turn: Player, keys: [u64; 4], most: Score) -> Score {
        let [a, b, c, d] = structure_indices(turn, keys);
        let entry = |index: usize| i32::from(self.correction[index]);
        (entry(a) + entry(b) + entry(c) + entry(d)) * most / LIMIT
    }

    /// Learns that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn correct(&mut self, turn: Player, keys: [u64; 4], most: Score, error: Score, depth: i32) {
        let bonus = (error * depth * (LIMIT / 64) / most).clamp(-LIMIT / 4, LIMIT / 4);
        for index in structure_indices(turn, keys) {
            nudge(&mut self.correction[index], bonus);
        }
    }
}

#[inline(always)]
fn quiet_index(context: Context, mv: Handle) -> usize {
    (usize::from(mv.key) * 2 + context.turn.index()) * CIRCUMSTANCES + usize::from(mv.circumstance)
}

#[inline(always)]
fn noisy_index(mv: Handle) -> usize {
    usize::from(mv.slot) * CIRCUMSTANCES + usize::from(mv.circumstance)
}

#[inline(always)]
fn structure_indices(turn: Player, keys: [u64; 4]) -> [usize; 4] {
    let index = |i: usize| (i * STRUCTURES + keys[i] as usize % STRUCTURES) * 2 + turn.index();
    [index(0), index(1), index(2), index(3)]
}

/// Moves an entry by `bonus`, less so the nearer it is to the limit on that side.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}
