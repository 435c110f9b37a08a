//! What one side's king and officers decide by where they stand, which can be cached.

use super::phased::Phased;
use crate::game::Score;
use crate::games::fairy::squares::{NOWHERE, file_of, rank_of};
use crate::games::fairy::{Fairy, Position};

const BOTH_COLOURS: Phased = Phased(28, 55);

/// One side's pieces that are not pawns.
#[derive(Clone, Copy, Debug)]
pub struct Muster {
    /// The key of the pieces that this is for.
    pub key: u64,
    /// Their material and placement.
    pub score: Phased,
    /// The price of all but the king.
    pub force: Score,
    /// The square of the piece that the game is lost with.
    pub king: u8,
}

impl Muster {
    /// That of a side with no such pieces.
    pub const NONE: Self = Self { key: 0, score: Phased(0, 0), force: 0, king: NOWHERE };

    /// Adds up a side's pieces.
    #[inline(always)]
    pub fn new<const W: usize>(game: &Fairy<W>, position: &Position<W>, side: usize) -> Self {
        let (mut muster, mut colours) =
            (Self { key: position.officer_keys[side], ..Self::NONE }, 0);
        for square in position.sides[side] - position.pawns() {
            let worth = game.values.of(position.cells[square]);
            muster.score += worth.squares[square];
            muster.force += if worth.is_king { 0 } else { worth.price };
            muster.king = if worth.is_king { square as u8 } else { muster.king };
            colours |= u8::from(worth.colour_bound) << ((file_of(square) + rank_of(square)) % 2);
        }
        muster.score += BOTH_COLOURS * i32::from(colours == 0b11);
        muster
    }
}
