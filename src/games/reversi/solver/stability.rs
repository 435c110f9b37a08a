//! Discs that can never be turned, and the bound that they put on the result.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::games::reversi::Board;
use crate::games::reversi::board::{FILE_A, STEPS, union};

const FILE_H: u64 = FILE_A << 7;
const ROW_1: u64 = 0xff;
const ROW_8: u64 = ROW_1 << 56;
/// The first square of every line, in the order of [`STEPS`].
const FIRSTS: [u64; 4] = [FILE_A, ROW_1, FILE_A | ROW_1, FILE_H | ROW_1];
/// The last square of every line.
const LASTS: [u64; 4] = [FILE_H, ROW_8, FILE_H | ROW_8, FILE_A | ROW_8];

/// The most that the mover can finish with, if stable discs hold that under `bar`. They are
/// counted only if the waiter has `spare` more discs than it would need to have stable.
#[inline(always)]
pub(super) fn ceiling<S: Simd>(simd: S, board: Board, bar: i32, spare: i32) -> Option<i32> {
    let ceiling = |lost: u64| 64 - 2 * lost.count_ones() as i32;
    if ceiling(board.waiter) + 2 * spare > bar {
        return None;
    }
    // A disc is stable if, on each of its lines, it is safe or lies next to a stable friend.
    let step = u64x4::simd_from(simd, STEPS);
    let safe = safe_squares(simd, board.empty());
    let mut stable = board.waiter & !union(!safe);
    loop {
        let friends = u64x4::splat(simd, stable);
        let more = board.waiter & !union(!(safe | (friends << step) | (friends >> step)));
        if more == stable {
            return Some(ceiling(stable)).filter(|&most| most < bar);
        }
        stable = more;
    }
}

/// For each direction, the squares at the end of their line or on a full one.
#[inline(always)]
fn safe_squares<S: Simd>(simd: S, empty: u64) -> u64x4<S> {
    let (firsts, lasts) = (u64x4::simd_from(simd, FIRSTS), u64x4::simd_from(simd, LASTS));
    let (mut up, mut down) = (u64x4::splat(simd, empty), u64x4::splat(simd, empty));
    let (mut step, mut rising, mut falling) = (u64x4::simd_from(simd, STEPS), !firsts, !lasts);
    for _ in 0..3 {
        up |= rising & (up << step);
        down |= falling & (down >> step);
        rising &= rising << step;
        falling &= falling >> step;
        step += step;
    }
    !(up | down) | firsts | lasts
}
