//! What a thread learns from its own searching: which moves cut, and how the evaluation errs.

use crate::game::{Player, Score};

const LIMIT: i32 = 16_384;
const MOVE_KEYS: usize = 1 << 16;
const STRUCTURES: usize = 1 << 14;

/// Where one move's statistics are kept.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Handle {
    pub key: u16,
    pub slot: u16,
}

/// The side to move, and the rows of the continuation table that the last two moves choose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    pub turn: Player,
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
                quiet: vec![0; 2 * MOVE_KEYS],
                noisy: vec![0; slots],
                continuation: vec![0; (slots + 1) * slots],
                correction: vec![0; 3 * 2 * STRUCTURES],
            };
        }
    }

    /// The continuation row for a move, or for the lack of one.
    #[inline(always)]
    pub fn row(&self, slot: Option<u16>) -> usize {
        slot.map_or(self.slots, usize::from) * self.slots
    }

    #[inline(always)]
    pub fn quiet(&self, context: Context, mv: Handle) -> i32 {
        let own = i32::from(self.quiet[context.turn.index() * MOVE_KEYS + usize::from(mv.key)]);
        let after = |row: usize| i32::from(self.continuation[row + usize::from(mv.slot)]);
        own + context.rows.map_or(0, |[last, before]| after(last) + after(before))
    }

    #[inline(always)]
    pub fn noisy(&self, mv: Handle) -> i32 {
        i32::from(self.noisy[usize::from(mv.slot)])
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, context: Context, mv: Handle, bonus: i32) {
        nudge(&mut self.quiet[context.turn.index() * MOVE_KEYS + usize::from(mv.key)], bonus);
        if let Some(rows) = context.rows {
            for row in rows {
                nudge(&mut self.continuation[row + usize::from(mv.slot)], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn reward_noisy(&mut self, mv: Handle, bonus: i32) {
        nudge(&mut self.noisy[usize::from(mv.slot)], bonus);
    }

    /// What to add to the evaluation of positions with these structures. Each adds at most `most`.
    #[inline(always)]
    pub fn correction(&self, turn: Player, keys: [u64; 3], most: Score) -> Score {
        let [a, b, c] = structure_indices(turn, keys);
        let entry = |index: usize| i32::from(self.correction[index]);
        (entry(a) + entry(b) + entry(c)) * most / LIMIT
    }

    /// Learns that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn correct(&mut self, turn: Player, keys: [u64; 3], most: Score, error: Score, depth: i32) {
        let bonus = (error * depth * (LIMIT / 64) / most).clamp(-LIMIT / 4, LIMIT / 4);
        for index in structure_indices(turn, keys) {
            nudge(&mut self.correction[index], bonus);
        }
    }
}

/// The reward for a cutoff at `depth`, and the penalty for the moves tried before it.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    (260 * depth - 140).min(2400)
}

#[inline(always)]
fn structure_indices(turn: Player, keys: [u64; 3]) -> [usize; 3] {
    let index = |i: usize| (i * STRUCTURES + keys[i] as usize % STRUCTURES) * 2 + turn.index();
    [index(0), index(1), index(2)]
}

/// Moves an entry by `bonus`, less so the nearer it is to the limit on that side.
#[inline(always)]
fn nudge(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}
