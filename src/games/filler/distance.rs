//! How many moves it takes to get from some patches to every other, if nothing is in the way.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdBase, u8x32};

use super::board::Board;
use super::set::Set;

/// The patches that one vector holds.
pub(super) const LANES: usize = 32;
/// Added to every distance but 0, so that owning a patch beats any lead in the race to it.
pub(super) const HEAD_START: u8 = 8;
/// More than any distance: the longest is 126 moves.
const UNSEEN: u8 = 200;

/// The distances to a run of patches.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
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
    pub fn measure(&self, sources: &Set<WORDS>) -> Box<[Distances]> {
        let mut runs = vec![Distances([UNSEEN; LANES]); self.runs()];
        let distances: &mut [u8] = bytemuck::cast_slice_mut(&mut runs);
        let (mut queue, mut head, mut tail) = (vec![0; self.patches.len() + 1], 0, 0);
        sources.each(|patch| {
            (distances[patch], queue[tail]) = (0, patch as u16);
            tail += 1;
        });
        while head < tail {
            let patch = usize::from(queue[head]);
            let further = distances[patch].max(HEAD_START) + 1;
            // All are written and only new ones kept, since a branch would be mispredicted.
            for &neighbour in self.neighbours[patch].as_slice() {
                let distance = &mut distances[usize::from(neighbour)];
                queue[tail] = neighbour;
                tail += usize::from(*distance == UNSEEN);
                *distance = further.min(*distance);
            }
            head += 1;
        }
        runs.into()
    }

    /// The distances from one patch, which are measured when they are first needed.
    #[inline(always)]
    pub fn distances_from(&self, patch: usize) -> &[Distances] {
        self.distances[patch].get_or_init(|| self.measure(&Set::of([patch])))
    }
}
