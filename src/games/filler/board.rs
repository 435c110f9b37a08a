//! What stays fixed during a game: the graph of patches.

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::distance::Distances;
use super::patches::Patches;
use super::set::Set;
use super::setup::MOST_COLOURS;
use super::{Colour, Setup, Shape, Style};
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
    /// Every patch.
    pub all: Set<WORDS>,
    /// The patches of each colour.
    pub coloured: [Set<WORDS>; MOST_COLOURS],
    /// The words of a set that hold each colour.
    spans: [Range<usize>; MOST_COLOURS],
    pub neighbours: Vec<SmallVec<[u16; 8]>>,
    /// The same as sets, or nothing past `WIDEST_MERGE`.
    neighbour_sets: Vec<Set<WORDS>>,
    /// See [`around_bytes`]; nothing on a wider board.
    around_bytes: Vec<[Set<WORDS>; 256]>,
    /// See [`surplus_bits`].
    surplus_bits: Vec<Set<WORDS>>,
    /// See [`distances_from`](Self::distances_from).
    pub distances: Vec<OnceLock<Box<[Distances]>>>,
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
        let neighbour_sets: Vec<_> =
            merged.map(|list| Set::of(list.iter().map(|&p| p.into()))).collect();
        Some(Self {
            style: setup.style,
            shape: setup.shape,
            patch_of_cell: found.of_cell.clone(),
            distances: vec![OnceLock::new(); patches.len()],
            all: Set::of(0..patches.len()),
            surplus_bits: surplus_bits(&patches),
            patches,
            coloured,
            spans: std::array::from_fn(|c| first(c) / 64..first(c + 1).div_ceil(64)),
            around_bytes: if WORDS == 1 { around_bytes(&neighbour_sets) } else { Vec::new() },
            neighbour_sets,
            neighbours,
        })
    }

    /// The words of a set outside which a colour has no patch.
    #[inline(always)]
    pub fn span(&self, colour: usize) -> Range<usize> {
        if WORDS == 1 { 0..1 } else { self.spans[colour].clone() }
    }

    /// A bit for each colour but the two that the regions hold.
    #[inline(always)]
    pub fn colours_but(&self, held: [Colour; 2]) -> u64 {
        ((1 << self.shape.colours) - 1) & !(1 << held[0].0 | 1 << held[1].0)
    }

    /// The number of cells in a set.
    #[inline(always)]
    pub fn cells(&self, set: Set<WORDS>) -> i32 {
        let mut cells = set.len();
        for (bit, &patches) in self.surplus_bits.iter().enumerate() {
            cells += (set & patches).len() << bit;
        }
        cells as i32
    }

    /// The patches that touch any of a set.
    #[inline(always)]
    pub fn around(&self, set: Set<WORDS>) -> Set<WORDS> {
        let mut around = Set::EMPTY;
        if WORDS == 1 {
            for (index, sets) in self.around_bytes[..8].iter().enumerate() {
                around |= sets[usize::from((set.0[0] >> (8 * index)) as u8)];
            }
        } else {
            set.each(
                #[inline(always)]
                |patch| self.add_neighbours(patch, &mut around),
            );
        }
        around
    }

    /// The patches of `open` that a path within it joins to one of `seeds`.
    #[inline(always)]
    pub fn flood(&self, seeds: Set<WORDS>, open: Set<WORDS>) -> Set<WORDS> {
        let (mut ring, mut rest) = (seeds & open, open - seeds);
        loop {
            ring = self.around(ring) & rest;
            rest = rest - ring;
            if ring.is_empty() | rest.is_empty() {
                return open - rest;
            }
        }
    }

    /// Adds the patches that touch `patch` to a set.
    #[inline(always)]
    pub fn add_neighbours(&self, patch: usize, set: &mut Set<WORDS>) {
        if WORDS <= WIDEST_MERGE {
            *set |= self.neighbour_sets[patch];
        } else {
            for &neighbour in self.neighbours[patch].as_slice() {
                set.insert(neighbour.into());
            }
        }
    }
}

/// For each bit of a patch's size less one, the patches that have it set.
fn surplus_bits<const WORDS: usize>(patches: &[Patch]) -> Vec<Set<WORDS>> {
    let surplus = |index: usize| patches[index].size - 1;
    let largest = (0..patches.len()).map(surplus).max().unwrap_or(0);
    let with_bit =
        |bit| Set::of((0..patches.len()).filter(|&index| surplus(index) >> bit & 1 != 0));
    (0..u16::BITS - largest.leading_zeros()).map(with_bit).collect()
}

/// For each byte of a one-word set and each value of it, the neighbours of those patches.
fn around_bytes<const WORDS: usize>(neighbours: &[Set<WORDS>]) -> Vec<[Set<WORDS>; 256]> {
    let mut tables = vec![[Set::EMPTY; 256]; 8];
    for (table, neighbours) in tables.iter_mut().zip(neighbours.chunks(8)) {
        for byte in 1..1usize << neighbours.len() {
            table[byte] = table[byte & (byte - 1)] | neighbours[byte.trailing_zeros() as usize];
        }
    }
    tables
}
