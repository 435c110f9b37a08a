//! Attack tables. Sliders use multiplication rather than PEXT, which some CPUs run very slowly.

use std::sync::LazyLock;

use bytemuck::Zeroable;

use super::magics;
use crate::game::{Bits, Player};

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const FILE_H: u64 = FILE_A << 7;
pub(super) const RANK_1: u64 = 0xff;
pub(super) const RANK_8: u64 = RANK_1 << 56;

/// The four ways through a square, as steps in file and rank.
const AXES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// A line that pawns move along, as an index into [`AXES`].
#[derive(Clone, Copy)]
pub(super) enum Axis {
    File = 1,
    /// Parallel to a1-h8.
    Rising,
    /// Parallel to a8-h1.
    Falling,
}

#[derive(Zeroable)]
struct Slider<const SIZE: usize> {
    /// The squares whose contents matter, and the multiplier that hashes them.
    hashes: [[u64; 2]; 64],
    attacks: [[u64; SIZE]; 64],
}

impl<const SIZE: usize> Slider<SIZE> {
    #[inline(always)]
    fn index(&self, square: usize, occupied: u64) -> usize {
        let [mask, multiplier] = self.hashes[square % 64];
        ((occupied & mask).wrapping_mul(multiplier) >> (64 - SIZE.ilog2())) as usize
    }

    fn fill(&mut self, square: usize, multiplier: u64, lines: [u64; 2]) {
        let ends = |line: u64| {
            let whole = line | 1 << square;
            1 << whole.trailing_zeros() | 1 << whole.ilog2()
        };
        let mask = lines[0] & !ends(lines[0]) | lines[1] & !ends(lines[1]);
        self.hashes[square] = [mask, multiplier];
        let mut blockers = 0u64;
        loop {
            self.attacks[square][self.index(square, blockers)] =
                slide(square, lines[0], blockers) | slide(square, lines[1], blockers);
            blockers = blockers.wrapping_sub(mask) & mask;
            if blockers == 0 {
                break;
            }
        }
    }
}

/// All the tables, behind one pointer.
#[derive(Zeroable)]
pub(super) struct Attacks {
    pawn: [[u64; 64]; 2],
    knight: [u64; 64],
    king: [u64; 64],
    axes: [[u64; 4]; 64],
    between: [[u64; 64]; 64],
    line: [[u64; 64]; 64],
    bishop: Slider<512>,
    rook: Slider<4096>,
}

impl Attacks {
    /// The tables, built on first use.
    pub fn get() -> &'static Self {
        static TABLES: LazyLock<Box<Attacks>> = LazyLock::new(|| {
            let mut tables = bytemuck::zeroed_box::<Attacks>();
            (0..64).for_each(|square| tables.fill(square));
            tables
        });
        &TABLES
    }

    fn fill(&mut self, square: usize) {
        let (file, rank) = (square as i32 % 8, square as i32 / 8);
        let squares = |test: &dyn Fn(i32, i32) -> bool| {
            let others = (0..64).filter(|&other| other != square as i32);
            others.filter(|other| test(other % 8 - file, other / 8 - rank)).map(|i| 1 << i).sum()
        };
        self.pawn[0][square] = squares(&|x, y| x.abs() == 1 && y == 1);
        self.pawn[1][square] = squares(&|x, y| x.abs() == 1 && y == -1);
        self.knight[square] = squares(&|x, y| (x * y).abs() == 2);
        self.king[square] = squares(&|x, y| x.abs().max(y.abs()) == 1);
        let axes = AXES.map(|(dx, dy)| squares(&|x, y| x * dy == y * dx));
        self.axes[square] = axes;
        for line in axes {
            for other in Bits(line) {
                let (low, high) = (square.min(other), square.max(other));
                self.line[square][other] = line;
                self.between[square][other] = line & ((1 << high) - (2 << low));
            }
        }
        self.rook.fill(square, magics::ROOK[square], [axes[0], axes[1]]);
        self.bishop.fill(square, magics::BISHOP[square], [axes[2], axes[3]]);
    }

    #[inline(always)]
    pub fn pawn(&self, owner: Player, square: usize) -> u64 {
        self.pawn[owner.index()][square % 64]
    }

    #[inline(always)]
    pub fn knight(&self, square: usize) -> u64 {
        self.knight[square % 64]
    }

    #[inline(always)]
    pub fn king(&self, square: usize) -> u64 {
        self.king[square % 64]
    }

    #[inline(always)]
    pub fn bishop(&self, square: usize, occupied: u64) -> u64 {
        self.bishop.attacks[square % 64][self.bishop.index(square, occupied)]
    }

    #[inline(always)]
    pub fn rook(&self, square: usize, occupied: u64) -> u64 {
        self.rook.attacks[square % 64][self.rook.index(square, occupied)]
    }

    /// The other squares on one line through a square.
    #[inline(always)]
    pub fn axis(&self, square: usize, axis: Axis) -> u64 {
        self.axes[square % 64][axis as usize]
    }

    /// The squares strictly between two that share a line; none otherwise.
    #[inline(always)]
    pub fn between(&self, a: usize, b: usize) -> u64 {
        self.between[a % 64][b % 64]
    }

    /// The whole line through two squares, less the first; nothing if they share none.
    #[inline(always)]
    pub fn line(&self, a: usize, b: usize) -> u64 {
        self.line[a % 64][b % 64]
    }
}

/// The squares that a set of pawns attack.
#[inline(always)]
pub(super) fn pawn_attacks(owner: Player, pawns: u64) -> u64 {
    ((pawns & !FILE_A) >> 1 | (pawns & !FILE_H) << 1).rotate_left(forward(owner))
}

/// The left rotation that moves a set of pawns one rank forward.
#[inline(always)]
pub(super) fn forward(owner: Player) -> u32 {
    8 + 48 * owner as u32
}

/// The part of `line` that a slider on `square` sees: from the nearest blocker below to the nearest
/// above, which the borrow of one subtraction marks out.
fn slide(square: usize, line: u64, blockers: u64) -> u64 {
    let below = (1u64 << square) - 1;
    let (lower, upper) = (line & blockers & below, line & blockers & !below);
    line & (upper ^ upper.wrapping_sub(1 << (lower | 1).ilog2()))
}
