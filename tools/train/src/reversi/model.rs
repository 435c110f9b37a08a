//! Reversi's network in floating point, learning by stochastic descent one record at a time.

use std::array;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use fearless_simd_macros::simd;
use quadriga::eval::Layout;
use quadriga::game::{seed, vector};
use quadriga::games::reversi::network::{ACTIVATION_BITS, HALVES, Head, WEIGHT_BITS, WIDTH};
use quadriga::games::reversi::patterns::{Features, PATTERNS, SIDES, STARTS, STRIDE};
use quadriga::games::reversi::{Board, DISC, Network};
use rand::RngExt;

use super::games::{PROVABLE, Record};
use crate::data::Dataset;
use crate::fit::Model;

/// The discs in one unit of the network's output.
const UNIT: f32 = 8.0;
/// The difficulty in one unit of its second output.
const DIFFICULTY_UNIT: f32 = 512.0;
/// An error of more units pulls no harder (Huber's loss).
const LARGEST_PULL: f32 = 1.5;
/// A row that occurs in more than this share of the records learns more slowly.
const COMMON: f32 = 3e-3;
/// The ridge penalty, which keeps rare rows small.
const RIDGE: f32 = 10.0;
/// The pace of the weights that every record uses.
const DENSE_PACE: f32 = 0.01;
/// The pace of the hidden biases.
const BIAS_PACE: f32 = 0.1;

// The inputs are the patterns' contents and then the counts. Each has a row for each half of the
// first layer. The rows after those are these.
const COUNTS: usize = STARTS[PATTERNS];
const INPUTS: usize = COUNTS + 3 * 64;
/// For each hidden unit, a row of weights for each half.
const HIDDEN: usize = HALVES * INPUTS;
/// For each number of empty squares, the rows of [`Head::stages`].
const STAGES: usize = HIDDEN + HALVES * WIDTH;
const STAGE_ROWS: usize = 1 + 2 * LAYERS;
/// What an output is weighed from: the halves of the first layer, and the hidden one.
const LAYERS: usize = HALVES + 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; WIDTH]);

/// The inputs of a position, and the first row of its stage.
struct Inputs {
    sides: [[usize; PATTERNS]; SIDES],
    counts: [usize; 3],
    stage: usize,
}

impl Inputs {
    #[inline(always)]
    fn new<S: Simd>(simd: S, board: Board) -> Self {
        let Features { contents, counts } = Features::new(simd, board, board.targets(simd));
        let mut sides = [[0; PATTERNS]; SIDES];
        for (side, rows) in sides.iter_mut().enumerate() {
            for (pattern, row) in rows.iter_mut().enumerate() {
                *row = STARTS[pattern] + usize::from(contents[pattern][side]) / STRIDE;
            }
        }
        let stage = STAGES + STAGE_ROWS * counts[0];
        Self { sides, counts: [0, 1, 2].map(|kind| COUNTS + 64 * kind + counts[kind]), stage }
    }
}

/// What a forward pass leaves for the backward one.
struct Activations<S: Simd> {
    sides: [[f32x16<S>; HALVES]; SIDES],
    layers: [f32x16<S>; LAYERS],
    outputs: [f32; 2],
}

/// The network in training.
pub struct Learner {
    rows: Vec<Row>,
    /// For each input: its share of the learning rate, and of the ridge penalty.
    paces: Vec<(f32, f32)>,
}

impl Learner {
    /// A network of small random weights, with paces that suit `data`.
    pub fn new(data: &Dataset<Record>) -> Result<Self> {
        let mut uses = vec![0u32; INPUTS];
        data.scan(|records| {
            for record in records {
                let inputs = dispatch!(vector::level(), simd => Inputs::new(simd, record.board()));
                let rows = inputs.sides.as_flattened().iter().chain(&inputs.counts);
                rows.for_each(|&row| uses[row] += 1);
            }
        })?;
        let common = COMMON * data.records() as f32;
        let pace = |uses: f32| ((1.0 + uses / common).sqrt().recip(), RIDGE / (uses + 10.0));
        let paces = uses.iter().map(|&uses| pace(uses as f32)).collect();

        let mut random = seed::random(1);
        let mut noise =
            |size: f32| Row([(); WIDTH].map(|()| size * random.random_range(-1.0..1.0)));
        // A rare row would never unlearn its noise.
        let sizes =
            uses.iter().flat_map(|&uses| [0.05 * uses as f32 / (uses as f32 + 300.0); HALVES]);
        let mut rows: Vec<Row> = sizes.map(&mut noise).collect();
        rows[HALVES * COUNTS..][..HALVES * 64].fill(Row([0.1; WIDTH]));
        rows.extend((0..HALVES * WIDTH).map(|_| noise(0.15)));
        let signs =
            |size: f32, run: usize| Row(array::from_fn(|unit| [size, -size][unit / run % 2]));
        let (margin, difficulty) = ([0.25, 0.25, 0.2].map(|size| signs(size, 1)), signs(0.05, 2));
        rows.extend([&[Row::zeroed()][..], &margin, &[difficulty; LAYERS]].concat().repeat(64));
        Ok(Self { rows, paces })
    }

    /// The sum of the records' squared errors in discs. It learns unless `rate` is 0.
    #[simd]
    fn run<S: Simd>(&mut self, simd: S, records: &[Record], rate: f32) -> f64 {
        let mut loss = 0.0;
        for (number, record) in records.iter().enumerate() {
            // The network is built to ignore turns of the board, but has to learn to ignore mirrors.
            let mirror = |discs: u64| if number % 2 == 0 { discs } else { discs.swap_bytes() };
            let Board { mover, waiter } = record.board();
            let inputs = Inputs::new(simd, Board { mover: mirror(mover), waiter: mirror(waiter) });
            let activations = self.forward(simd, &inputs);
            let [margin, difficulty] = activations.outputs;
            let mut errors = [margin - record.margin / UNIT, 0.0];
            if PROVABLE.contains(&(inputs.counts[0] as u32 - COUNTS as u32)) {
                errors[1] = difficulty - f32::from(record.difficulty) / DIFFICULTY_UNIT;
            }
            loss += f64::from(errors[0] * UNIT).powi(2);
            if rate > 0.0 {
                let steps = errors.map(|error| error.clamp(-LARGEST_PULL, LARGEST_PULL) * rate);
                self.backward(&inputs, &activations, steps, rate);
            }
        }
        loss
    }

    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, row: usize) -> f32x16<S> {
        f32x16::simd_from(simd, self.rows[row].0)
    }

    #[inline(always)]
    fn forward<S: Simd>(&self, simd: S, inputs: &Inputs) -> Activations<S> {
        let zero = f32x16::splat(simd, 0.0);
        let (mut sides, mut layers) = ([[zero; HALVES]; SIDES], [zero; LAYERS]);
        for (sums, patterns) in sides.iter_mut().zip(&inputs.sides) {
            for (half, sum) in sums.iter_mut().enumerate() {
                for &input in patterns {
                    *sum += self.row(simd, HALVES * input + half);
                }
                for &input in &inputs.counts {
                    *sum += self.row(simd, HALVES * input + half);
                }
                layers[half] += sum.max(zero);
            }
        }
        let mut hidden = self.row(simd, inputs.stage);
        for unit in 0..WIDTH {
            hidden[unit] += self.weigh(&layers[..HALVES], HIDDEN + HALVES * unit);
        }
        layers[HALVES] = hidden.max(zero);
        let margin = self.weigh(&layers, inputs.stage + 1);
        let outputs = [margin, self.weigh(&layers, inputs.stage + 1 + LAYERS)];
        Activations { sides, layers, outputs }
    }

    /// The sum of `values` times the rows from `first` on.
    #[inline(always)]
    fn weigh<S: Simd>(&self, values: &[f32x16<S>], first: usize) -> f32 {
        let mut sum = f32x16::splat(values[0].simd, 0.0);
        for (offset, &value) in values.iter().enumerate() {
            sum += value * self.row(value.simd, first + offset);
        }
        sum.reduce_sum()
    }

    /// Learns, given each output's error times the rate.
    #[inline(always)]
    fn backward<S: Simd>(
        &mut self,
        inputs: &Inputs,
        seen: &Activations<S>,
        steps: [f32; 2],
        rate: f32,
    ) {
        let simd = seen.layers[0].simd;
        let zero = f32x16::splat(simd, 0.0);
        let mut slopes = [zero; LAYERS];
        for (output, step) in steps.into_iter().enumerate() {
            for (layer, slope) in slopes.iter_mut().enumerate() {
                let row = inputs.stage + 1 + LAYERS * output + layer;
                *slope += self.row(simd, row) * step;
                self.descend(row, 1.0, seen.layers[layer] * (step * DENSE_PACE));
            }
        }
        let hidden = seen.layers[HALVES].simd_gt(zero).select(slopes[HALVES], zero);
        self.descend(inputs.stage, 1.0, hidden * BIAS_PACE);
        for (half, slope) in slopes[..HALVES].iter_mut().enumerate() {
            for unit in 0..WIDTH {
                let row = HIDDEN + HALVES * unit + half;
                *slope += self.row(simd, row) * hidden[unit];
                self.descend(row, 1.0, seen.layers[half] * (hidden[unit] * DENSE_PACE));
            }
        }

        let mut common = [zero; HALVES];
        for (sums, patterns) in seen.sides.iter().zip(&inputs.sides) {
            let mut own = [zero; HALVES];
            for half in 0..HALVES {
                own[half] = sums[half].simd_gt(zero).select(slopes[half], zero);
                common[half] += own[half] * (1.0 / SIDES as f32);
            }
            self.descend_inputs(patterns, own, rate);
        }
        self.descend_inputs(&inputs.counts, common, rate);
    }

    #[inline(always)]
    fn descend_inputs<S: Simd>(&mut self, inputs: &[usize], steps: [f32x16<S>; HALVES], rate: f32) {
        for &input in inputs {
            let (pace, shrink) = self.paces[input];
            for (half, step) in steps.into_iter().enumerate() {
                self.descend(HALVES * input + half, 1.0 - rate * pace * shrink, step * pace);
            }
        }
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, row: usize, keep: f32, step: f32x16<S>) {
        self.rows[row].0 = (self.row(step.simd, row) * keep - step).into();
    }
}

impl Model for Learner {
    type Record = Record;

    fn layout(&self) -> Layout {
        Network::LAYOUT
    }

    fn settings(&self) -> String {
        "pattern network".to_owned()
    }

    fn learn(&mut self, records: &[Record], rate: f32) -> f64 {
        dispatch!(vector::level(), simd => self.run(simd, records, rate))
    }

    fn loss(&mut self, records: &[Record]) -> f64 {
        self.learn(records, 0.0)
    }

    fn state(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.rows)
    }

    fn quantise(&self) -> Vec<i16> {
        let (activation, weight) = ((1 << ACTIVATION_BITS) as f32, (1 << WEIGHT_BITS) as f32);
        let [margin, difficulty] =
            [UNIT * DISC as f32, DIFFICULTY_UNIT].map(|unit| unit * weight / activation);
        let round = |row: usize, scale: f32| self.rows[row].0.map(|x| (x * scale).round() as i16);
        let mut head = Head::zeroed();
        for (number, row) in
            head.counts.as_flattened_mut().as_flattened_mut().iter_mut().enumerate()
        {
            *row = round(HALVES * COUNTS + number, activation);
        }
        for number in 0..HALVES * WIDTH {
            for (input, weight) in round(HIDDEN + number, weight).into_iter().enumerate() {
                head.hidden[number % HALVES][input / 2][number / HALVES][input % 2] = weight;
            }
        }
        let scales = [&[activation][..], &[margin; LAYERS], &[difficulty; LAYERS]].concat();
        for (number, row) in head.stages.as_flattened_mut().iter_mut().enumerate() {
            *row = round(STAGES + number, scales[number % STAGE_ROWS]);
        }
        let head: &[i16] = bytemuck::cast_slice(bytemuck::bytes_of(&head));
        let rows = (0..HALVES * COUNTS).flat_map(|row| round(row, activation));
        head.iter().copied().chain(rows).collect()
    }
}
