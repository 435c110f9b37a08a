//! The discs as two bitboards, and the rules of placing one.
//!
//! Bit 0 is a1, bit 7 is h1 and bit 63 is h8. Vector lanes hold the four lines through a square.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::{i64x4, u64x4};

use crate::game::mix;

/// The four corner squares.
pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The squares of file a.
pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
/// Every square but those of files a and h.
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// One step along a row, a file and each diagonal, in bits.
pub(super) const STEPS: [u64; 4] = [1, 8, 9, 7];

/// For each square, the squares beyond it on each line: toward h8, then toward a1.
#[repr(align(64))]
struct Rays([[[u64; 4]; 2]; 64]);

static RAYS: Rays = {
    let mut rays = [[[0; 4]; 2]; 64];
    let mut square = 0;
    while square < 64 {
        rays[square] = [
            [ray(square, 1, 0), ray(square, 0, 1), ray(square, 1, 1), ray(square, -1, 1)],
            [ray(square, -1, 0), ray(square, 0, -1), ray(square, -1, -1), ray(square, 1, -1)],
        ];
        square += 1;
    }
    Rays(rays)
};

/// The squares reached from `square` by repeating one step.
pub(super) const fn ray(square: usize, right: i32, down: i32) -> u64 {
    let (mut file, mut row) = (square as i32 % 8 + right, square as i32 / 8 + down);
    let mut squares = 0;
    while 0 <= file && file < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + file);
        (file, row) = (file + right, row + down);
    }
    squares
}

/// The discs, as the side to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Zeroable)]
pub struct Board {
    /// The discs of the side to move.
    pub mover: u64,
    /// The other side's discs.
    pub waiter: u64,
}

impl Board {
    /// The usual start.
    pub const START: Self = Self { mover: 1 << 28 | 1 << 35, waiter: 1 << 27 | 1 << 36 };

    /// The squares with no disc.
    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.mover | self.waiter)
    }

    /// How many squares have no disc.
    #[inline(always)]
    pub fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    /// A hash of the discs.
    #[inline(always)]
    pub fn key(self) -> u64 {
        mix([self.mover, self.waiter])
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover }
    }

    /// The mover's lead in discs.
    #[inline(always)]
    pub fn lead(self) -> i32 {
        self.mover.count_ones() as i32 - self.waiter.count_ones() as i32
    }

    /// The mover's margin if the game ends here. Empty squares count for the winner.
    #[inline(always)]
    pub fn final_margin(self) -> i32 {
        self.lead() + self.lead().signum() * self.empties() as i32
    }

    /// The squares where the mover may place a disc.
    #[inline(always)]
    pub fn targets<S: Simd>(self, simd: S) -> u64 {
        let step = u64x4::simd_from(simd, STEPS);
        let leap = step + step;
        let mover = u64x4::splat(simd, self.mover);
        // A run never includes an edge that it runs into, which keeps shifts from wrapping.
        let inner = u64x4::simd_from(simd, [INNER_FILES, !0, INNER_FILES, INNER_FILES]);
        let single = inner & self.waiter;
        let pair_up = single & (single << step);
        let pair_down = pair_up >> step;

        let (mut up, mut down) = (single & (mover << step), single & (mover >> step));
        up |= single & (up << step);
        down |= single & (down >> step);
        for _ in 0..2 {
            up |= pair_up & (up << leap);
            down |= pair_down & (down >> leap);
        }
        union((up << step) | (down >> step)) & self.empty()
    }

    /// The discs that the mover would turn by playing on an empty square; none if that is illegal.
    #[inline(always)]
    pub fn flips<S: Simd>(self, simd: S, square: usize) -> u64 {
        let [up, down] = RAYS.0[square % 64];
        let (up, down) = (u64x4::simd_from(simd, up), u64x4::simd_from(simd, down));
        let (mover, waiter) = (u64x4::splat(simd, self.mover), u64x4::splat(simd, self.waiter));
        let none = u64x4::splat(simd, 0);

        // Upward, a borrow runs to the first square that is not the waiter's.
        let stops = up & !waiter;
        let reach = (stops ^ (stops - 1)) & up;
        let run = reach & !mover;
        let upward = run.simd_eq(reach).select(none, run);

        // Downward, the mover's nearest disc shades all beyond it, and no gap may come first.
        let step = u64x4::simd_from(simd, STEPS);
        let anchors = down & mover;
        let gaps = (down & !waiter) ^ anchors;
        let mut shade = anchors | (anchors >> step);
        shade |= shade >> (step + step);
        shade |= shade >> (step << 2);
        let closed = anchors.bitcast::<i64x4<S>>().simd_gt(gaps.bitcast::<i64x4<S>>());
        union(upward | closed.select(down & !shade, none))
    }

    /// The board once the mover has played on `square` and turned `flips`.
    #[inline(always)]
    pub fn with(self, square: usize, flips: u64) -> Self {
        Self { mover: self.waiter ^ flips, waiter: self.mover ^ flips ^ 1 << (square % 64) }
    }

    /// The board after a legal move.
    #[inline(always)]
    pub fn play<S: Simd>(self, simd: S, square: usize) -> Self {
        self.with(square, self.flips(simd, square))
    }
}

/// The squares that are in any lane.
#[inline(always)]
pub(super) fn union<S: Simd>(lanes: u64x4<S>) -> u64 {
    let (low, high) = lanes.split();
    let half = low | high;
    (half | half.reverse())[0]
}
