//! The passes over one tile of the hidden layer's columns, whose rows fit in the cache.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, i32x8};
use fearless_simd_macros::simd;
use quadriga::eval::network::{Change, HEAVIEST, ONE, OUTPUT_STEP, Row, TILE};
use quadriga::game::seed::Random;
use rand::RngExt;

use super::adam::{Block, LIMIT};
use super::{CHUNK, Sample};

const OUTPUT_ONE: f32 = HEAVIEST as f32 / LIMIT;
/// The score for an output of 1.
pub(super) const UNIT: f32 = OUTPUT_ONE * OUTPUT_STEP as f32;
/// An input's own row learns this much slower than the shared one, as it sees less data.
const OWN_RATE: f32 = 0.15;
const OUTPUT_RATE: f32 = 3.0;
/// Each column's gain is steered to keep its largest sum of gradients just under this.
const PEAK: u16 = 1 << 14;
const FIRST_GAIN: f32 = 1e5;
const MOST_GAIN: f32 = 1e8;

/// How many blocks of each kind a tile has. They lie in this order, and then one holds the gains.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub inputs: usize,
    pub shared: usize,
    pub outputs: usize,
}

impl Sizes {
    pub fn blocks(self) -> usize {
        self.inputs + self.shared + self.outputs + 1
    }

    pub fn first_blocks(self, random: &mut Random) -> Vec<Block> {
        let mut noise = |low, high| Block::new(array::from_fn(|_| random.random_range(low..high)));
        let mut blocks = vec![Block::ZERO; self.inputs];
        // Leaning below zero, since hidden units that are seldom on learn best.
        blocks.extend((0..self.shared).map(|_| noise(-0.16, 0.14)));
        blocks.extend((0..self.outputs).map(|_| noise(-0.5, 0.5)));
        blocks.push(Block::new([FIRST_GAIN; TILE]));
        blocks
    }

    /// The blocks that round to `rows`.
    pub fn blocks_for(self, rows: &[&Row<TILE>]) -> Vec<Block> {
        let real = |row: usize, one: f32| rows[row].0.map(|weight| f32::from(weight) / one);
        let mut shared = vec![[0.0; TILE]; self.shared];
        for input in 0..self.inputs {
            for (mean, weight) in
                shared[input % self.shared].iter_mut().zip(real(input, ONE.into()))
            {
                *mean += weight * self.shared as f32 / self.inputs as f32;
            }
        }
        shared.as_flattened_mut().iter_mut().for_each(|mean| *mean = mean.clamp(-LIMIT, LIMIT));
        let own = (0..self.inputs).map(|input| {
            let (whole, shared) = (real(input, ONE.into()), shared[input % self.shared]);
            array::from_fn(|column| whole[column] - shared[column])
        });
        let outputs = (self.inputs..rows.len()).map(|row| real(row, OUTPUT_ONE));
        let all = own.chain(shared.iter().copied()).chain(outputs).chain([[FIRST_GAIN; TILE]]);
        all.map(Block::new).collect()
    }

    /// The engine's rows: the inputs', then the outputs'.
    pub fn rounded(self, blocks: &[Block]) -> impl Iterator<Item = Row<TILE>> {
        let (own, rest) = blocks.split_at(self.inputs);
        let (shared, outputs) = rest[..self.shared + self.outputs].split_at(self.shared);
        let inputs = own.iter().zip(shared.iter().cycle());
        let inputs = inputs.map(|(own, shared)| own.rounded(shared, ONE.into()));
        inputs.chain(outputs.iter().map(|block| block.rounded(&Block::ZERO, OUTPUT_ONE)))
    }
}

#[derive(Clone)]
pub(super) struct Tile {
    sizes: Sizes,
    /// The rounded weights: the inputs', then the outputs'.
    rows: Vec<Row<TILE>>,
    /// Both accumulators of each sample in the chunk.
    accumulators: Vec<[Row<TILE>; 2]>,
    /// The output weights times the gains: what turns a slope and a hidden value into a gradient.
    leverage: Vec<[f32; TILE]>,
    /// The batch's gradients for the inputs, times each column's gain.
    input_gradients: Vec<Row<TILE>>,
    output_gradients: Vec<[f32; TILE]>,
}

impl Tile {
    pub fn new(sizes: Sizes) -> Self {
        Self {
            sizes,
            rows: vec![],
            accumulators: vec![[Row::ZERO; 2]; CHUNK],
            leverage: vec![[0.0; TILE]; sizes.outputs],
            input_gradients: vec![Row::ZERO; sizes.inputs],
            output_gradients: vec![[0.0; TILE]; sizes.outputs],
        }
    }

    /// Takes all the weights from the blocks.
    pub fn round(&mut self, blocks: &[Block]) {
        self.rows = self.sizes.rounded(blocks).collect();
        self.take_outputs(blocks);
    }

    fn take_outputs(&mut self, blocks: &[Block]) {
        let (gains, blocks) = blocks.split_last().expect("there are gains");
        for (index, block) in blocks[self.sizes.inputs + self.sizes.shared..].iter().enumerate() {
            self.rows[self.sizes.inputs + index] = block.rounded(&Block::ZERO, OUTPUT_ONE);
            self.leverage[index] =
                array::from_fn(|i| 2.0 * block.weights[i] * gains.weights[i] / f32::from(ONE));
        }
    }

    /// Adds this tile's part to each sample's total.
    #[simd]
    pub fn forward<S: Simd>(&mut self, simd: S, chunk: &[Sample], totals: &mut [i32]) {
        let (rows, outputs) = self.rows.split_at(self.sizes.inputs);
        for (number, sample) in chunk.iter().enumerate() {
            for (side, sum) in self.accumulators[number].iter_mut().enumerate() {
                let added = &sample.inputs[side][..sample.count.into()];
                sum.update(simd, Some(&Row::ZERO), rows, Change { added, removed: &[], flip: 0 });
                let weights = &outputs[2 * usize::from(sample.bucket) + side];
                totals[number] = totals[number].wrapping_add(sum.weigh(simd, weights));
            }
        }
    }

    /// Adds up the gradients of the chunk that last went forward.
    #[simd]
    pub fn backward<S: Simd>(&mut self, simd: S, chunk: &[Sample], slopes: &[f32]) {
        let input_gradients = &mut self.input_gradients[..];
        for (number, sample) in chunk.iter().enumerate() {
            let slope = slopes[number];
            for (side, sum) in self.accumulators[number].iter().enumerate() {
                let output = 2 * usize::from(sample.bucket) + side;
                let (leverage, outputs) =
                    (&self.leverage[output], &mut self.output_gradients[output]);
                let mut gradient = [i16x16::splat(simd, 0); TILE / 16];
                for (index, gradient) in gradient.iter_mut().enumerate() {
                    let at = 16 * index;
                    let value = i16x16::from_slice(simd, &sum.0[at..][..16]);
                    let (low, high) = value.max(0).min(ONE).widen();
                    let low = descend(low, slope, &leverage[at..][..8], &mut outputs[at..][..8]);
                    let high =
                        descend(high, slope, &leverage[at + 8..][..8], &mut outputs[at + 8..][..8]);
                    let flat = i16x16::splat(simd, 0);
                    *gradient = value.simd_lt(ONE).select(low.saturating_narrow(high), flat);
                }
                for &input in &sample.inputs[side][..sample.count.into()] {
                    let row = &mut input_gradients[usize::from(input)].0;
                    for (index, &gradient) in gradient.iter().enumerate() {
                        let sum = &mut row[16 * index..][..16];
                        i16x16::from_slice(simd, sum).saturating_add(gradient).store_slice(sum);
                    }
                }
            }
        }
    }

    /// Applies and clears the batch's gradients.
    #[simd]
    pub fn step<S: Simd>(&mut self, _: S, blocks: &mut [Block], rate: f32) {
        let (gains, rest) = blocks.split_last_mut().expect("there are gains");
        let (own, rest) = rest.split_at_mut(self.sizes.inputs);
        let (shared, outputs) = rest.split_at_mut(self.sizes.shared);
        let (shrink, mut peaks) = (gains.weights.map(f32::recip), [0; TILE]);
        for (first, shared) in shared.iter_mut().enumerate() {
            let kin = (first..self.sizes.inputs).step_by(self.sizes.shared);
            let mut common = [0.0; TILE];
            for input in kin.clone() {
                let (sums, mut gradient) = (&mut self.input_gradients[input], [0.0; TILE]);
                for (column, sum) in sums.0.iter().enumerate() {
                    peaks[column] = sum.unsigned_abs().max(peaks[column]);
                    gradient[column] = f32::from(*sum) * shrink[column];
                    common[column] += gradient[column];
                }
                *sums = Row::ZERO;
                own[input].step(&gradient, rate * OWN_RATE);
            }
            shared.step(&common, rate);
            for input in kin {
                self.rows[input] = own[input].rounded(shared, ONE.into());
            }
        }
        for (block, sums) in outputs.iter_mut().zip(&mut self.output_gradients) {
            block.step(&sums.map(|sum| sum / f32::from(ONE).powi(2)), rate * OUTPUT_RATE);
            sums.fill(0.0);
        }
        for (gain, peak) in gains.weights.iter_mut().zip(peaks) {
            *gain = (*gain * if peak > PEAK { 0.8 } else { 1.01 }).min(MOST_GAIN);
        }
        self.take_outputs(blocks);
    }
}

/// Adds to the gradients of eight output weights, and returns those of their hidden values.
#[inline(always)]
fn descend<S: Simd>(
    values: i32x8<S>,
    slope: f32,
    leverage: &[f32],
    outputs: &mut [f32],
) -> i32x8<S> {
    let (simd, values) = (values.token(), values.to_float::<f32x8<S>>());
    let pull = values * slope;
    (f32x8::from_slice(simd, outputs) + pull * values).store_slice(outputs);
    (pull * f32x8::from_slice(simd, leverage)).round_ties_even().to_int()
}
