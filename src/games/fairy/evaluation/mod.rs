//! An evaluation for any variant. It knows pieces only by what their moves let them do.

mod pawns;
mod phased;
mod survey;
mod values;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::pawns::Structure;
use self::survey::Survey;
pub use self::values::Values;
use super::{Fairy, Position};
use crate::eval::Evaluator;
use crate::game::Score;
use crate::game::score::MAX_EVAL;

const CACHED_STRUCTURES: usize = 4096;

/// The evaluation that is derived from the pieces' moves.
pub struct Evaluation {
    structures: Vec<Structure>,
}

impl Evaluator<Fairy> for Evaluation {
    fn new(_: &Fairy) -> Self {
        Self { structures: vec![Structure::default(); CACHED_STRUCTURES] }
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, game: &Fairy, position: &Position, _: usize) -> Score {
        let structure = &mut self.structures[position.pawn_key as usize % CACHED_STRUCTURES];
        if structure.key != position.pawn_key {
            *structure = Structure::new(game, position);
        }
        (game.values.aim * judge(simd, game, position, structure)).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

#[simd]
#[inline(never)]
fn judge<S: Simd>(simd: S, game: &Fairy, position: &Position, structure: &Structure) -> Score {
    Survey::new(game, position, structure).verdict()
}
