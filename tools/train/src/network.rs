//! Trains the network of [`quadriga::eval::network`] with Adam.
//!
//! The forward pass is the engine's own, on rounded weights, so quantising loses nothing more.
//! Time goes on moving rows through the caches, and two things keep that down: gradients are summed
//! in 16 bits too, and the work goes one [`tile`] of columns at a time.

mod adam;
mod tile;

use std::marker::PhantomData;

use bytemuck::Pod;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use quadriga::eval::Layout;
use quadriga::eval::network::{Row, Shape, TILE, total_to_score};
use quadriga::game::{seed, vector};

use self::adam::Block;
use self::tile::{Sizes, Tile, UNIT};
use crate::fit::{Model, sigmoid};

/// The samples behind each change of the weights.
const BATCH: usize = 16384;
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
    /// The score to learn.
    pub score: i16,
}

impl Sample {
    /// The most inputs that can be on at once.
    pub const MOST_INPUTS: usize = 32;
}

/// How a game's records look to a network.
pub trait Features<const WIDTH: usize> {
    /// One training example.
    type Record: Pod;
    /// The network's size.
    const SHAPE: Shape<WIDTH>;
    /// Inputs that are this far apart are akin, and learn a common row besides their own.
    const SHARED: usize;
    /// The loss is the squared error of the sigmoid of a score over this.
    const SCALE: f32;

    /// A record's inputs and target.
    fn sample(record: &Self::Record) -> Sample;
}

/// A network in training.
pub struct Learner<F, const WIDTH: usize> {
    /// Each tile's blocks, then one that counts the steps, and one with the output biases.
    blocks: Vec<Block>,
    tiles: Vec<Tile>,
    /// Whether the tiles' rounded weights may differ from the blocks.
    stale: bool,
    features: PhantomData<F>,
}

impl<F: Features<WIDTH>, const WIDTH: usize> Learner<F, WIDTH> {
    const SIZES: Sizes =
        Sizes { inputs: F::SHAPE.inputs, shared: F::SHARED, outputs: 2 * F::SHAPE.buckets };

    /// A network with random weights.
    pub fn new(seed: u64) -> Self {
        let mut random = seed::random(seed);
        let tiles = vec![Tile::new(Self::SIZES); WIDTH / TILE];
        let blocks = tiles.iter().flat_map(|_| Self::SIZES.first_blocks(&mut random));
        let blocks = blocks.chain([Block::ZERO; 2]).collect();
        Self { blocks, tiles, stale: true, features: PhantomData }
    }

    fn bias(&self, bucket: usize) -> i16 {
        (self.blocks[self.blocks.len() - 1].weights[bucket] * UNIT).round() as i16
    }

    /// The sum of the losses. With a `rate`, it learns from each batch too.
    #[simd]
    fn run<S: Simd>(&mut self, simd: S, records: &[F::Record], rate: Option<f32>) -> f64 {
        if std::mem::take(&mut self.stale) {
            for (tile, blocks) in
                self.tiles.iter_mut().zip(self.blocks.chunks(Self::SIZES.blocks()))
            {
                tile.round(blocks);
            }
        }
        let (mut loss, mut samples) = (0.0, Vec::with_capacity(BATCH));
        for batch in records.chunks(BATCH) {
            Self::arrange(simd, batch, &mut samples);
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
            for (tile, blocks) in self.tiles.iter_mut().zip(blocks.chunks_mut(Self::SIZES.blocks()))
            {
                tile.step(simd, blocks, rate);
            }
        }
        loss
    }

    /// Puts like samples side by side, so that they find their rows in the cache.
    #[simd]
    fn arrange<S: Simd>(_: S, batch: &[F::Record], samples: &mut Vec<Sample>) {
        let mut unsorted = Vec::with_capacity(batch.len());
        let mut order = Vec::with_capacity(batch.len());
        for (index, record) in batch.iter().enumerate() {
            let sample = F::sample(record);
            let [ours, theirs] = [0, 1].map(|side| sample.inputs[side][0] as usize / F::SHARED);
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
            let error = chance - sigmoid(f32::from(sample.score) / F::SCALE);
            *loss += f64::from(error * error);
            error * chance * (1.0 - chance)
        };
        chunk.iter().zip(totals).map(slope).collect()
    }
}

impl<F: Features<WIDTH>, const WIDTH: usize> Model for Learner<F, WIDTH> {
    type Record = F::Record;

    fn layout(&self) -> Layout {
        F::SHAPE.layout()
    }

    fn settings(&self) -> String {
        format!("network, batch {BATCH}, scale {}", F::SCALE)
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
        let tiles: Vec<Vec<Row<TILE>>> = (self.blocks.chunks_exact(Self::SIZES.blocks()))
            .map(|blocks| Self::SIZES.rounded(blocks).collect())
            .collect();
        let rows =
            (0..tiles[0].len()).flat_map(|row| tiles.iter().flat_map(move |tile| tile[row].0));
        rows.chain((0..F::SHAPE.buckets).map(|bucket| self.bias(bucket))).collect()
    }
}
