//! What stays fixed during a game: the graph of patches.

use std::ops::Range;

use smallvec::SmallVec;

use super::patches::Patches;
use super::set::Set;
use super::setup::MOST_COLOURS;
use super::{Setup, Shape, Style};
use crate::game::seed::scramble;

/// Up to this width, it is quicker to merge a patch's neighbours as a set than one at a time.
const WIDEST_MERGE: usize = 8;

/// A connected group of cells of one colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    /// The sum of a random word for each cell.
    pub weight: u64,
    /// The number of cells.
    pub size: u16,
    pub colour: u8,
}

/// The patches of a start position, the two regions among them.
#[derive(Debug)]
pub(super) struct Board<const WORDS: usize> {
    pub style: Style,
    pub shape: Shape,
    pub patch_of_cell: Vec<u16>,
    pub patches: Vec<Patch>,
    /// The patches of each colour.
    pub coloured: [Set<WORDS>; MOST_COLOURS],
    /// The words of a set that hold each colour.
    spans: [Range<usize>; MOST_COLOURS],
    pub neighbours: Vec<SmallVec<[u16; 8]>>,
    /// The same as sets, or nothing past `WIDEST_MERGE`.
    neighbour_sets: Vec<Set<WORDS>>,
}

impl<const WORDS: usize> Board<WORDS> {
    /// `None` if there are more patches than a set holds.
    pub fn new(setup: &Setup, found: &Patches) -> Option<Self> {
        if found.colours.len() > 64 * WORDS {
            return None;
        }
        let mut patches = vec![Patch::default(); found.colours.len()];
        let mut coloured = [Set::EMPTY; MOST_COLOURS];
        for (cell, (&index, &colour)) in found.of_cell.iter().zip(&setup.cells).enumerate() {
            let patch = &mut patches[usize::from(index)];
            let weight = patch.weight.wrapping_add(scramble(cell as u64));
            *patch = Patch { weight, size: patch.size + 1, colour };
            coloured[usize::from(colour)].insert(index.into());
        }
        let first = |colour: usize| found.colours.partition_point(|&c| usize::from(c) < colour);
        let neighbours = found.neighbours(setup);
        let merged = neighbours.iter().filter(|_| WORDS <= WIDEST_MERGE);
        Some(Self {
            style: setup.style,
            shape: setup.shape,
            patch_of_cell: found.of_cell.clone(),
            patches,
            coloured,
            spans: std::array::from_fn(|c| first(c) / 64..first(c + 1).div_ceil(64)),
            neighbour_sets: merged.map(|list| Set::of(list.iter().map(|&p| p.into()))).collect(),
            neighbours,
        })
    }

    /// The words of a set outside which a colour has no patch.
    #[inline(always)]
    pub fn span(&self, colour: usize) -> Range<usize> {
        if WORDS == 1 { 0..1 } else { self.spans[colour].clone() }
    }

    /// Adds the patches that touch `patch` to a set.
    #[inline(always)]
    pub fn add_neighbours(&self, patch: usize, set: &mut Set<WORDS>) {
        if WORDS <= WIDEST_MERGE {
            *set |= self.neighbour_sets[patch];
        } else {
            for &neighbour in &self.neighbours[patch] {
                set.insert(neighbour.into());
            }
        }
    }
}
