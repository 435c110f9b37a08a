//! The last few squares, where a table or a sorted list would cost more than it saves.

use std::hint::select_unpredictable;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::BEYOND;
use crate::games::reversi::Board;
use crate::games::reversi::board::{CORNERS, FILE_A, ray};

/// The most empty squares that [`prove`] takes.
pub(super) const MOST_EMPTIES: u32 = 5;

/// The two diagonals through each square, without the square itself.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut at = 0;
    while at < 64 {
        diagonals[at] = [ray(at, 1, 1) | ray(at, -1, -1), ray(at, 1, -1) | ray(at, -1, 1)];
        at += 1;
    }
    diagonals
};

/// How many discs a move turns on an otherwise full line, by its place and its player's discs.
static TURNED: [[u8; 256]; 8] = {
    let mut turned = [[0; 256]; 8];
    let mut entry: usize = 0;
    while entry < 8 * 256 {
        let (place, discs) = (entry / 256, entry % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        turned[place][discs] = (up + down) as u8;
        entry += 1;
    }
    turned
};

/// The quarter of the board that a square is in.
#[inline(always)]
pub(super) const fn quadrant(square: usize) -> u64 {
    0x0f0f_0f0f << (square & 0o44)
}

/// The squares of the quadrants that have an odd number of empty ones. Whoever moves first in
/// such a region tends to move last there too.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for corner in [0, 4, 32, 36] {
        odd |= quadrant(corner) * u64::from((empty & quadrant(corner)).count_ones() % 2);
    }
    odd
}

/// A bound on the result, on the same side of the odd number `bar` as the result is.
#[inline(always)]
pub(super) fn prove<S: Simd>(simd: S, board: Board, bar: i32, nodes: &mut u64) -> i32 {
    let (empty, odd) = (board.empty(), odd_quadrants(board.empty()));
    match board.empties() {
        5 => prove_five(simd, board, board.targets(simd), odd, bar, nodes),
        4 => four(simd, board, empty, odd, bar, nodes),
        3 => several::<S, 3>(simd, board, empty, odd, bar, nodes),
        2 => two(simd, board, empty, bar),
        1 => one(board.mover, empty.trailing_zeros() as usize, bar),
        _ => board.lead(),
    }
}

/// As [`prove`], for five empty squares, the mover's `targets` and the [`odd_quadrants`].
#[inline(always)]
pub(super) fn prove_five<S: Simd>(
    simd: S,
    board: Board,
    mut targets: u64,
    odd: u64,
    bar: i32,
    nodes: &mut u64,
) -> i32 {
    if targets == 0 {
        return pass(simd, board, bar, nodes);
    }
    *nodes += 1;
    let mut best = -BEYOND;
    while best < bar && targets != 0 {
        let square = prefer(prefer(targets, odd), CORNERS).trailing_zeros() as usize % 64;
        let child = board.play(simd, square);
        best = best.max(-four(simd, child, child.empty(), odd ^ quadrant(square), -bar, nodes));
        targets ^= 1 << square;
    }
    best
}

#[simd]
#[inline(never)]
fn four<S: Simd>(simd: S, board: Board, empty: u64, odd: u64, bar: i32, nodes: &mut u64) -> i32 {
    several::<S, 4>(simd, board, empty, odd, bar, nodes)
}

/// As [`prove`], for a mover with no move.
#[simd]
#[inline(never)]
fn pass<S: Simd>(simd: S, board: Board, bar: i32, nodes: &mut u64) -> i32 {
    *nodes += 1;
    match board.passed().targets(simd) {
        0 => board.final_margin(),
        _ => -prove(simd, board.passed(), -bar, nodes),
    }
}

/// As [`prove`], for 3 or 4 `empty` squares. The processor works out the flips of them all at once,
/// sooner than it could find the legal ones and then the flips of the first.
#[inline(always)]
fn several<S: Simd, const EMPTIES: usize>(
    simd: S,
    board: Board,
    empty: u64,
    odd: u64,
    bar: i32,
    nodes: &mut u64,
) -> i32 {
    let (mut flips, mut targets, mut rest) = ([0; EMPTIES], 0, empty);
    for flips in &mut flips {
        *flips = board.flips(simd, rest.trailing_zeros() as usize);
        targets |= select_unpredictable(*flips == 0, 0, lowest(rest));
        rest &= rest - 1;
    }
    if targets == 0 {
        return pass(simd, board, bar, nodes);
    }
    *nodes += 1;
    let mut best = -BEYOND;
    loop {
        let liked = prefer(targets, odd);
        let bit = lowest(if EMPTIES > 3 { prefer(liked, CORNERS) } else { liked });
        let (square, place) =
            (bit.trailing_zeros() as usize % 64, (empty & (bit - 1)).count_ones());
        let flips = flips[(place as usize).min(EMPTIES - 1)];
        let child = Board { mover: board.waiter ^ flips, waiter: board.mover ^ bit ^ flips };
        best = best.max(-if EMPTIES == 4 {
            several::<S, 3>(simd, child, empty ^ bit, odd ^ quadrant(square), -bar, nodes)
        } else {
            *nodes += 2;
            two(simd, child, empty ^ bit, -bar)
        });
        targets ^= bit;
        if best > bar || targets == 0 {
            return best;
        }
    }
}

#[inline(always)]
fn lowest(squares: u64) -> u64 {
    squares & squares.wrapping_neg()
}

/// Those of `squares` that are `liked`, or all of them if none is.
#[inline(always)]
fn prefer(squares: u64, liked: u64) -> u64 {
    select_unpredictable(squares & liked == 0, squares, squares & liked)
}

/// As [`prove`], for two `empty` squares.
#[inline(always)]
fn two<S: Simd>(simd: S, board: Board, empty: u64, bar: i32) -> i32 {
    let squares =
        [empty.trailing_zeros() as usize, (empty & (empty - 1)).trailing_zeros() as usize];
    if let Some(best) = better_of_two(simd, board, squares, bar) {
        return best;
    }
    match better_of_two(simd, board.passed(), squares, -bar) {
        Some(reply) => -reply,
        None => board.final_margin(),
    }
}

/// As [`two`], unless the mover can play on neither square.
#[inline(always)]
fn better_of_two<S: Simd>(
    simd: S,
    board: Board,
    [first, second]: [usize; 2],
    bar: i32,
) -> Option<i32> {
    let flips = [board.flips(simd, first), board.flips(simd, second)];
    if flips[0] | flips[1] == 0 {
        return None;
    }
    let (opening, last) =
        select_unpredictable(flips[0] == 0, (flips[1], first), (flips[0], second));
    let best = -one(board.waiter ^ opening, last, -bar);
    let done = (best > bar) | (flips[0].min(flips[1]) == 0);
    Some(if done { best } else { best.max(-one(board.waiter ^ flips[1], first, -bar)) })
}

/// As [`prove`] for the owner of `mover`, when the other side has every other square but one.
#[inline(always)]
fn one(mover: u64, square: usize, bar: i32) -> i32 {
    let gained = turned(mover, square);
    // Without a move, this is still the most that the mover can get.
    let most = 2 * (mover.count_ones() as i32 + gained) - 62;
    if select_unpredictable(gained == 0, most, -BEYOND) < bar {
        return most;
    }
    match turned(!mover, square) {
        0 if most > 0 => most,
        lost => most - 2 - 2 * lost,
    }
}

/// How many discs the owner of `discs` turns on the last square.
#[inline(always)]
fn turned(discs: u64, square: usize) -> i32 {
    let (file, row) = (square % 8, square / 8 % 8);
    let by_file = |line: u64| usize::from((line.wrapping_mul(FILE_A) >> 56) as u8);
    let column = (discs >> file & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let [falling, rising] = DIAGONALS[square % 64];
    i32::from(
        TURNED[file][usize::from((discs >> (8 * row)) as u8)]
            + TURNED[row][column as usize]
            + TURNED[file][by_file(discs & falling)]
            + TURNED[file][by_file(discs & rising)],
    )
}
