//! Chess's static evaluation: a network, brought up to date by the pieces that have moved.

mod bare_king;
pub mod inputs;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::inputs::{Difference, SHAPE, View, WIDTH, bucket};
use super::{Chess, Position};
use crate::eval::network::{self, Row};
use crate::eval::{Evaluator, WeightsError};
use crate::game::score::{MAX_EVAL, MAX_PLY};
use crate::game::{Player, Score};

/// A network of the shape that chess uses.
pub type Network = network::Network<WIDTH>;

static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let weights = SHAPE.layout().decode(include_bytes!("chess.weights"));
    Arc::new(weights.and_then(|weights| SHAPE.network(&weights)).expect("embedded weights fit"))
});

/// The network in a file that the trainer wrote, for [`Aids::network`](super::Aids::network).
pub fn read_network(path: &Path) -> Result<Network, WeightsError> {
    SHAPE.network(&SHAPE.layout().read(path)?)
}

/// One side's sum of rows, and what it is the sum for.
#[derive(Clone)]
struct Accumulator {
    sum: Row<WIDTH>,
    position: Position,
    view: Option<View>,
}

/// One thread's accumulators.
pub struct Evaluation {
    network: Arc<Network>,
    /// White's and Black's, one place later than their ply, so that the root has a parent too.
    plies: Vec<[Accumulator; 2]>,
    /// The last that each side had in each view, to start from when its king changes the view.
    views: Vec<[Accumulator; 2]>,
    difference: Difference,
}

impl Evaluator<Chess> for Evaluation {
    fn new(game: &Chess) -> Self {
        let empty = Accumulator { sum: Row::ZERO, position: Difference::origin(), view: None };
        let both = [empty.clone(), empty];
        Self {
            network: game.aids.network.clone().unwrap_or_else(|| BUILT_IN.clone()),
            plies: vec![both.clone(); MAX_PLY + 2],
            views: vec![both; View::COUNT],
            difference: Difference::default(),
        }
    }

    #[simd]
    fn evaluate<S: Simd>(&mut self, simd: S, _: &Chess, position: &Position, ply: usize) -> Score {
        if let Some(score) = bare_king::score(position) {
            return score.clamp(-MAX_EVAL, MAX_EVAL);
        }
        for player in Player::BOTH {
            self.follow(simd, position, ply, player);
        }
        let (both, mover) = (&self.plies[ply + 1], position.turn);
        let sums = [&both[mover.index()].sum, &both[(!mover).index()].sum];
        let bucket = bucket(position.occupied().count_ones() as usize);
        self.network.score(simd, sums, bucket).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

impl Evaluation {
    /// Makes one side's accumulator at `ply` stand for `position`.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, position: &Position, ply: usize, player: Player) {
        let (side, view) = (player.index(), View::new(player, position.king_of(player)));
        let (earlier, later) = self.plies.split_at_mut(ply + 1);
        let (parent, own) = (&earlier[ply][side], &mut later[0][side]);
        let (rows, input) = (self.network.rows(), |placement| view.input(placement));
        if parent.view == Some(view) {
            let change = self.difference.between(&parent.position, position, input);
            own.sum.update(simd, Some(&parent.sum), rows, change);
        } else {
            let kept = &mut self.views[view.index()][side];
            let change = self.difference.between(&kept.position, position, input);
            kept.sum.update(simd, None, rows, change);
            (kept.position, own.sum) = (*position, kept.sum);
        }
        (own.position, own.view) = (*position, Some(view));
    }
}
