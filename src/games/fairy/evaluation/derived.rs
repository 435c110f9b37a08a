//! An evaluation for any variant. It knows pieces only by what their moves let them do.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::officers::Muster;
use super::pawns::Structure;
use super::sights::Sights;
use super::survey::Survey;
use crate::game::Score;
use crate::game::score::MAX_EVAL;
use crate::games::fairy::{Fairy, Position};

const CACHED_STRUCTURES: usize = 1024;
const CACHED_MUSTERS: usize = 512;

/// The evaluation that is derived from the pieces' moves.
pub struct Derived<const W: usize> {
    structures: Box<[Structure<W>; CACHED_STRUCTURES]>,
    musters: Box<[Muster; CACHED_MUSTERS]>,
    sights: Sights<W>,
}

impl<const W: usize> Derived<W> {
    pub fn new() -> Self {
        Self {
            structures: Box::new([Structure::default(); CACHED_STRUCTURES]),
            musters: Box::new([Muster::NONE; CACHED_MUSTERS]),
            sights: Sights::default(),
        }
    }

    /// The value for the side to move.
    #[simd]
    #[inline(never)]
    pub fn judge<S: Simd>(&mut self, _: S, game: &Fairy<W>, position: &Position<W>) -> Score {
        let structure = &mut self.structures[position.pawn_key as usize % CACHED_STRUCTURES];
        if structure.key != position.pawn_key {
            *structure = Structure::new(game, position);
        }
        let mut musters = [Muster::NONE; 2];
        for (side, muster) in musters.iter_mut().enumerate() {
            let cached = &mut self.musters[position.officer_keys[side] as usize % CACHED_MUSTERS];
            if cached.key != position.officer_keys[side] {
                *cached = Muster::new(game, position, side);
            }
            *muster = *cached;
        }
        let verdict = Survey { game, position, structure, musters }.verdict(&mut self.sights);
        (game.values.aim * verdict).clamp(-MAX_EVAL, MAX_EVAL)
    }
}
