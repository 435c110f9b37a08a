//! Fairy chess's static evaluation: a network for Capablanca's pieces and board, and for any other
//! variant one that is derived from the pieces' moves.

mod derived;
pub mod network;
mod officers;
mod pawns;
mod phased;
mod sights;
mod survey;
mod values;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::derived::Derived;
use self::network::{Pieces, WIDTH};
use self::values::MINOR;
pub use self::values::Values;
use super::{Fairy, Position};
use crate::eval::{Accumulators, Evaluator};
use crate::game::Score;
use crate::game::score::MAX_EVAL;

/// Lifts the hunt for a bare king above the network's scores for the endings that lead to it.
const WON: Score = 1000;

/// One thread's accumulators and caches.
pub struct Evaluation<const W: usize> {
    accumulators: Option<Accumulators<Pieces, WIDTH>>,
    /// Made when it is first needed, which with a network is seldom.
    derived: Option<Derived<W>>,
}

impl<const W: usize> Evaluator<Fairy<W>> for Evaluation<W> {
    fn new(game: &Fairy<W>) -> Self {
        Self { accumulators: game.network.clone().map(Accumulators::new), derived: None }
    }

    #[simd]
    #[inline(never)]
    fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        game: &Fairy<W>,
        position: &Position<W>,
        ply: usize,
    ) -> Score {
        // The network sees only that a bare king is lost, not how to mate it.
        let is_hunt =
            position.pawns().is_empty() && position.sides.iter().any(|side| side.size() == 1);
        if let Some(accumulators) = self.accumulators.as_mut().filter(|_| !is_hunt) {
            let pieces = Pieces::of(position);
            return accumulators.score(simd, &pieces, position.mover(), pieces.bucket(), ply);
        }
        let score = self.derived.get_or_insert_with(Derived::new).judge(simd, game, position);
        let is_won = self.accumulators.is_some() && score.abs() > MINOR;
        (score + WON * score.signum() * Score::from(is_won)).clamp(-MAX_EVAL, MAX_EVAL)
    }
}
