//! The groups of squares that the evaluation looks at, and their contents as numbers.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::Board;

/// Groups whose discs are read, as seen from the top side. A square is 0 if it is empty, 1 if it
/// is the mover's and 2 if it is the waiter's.
const DISC_PATTERNS: [u64; 12] = [
    0x0000_0000_0000_00ff, // row 1
    0x0000_0000_0000_ff00, // row 2
    0x0000_0000_00ff_0000, // row 3
    0x0000_0000_ff00_0000, // row 4
    0x8040_2010_0804_0201, // diagonal a1-h8
    0x0080_4020_1008_0402, // diagonal b1-h7
    0x0000_8040_2010_0804, // diagonal c1-h6
    0x0000_0080_4020_1008, // diagonal d1-h5
    0x0000_0000_0000_0f0f, // block a1-d2
    0x0000_0000_0000_f0f0, // block e1-h2
    0x0000_0000_0000_3c3c, // block c1-f2
    0x0000_0000_0003_0707, // block a1-c3, without c3
];

/// Groups whose legal moves are read. A square counts 1 if the mover may play there, plus 2 if
/// the waiter may.
const TARGET_PATTERNS: [u64; 4] = [
    0x0000_0000_0001_0307, // triangle a1-c1-a3
    0x0000_0000_0000_007e, // b1-g1
    0x0000_0000_0000_7e00, // b2-g2
    0x0000_0000_183c_0000, // c3-f3, d4 and e4
];

/// The number of patterns.
pub const PATTERNS: usize = DISC_PATTERNS.len() + TARGET_PATTERNS.len();
/// The sides of the board, from each of which every pattern is read.
pub const SIDES: usize = 4;
/// What [`Contents`] are multiplied by. A row of weights is this many words long, so they serve as
/// offsets with no further arithmetic.
pub const STRIDE: usize = 8;

/// Where each pattern's contents start in a list of all, and then the length of that list.
pub const STARTS: [usize; PATTERNS + 1] = {
    let mut starts = [0; PATTERNS + 1];
    let mut number = 0;
    while number < PATTERNS {
        let (squares, base) = pattern(number);
        starts[number + 1] = starts[number] + (base as usize).pow(squares.count_ones());
        number += 1;
    }
    starts
};

/// For each pattern and side, the number whose digits are its squares, times [`STRIDE`].
pub type Contents = [[u16; SIDES]; PATTERNS];

/// A pattern's squares, and how many states each has.
const fn pattern(number: usize) -> (u64, u16) {
    match number.checked_sub(DISC_PATTERNS.len()) {
        None => (DISC_PATTERNS[number], 3),
        Some(number) => (TARGET_PATTERNS[number], 4),
    }
}

/// Where a square lands after some quarter turns of the board.
const fn turn(square: usize, quarters: usize) -> usize {
    if quarters == 0 { square } else { turn(8 * (square % 8) + 7 - square / 8, quarters - 1) }
}

/// For each row and each set of squares on it, what they add to `VECTORS` times four patterns.
#[repr(align(64))]
struct Shares<const VECTORS: usize>([[[[u16; 16]; VECTORS]; 256]; 8]);

static DISC_SHARES: Shares<3> = Shares::new(0);
static TARGET_SHARES: Shares<1> = Shares::new(DISC_PATTERNS.len());

impl<const VECTORS: usize> Shares<VECTORS> {
    const fn new(first_pattern: usize) -> Self {
        let mut shares = [[[[0; 16]; VECTORS]; 256]; 8];
        let mut lane = 0;
        while lane < 16 * VECTORS {
            let (mut squares, base) = pattern(first_pattern + lane / SIDES);
            let mut digit = STRIDE as u16;
            while squares != 0 {
                let square = turn(squares.trailing_zeros() as usize, lane % SIDES);
                // Every set that holds the square.
                let mut set = 1 << (square % 8);
                while set < 256 {
                    shares[square / 8][set][lane / 16][lane % 16] += digit;
                    set = (set + 1) | 1 << (square % 8);
                }
                (squares, digit) = (squares & (squares - 1), base * digit);
            }
            lane += 1;
        }
        Self(shares)
    }

    /// The contents where `ones` have the digit 1 and `twos` the digit 2.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, ones: u64, twos: u64) -> [u16x16<S>; VECTORS] {
        let mut sums = [u16x16::splat(simd, 0); VECTORS];
        self.add(twos, &mut sums);
        for sum in &mut sums {
            *sum += *sum;
        }
        self.add(ones, &mut sums);
        sums
    }

    #[inline(always)]
    fn add<S: Simd>(&self, squares: u64, sums: &mut [u16x16<S>; VECTORS]) {
        for row in 0..8 {
            let shares = &self.0[row][usize::from((squares >> (8 * row)) as u8)];
            for vector in 0..VECTORS {
                sums[vector] += u16x16::simd_from(sums[vector].simd, shares[vector]);
            }
        }
    }
}

/// All that the evaluation knows of a position.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// What every pattern holds.
    pub contents: Contents,
    /// The numbers of empty squares, of the mover's moves and of the waiter's, each below 64.
    pub counts: [usize; 3],
}

impl Features {
    /// The features of a board, given the mover's targets.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, board: Board, targets: u64) -> Self {
        let threats = board.passed().targets(simd);
        let [lines, diagonals, blocks] = DISC_SHARES.read(simd, board.mover, board.waiter);
        let [moves] = TARGET_SHARES.read(simd, targets, threats);
        let vectors: [[u16; 16]; 4] = [lines.into(), diagonals.into(), blocks.into(), moves.into()];
        let count = |squares: u64| squares.count_ones() as usize % 64;
        Self {
            contents: bytemuck::cast(vectors),
            counts: [count(board.empty()), count(targets), count(threats)],
        }
    }
}
