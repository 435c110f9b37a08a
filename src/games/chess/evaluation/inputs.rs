//! How the network sees a position. The trainer shares all of this.

use fearless_simd::Simd;

use crate::eval::network::Shape;
use crate::eval::{Placements, View};
use crate::game::{Bits, Player};
use crate::games::chess::{Piece, Position};

/// The width of each side's accumulator.
pub const WIDTH: usize = 256;
/// The chess network's size.
pub const SHAPE: Shape<WIDTH> =
    Shape { name: "chess-1", placements: 6 * 2 * 64, regions: 4, buckets: 8 };

/// The number of a side's piece on a square.
#[inline(always)]
pub const fn placement(piece: Piece, owner: Player, square: usize) -> u16 {
    (piece as usize * 128 + owner.index() * 64 + square) as u16
}

/// The output bucket for a number of pieces, kings included.
#[inline(always)]
pub fn bucket(pieces: usize) -> usize {
    ((pieces - 1) / 4).min(SHAPE.buckets - 1)
}

/// The region of a king that is so many ranks from its own edge and files from the nearer side:
/// castled, at home in the middle, one step up, or out in the open.
#[inline(always)]
pub fn region(rank: usize, file: usize) -> u16 {
    if rank == 0 { u16::from(file > 1) } else { 1 + rank.min(2) as u16 }
}

/// A side with its king on a square looks at the board as White, with that king on the queen's side.
#[inline(always)]
pub fn view(side: usize, king: usize) -> View {
    let flip = side * (64 + 56) + (king >> 2 & 1) * 7;
    View { flip: flip as u16, region: region((king ^ flip) / 8 % 8, (king ^ flip) % 8) }
}

impl Placements for Position {
    const NONE: Self = Self::empty(Player::One);

    #[inline(always)]
    fn view(&self, side: usize) -> View {
        view(side, self.king_of(Player::BOTH[side]))
    }

    #[inline(always)]
    fn beyond<S: Simd>(&self, _: S, other: &Self, mut visit: impl FnMut(u16)) {
        let black = self.side(Player::Two);
        let changed = (other.side(Player::One) ^ self.side(Player::One))
            | (other.side(Player::Two) ^ black)
            | (other.pawns ^ self.pawns)
            | (other.knights ^ self.knights)
            | (other.diagonal ^ self.diagonal)
            | (other.straight ^ self.straight);
        for square in Bits(changed & self.occupied()) {
            let owner = if black >> square & 1 == 0 { Player::One } else { Player::Two };
            visit(placement(self.piece_on(square), owner, square));
        }
    }
}
