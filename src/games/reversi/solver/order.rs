//! Which move to try first: the one likeliest to beat the bar, for the least work.
//!
//! Moves are tried from the lowest cost up. A cost is 256 times the logarithm of the work that a
//! move takes over its chance of success.

use fearless_simd::Simd;

use crate::game::Score;
use crate::games::reversi::board::CORNERS;
use crate::games::reversi::{Board, DISC};

/// A move that is expected to clear the bar by this much is about as sure as any.
const SAFE_MARGIN: Score = 800;
/// The cost of each 256 that a move lacks of the safe margin.
const RISK_COST: i32 = 20;
/// The cost saved by each 256 of margin, since a lopsided proof is shorter.
const MARGIN_SAVING: i32 = 26;

/// A position, the move that led to it, and what has been worked out about it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Child {
    pub board: Board,
    pub targets: u64,
    pub square: u8,
    /// The estimated result for the side to move.
    pub guess: i16,
    pub cost: i32,
}

impl Child {
    /// The same discs with the other side to move, unless it has no move.
    #[inline(always)]
    pub fn passed<S: Simd>(&self, simd: S) -> Option<Self> {
        let (board, guess) = (self.board.passed(), -self.guess);
        Some(Self { board, targets: board.targets(simd), guess, ..*self })
            .filter(|it| it.targets != 0)
    }
}

/// The cost of each number of replies: the work grows with that number plus two.
static BREADTH: [i16; 64] = {
    let mut breadth = [0; 64];
    let mut replies = 1;
    while replies < 64 {
        breadth[replies] = breadth[replies - 1] + 512 / (2 * replies as i16 + 3);
        replies += 1;
    }
    breadth
};

/// The number of moves, with a corner counting twice.
#[inline(always)]
pub(super) fn mobility(targets: u64) -> u32 {
    targets.count_ones() + (targets & CORNERS).count_ones()
}

/// The cost of a move that leaves the opponent `replies`.
#[inline(always)]
pub(super) fn reply_cost(replies: u64) -> i32 {
    BREADTH[mobility(replies) as usize % 64].into()
}

/// The cost of a move that leaves the opponent `replies` and is expected to reach `value`.
#[inline(always)]
pub(super) fn cost(replies: u64, value: Score, bar: i32) -> i32 {
    let margin = value - bar * DISC;
    reply_cost(replies)
        + ((RISK_COST * (SAFE_MARGIN - margin).max(0) - MARGIN_SAVING * margin) >> 8)
}
