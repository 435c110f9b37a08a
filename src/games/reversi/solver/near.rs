//! Positions a little before the last squares: one thread's work, with its own small table.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::{BEYOND, Solver, last, order, stability};
use crate::game::{Bits, Score};
use crate::games::reversi::board::CORNERS;
use crate::games::reversi::{Board, DISC};

/// The most empty squares of a near position.
pub(super) const MOST_EMPTIES: u32 = 10;
/// From this many empty squares, the evaluation orders the moves.
const FEWEST_TO_WEIGH: u32 = 10;
/// This far under the bar, every move is likely to be tried, so their order hardly matters.
const HOPELESS: Score = 800;
/// Stable discs are counted if the waiter has this many more discs than it needs stable.
const SPARE_DISCS: i32 = 15;
/// Room for every move of a near position.
const ROOM: usize = 16;

/// A near position's moves.
struct Moves {
    /// Each holds a cost, then a square, then a place in the other lists.
    keys: [i32; ROOM],
    flips: [u64; ROOM],
    replies: [u64; ROOM],
    guesses: [i16; ROOM],
    /// The lowest key that has not been taken.
    next: i32,
}

impl Moves {
    /// The key after the last move's.
    const END: i32 = i32::MAX;

    /// Lists the moves to `targets`. `judge` gives a move's cost and the guess for its child, from
    /// its square, the child and the replies there.
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        board: Board,
        targets: u64,
        judge: impl Fn(usize, Board, u64) -> (i32, Score),
    ) {
        let mut place = 0;
        for square in Bits(targets) {
            let flips = board.flips(simd, square);
            let child = board.with(square, flips);
            let replies = child.targets(simd);
            let (cost, guess) = judge(square, child, replies);
            (self.flips[place], self.replies[place]) = (flips, replies);
            self.guesses[place] = guess as i16;
            self.keys[place] = cost << 10 | (square << 4 | place) as i32;
            self.next = self.next.min(self.keys[place]);
            place = (place + 1) % ROOM;
        }
    }

    /// The next move's square and place. Keys that were taken wrap round to the top, so finding the
    /// one after takes no branch and no store.
    #[inline(always)]
    fn take(&mut self) -> (usize, usize) {
        let (key, mut step) = (self.next, u32::MAX);
        for other in &self.keys {
            step = step.min(other.wrapping_sub(key + 1) as u32);
        }
        self.next = (key + 1).wrapping_add(step as i32);
        ((key >> 4 & 63) as usize, key as usize % ROOM)
    }
}

impl Solver<'_> {
    /// A proved bound on the result, on the same side of `bar`. `guess` only steers the effort.
    #[simd]
    pub(super) fn prove_near<S: Simd>(
        &mut self,
        simd: S,
        board: Board,
        targets: u64,
        bar: i32,
        guess: Score,
    ) -> i32 {
        self.nodes += 1;
        if targets == 0 {
            return match board.passed().targets(simd) {
                0 => board.final_margin(),
                replies => -self.prove_near(simd, board.passed(), replies, -bar, -guess),
            };
        }
        let known = self.near.get(board);
        if let Some(bound) = known.against(bar) {
            return bound;
        }
        if let Some(ceiling) = stability::ceiling(simd, board, bar, SPARE_DISCS) {
            return ceiling;
        }

        let (keys, guesses) = ([Moves::END; ROOM], [0; ROOM]);
        let mut moves =
            Moves { keys, flips: [0; ROOM], replies: [0; ROOM], guesses, next: Moves::END };
        let (empties, odd) = (board.empties(), last::odd_quadrants(board.empty()));
        let undecided = known.square == Self::NO_SQUARE && targets & (targets - 1) != 0;
        if empties >= FEWEST_TO_WEIGH && guess > bar * DISC - HOPELESS && undecided {
            moves.fill(
                simd,
                board,
                targets,
                #[inline(always)]
                |_, child, replies| {
                    self.near.prefetch(child);
                    let value = self.network.evaluate(simd, child, replies);
                    (order::cost(replies, -value, bar), value)
                },
            );
        } else {
            moves.fill(
                simd,
                board,
                targets,
                #[inline(always)]
                |square, child, replies| {
                    self.near.prefetch(child);
                    (quick_cost(square, replies, odd, known.square), -guess)
                },
            );
        }

        let mut best = -BEYOND;
        loop {
            let (square, place) = moves.take();
            let child = board.with(square, moves.flips[place]);
            best = best.max(-if empties == last::MOST_EMPTIES + 1 {
                last::prove_five(simd, child, odd ^ last::quadrant(square), -bar, &mut self.nodes)
            } else {
                self.prove_near(
                    simd,
                    child,
                    moves.replies[place],
                    -bar,
                    moves.guesses[place].into(),
                )
            });
            if best > bar || moves.next == Moves::END {
                self.near.put(board, known.with(bar, best, square, 0));
                return best;
            }
        }
    }
}

/// The table's move goes first, then those with the fewest replies. Corners and odd quadrants
/// break ties.
#[inline(always)]
fn quick_cost(square: usize, replies: u64, odd: u64, hint: u8) -> i32 {
    let liked = (odd >> square & 1) + (CORNERS >> square & 1);
    3 * order::mobility(replies) as i32 - liked as i32 - 200 * i32::from(square as u8 == hint)
}
