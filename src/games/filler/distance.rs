//! How many moves it takes to get from some patches to every other, if nothing is in the way.

use fearless_simd::{Simd, SimdBase, u8x32};

use super::board::Board;
use super::set::Set;

/// The patches that one vector holds.
pub(super) const LANES: usize = 32;
/// Added to every distance but 0, so that owning a patch beats any lead in the race to it.
pub(super) const HEAD_START: u8 = 8;

/// The distances to a run of patches.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Distances(pub [u8; LANES]);

impl Distances {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0)
    }
}

impl<const WORDS: usize> Board<WORDS> {
    /// The number of [`Distances`] that cover the board.
    #[inline(always)]
    pub fn runs(&self) -> usize {
        if WORDS == 1 { 64 / LANES } else { self.patches.len().div_ceil(LANES) }
    }

    /// The distances from the nearest of some patches, by a breadth-first search.
    #[inline(always)]
    pub fn measure(&self, sources: Set<WORDS>) -> Box<[Distances]> {
        let mut distances = vec![Distances::default(); self.runs()];
        let (mut ring, mut seen, mut touched) = (sources, sources, Set::EMPTY);
        let mut distance = 0;
        while !ring.is_empty() {
            ring.each(
                #[inline(always)]
                |patch| {
                    distances[patch / LANES].0[patch % LANES] = distance;
                    self.add_neighbours(patch, &mut touched);
                },
            );
            ring = touched - seen;
            seen |= ring;
            distance = distance.max(HEAD_START) + 1;
        }
        distances.into()
    }

    /// The distances from one patch, which are measured when they are first needed.
    #[inline(always)]
    pub fn distances_from<S: Simd>(&self, simd: S, patch: usize) -> &[Distances] {
        self.distances[patch].get_or_init(|| {
            simd.vectorize(
                #[inline(always)]
                || self.measure(Set::of([patch])),
            )
        })
    }
}
