//! The bit layout that all board sizes share.
//!
//! Two rows take 11 bits, so every diagonal step is a rotation by 5 or 6, and a step off the board
//! lands on a bit that is no square. Smaller boards are the top left part of the largest. Player
//! one always starts at the bottom, whichever way the variant draws its diagram.
//!
//! ```text
//!     1   2   3   4   5
//!   6   7   8   9  10
//!    12  13  14  15  16
//!  17  18  19  20  21     and so on, to 54
//! ```

use std::ops::Range;

use super::rules::{Priority, Rules};

/// A diagonal direction, as the left rotation that takes one step.
pub type Direction = u32;

/// Player one's two forward directions, then player two's. Opposites are mirrored in the list.
pub const DIRECTIONS: [Direction; 4] = [64 - 6, 64 - 5, 5, 6];

/// A bit that is no square. A move has it if a man is crowned on the way.
pub const CROWNED: u64 = 1 << 63;

/// The squares one step on. Some of the bits may be off the board.
#[inline(always)]
pub const fn ahead(squares: u64, direction: Direction) -> u64 {
    squares.rotate_left(direction)
}

/// The squares one step back.
#[inline(always)]
pub const fn behind(squares: u64, direction: Direction) -> u64 {
    squares.rotate_right(direction)
}

/// The squares one step away in any direction.
#[inline(always)]
pub const fn neighbours(squares: u64) -> u64 {
    squares << 5 | squares << 6 | squares >> 5 | squares >> 6
}

/// The empty squares that a flying king passes in one direction, and the bit that stops it.
#[inline(always)]
pub const fn flight(square: usize, direction: Direction, empty: u64) -> (u64, u64) {
    const fn every(step: u32) -> u64 {
        (((1u128 << (63 / step * step)) - 1) / ((1 << step) - 1)) as u64 * (1 << step)
    }
    let line = match direction {
        5 | 59 => const { every(5) },
        _ => const { every(6) },
    };
    if direction < 32 {
        let ray = line << square;
        let blockers = ray & !empty;
        let stop = blockers & blockers.wrapping_neg();
        (ray & stop.wrapping_sub(1), stop)
    } else {
        let ray = line.reverse_bits() >> (63 - square);
        let stop = 1 << (ray & !empty | 1).ilog2();
        (ray & empty & !(stop - 1), stop)
    }
}

/// The bit index of a dark square, counting rows from the top.
pub const fn square_at(row: usize, column: usize) -> usize {
    (11 * row + column).div_ceil(2)
}

/// The row and column of a bit index.
pub const fn coordinates(square: usize) -> (usize, usize) {
    ((2 * square - 1) / 11, (2 * square - 1) % 11)
}

/// Every bit in some rows, on the board or not.
pub const fn rows(range: Range<usize>) -> u64 {
    (1 << (11 * range.end / 2 + 1)) - (1 << (11 * range.start / 2 + 1))
}

/// A variant's rules as masks, so that the generator applies them without branching.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// The squares that are played on.
    pub squares: u64,
    /// The diagonal from corner to corner.
    pub long_diagonal: u64,
    /// What 256 pieces are, in eighths of the start's number.
    pub phase_scale: usize,
    /// All ones if kings are safe from men.
    pub immune: u64,
    /// All ones if a capture may go on after its first jump.
    pub chains: u64,
    /// All ones if a man's captures rank by the kings that they take.
    pub ranked: u64,
    /// What differs between the players.
    pub sides: [Side; 2],
}

/// See [`Board::sides`].
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// The directions that men step in.
    pub forward: [Direction; 2],
    /// For up and for down, all ones if men capture that way.
    pub captures: [u64; 2],
    /// The far row, and [`CROWNED`].
    pub crowning: u64,
    /// Where a man goes on capturing as a king.
    pub crowning_in_passing: u64,
}

impl Board {
    /// The masks for a variant.
    pub fn new(rules: &Rules) -> Self {
        let size = rules.size;
        let all_if = |condition: bool| if condition { u64::MAX } else { 0 };
        let select = |wanted: &dyn Fn(usize, usize) -> bool| {
            let cells = (0..size * size).map(|cell| (cell / size, cell % size));
            let dark =
                cells.filter(|&(row, column)| (row + column) % 2 == 1 && wanted(row, column));
            dark.fold(0, |bits, (row, column)| bits | 1 << square_at(row, column))
        };
        let side = |index: usize| {
            let far_row = select(&|row, _| row == index * (size - 1));
            Side {
                forward: [DIRECTIONS[2 * index], DIRECTIONS[2 * index + 1]],
                captures: [0, 1].map(|way| all_if(way == index || rules.men_capture_backwards)),
                crowning: far_row | CROWNED,
                crowning_in_passing: far_row & all_if(rules.crowns_in_passing),
            }
        };
        Self {
            squares: select(&|_, _| true),
            long_diagonal: select(&|row, column| row + column == size - 1),
            phase_scale: 8 * 256 / (size * rules.rows_of_men + 1),
            immune: all_if(!rules.men_capture_kings),
            chains: all_if(!rules.single_captures),
            ranked: all_if(rules.priority == Priority::MostKings),
            sides: [side(0), side(1)],
        }
    }
}
