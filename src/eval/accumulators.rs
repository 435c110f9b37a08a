//! Keeps a [`Network`]'s sums up to date along a search, by the pieces that have moved.

use std::sync::Arc;

use fearless_simd::Simd;

use super::network::{Change, Network, Row};
use crate::game::Score;

/// More pieces than a board with a network can hold.
const ROOM: usize = 128;

/// A position as a network reads it: a set of placements, each the number of a side's piece on a
/// square. They are numbered so that turning or mirroring the board is an exclusive or.
pub trait Placements: Copy {
    /// The empty board.
    const NONE: Self;

    /// How side 0 or 1 looks at the board.
    fn view(&self, side: usize) -> View;

    /// Visits the placements that `other` lacks.
    fn beyond<S: Simd>(&self, simd: S, other: &Self, visit: impl FnMut(u16));
}

/// One side's way of looking at the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Turns a placement into what this side sees. A side's flips differ in their lowest bit.
    pub flip: u16,
    /// Which of the network's [`regions`](super::network::Shape::regions) holds its rows.
    pub region: u16,
}

/// Room for the placements by which two positions differ.
#[derive(Clone, Debug)]
pub struct Difference([[u16; ROOM]; 2]);

impl Default for Difference {
    fn default() -> Self {
        Self([[0; ROOM]; 2])
    }
}

impl Difference {
    /// What turns `old` into `new`, with each placement renumbered by `input`.
    #[inline(always)]
    pub fn between<S: Simd, P: Placements>(
        &mut self,
        simd: S,
        [old, new]: [&P; 2],
        input: impl Fn(u16) -> u16 + Copy,
    ) -> Change<'_> {
        let [added, removed] = &mut self.0;
        Change {
            added: list(simd, [new, old], input, added),
            removed: list(simd, [old, new], input, removed),
            flip: 0,
        }
    }
}

#[inline(always)]
fn list<'a, S: Simd, P: Placements>(
    simd: S,
    [placements, other]: [&P; 2],
    input: impl Fn(u16) -> u16,
    inputs: &'a mut [u16; ROOM],
) -> &'a [u16] {
    let mut count = 0;
    placements.beyond(
        simd,
        other,
        #[inline(always)]
        |placement| {
            inputs[count % ROOM] = input(placement);
            count += 1;
        },
    );
    &inputs[..count]
}

/// Both sides' sums of rows for one ply, and what they are the sums for.
#[derive(Clone)]
struct Ply<P, const WIDTH: usize> {
    sums: [Row<WIDTH>; 2],
    placements: P,
    views: [View; 2],
}

/// One thread's sums.
pub struct Accumulators<P, const WIDTH: usize> {
    network: Arc<Network<WIDTH>>,
    /// Each is one place later than its ply, so that the root has a parent too.
    plies: Vec<Ply<P, WIDTH>>,
    /// The last sum that each side had in each view, to start from when its view changes.
    kept: Vec<[(Row<WIDTH>, P); 2]>,
    differences: [Difference; 2],
}

impl<P: Placements, const WIDTH: usize> Accumulators<P, WIDTH> {
    /// Sums for empty boards.
    pub fn new(network: Arc<Network<WIDTH>>) -> Self {
        let kept = vec![[(Row::ZERO, P::NONE); 2]; 2 * network.regions()];
        Self { network, plies: Vec::new(), kept, differences: Default::default() }
    }

    /// The score for the side `mover`, from one of the network's buckets. It is quickest when the
    /// last position at the ply before was much like this one.
    #[inline(always)]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        placements: &P,
        mover: usize,
        bucket: usize,
        ply: usize,
    ) -> Score {
        if ply + 2 > self.plies.len() {
            self.grow(ply + 2);
        }
        let [parent, own] = &mut self.plies[ply..ply + 2] else { unreachable!() };
        let [usual, afresh] = &mut self.differences;
        let change = usual.between(simd, [&parent.placements, placements], |placement| placement);
        own.placements = *placements;
        for side in 0..2 {
            let view = placements.view(side);
            let (rows, flip) = (self.network.rows(view.region), view.flip);
            if view == parent.views[side] {
                let change = Change { flip, ..change };
                own.sums[side].update(simd, Some(&parent.sums[side]), rows, change);
            } else {
                let (sum, old) = &mut self.kept[usize::from(2 * view.region + flip % 2)][side];
                let change = afresh.between(simd, [old, placements], |placement| placement ^ flip);
                sum.update(simd, None, rows, change);
                (*old, own.sums[side]) = (*placements, *sum);
            }
            own.views[side] = view;
        }
        self.network.score(simd, [&own.sums[mover % 2], &own.sums[1 - mover % 2]], bucket)
    }

    #[cold]
    fn grow(&mut self, plies: usize) {
        let views = [0, 1].map(|side| P::NONE.view(side));
        let empty = Ply { sums: [Row::ZERO; 2], placements: P::NONE, views };
        self.plies.resize(plies.max(16), empty);
    }
}
