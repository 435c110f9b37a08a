//! How the network sees a position. The trainer shares all of this.

use crate::eval::network::{Change, Shape};
use crate::game::{Bits, Player};
use crate::games::chess::{Piece, Position};

/// The width of each side's accumulator.
pub const WIDTH: usize = 256;
/// The number of [`placement`]s.
pub const PLACEMENTS: usize = 6 * 2 * 64;
/// The regions that a side's king can be in. Each has its own row for every placement.
pub const REGIONS: usize = 4;
/// The chess network's size.
pub const SHAPE: Shape<WIDTH> = Shape { name: "chess-1", inputs: REGIONS * PLACEMENTS, buckets: 8 };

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

/// One side's way of looking at the board: as White, with its king on the queen's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    flip: u16,
    region: u16,
}

impl View {
    /// How many views a side has.
    pub(super) const COUNT: usize = 2 * REGIONS;

    /// The view of a side with its king on a square.
    #[inline(always)]
    pub fn new(player: Player, king: usize) -> Self {
        let flip = player.index() * (64 + 56) + (king >> 2 & 1) * 7;
        // Castled, at home in the middle, one step up, or out in the open.
        let region =
            [0, 0, 1, 1, 0, 0, 0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 3][((king ^ flip) % 64).min(16)];
        Self { flip: flip as u16, region }
    }

    /// The network's input for a [`placement`].
    #[inline(always)]
    pub fn input(self, placement: u16) -> u16 {
        self.region * PLACEMENTS as u16 + (placement ^ self.flip)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(2 * self.region + self.flip % 2)
    }
}

/// Room for the inputs by which two positions differ.
#[derive(Clone, Debug)]
pub struct Difference([[u16; 64]; 2]);

impl Default for Difference {
    fn default() -> Self {
        Self([[0; 64]; 2])
    }
}

impl Difference {
    /// What turns the inputs of `old` into those of `new`, given the input of each [`placement`].
    #[inline(always)]
    pub fn between(
        &mut self,
        old: &Position,
        new: &Position,
        input: impl Fn(u16) -> u16 + Copy,
    ) -> Change<'_> {
        let changed = (old.side(Player::One) ^ new.side(Player::One))
            | (old.side(Player::Two) ^ new.side(Player::Two))
            | (old.pawns ^ new.pawns)
            | (old.knights ^ new.knights)
            | (old.diagonal ^ new.diagonal)
            | (old.straight ^ new.straight);
        let [added, removed] = &mut self.0;
        Change {
            added: list(new, changed, input, added),
            removed: list(old, changed, input, removed),
        }
    }

    /// The position with no inputs, which any other can be reached from.
    pub fn origin() -> Position {
        Position::empty(Player::One)
    }
}

#[inline(always)]
fn list<'a>(
    position: &Position,
    squares: u64,
    input: impl Fn(u16) -> u16,
    inputs: &'a mut [u16; 64],
) -> &'a [u16] {
    let (black, mut count) = (position.side(Player::Two), 0);
    for square in Bits(squares & position.occupied()) {
        let owner = if black >> square & 1 == 0 { Player::One } else { Player::Two };
        inputs[count % 64] = input(placement(position.piece_on(square), owner, square));
        count += 1;
    }
    &inputs[..count]
}
