//! The evaluation: each patch counts for the player who can reach it first.
//!
//! Distances ignore the other region. That never changes who is nearer, since a path through the
//! opponent is longer than the opponent's own, and it makes the update for a move a plain minimum.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x16, i32x8, u8x32};

use super::board::Board;
use super::distance::{Distances, HEAD_START, LANES};
use super::set::Set;
use super::{Filler, Position};
use crate::eval::Evaluator;
use crate::game::Score;
use crate::search::Policy;

/// What an owned cell is worth.
const WHOLE: i32 = 128;
/// What a cell is worth that is sure but not yet owned. It is less, so a won game gets finished.
const SURE: i8 = 122;
/// What a cell is worth to the mover, by how many moves nearer the mover is, from -8 to 7. The
/// curve is shifted by the tempo: a level race favours the side to move.
const SHARES: [i8; 16] = [
    -SURE, -SURE, -SURE, -SURE, -SURE, -120, -110, -68, 32, 100, 118, SURE, SURE, SURE, SURE, SURE,
];

/// Judges a position by the race to each patch.
#[derive(Debug)]
pub struct Territory<const WORDS: usize> {
    growths: [Growth<WORDS>; 2],
    /// Each patch's cells, padded to whole runs.
    sizes: Vec<[i16; LANES]>,
}

impl<const WORDS: usize> Evaluator<Filler<WORDS>> for Territory<WORDS> {
    fn new(game: &Filler<WORDS>) -> Self {
        let mut sizes = vec![[0; LANES]; game.board.runs()];
        for (size, patch) in sizes.as_flattened_mut().iter_mut().zip(&game.board.patches) {
            *size = patch.size as i16;
        }
        Self { growths: Default::default(), sizes }
    }

    #[inline(always)]
    fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        game: &Filler<WORDS>,
        position: &Position<WORDS>,
        _: usize,
    ) -> Score {
        let [one, two] = &mut self.growths;
        let one = one.distances(simd, &game.board, &position.regions[0].patches);
        let two = two.distances(simd, &game.board, &position.regions[1].patches);
        let (own, other) = if position.turn.index() == 0 { (one, two) } else { (two, one) };

        let shares = i8x32::from_slice(simd, [SHARES; 2].as_flattened());
        let mut sum = i32x8::splat(simd, 0);
        for run in 0..game.board.runs() {
            let (own, other, sizes) = (&own[run], &other[run], &self.sizes[run]);
            let lead = (other.load(simd) + HEAD_START).saturating_sub(own.load(simd));
            let index = lead.min(u8x32::splat(simd, SHARES.len() as u8 - 1));
            let (low, high) = simd.widen_i8x32(simd.swizzle_dyn_within_blocks_i8x32(shares, index));
            let (low_sizes, high_sizes) = sizes.split_at(LANES / 2);
            sum += simd.pairwise_dot_product_i16x16(low, i16x16::from_slice(simd, low_sizes));
            sum += simd.pairwise_dot_product_i16x16(high, i16x16::from_slice(simd, high_sizes));
        }
        let owned = position.lead() * (WHOLE - i32::from(SURE));
        (sum.reduce_sum() + owned) * game.unit() / WHOLE
    }
}

/// The stages by which a region grew on the current path, each holding the one before.
#[derive(Debug, Default)]
struct Growth<const WORDS: usize> {
    /// Those from `count` on are kept only for their memory.
    stages: Vec<Stage<WORDS>>,
    count: usize,
}

#[derive(Clone, Debug)]
struct Stage<const WORDS: usize> {
    patches: Set<WORDS>,
    distances: Box<[Distances]>,
}

impl<const WORDS: usize> Growth<WORDS> {
    /// The distances from a region, derived from those of the last stage that it holds.
    #[inline(always)]
    fn distances<S: Simd>(
        &mut self,
        simd: S,
        board: &Board<WORDS>,
        region: &Set<WORDS>,
    ) -> &[Distances] {
        while self.count > 0 && !region.holds(&self.stages[self.count - 1].patches) {
            self.count -= 1;
        }
        if self.count == 0 {
            let first = Stage { patches: *region, distances: board.measure(region) };
            (self.stages, self.count) = (vec![first], 1);
        } else if !self.stages[self.count - 1].patches.holds(region) {
            self.grow(simd, board, region);
        }
        &self.stages[self.count - 1].distances
    }

    #[inline(always)]
    fn grow<S: Simd>(&mut self, simd: S, board: &Board<WORDS>, region: &Set<WORDS>) {
        if self.count == self.stages.len() {
            self.stages.extend_from_within(..1);
        }
        let [.., last, next] = &mut self.stages[..=self.count] else { unreachable!() };
        self.count += 1;
        next.patches = *region;
        let (before, nearest) =
            (&last.distances[..board.runs()], &mut next.distances[..board.runs()]);
        nearest.copy_from_slice(before);
        (*region - last.patches).each(
            #[inline(always)]
            |patch| {
                let new = &board.distances_from(patch)[..nearest.len()];
                for run in 0..new.len() {
                    let least = nearest[run].load(simd).min(new[run].load(simd));
                    least.store_slice(&mut nearest[run].0);
                }
            },
        );
    }
}
