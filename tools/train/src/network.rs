//! Trains the network of [`quadriga::eval::network`] with Adam.
//!
//! The forward pass is the engine's own, on rounded weights, so quantising loses nothing more.
//! Time goes on moving rows through the caches, and two things keep that down: gradients are summed
//! in 16 bits too, and the work goes one [`tile`] of columns at a time.

mod adam;
mod tile;

use bytemuck::Pod;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use quadriga::eval::network::{Row, Shape, TILE, total_to_score};
use quadriga::eval::{Layout, Placements, View};
use quadriga::game::{seed, vector};

use self::adam::Block;
use self::tile::{Sizes, Tile, UNIT};
use crate::fit::{Model, sigmoid};

/// The samples whose accumulators are kept at once, between the two passes.
const CHUNK: usize = 2048;

/// The batches over which the rate rises from nothing. Full steps at the start kill hidden units.
const WARM_UP: f32 = 100.0;

/// One position as the network sees it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The mover's inputs, then the opponent's.
    pub inputs: [[u16; Self::MOST_INPUTS]; 2],
    /// How many of each side's inputs count.
    pub count: u8,
    /// The output bucket.
    pub bucket: u8,
    /// The mover's expected result, from 0 to 1.
    pub target: f32,
}

impl Sample {
    /// The most inputs that can be on at once.
    pub const MOST_INPUTS: usize = 40;

    /// The sample for a position in which the side `mover` is to move.
    #[inline(always)]
    pub fn new<S: Simd, P: Placements, const WIDTH: usize>(
        simd: S,
        shape: Shape<WIDTH>,
        (placements, bucket): (P, usize),
        mover: usize,
        target: f32,
    ) -> Self {
        let (mut list, mut count) = ([0; Self::MOST_INPUTS], 0);
        placements.beyond(simd, &P::NONE, |placement| {
            list[count] = placement;
            count += 1;
        });
        let views = [placements.view(mover), placements.view(1 - mover)];
        Self {
            inputs: inputs(shape, list, views),
            count: count as u8,
            bucket: bucket as u8,
            target,
        }
    }
}

/// The inputs for some placements in each of two views.
#[inline(always)]
pub fn inputs<const WIDTH: usize>(
    shape: Shape<WIDTH>,
    placements: [u16; Sample::MOST_INPUTS],
    views: [View; 2],
) -> [[u16; Sample::MOST_INPUTS]; 2] {
    let mut inputs = [placements; 2];
    for (inputs, view) in inputs.iter_mut().zip(views) {
        for input in inputs {
            *input = view.region * shape.placements as u16 + (*input ^ view.flip);
        }
    }
    inputs
}

/// How a game's records look to a network.
pub trait Features<const WIDTH: usize> {
    /// One training example.
    type Record: Pod;
    /// The loss is the squared error of the sigmoid of a score over this.
    const SCALE: f32;
    /// The samples behind each change of the weights.
    const BATCH: usize;

    /// The network's size. A placement's rows in all regions learn a common part besides their own.
    fn shape(&self) -> Shape<WIDTH>;

    /// A record's inputs and target.
    fn sample<S: Simd>(&self, simd: S, record: &Self::Record) -> Sample;
}

/// A network in training.
pub struct Learner<'a, F, const WIDTH: usize> {
    /// Each tile's blocks, then one that counts the steps, and one with the output biases.
    blocks: Vec<Block>,
    tiles: Vec<Tile>,
    /// Whether the tiles' rounded weights may differ from the blocks.
    stale: bool,
    features: &'a F,
    sizes: Sizes,
}

impl<'a, F: Features<WIDTH>, const WIDTH: usize> Learner<'a, F, WIDTH> {
    /// A network with random weights.
    pub fn new(features: &'a F, seed: u64) -> Self {
        let mut random = seed::random(seed);
        Self::with(features, |sizes, _| sizes.first_blocks(&mut random), Block::ZERO)
    }

    /// A network that starts from the weights of a file.
    pub fn from_weights(features: &'a F, weights: &[i16]) -> Self {
        let (rows, biases) = weights.split_at(weights.len() - features.shape().buckets);
        let rows = Row::<TILE>::split(rows);
        let bias = |bucket| biases.get(bucket).map_or(0.0, |&bias| f32::from(bias) / UNIT);
        let blocks = |sizes: Sizes, tile| {
            sizes.blocks_for(&rows.iter().skip(tile).step_by(WIDTH / TILE).collect::<Vec<_>>())
        };
        Self::with(features, blocks, Block::new(std::array::from_fn(bias)))
    }

    fn with(
        features: &'a F,
        mut blocks: impl FnMut(Sizes, usize) -> Vec<Block>,
        biases: Block,
    ) -> Self {
        let shape = features.shape();
        let sizes =
            Sizes { inputs: shape.inputs(), shared: shape.placements, outputs: 2 * shape.buckets };
        let blocks = (0..WIDTH / TILE).flat_map(|tile| blocks(sizes, tile));
        let blocks = blocks.chain([Block::ZERO, biases]).collect();
        Self { blocks, tiles: vec![Tile::new(sizes); WIDTH / TILE], stale: true, features, sizes }
    }

    fn bias(&self, bucket: usize) -> i16 {
        (self.blocks[self.blocks.len() - 1].weights[bucket] * UNIT).round() as i16
    }

    /// The sum of the losses. With a `rate`, it learns from each batch too.
    #[simd]
    fn run<S: Simd>(&mut self, simd: S, records: &[F::Record], rate: Option<f32>) -> f64 {
        if std::mem::take(&mut self.stale) {
            for (tile, blocks) in self.tiles.iter_mut().zip(self.blocks.chunks(self.sizes.blocks()))
            {
                tile.round(blocks);
            }
        }
        let (mut loss, mut samples) = (0.0, Vec::with_capacity(F::BATCH));
        for batch in records.chunks(F::BATCH) {
            self.arrange(simd, batch, &mut samples);
            let mut bias_gradient = [0.0; TILE];
            for chunk in samples.chunks(CHUNK) {
                let slopes = self.forward(simd, chunk, &mut loss);
                if rate.is_some() {
                    self.tiles.iter_mut().for_each(|tile| tile.backward(simd, chunk, &slopes));
                    for (sample, slope) in chunk.iter().zip(slopes) {
                        bias_gradient[usize::from(sample.bucket)] += slope;
                    }
                }
            }
            let Some(rate) = rate else { continue };
            let [blocks @ .., counter, biases] = &mut self.blocks[..] else { unreachable!() };
            let steps = &mut counter.weights[0];
            *steps = (*steps + 1.0).min(WARM_UP);
            let rate = rate * *steps / WARM_UP;
            biases.step(&bias_gradient, rate);
            for (tile, blocks) in self.tiles.iter_mut().zip(blocks.chunks_mut(self.sizes.blocks()))
            {
                tile.step(simd, blocks, rate);
            }
        }
        loss
    }

    /// Puts like samples side by side, so that they find their rows in the cache.
    #[simd]
    fn arrange<S: Simd>(&self, simd: S, batch: &[F::Record], samples: &mut Vec<Sample>) {
        let mut unsorted = Vec::with_capacity(batch.len());
        let mut order = Vec::with_capacity(batch.len());
        for (index, record) in batch.iter().enumerate() {
            let sample = self.features.sample(simd, record);
            let [ours, theirs] =
                [0, 1].map(|side| sample.inputs[side][0] as usize / self.sizes.shared);
            let likeness = [sample.bucket, ours as u8, theirs as u8, sample.count];
            order.push(u64::from(u32::from_be_bytes(likeness)) << 32 | index as u64);
            unsorted.push(sample);
        }
        order.sort_unstable();
        samples.clear();
        samples.extend(order.iter().map(|&key| unsorted[key as u32 as usize]));
    }

    /// Adds to the loss, and returns the slope of each sample's loss against its score.
    #[inline(always)]
    fn forward<S: Simd>(&mut self, simd: S, chunk: &[Sample], loss: &mut f64) -> Vec<f32> {
        let mut totals = vec![0; chunk.len()];
        self.tiles.iter_mut().for_each(|tile| tile.forward(simd, chunk, &mut totals));
        let slope = |(sample, total): (&Sample, i32)| {
            let score = total_to_score(total) + i32::from(self.bias(sample.bucket.into()));
            let chance = sigmoid(score as f32 / F::SCALE);
            let error = chance - sample.target;
            *loss += f64::from(error * error);
            error * chance * (1.0 - chance)
        };
        chunk.iter().zip(totals).map(slope).collect()
    }
}

impl<F: Features<WIDTH>, const WIDTH: usize> Model for Learner<'_, F, WIDTH> {
    type Record = F::Record;

    fn layout(&self) -> Layout {
        self.features.shape().layout()
    }

    fn settings(&self) -> String {
        format!("network, batch {}, scale {}", F::BATCH, F::SCALE)
    }

    fn learn(&mut self, records: &[F::Record], rate: f32) -> f64 {
        dispatch!(vector::level(), simd => self.run(simd, records, Some(rate)))
    }

    fn loss(&mut self, records: &[F::Record]) -> f64 {
        dispatch!(vector::level(), simd => self.run(simd, records, None))
    }

    fn state(&mut self) -> &mut [f32] {
        self.stale = true;
        bytemuck::cast_slice_mut(&mut self.blocks)
    }

    fn quantise(&self) -> Vec<i16> {
        let tiles: Vec<Vec<Row<TILE>>> = (self.blocks.chunks_exact(self.sizes.blocks()))
            .map(|blocks| self.sizes.rounded(blocks).collect())
            .collect();
        let rows =
            (0..tiles[0].len()).flat_map(|row| tiles.iter().flat_map(move |tile| tile[row].0));
        rows.chain((0..self.features.shape().buckets).map(|bucket| self.bias(bucket))).collect()
    }
}
