//! How much work a proof would take, judged by growing the top of its tree.
//!
//! Most positions in a proof have several moves that beat the bar, and the cheapest is not the
//! best. A sketch of each one's proof tries every reply, answers it with the move that looks
//! cheapest, and adds up the work that is left at the ends.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::Solver;
use super::order::{self, Child};
use crate::game::{Bits, Score, vector};
use crate::games::reversi::{Board, DISC};

/// What each empty square adds to the cost of a proof, on average.
const GROWTH: i32 = 220;
/// With fewer empty squares, the network's difficulty is not used.
const FEWEST_FORESEEN: u32 = 9;
/// A sketch pays from this cost of the cheapest move, with each empty square counting as follows.
const FIRST_STAKE: i32 = 5150;
const STAKE_GROWTH: i32 = 270;
/// Each further reply in a sketch needs this much more at stake.
const STAKE_STEP: i32 = 920;
/// Moves within this cost of the cheapest are sketched. It halves with each further reply.
const RIVALRY: i32 = 340;
/// An answer that costs this much more for its replies than an earlier one is not evaluated.
const SLACK: i32 = 400;
/// A difficulty is measured against a bar this far from the expected result.
const USUAL_LEAD: Score = 12 * DISC;

impl Solver<'_> {
    /// How much more it costs to show that a position's mover falls short than its number of moves
    /// suggests. The network learns to foresee this.
    pub fn difficulty(&mut self, board: Board) -> i32 {
        dispatch!(vector::level(), simd => {
            let node = self.weighed(simd, board, board.targets(simd), 0);
            let (value, bar) = (-Score::from(node.guess), (-Score::from(node.guess) - USUAL_LEAD) / DISC);
            let whole = cost(self.sketch(simd, &node, bar, 1, f32::MAX));
            whole - 2 * GROWTH - order::reply_cost(node.targets) - order::prospects(value, bar)
        })
    }

    /// The position after a move, with its evaluation and the cost of showing that it beats `bar`.
    #[inline(always)]
    pub(super) fn weighed<S: Simd>(
        &mut self,
        simd: S,
        board: Board,
        targets: u64,
        bar: i32,
    ) -> Child {
        self.nodes += 1;
        let (value, difficulty) = self.network.outputs(simd, board, targets);
        // A forecast that rests on earlier forecasts overstates its case.
        let difficulty = if board.empties() < FEWEST_FORESEEN { 0 } else { difficulty * 3 / 4 };
        let cost = order::reply_cost(targets) + difficulty + order::prospects(-value, bar);
        Child { board, targets, square: Self::NO_SQUARE, guess: value as i16, cost }
    }

    /// Reorders the first of `children`, which are sorted by cost, by ever deeper sketches of their
    /// proofs, for as long as that is cheap beside the proof itself.
    #[inline(always)]
    pub(super) fn weigh_proofs<S: Simd>(&mut self, simd: S, children: &mut [Child], bar: i32) {
        let mut stake =
            children[0].cost + STAKE_GROWTH * children[0].board.empties() as i32 - FIRST_STAKE;
        let (mut rivals, mut span) = (children, RIVALRY);
        for depth in 1.. {
            let close = rivals.partition_point(|child| child.cost < rivals[0].cost + span);
            if stake < 0 || close < 2 {
                return;
            }
            rivals = &mut rivals[..close];
            let mut least = i32::MAX / 2;
            span /= 2;
            for child in rivals.iter_mut() {
                let risk = order::risk(-Score::from(child.guess), bar);
                let limit = work((least + span - risk).min(20_000));
                child.cost = cost(self.sketch(simd, child, bar, depth, limit)) + risk;
                least = least.min(child.cost);
            }
            // They stay ahead of those that have dropped out.
            rivals.iter_mut().for_each(|child| child.cost -= least + 4096 * depth as i32);
            order::sort(rivals);
            stake -= STAKE_STEP;
        }
    }

    /// The work of holding `node`'s mover under the opponent's `bar`, from a sketch that is `depth`
    /// replies deep. Past `limit`, it is only a lower bound.
    #[simd]
    fn sketch<S: Simd>(&mut self, simd: S, node: &Child, bar: i32, depth: u32, limit: f32) -> f32 {
        let (mut total, mut replies) = (0.0, Bits(node.targets));
        loop {
            let board = match replies.next() {
                Some(square) => node.board.play(simd, square),
                None => node.board.passed(),
            };
            let answer = self.cheapest_answer(simd, board, bar);
            total += match depth {
                1 => work(answer.cost),
                _ => self.sketch(simd, &answer, bar, depth - 1, limit - total),
            };
            if replies.0 == 0 || total > limit {
                return total;
            }
        }
    }

    /// The move, or pass, with the lowest cost.
    #[inline(always)]
    fn cheapest_answer<S: Simd>(&mut self, simd: S, board: Board, bar: i32) -> Child {
        let (mut best, mut squares) =
            (Child { cost: i32::MAX, ..Child::default() }, Bits(board.targets(simd)));
        let mut fewest = i32::MAX;
        loop {
            let board = squares.next().map_or(board.passed(), |square| board.play(simd, square));
            let targets = board.targets(simd);
            fewest = fewest.min(order::reply_cost(targets));
            if order::reply_cost(targets) <= fewest + SLACK {
                let child = self.weighed(simd, board, targets, bar);
                best = if child.cost < best.cost { child } else { best };
            }
            if squares.0 == 0 {
                return best;
            }
        }
    }
}

/// About two to the power of a cost over 256. The bits of a float are nearly its logarithm.
#[inline(always)]
fn work(cost: i32) -> f32 {
    f32::from_bits(1f32.to_bits().wrapping_add_signed(cost << 15))
}

/// The reverse of [`work`].
#[inline(always)]
fn cost(work: f32) -> i32 {
    (work.to_bits() as i32 - 1f32.to_bits() as i32) >> 15
}
