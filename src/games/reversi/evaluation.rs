//! The static evaluation: corners, mobility and frontier.

use fearless_simd::Simd;

use super::board::{CORNERS, surroundings};
use super::{Board, Position, Reversi};
use crate::eval::Evaluator;
use crate::game::Score;

/// The squares diagonally next to a corner.
const X_SQUARES: u64 = 0x0042_0000_0000_4200;

/// Reversi's evaluator. It keeps no state.
#[derive(Clone, Copy, Debug)]
pub struct Evaluation;

impl Evaluator<Reversi> for Evaluation {
    fn new(_game: &Reversi) -> Self {
        Self
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, _: &Reversi, position: &Position, _: usize) -> Score {
        let (ours, theirs) = (position.board, position.board.passed());
        let lead = ours.lead() * 4 * (24 - ours.empties() as Score).max(0);
        let assets = assets(ours, position.targets) - assets(theirs, theirs.targets(simd));
        (lead + assets).clamp(-6300, 6300)
    }
}

#[inline(always)]
fn assets(board: Board, targets: u64) -> Score {
    let count = |squares: u64| squares.count_ones() as Score;
    let risky = board.mover & surroundings(CORNERS & board.empty());
    let moves = count(targets) + 2 * count(targets & CORNERS);
    900 * count(board.mover & CORNERS) + 4000 * moves / (moves + 12)
        - 150 * count(risky)
        - 350 * count(risky & X_SQUARES)
        - 50 * count(board.mover & surroundings(board.empty()))
}
