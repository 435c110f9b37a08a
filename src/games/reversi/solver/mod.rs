//! The exact endgame solver.
//!
//! Every search is a test of whether the result lies above or below a bar. Results are even and
//! bars are odd, so there are no ties, and the opponent's bar is the negative. `root` moves the bar
//! until the result is pinned; `deep`, `near` and `last` do one test, each in its own range of empty
//! squares.

mod deep;
mod effort;
mod last;
mod lookahead;
mod near;
mod order;
mod root;
mod stability;
mod table;
mod weighing;

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use lookahead::{ESTIMATES, Estimate};
use near::NearMoves;
use order::Child;
pub(super) use root::{is_affordable, solve};
use table::{NearTable, SharedTable};

use super::{Board, DISC, Move, Network, Position};
use crate::game::{Score, vector};
use crate::search::Control;

/// More than any result.
const BEYOND: i32 = 66;

/// How boldly a pass cuts.
struct Risk {
    /// How far a lookahead must clear the bar, in hundredths of its standard error.
    deviations: i32,
    /// How many cuts in 100 are right when they only just do, if the errors are normal.
    confidence: u8,
    /// With fewer empty squares, the pass costs more than it saves the next.
    fewest_empties: u32,
}

/// The passes, from the proof back to the first.
const RISKS: [Risk; 4] = [
    Risk { deviations: 0, confidence: 100, fewest_empties: 0 },
    Risk { deviations: 206, confidence: 98, fewest_empties: 22 },
    Risk { deviations: 141, confidence: 92, fewest_empties: 18 },
    Risk { deviations: 85, confidence: 80, fewest_empties: 15 },
];

/// One thread's solver.
pub struct Solver<'a> {
    network: &'a Network,
    control: &'a Control,
    shared: SharedTable<'a>,
    near: NearTable,
    near_moves: NearMoves,
    estimates: Vec<Estimate>,
    /// The current pass's place in [`RISKS`].
    risk: u8,
    /// Grows with each selective cut, so a search that leaves it alone is a proof.
    gambles: u64,
    /// The deep positions being tested, with their bars.
    path: Vec<(Board, i32)>,
    /// If other threads are on the same test, where the first to finish leaves the answer.
    answer: Option<Arc<OnceLock<(i32, Move)>>>,
    /// The nodes that `control` has not been told of.
    nodes: u64,
}

impl<'a> Solver<'a> {
    /// Stands where a square is called for and there is none.
    const NO_SQUARE: u8 = Move::PASS.0;

    /// A solver with its table in `words`, which are at least eight, and are zeroed or shared with
    /// other solvers.
    pub fn new(network: &'a Network, words: &'a [AtomicU64], control: &'a Control) -> Self {
        Self {
            network,
            control,
            shared: SharedTable::new(words),
            near: NearTable::new(),
            near_moves: bytemuck::Zeroable::zeroed(),
            estimates: bytemuck::zeroed_vec(ESTIMATES),
            risk: 0,
            gambles: 0,
            path: Vec::new(),
            answer: None,
            nodes: 0,
        }
    }

    /// The value of a position that is not over, `depth` plies ahead, and the best move.
    pub fn estimate(&mut self, position: &Position, depth: u32) -> (Score, Move) {
        let (board, depth) = (position.board, depth.max(1));
        let (value, square) = dispatch!(vector::level(), simd => self.deepen(simd, board, depth));
        (value, Move(square))
    }

    /// The final margin of a position that is not over, and a best move, unless it is stopped.
    pub fn exact(&mut self, position: &Position) -> Option<(i32, Move)> {
        let (guess, _) = self.estimate(position, 1);
        root::pin(std::slice::from_mut(self), position, (guess, Move::PASS), false, &mut |_| ())
    }

    /// Tests the position's targets against `bar`, or its pass if it has none.
    #[simd]
    fn test<S: Simd>(
        &mut self,
        simd: S,
        position: &Position,
        hint: Move,
        bar: i32,
    ) -> Option<(i32, Move)> {
        let Position { board, targets, .. } = *position;
        let node = Child { board, targets, guess: (bar * DISC) as i16, ..Child::default() };
        let result = match targets {
            0 => self.prove(simd, &node, bar).map(|score| (score, Self::NO_SQUARE)),
            _ => self.try_moves(simd, &node, hint.0, bar),
        };
        let halted = self.control.poll(std::mem::take(&mut self.nodes));
        result.ok().filter(|_| !halted).map(|(score, square)| (score, Move(square)))
    }
}
