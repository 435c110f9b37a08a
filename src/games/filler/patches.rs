//! Dividing a grid into patches: the largest connected groups of cells of one colour.

use smallvec::SmallVec;

use super::Setup;

const UNSEEN: u16 = u16::MAX;

/// A grid's patches, numbered so that those of one colour are together.
#[derive(Debug)]
pub(super) struct Patches {
    /// Each cell's patch.
    pub of_cell: Vec<u16>,
    /// Each patch's colour.
    pub colours: Vec<u8>,
}

impl Patches {
    pub fn find(setup: &Setup) -> Self {
        let mut of_cell = vec![UNSEEN; setup.cells.len()];
        let mut colours = Vec::new();
        let mut by_colour: Vec<usize> = (0..setup.cells.len()).collect();
        by_colour.sort_by_key(|&cell| setup.cells[cell]);
        let mut pending = Vec::new();
        for first in by_colour {
            if of_cell[first] != UNSEEN {
                continue;
            }
            let colour = setup.cells[first];
            pending.push(first);
            while let Some(cell) = pending.pop() {
                if of_cell[cell] == UNSEEN && setup.cells[cell] == colour {
                    of_cell[cell] = colours.len() as u16;
                    pending.extend(beside(setup, cell));
                }
            }
            colours.push(colour);
        }
        Self { of_cell, colours }
    }

    /// The patches that touch each patch.
    pub fn neighbours(&self, setup: &Setup) -> Vec<SmallVec<[u16; 8]>> {
        let mut lists = vec![SmallVec::<[u16; 8]>::new(); self.colours.len()];
        for (cell, &patch) in self.of_cell.iter().enumerate() {
            let others = beside(setup, cell).map(|next| self.of_cell[next]);
            lists[usize::from(patch)].extend(others.filter(|&other| other != patch));
        }
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        lists
    }
}

/// The cells that share a side with one.
fn beside(setup: &Setup, cell: usize) -> impl Iterator<Item = usize> {
    let width = setup.shape.width;
    let column = cell % width;
    let sides = [
        cell.checked_sub(width),
        (column > 0).then(|| cell - 1),
        (column + 1 < width).then_some(cell + 1),
        (cell + width < setup.cells.len()).then_some(cell + width),
    ];
    sides.into_iter().flatten()
}
