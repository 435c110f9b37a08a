//! What the evaluation looks at: the features that the engine adds up and the trainer weighs.
//!
//! Each player in turn views the board from the bottom, and looks up the same tables. The score is
//! the difference between the two views.

use super::board::{DIRECTIONS, ahead, behind, neighbours};
use super::{Draughts, Position};
use crate::game::{Bits, Player};

/// The ways to fill the eight squares of a 4x4 window with men.
const WINDOW: usize = 6561;
/// Counts of men and of kings are cut off below these.
const MEN: usize = 21;
const KINGS: usize = 5;

// Where each table starts.
const MAN: usize = 0;
const KING: usize = MAN + 1;
const FIRST_KING: usize = KING + 1;
const KING_THREAT: usize = FIRST_KING + 1;
const MATERIAL: usize = KING_THREAT + 1;
const OPPOSITION: usize = MATERIAL + MEN * MEN * KINGS * KINGS;
const BALANCE: usize = OPPOSITION + 2 * 32;
const SAFE_STEPS: usize = BALANCE + 32;
const THREATS: usize = SAFE_STEPS + 32;
const KING_FREEDOM: usize = THREATS + 4;
const KING_PLACE: usize = KING_FREEDOM + 32;
const WINDOWS: usize = KING_PLACE + 64;

/// The numbers that follow from a board's size.
#[derive(Clone, Copy)]
struct Shape {
    /// Windows overlap by half, so this many fit across.
    across: usize,
    /// One more than the highest bit index.
    span: usize,
    /// Where the table of a king's square by another piece's starts.
    pairs: usize,
}

impl Shape {
    #[inline(always)]
    const fn of(size: usize) -> Self {
        let across = size / 2 - 1;
        // A view covers the far half of the board, and the other view the rest.
        let pairs = WINDOWS + WINDOW * across * across.div_ceil(2);
        Self { across, span: 6 * size - 5, pairs }
    }
}

/// The number of features on a board.
#[inline(always)]
pub const fn count(size: usize) -> usize {
    let Shape { span, pairs, .. } = Shape::of(size);
    pairs + 3 * span * span
}

/// The features that count men and kings.
pub const PIECES: [usize; 2] = [MAN, KING];

/// Two rows of a window, from own men in bits 0, 1, 5 and 6 and others two bits up, in base 3.
static HALF_WINDOWS: [u8; 512] = {
    let (mut table, mut bits) = ([0; 512], 0);
    while bits < 512 {
        const fn ternary(men: usize) -> usize {
            (men & 1) + 3 * (men >> 1 & 1) + 9 * (men >> 5 & 1) + 27 * (men >> 6 & 1)
        }
        table[bits] = (ternary(bits) + 2 * ternary(bits >> 2)) as u8;
        bits += 1;
    }
    table
};

/// The board as one player sees it, from the bottom.
#[derive(Clone, Copy)]
pub struct View {
    ours: u64,
    theirs: u64,
    kings: u64,
}

impl View {
    /// Player one's view and player two's.
    #[inline(always)]
    pub(super) fn both(position: &Position, size: usize) -> [Self; 2] {
        let turn = |bits: u64| bits.reverse_bits() >> (63 - Shape::of(size).span);
        let (one, two) = (position.pieces(Player::One), position.pieces(Player::Two));
        let kings = if position.kings == 0 { 0 } else { turn(position.kings) };
        [
            Self { ours: one, theirs: two, kings: position.kings },
            Self { ours: turn(two), theirs: turn(one), kings },
        ]
    }

    /// Visits each feature with the number of times that it occurs. `size` is the game's, and is
    /// apart so that it can be a constant.
    #[inline(always)]
    pub(super) fn features(self, game: &Draughts, size: usize, mut visit: impl FnMut(usize, i32)) {
        let (men, their_men) = (self.ours & !self.kings, self.theirs & !self.kings);
        let tally = |bits: u64, limit: usize| (bits.count_ones() as usize).min(limit - 1);
        let kings = [tally(self.ours & self.kings, KINGS), tally(self.theirs & self.kings, KINGS)];
        let material = (tally(men, MEN) * MEN + tally(their_men, MEN)) * KINGS + kings[0];
        visit(MAN, men.count_ones() as i32);
        visit(MATERIAL + material * KINGS + kings[1], 1);

        let occupied = self.ours | self.theirs;
        let parity = (occupied & const { repeat(0x3e) }).count_ones() as usize % 2;
        let level = self.ours.count_ones() == self.theirs.count_ones();
        visit(OPPOSITION + usize::from(level) * (2 * tally(self.ours, 32) + parity), 1);
        let [left, right] = game.board.wings;
        visit(BALANCE + 16 + tally(men & left, 16) - tally(men & right, 16), 1);

        let empty = game.board.squares ^ occupied;
        let safe = empty & !exposed(game, their_men, empty | men);
        let steps = ahead(men, DIRECTIONS[0]) | ahead(men, DIRECTIONS[1]);
        visit(SAFE_STEPS + tally(steps & safe, 32), 1);
        visit(THREATS + tally(self.ours & exposed(game, their_men, empty), 4), 1);

        windows(men, their_men, Shape::of(size), &mut visit);
        if kings[0] != 0 {
            self.king_features(game, Shape::of(size), safe, &mut visit);
        }
    }

    #[inline(always)]
    fn king_features(
        self,
        game: &Draughts,
        shape: Shape,
        safe: u64,
        visit: &mut impl FnMut(usize, i32),
    ) {
        let (kings, empty) = (self.ours & self.kings, game.board.squares ^ self.ours ^ self.theirs);
        let safe = safe & !neighbours(self.theirs & self.kings);
        visit(KING, kings.count_ones() as i32);
        visit(FIRST_KING, 1);
        visit(KING_THREAT, i32::from(game.kings_can_capture(kings, self.theirs, empty)));
        for king in Bits(kings) {
            visit(KING_PLACE + king, 1);
            visit(KING_FREEDOM + Bits(game.king_targets(king, empty) & safe).len(), 1);
            for other in Bits(self.theirs | kings & ((1 << king) - 1)) {
                let kind = (self.kings >> other & 1) + (kings >> other & 1);
                visit(shape.pairs + (3 * king + kind as usize) * shape.span + other, 1);
            }
        }
    }
}

/// The same bits in each pair of rows.
const fn repeat(bits: u64) -> u64 {
    bits | bits << 11 | bits << 22 | bits << 33 | bits << 44
}

/// The squares over which the opponent's men could jump to an `open` one.
#[inline(always)]
fn exposed(game: &Draughts, their_men: u64, open: u64) -> u64 {
    let towards =
        |index: usize| ahead(their_men, DIRECTIONS[index]) & behind(open, DIRECTIONS[index]);
    (towards(0) | towards(1)) & game.board.sides[1].captures[0] | towards(2) | towards(3)
}

#[inline(always)]
fn windows(men: u64, their_men: u64, shape: Shape, visit: &mut impl FnMut(usize, i32)) {
    const HALVES: u64 = repeat(0b110_0011);
    for column in 0..shape.across {
        let strip = men >> (column + 1) & HALVES | (their_men >> (column + 1) & HALVES) << 2;
        let half = |row: usize| usize::from(HALF_WINDOWS[(strip >> (11 * row)) as usize % 512]);
        for row in 0..shape.across.div_ceil(2) {
            visit(
                WINDOWS + WINDOW * (row * shape.across + column) + 81 * half(row) + half(row + 1),
                1,
            );
        }
    }
}
