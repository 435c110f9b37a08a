//! How the network for 10x8 boards sees a position. The trainer shares all of this.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::eval::network::{Embedded, Shape};
use crate::eval::{Placements, View};
use crate::games::chess::evaluation::inputs::region;
use crate::games::fairy::Position;
use crate::games::fairy::definition::Definition;
use crate::games::fairy::rules::{EMPTY, Rules, moves_as};
use crate::games::fairy::squares::{SIDE, file_of, rank_of};

/// The board's width.
pub const FILES: usize = 10;
/// The board's height.
pub const RANKS: usize = 8;
/// The pieces' moves, in the order of their kinds: pawn, king, knight, bishop, rook, queen,
/// archbishop and chancellor.
const KINDS: [&str; 8] = ["fmWfceFifmnD", "K", "N", "B", "R", "Q", "BN", "RN"];

/// The width of each side's accumulator.
pub const WIDTH: usize = 256;
/// The network's size.
pub const SHAPE: Shape<WIDTH> = Shape {
    name: "capablanca-1",
    placements: KINDS.len() * 2 * FILES * RANKS,
    regions: 4,
    buckets: 8,
};

pub(in crate::games::fairy) static BUILT_IN: Embedded<WIDTH> =
    Embedded::new(SHAPE, include_bytes!("capablanca.weights"));

/// The number of a side's piece on a square. From the lowest, its bits are the wing, the rank and
/// the side, so that each can be flipped alone.
#[inline(always)]
pub const fn placement(kind: usize, side: usize, file: usize, rank: usize) -> u16 {
    let (wing, inward) = if file < FILES / 2 { (0, file) } else { (1, FILES - 1 - file) };
    (((kind * FILES / 2 + inward) * 2 + side) * 2 * RANKS + 2 * rank + wing) as u16
}

/// Each square's placement for White's first kind.
static SQUARES: [u16; SIDE * RANKS] = {
    let (mut squares, mut at) = ([0; SIDE * RANKS], 0);
    while at < FILES * RANKS {
        squares[at / FILES * SIDE + at % FILES] = placement(0, 0, at % FILES, at / FILES);
        at += 1;
    }
    squares
};

/// What the network needs of a position.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pieces {
    cells: [u8; SIDE * RANKS],
    kings: [u8; 2],
    count: u16,
}

impl Pieces {
    /// Those of a position in a variant that has the network.
    #[inline(always)]
    pub fn of<const W: usize>(position: &Position<W>) -> Self {
        let cells = *position.cells.first_chunk().expect("it is part of the largest board");
        Self { cells, kings: position.kings, count: position.occupied().size() as u16 }
    }

    /// The output bucket.
    #[inline(always)]
    pub fn bucket(&self) -> usize {
        (usize::from(self.count - 1) / 5).min(SHAPE.buckets - 1)
    }
}

impl Placements for Pieces {
    const NONE: Self = Self { cells: [EMPTY; SIDE * RANKS], kings: [0; 2], count: 0 };

    /// As in chess, a side looks at the board as White, with its king on the queen's side.
    #[inline(always)]
    fn view(&self, side: usize) -> View {
        let king = usize::from(self.kings[side]);
        let (file, rank) = (file_of(king), rank_of(king) ^ (side * (RANKS - 1)));
        let flip = placement(0, side, 0, side * (RANKS - 1)) + u16::from(file >= FILES / 2);
        View { flip, region: region(rank, file.min((FILES - 1).wrapping_sub(file))) }
    }

    #[inline(always)]
    fn beyond<S: Simd>(&self, simd: S, other: &Self, mut visit: impl FnMut(u16)) {
        let mut squares = 0u128;
        for start in [0, 32, 64] {
            let own = u8x32::from_slice(simd, &self.cells[start..][..32]);
            let same = own.simd_eq(u8x32::from_slice(simd, &other.cells[start..][..32]));
            squares |= u128::from(!((same | own.simd_eq(EMPTY)).to_bitmask() as u32)) << start;
        }
        while squares != 0 {
            let square = squares.trailing_zeros() as usize;
            let code = usize::from(self.cells[square] - 2);
            visit(SQUARES[square] + placement(code / 2, code % 2, 0, 0));
            squares &= squares - 1;
        }
    }
}

impl<const W: usize> Rules<W> {
    /// Whether the game is Capablanca's in all but its start and castling, or lacks only the last
    /// of his pieces.
    pub(in crate::games::fairy) fn suits_network(&self) -> bool {
        let (Definition { width, height, kinds, sides, .. }, usual) =
            (&self.definition, Definition::default());
        let is_usual = |side: usize| {
            let (own, usual) = (&sides[side], &usual.sides[side]);
            let same = |a, b| self.board & a == self.board & b;
            own.promoting == usual.promoting
                && self.promotions[side].len() + 2 == kinds.len()
                && same(own.promotion_region.resize(), usual.promotion_region.resize())
                && same(own.double_step_region.resize(), usual.double_step_region.resize())
        };
        (*width, *height) == (FILES, RANKS)
            && self.orthodox
            && self.definition.double_step
            && (0..2).all(is_usual)
            && kinds.len() <= KINDS.len()
            && kinds.iter().zip(KINDS).all(|(kind, it)| moves_as(kind, it) && kind.limit == u8::MAX)
            && self.codes(0).nth(1).is_some_and(|code| self.piece(code).royal)
    }
}
