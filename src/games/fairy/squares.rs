//! Squares, and sets of them.
//!
//! A square is `12 * rank + file` on every board, so a smaller board is a corner of the largest.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub};

use crate::games::chess::fen::Square;

/// The most files or ranks that a board has.
pub const SIDE: usize = 12;
/// The number of squares on the largest board.
pub const SQUARES: usize = SIDE * SIDE;
/// Stands for no square where one is stored in a byte.
pub const NOWHERE: u8 = u8::MAX;

/// The square on a file and rank, both counted from 0.
#[inline(always)]
pub const fn square_at(file: usize, rank: usize) -> usize {
    rank * SIDE + file
}

/// A square's file, from 0.
#[inline(always)]
pub const fn file_of(square: usize) -> usize {
    square % SIDE
}

/// A square's rank, from 0.
#[inline(always)]
pub const fn rank_of(square: usize) -> usize {
    square / SIDE
}

/// The square in a byte, if there is one.
#[inline(always)]
pub fn stored(byte: u8) -> Option<usize> {
    (usize::from(byte) < SQUARES).then_some(usize::from(byte))
}

/// How many king steps lie between two squares.
#[inline(always)]
pub fn distance(a: usize, b: usize) -> usize {
    file_of(a).abs_diff(file_of(b)).max(rank_of(a).abs_diff(rank_of(b)))
}

/// A square as it is written.
pub fn square_name(square: usize) -> Square {
    Square { file: file_of(square), rank: rank_of(square) }
}

/// The words that hold any board, and those that hold a board of up to ten ranks.
pub const WIDE: usize = 3;
/// See [`WIDE`].
pub const NARROW: usize = 2;

/// A set of squares, in [`NARROW`] or [`WIDE`] words. As an iterator it gives them up lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squares<const W: usize>([u64; W]);

/// For each square, the set of that square and the set of all lower ones.
static SINGLE_AND_LOWER: [[Squares<WIDE>; 2]; SQUARES] = {
    let mut table = [[Squares::<WIDE>::NONE; 2]; SQUARES];
    let mut lower = Squares::<WIDE>::NONE;
    let mut square = 0;
    while square < SQUARES {
        table[square][0].0[square / 64] = 1 << (square % 64);
        table[square][1] = lower;
        lower.0[square / 64] |= 1 << (square % 64);
        square += 1;
    }
    table
};

impl<const W: usize> Squares<W> {
    /// The empty set.
    pub const NONE: Self = Self([0; W]);
    /// Every square of the largest board.
    pub const ALL: Self = Squares([u64::MAX, u64::MAX, (1 << (SQUARES - 128)) - 1]).resize();

    /// The same set in as many words or fewer, less the squares that do not fit.
    #[inline(always)]
    pub const fn resize<const FEWER: usize>(&self) -> Squares<FEWER> {
        Squares(*self.0.first_chunk().expect("sets only shrink"))
    }

    /// The set of one square.
    #[inline(always)]
    pub fn of(square: usize) -> Self {
        SINGLE_AND_LOWER[square][0].resize()
    }

    /// The squares that pass a test.
    pub fn such_that(test: impl Fn(usize) -> bool) -> Self {
        (0..SQUARES).filter(|&square| test(square)).collect()
    }

    /// The squares numbered strictly between two others. On a line through both, those are the
    /// squares that lie between them.
    #[inline(always)]
    pub fn span(a: usize, b: usize) -> Self {
        (Self::below(a) ^ Self::below(b)) - Self::of(a.min(b))
    }

    /// Whether a square is in the set.
    #[inline(always)]
    pub fn has(&self, square: usize) -> bool {
        self.0.get(square / 64).is_some_and(|word| word >> (square % 64) & 1 != 0)
    }

    /// Adds or removes a square, without a branch on the condition.
    #[inline(always)]
    pub fn flip_if(&mut self, condition: bool, square: usize) {
        *self = *self ^ (Self::of(square) & Self([u64::from(condition).wrapping_neg(); W]));
    }

    /// Whether the set has no square.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.high() == 0
    }

    /// Whether two sets share a square.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The number of squares.
    #[inline(always)]
    pub fn size(self) -> i32 {
        (self.0[0].count_ones() + self.0[1].count_ones() + self.high().count_ones()) as i32
    }

    /// Every square from the highest of `lower` to the lowest of `upper`, which all lie above them.
    /// An empty set leaves its end open.
    #[inline(always)]
    pub fn gap(lower: Self, upper: Self) -> Self {
        let highest = match lower.high() {
            0 => (lower.low() | 1).ilog2(),
            high => 128 + high.ilog2(),
        };
        let (low, borrow) = upper.low().overflowing_sub(1);
        let high = upper.high().wrapping_sub(u64::from(borrow));
        (upper ^ Self::join(low, high)) - Self::below(highest as usize)
    }

    #[inline(always)]
    fn below(square: usize) -> Self {
        SINGLE_AND_LOWER[square][1].resize()
    }

    #[inline(always)]
    fn join(low: u128, high: u64) -> Self {
        Squares([low as u64, (low >> 64) as u64, high]).resize()
    }

    #[inline(always)]
    fn high(self) -> u64 {
        if W == WIDE { self.0[W - 1] } else { 0 }
    }

    #[inline(always)]
    fn low(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}

macro_rules! wordwise {
    ($($name:ident $method:ident |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl<const W: usize> $name for Squares<W> {
            type Output = Self;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "a difference of sets")]
            fn $method(self, other: Self) -> Self {
                let word = |$a: u64, $b: u64| $word;
                let (a, b, high) = (self.0, other.0, word(self.high(), other.high()));
                Squares([word(a[0], b[0]), word(a[1], b[1]), high]).resize()
            }
        }
    )*};
}

wordwise! {
    BitAnd bitand |a, b| a & b;
    BitOr bitor |a, b| a | b;
    BitXor bitxor |a, b| a ^ b;
    Sub sub |a, b| a & !b;
}

impl<const W: usize> BitAndAssign for Squares<W> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const W: usize> BitOrAssign for Squares<W> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Iterator for Squares<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (low, high) = (self.low(), self.high());
        if low != 0 {
            *self = Self::join(low & (low - 1), high);
            Some(low.trailing_zeros() as usize)
        } else if high != 0 {
            *self = Self::join(0, high & (high - 1));
            Some(128 + high.trailing_zeros() as usize)
        } else {
            None
        }
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.size() as usize, Some(self.size() as usize))
    }
}

impl<const W: usize> ExactSizeIterator for Squares<W> {}

impl<const W: usize> FromIterator<usize> for Squares<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |set, square| set | Self::of(square))
    }
}

impl<const W: usize> Default for Squares<W> {
    fn default() -> Self {
        Self::NONE
    }
}
