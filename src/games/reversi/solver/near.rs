//! Positions a little before the last squares: one thread's work, with its own small table.
//!
//! The evaluation would cost more here than it saves, so the move that leaves the fewest replies
//! goes first.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{BEYOND, Solver, last, order, stability};
use crate::game::Bits;
use crate::games::reversi::Board;
use crate::games::reversi::board::CORNERS;

/// The most empty squares of a near position.
pub(super) const MOST_EMPTIES: u32 = 11;
/// Stable discs are counted if the waiter has this many more discs than it needs stable.
const SPARE_DISCS: i32 = 12;
/// Room for every move of a near position.
const ROOM: usize = 16;

/// For each number of empty squares and each square: the flips and the replies of the move there.
/// Kept with the solver, it need not be cleared at every node.
pub(super) type NearMoves = [[(u64, u64); 64]; ROOM];

impl Solver<'_> {
    /// A proved bound on the result, on the same side of `bar`. `odd` are the odd quadrants.
    #[simd]
    pub(super) fn prove_near<S: Simd>(
        &mut self,
        simd: S,
        board: Board,
        targets: u64,
        odd: u64,
        bar: i32,
    ) -> i32 {
        self.nodes += 1;
        if targets == 0 {
            return match board.passed().targets(simd) {
                0 => board.final_margin(),
                replies => -self.prove_near(simd, board.passed(), replies, odd, -bar),
            };
        }
        let known = self.near.get(board);
        if let Some(bound) = known.against(bar) {
            return bound;
        }
        if let Some(ceiling) = stability::ceiling(simd, board, bar, SPARE_DISCS) {
            return ceiling;
        }

        // A key holds a move's cost and then its square.
        let (mut keys, mut key) = ([i16::MAX; ROOM], i16::MAX);
        let level = board.empties() as usize % ROOM;
        for (place, square) in Bits(targets).enumerate() {
            let flips = board.flips(simd, square);
            let child = board.with(square, flips);
            let replies = child.targets(simd);
            self.near_moves[level][square % 64] = (flips, replies);
            keys[place % ROOM] = cost(square, replies, odd, known.square) << 6 | square as i16;
            key = key.min(keys[place % ROOM]);
        }

        let (mut best, mut left) = (-BEYOND, targets.count_ones());
        loop {
            let square = key as usize % 64;
            let (flips, replies) = self.near_moves[level][square];
            let (child, odd) = (board.with(square, flips), odd ^ last::quadrant(square));
            best = best.max(-if board.empties() == last::MOST_EMPTIES + 1 {
                last::prove_five(simd, child, replies, odd, -bar, &mut self.nodes)
            } else {
                self.prove_near(simd, child, replies, odd, -bar)
            });
            left -= 1;
            if best > bar || left == 0 {
                self.near.put(board, known.with(bar, best, square, 0));
                return best;
            }
            key = next_key(&keys, key);
        }
    }
}

/// The table's move goes first, then those with the fewest replies. Corners and odd quadrants
/// break ties.
#[inline(always)]
fn cost(square: usize, replies: u64, odd: u64, hint: u8) -> i16 {
    let liked = (odd >> square & 1) + (CORNERS >> square & 1);
    3 * order::mobility(replies) as i16 - (liked as i16 + 100 * i16::from(square as u8 == hint))
}

/// The lowest key above `key`. Those below wrap round to the top, so this takes no branch.
#[inline(always)]
fn next_key(keys: &[i16; ROOM], key: i16) -> i16 {
    let mut step = u16::MAX;
    for other in keys {
        step = step.min(other.wrapping_sub(key + 1) as u16);
    }
    (key + 1).wrapping_add(step as i16)
}
