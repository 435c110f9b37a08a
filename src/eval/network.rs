//! A quantised network of the form (sparse inputs -> `WIDTH`) x 2 -> buckets.
//!
//! Each side's view of a position is a set of inputs. The sum of their rows is that side's
//! accumulator, which a move changes by a few rows only. The score is the weighted sum of both
//! accumulators, clipped to `0..=ONE` and squared, plus a bias. There is no hidden bias: an input
//! that is always on, such as a king, does that job.
//!
//! All arithmetic is in wrapping integers, so every vector level gives the same result.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::{Layout, WeightsError};
use crate::game::Score;
use crate::game::score::MAX_EVAL;

/// A hidden value of 1.
pub const ONE: i16 = 256;
/// The largest output weight: its product with [`ONE`] must fit in 16 bits.
pub const HEAVIEST: i16 = 127;
/// An output weight of `w` on a hidden value of 1 adds `w` times this to the score.
pub const OUTPUT_STEP: Score = 1;
/// The columns that are kept in registers at a time. A row's width is a multiple of it.
pub const TILE: usize = 128;

const LANES: usize = 32;

/// One input's weights, or a sum of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row<const WIDTH: usize>(pub [i16; WIDTH]);

/// The inputs that a sum of rows gains and loses.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    /// The inputs that are turned on.
    pub added: &'a [u16],
    /// The inputs that are turned off.
    pub removed: &'a [u16],
    /// An input's row is at its exclusive or with this.
    pub flip: u16,
}

impl<const WIDTH: usize> Row<WIDTH> {
    /// The sum of no rows.
    pub const ZERO: Self = Self([0; WIDTH]);

    /// Rows from their weights, one after another.
    pub fn split(weights: &[i16]) -> Vec<Self> {
        weights.as_chunks().0.iter().copied().map(Self).collect()
    }

    /// Applies a change to this sum of `rows`, or makes this sum `source` with the change applied.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, source: Option<&Self>, rows: &[Self], by: Change) {
        const { assert!(WIDTH.is_multiple_of(TILE)) };
        for start in (0..WIDTH / TILE).map(|tile| tile * TILE) {
            let mut sums = source.unwrap_or(self).tile(simd, start);
            for &input in by.added {
                let row = rows[usize::from(input ^ by.flip)].tile(simd, start);
                for index in 0..TILE / LANES {
                    sums[index] += row[index];
                }
            }
            for &input in by.removed {
                let row = rows[usize::from(input ^ by.flip)].tile(simd, start);
                for index in 0..TILE / LANES {
                    sums[index] -= row[index];
                }
            }
            for (index, sum) in sums.iter().enumerate() {
                sum.store_slice(&mut self.0[start + index * LANES..][..LANES]);
            }
        }
    }

    /// The sum of the clipped, squared values times their `weights`.
    #[inline(always)]
    pub fn weigh<S: Simd>(&self, simd: S, weights: &Self) -> i32 {
        let mut total = i32x16::splat(simd, 0);
        for start in (0..WIDTH / LANES).map(|vector| vector * LANES) {
            let value = self.vector(simd, start).max(0).min(ONE);
            total += (value * weights.vector(simd, start)).pairwise_dot_product(value);
        }
        total.reduce_sum()
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, start: usize) -> i16x32<S> {
        i16x32::from_slice(simd, &self.0[start..][..LANES])
    }

    #[inline(always)]
    fn tile<S: Simd>(&self, simd: S, start: usize) -> [i16x32<S>; TILE / LANES] {
        [
            self.vector(simd, start),
            self.vector(simd, start + LANES),
            self.vector(simd, start + 2 * LANES),
            self.vector(simd, start + 3 * LANES),
        ]
    }
}

/// The score that a total of [`Row::weigh`] stands for.
#[inline(always)]
pub fn total_to_score(total: i32) -> Score {
    total / (i32::from(ONE).pow(2) / OUTPUT_STEP)
}

/// A network's name and size.
///
/// Its file holds a row for each placement in each region, then two rows of output weights for each
/// bucket (for the mover's accumulator and the opponent's), then each bucket's bias as a score.
#[derive(Clone, Copy, Debug)]
pub struct Shape<const WIDTH: usize> {
    /// The [`Layout::name`].
    pub name: &'static str,
    /// The number of [`Placements`](super::Placements).
    pub placements: usize,
    /// How many sets of rows there are. In chess, a side's king chooses one.
    pub regions: usize,
    /// The number of output buckets.
    pub buckets: usize,
}

impl<const WIDTH: usize> Shape<WIDTH> {
    /// The number of inputs.
    pub const fn inputs(self) -> usize {
        self.regions * self.placements
    }

    /// What a weights file must hold.
    pub const fn layout(self) -> Layout {
        Layout { name: self.name, count: (self.inputs() + 2 * self.buckets) * WIDTH + self.buckets }
    }

    /// The network with the weights that [`layout`](Self::layout) has read.
    pub fn network(self, weights: &[i16]) -> Result<Network<WIDTH>, WeightsError> {
        let (rows, rest) = weights.split_at(self.inputs() * WIDTH);
        let (outputs, biases) = rest.split_at(2 * self.buckets * WIDTH);
        if outputs.iter().any(|weight| !(-HEAVIEST..=HEAVIEST).contains(weight)) {
            return Err(WeightsError::Range);
        }
        let (rows, outputs) = (Row::split(rows), Row::split(outputs));
        Ok(Network { shape: self, rows, outputs, biases: biases.into() })
    }

    /// The network in a file that the trainer wrote.
    pub fn read(self, path: &Path) -> Result<Network<WIDTH>, WeightsError> {
        self.network(&self.layout().read(path)?)
    }
}

/// A network's weights, laid out for evaluating.
#[derive(Debug)]
pub struct Network<const WIDTH: usize> {
    shape: Shape<WIDTH>,
    rows: Vec<Row<WIDTH>>,
    outputs: Vec<Row<WIDTH>>,
    biases: Vec<i16>,
}

impl<const WIDTH: usize> Network<WIDTH> {
    /// See [`Shape::regions`].
    #[inline(always)]
    pub fn regions(&self) -> usize {
        self.shape.regions
    }

    /// A region's row for each placement.
    #[inline(always)]
    pub(super) fn rows(&self, region: u16) -> &[Row<WIDTH>] {
        &self.rows[usize::from(region) * self.shape.placements..]
    }

    /// The score for the mover, from the mover's accumulator and the opponent's.
    #[inline(always)]
    pub(super) fn score<S: Simd>(&self, simd: S, sums: [&Row<WIDTH>; 2], bucket: usize) -> Score {
        let ours = sums[0].weigh(simd, &self.outputs[2 * bucket]);
        let theirs = sums[1].weigh(simd, &self.outputs[2 * bucket + 1]);
        let score = total_to_score(ours.wrapping_add(theirs)) + Score::from(self.biases[bucket]);
        score.clamp(-MAX_EVAL, MAX_EVAL)
    }
}

/// A weights file inside the binary. It is decoded on first use, so start-up does not wait for it.
#[derive(Debug)]
pub struct Embedded<const WIDTH: usize> {
    /// Its name and size.
    pub shape: Shape<WIDTH>,
    file: &'static [u8],
    network: OnceLock<Arc<Network<WIDTH>>>,
}

impl<const WIDTH: usize> Embedded<WIDTH> {
    /// For a `static`, with `include_bytes!` as the file.
    pub const fn new(shape: Shape<WIDTH>, file: &'static [u8]) -> Self {
        Self { shape, file, network: OnceLock::new() }
    }

    /// The weights as the file lists them.
    pub fn weights(&self) -> Vec<i16> {
        self.shape.layout().decode(self.file).expect("embedded weights are whole")
    }

    /// The network.
    pub fn network(&self) -> Arc<Network<WIDTH>> {
        let decode = || self.shape.network(&self.weights()).expect("embedded weights are in range");
        self.network.get_or_init(|| Arc::new(decode())).clone()
    }
}
