//! An evaluation for any variant. It knows pieces only by what their moves let them do.

mod officers;
mod pawns;
mod phased;
mod sights;
mod survey;
mod values;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use self::officers::Muster;
use self::pawns::Structure;
use self::sights::Sights;
use self::survey::Survey;
pub use self::values::Values;
use super::{Fairy, Position};
use crate::eval::Evaluator;
use crate::game::Score;
use crate::game::score::MAX_EVAL;

const CACHED_STRUCTURES: usize = 1024;
const CACHED_MUSTERS: usize = 512;

/// The evaluation that is derived from the pieces' moves.
pub struct Evaluation<const W: usize> {
    structures: Box<[Structure<W>; CACHED_STRUCTURES]>,
    musters: Box<[Muster; CACHED_MUSTERS]>,
    sights: Sights<W>,
}

impl<const W: usize> Evaluator<Fairy<W>> for Evaluation<W> {
    fn new(_: &Fairy<W>) -> Self {
        Self {
            structures: Box::new([Structure::default(); CACHED_STRUCTURES]),
            musters: Box::new([Muster::NONE; CACHED_MUSTERS]),
            sights: Sights::default(),
        }
    }

    #[inline(always)]
    fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        game: &Fairy<W>,
        position: &Position<W>,
        _: usize,
    ) -> Score {
        (game.values.aim * judge(simd, self, game, position)).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

#[simd]
#[inline(never)]
fn judge<S: Simd, const W: usize>(
    simd: S,
    caches: &mut Evaluation<W>,
    game: &Fairy<W>,
    position: &Position<W>,
) -> Score {
    let structure = &mut caches.structures[position.pawn_key as usize % CACHED_STRUCTURES];
    if structure.key != position.pawn_key {
        *structure = Structure::new(game, position);
    }
    let mut musters = [Muster::NONE; 2];
    for (side, muster) in musters.iter_mut().enumerate() {
        let cached = &mut caches.musters[position.officer_keys[side] as usize % CACHED_MUSTERS];
        if cached.key != position.officer_keys[side] {
            *cached = Muster::new(game, position, side);
        }
        *muster = *cached;
    }
    Survey { game, position, structure, musters }.verdict(&mut caches.sights)
}
