//! Evaluation machinery that games share.

mod accumulators;
pub mod network;
mod weights;

use fearless_simd::Simd;

pub use accumulators::{Accumulators, Difference, Placements, View};
pub use weights::{Layout, WeightsError};

use crate::game::{Game, Score};

/// Judges positions without looking ahead. Each search thread has its own.
///
/// An incremental evaluator keeps a state for each ply, with the position that it stands for, and
/// derives the state of `ply` from that of `ply - 1` by the difference between the two positions.
/// That is right whatever was evaluated in between, so the search has nothing to push or pop.
pub trait Evaluator<G: Game> {
    /// A fresh evaluator. One is made for every search, so this must be quick.
    fn new(game: &G) -> Self;

    /// The value of a position for the side to move, within `MAX_EVAL`. It depends on the position
    /// alone: `ply`, which is at most `MAX_PLY`, only says where related positions are likely kept.
    fn evaluate<S: Simd>(&mut self, simd: S, game: &G, position: &G::Position, ply: usize)
    -> Score;
}
