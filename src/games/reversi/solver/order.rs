//! Which move to try first: the one likeliest to beat the bar, for the least work.
//!
//! Moves are tried from the lowest cost up. A cost is 256 times the binary logarithm of the work that a
//! move takes over its chance of success.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use crate::game::Score;
use crate::games::reversi::board::CORNERS;
use crate::games::reversi::{Board, DISC};

/// A move that is expected to clear the bar by this much is about as sure as any.
const SAFE_MARGIN: Score = 1200;
/// The cost of risk grows with the square of what a move lacks of that, up to this lack.
const STEEPEST_LACK: Score = 1500;
/// The cost of a lack of 512.
const RISK_COST: i32 = 85;
/// The cost saved by each 256 of margin, since a lopsided proof is shorter.
const MARGIN_SAVING: i32 = 58;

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

/// Room for a move on every square.
pub(super) type Children = ArrayVec<Child, 64>;

impl Child {
    /// The same discs with the other side to move, unless it has no move.
    #[inline(always)]
    pub fn passed<S: Simd>(&self, simd: S) -> Option<Self> {
        let (board, guess) = (self.board.passed(), -self.guess);
        Some(Self { board, targets: board.targets(simd), guess, ..*self })
            .filter(|it| it.targets != 0)
    }
}

/// The cost of each number of replies: the work grows with about the square of that number plus two.
static BREADTH: [i16; 64] = {
    let mut breadth = [0; 64];
    let mut replies = 1;
    while replies < 64 {
        breadth[replies] = breadth[replies - 1] + 1536 / (2 * replies as i16 + 3);
        replies += 1;
    }
    breadth
};

/// Puts the cheapest first.
pub(super) fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| (child.cost, child.square));
}

/// The place of the child with the lowest cost. Cost and place share a word, so the scan has no branch.
#[inline(always)]
pub(super) fn cheapest(children: &[Child]) -> usize {
    let mut least = i32::MAX;
    for (place, child) in children.iter().enumerate() {
        least = least.min(child.cost << 6 | place as i32);
    }
    least as usize % 64
}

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

/// The part of a move's cost that comes of the `value` that it is expected to reach.
#[inline(always)]
pub(super) fn prospects(value: Score, bar: i32) -> i32 {
    risk(value, bar) - ((MARGIN_SAVING * (value - bar * DISC)) >> 8)
}

/// The cost of the chance that a move which is expected to reach `value` falls short of the bar.
#[inline(always)]
pub(super) fn risk(value: Score, bar: i32) -> i32 {
    let lack = (bar * DISC + SAFE_MARGIN - value).max(0);
    let near = lack.min(STEEPEST_LACK);
    (near * (2 * lack - near) / 64 * RISK_COST) >> 12
}
