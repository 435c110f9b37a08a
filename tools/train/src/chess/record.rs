//! A labelled chess position in 28 bytes, and the network's inputs for it.

use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use quadriga::eval::network::Shape;
use quadriga::game::{Bits, Player, Score};
use quadriga::games::chess::evaluation::inputs::{self, SHAPE, WIDTH};
use quadriga::games::chess::{Piece, Position};

use crate::fit::sigmoid;
use crate::network::{self, Features, Sample};

/// A position with up to 32 pieces, turned so that White is to move, and its score.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    occupied: [u8; 8],
    /// Four bits for each occupied square, lowest first: twice the piece, plus 1 for Black.
    pieces: [u8; 16],
    kings: [u8; 2],
    score: i16,
}

impl Record {
    /// Packs a position and its score for the mover.
    #[inline(always)]
    pub fn new(position: &Position, mover: Player, score: Score) -> Self {
        let flip = 56 * mover.index();
        let occupied = position.occupied();
        let occupied = if flip == 0 { occupied } else { occupied.swap_bytes() };
        let (theirs, mut pieces) = (position.side(!mover), 0u128);
        for (index, square) in Bits(occupied).map(|square| square ^ flip).enumerate() {
            let code = 2 * position.piece_on(square) as u64 + (theirs >> square & 1);
            pieces |= u128::from(code) << (4 * index);
        }
        Self {
            occupied: occupied.to_le_bytes(),
            pieces: pieces.to_le_bytes(),
            kings: [mover, !mover].map(|player| (position.king_of(player) ^ flip) as u8),
            score: score.clamp(i16::MIN.into(), i16::MAX.into()) as i16,
        }
    }
}

/// How chess records look to the network.
pub struct Pieces;

impl Features<WIDTH> for Pieces {
    type Record = Record;
    const SCALE: f32 = 250.0;
    const BATCH: usize = 16384;

    fn shape(&self) -> Shape<WIDTH> {
        SHAPE
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, _: S, record: &Record) -> Sample {
        let squares = Bits(u64::from_le_bytes(record.occupied));
        let (count, mut codes) = (squares.len(), u128::from_le_bytes(record.pieces));
        let mut placements = [0; Sample::MOST_INPUTS];
        for (index, square) in squares.enumerate() {
            let (piece, owner) = (Piece::ALL[(codes as usize >> 1 & 7).min(5)], codes as usize & 1);
            placements[index] = inputs::placement(piece, Player::BOTH[owner], square);
            codes >>= 4;
        }
        let view = |side: usize| inputs::view(side, record.kings[side].into());
        Sample {
            inputs: network::inputs(SHAPE, placements, [view(0), view(1)]),
            count: count as u8,
            bucket: inputs::bucket(count) as u8,
            target: sigmoid(f32::from(record.score) / Self::SCALE),
        }
    }
}
