//! The bitboard: a set of patches.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::game::Bits;

/// A set of up to `64 * WORDS` patches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Set<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn of(patches: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for patch in patches {
            set.insert(patch);
        }
        set
    }

    #[inline(always)]
    pub fn insert(&mut self, patch: usize) {
        self.0[patch / 64 % WORDS] |= 1 << (patch % 64);
    }

    #[inline(always)]
    pub fn contains(&self, patch: usize) -> bool {
        self.0[patch / 64 % WORDS] >> (patch % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any = 0;
        for word in self.0 {
            any |= word;
        }
        any == 0
    }

    /// Whether every patch of `other` is in the set.
    #[inline(always)]
    pub fn holds(&self, other: &Self) -> bool {
        (*other - *self).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    /// Calls `visit` with each patch, lowest first.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for index in 0..WORDS {
            for bit in Bits(self.0[index]) {
                visit(index * 64 + bit);
            }
        }
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const WORDS: usize> BitOrAssign for Set<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Set<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
