//! Helpers for bitboards, and for the tables that they index.

use super::seed::scramble;

/// The indices of a word's set bits, lowest first.
#[derive(Clone, Copy, Debug)]
pub struct Bits(pub u64);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(index)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for Bits {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Hashes a few words into a position key, at one multiplication for each two.
///
/// That is as quick as updating a Zobrist key, and leaves nothing to update.
#[inline(always)]
pub fn mix<const N: usize>(words: [u64; N]) -> u64 {
    let salted = |i: usize| words.get(i).copied().unwrap_or(0) ^ scramble(i as u64);
    let mut sum = 0u64;
    for pair in 0..N.div_ceil(2) {
        sum = sum.wrapping_add(fold(salted(2 * pair), salted(2 * pair + 1)));
    }
    fold(sum, const { scramble(u64::MAX) | 1 })
}

/// Which of `count` slots a key belongs in, by its high bits.
#[inline(always)]
pub fn slot(key: u64, count: usize) -> usize {
    ((u128::from(key) * count as u128) >> 64) as usize
}

/// The ways to choose `size` of `count` squares.
#[inline]
pub fn binomial(count: usize, size: usize) -> u64 {
    (0..size as u64)
        .fold(1, |ways, chosen| ways * (count as u64).saturating_sub(chosen) / (chosen + 1))
}

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
