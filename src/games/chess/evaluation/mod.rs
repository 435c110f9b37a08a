//! Chess's static evaluation: a network, brought up to date by the pieces that have moved.

mod bare_king;
pub mod inputs;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::inputs::{SHAPE, WIDTH, bucket};
use super::{Chess, Position};
use crate::eval::network::{self, Embedded};
use crate::eval::{Accumulators, Evaluator};
use crate::game::Score;
use crate::game::score::MAX_EVAL;

/// A network of the shape that chess uses.
pub type Network = network::Network<WIDTH>;

/// The network that plays unless [`Aids::network`](super::Aids::network) names another.
pub static BUILT_IN: Embedded<WIDTH> = Embedded::new(SHAPE, include_bytes!("chess.weights"));

/// One thread's accumulators.
pub struct Evaluation(Accumulators<Position, WIDTH>);

impl Evaluator<Chess> for Evaluation {
    fn new(game: &Chess) -> Self {
        Self(Accumulators::new(game.aids.network.clone().unwrap_or_else(|| BUILT_IN.network())))
    }

    #[simd]
    fn evaluate<S: Simd>(&mut self, simd: S, _: &Chess, position: &Position, ply: usize) -> Score {
        if let Some(score) = bare_king::score(position) {
            return score.clamp(-MAX_EVAL, MAX_EVAL);
        }
        let bucket = bucket(position.occupied().count_ones() as usize);
        self.0.score(simd, position, position.turn.index(), bucket, ply)
    }
}
