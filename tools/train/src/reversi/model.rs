//! Reversi's network in floating point, learning by stochastic descent one record at a time.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};
use fearless_simd_macros::simd;
use quadriga::eval::Layout;
use quadriga::game::{seed, vector};
use quadriga::games::reversi::network::{ACTIVATION_BITS, Head, WEIGHT_BITS, WIDTH};
use quadriga::games::reversi::patterns::{Features, PATTERNS, SIDES, STARTS, STRIDE};
use quadriga::games::reversi::{Board, DISC, Network};
use rand::RngExt;

use super::games::Record;
use crate::data::Dataset;
use crate::fit::Model;

/// The discs in one unit of the network's output.
const UNIT: f32 = 8.0;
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

// The rows of the patterns come first, then those of the counts, then these.
const COUNTS: usize = STARTS[PATTERNS];
/// A row for each hidden unit's weights.
const HIDDEN: usize = COUNTS + 3 * 64;
/// Three rows for each number of empty squares, as in [`Head::stages`].
const STAGES: usize = HIDDEN + WIDTH;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Row([f32; WIDTH]);

/// The rows that a position uses.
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
        let stage = STAGES + 3 * counts[0];
        Self { sides, counts: [0, 1, 2].map(|kind| COUNTS + 64 * kind + counts[kind]), stage }
    }
}

/// What a forward pass leaves for the backward one.
struct Activations<S: Simd> {
    sides: [f32x16<S>; SIDES],
    first: f32x16<S>,
    hidden: f32x16<S>,
    output: f32,
}

/// The network in training.
pub struct Learner {
    rows: Vec<Row>,
    /// For each row of the first layer: its share of the learning rate, and of the ridge penalty.
    paces: Vec<(f32, f32)>,
}

impl Learner {
    /// A network of small random weights, with paces that suit `data`.
    pub fn new(data: &Dataset<Record>) -> Result<Self> {
        let mut uses = vec![0u32; HIDDEN];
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
        let mut rows: Vec<Row> =
            uses.iter().map(|&uses| noise(0.05 * uses as f32 / (uses as f32 + 300.0))).collect();
        rows[COUNTS..COUNTS + 64].fill(Row([0.1; WIDTH]));
        rows.extend((0..WIDTH).map(|_| noise(0.2)));
        let alternating = |size: f32| Row(std::array::from_fn(|unit| [size, -size][unit % 2]));
        rows.extend([Row::zeroed(), alternating(0.35), alternating(0.2)].repeat(64));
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
            let error = activations.output - record.margin / UNIT;
            loss += f64::from(error * UNIT).powi(2);
            if rate > 0.0 {
                self.backward(
                    &inputs,
                    &activations,
                    error.clamp(-LARGEST_PULL, LARGEST_PULL),
                    rate,
                );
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
        let [empties, moves, threats] = inputs.counts;
        let common = self.row(simd, empties) + self.row(simd, moves) + self.row(simd, threats);
        let (mut sides, mut first) = ([common; SIDES], zero);
        for (sum, rows) in sides.iter_mut().zip(&inputs.sides) {
            for &row in rows {
                *sum += self.row(simd, row);
            }
            first += sum.max(zero);
        }
        let mut hidden = self.row(simd, inputs.stage);
        for unit in 0..WIDTH {
            hidden[unit] += (first * self.row(simd, HIDDEN + unit)).reduce_sum();
        }
        let hidden = hidden.max(zero);
        let terms =
            first * self.row(simd, inputs.stage + 1) + hidden * self.row(simd, inputs.stage + 2);
        Activations { sides, first, hidden, output: terms.reduce_sum() }
    }

    #[inline(always)]
    fn backward<S: Simd>(&mut self, inputs: &Inputs, seen: &Activations<S>, error: f32, rate: f32) {
        let (simd, step) = (seen.first.simd, error * rate);
        let zero = f32x16::splat(simd, 0.0);
        let hidden =
            seen.hidden.simd_gt(zero).select(self.row(simd, inputs.stage + 2) * step, zero);
        let mut first = self.row(simd, inputs.stage + 1) * step;
        for unit in 0..WIDTH {
            first += self.row(simd, HIDDEN + unit) * hidden[unit];
            self.descend(HIDDEN + unit, 1.0, seen.first * (hidden[unit] * DENSE_PACE));
        }
        self.descend(inputs.stage, 1.0, hidden * BIAS_PACE);
        self.descend(inputs.stage + 1, 1.0, seen.first * (step * DENSE_PACE));
        self.descend(inputs.stage + 2, 1.0, seen.hidden * (step * DENSE_PACE));

        let mut common = zero;
        for (sum, rows) in seen.sides.iter().zip(&inputs.sides) {
            let slope = sum.simd_gt(zero).select(first, zero);
            common += slope;
            self.descend_inputs(rows, slope, rate);
        }
        self.descend_inputs(&inputs.counts, common * (1.0 / SIDES as f32), rate);
    }

    #[inline(always)]
    fn descend_inputs<S: Simd>(&mut self, rows: &[usize], step: f32x16<S>, rate: f32) {
        for &row in rows {
            let (pace, shrink) = self.paces[row];
            self.descend(row, 1.0 - rate * pace * shrink, step * pace);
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
        let output = UNIT * DISC as f32 * weight / activation;
        let round = |row: usize, scale: f32| self.rows[row].0.map(|x| (x * scale).round() as i16);
        let mut head = Head::zeroed();
        for (number, row) in head.counts.as_flattened_mut().iter_mut().enumerate() {
            *row = round(COUNTS + number, activation);
        }
        for unit in 0..WIDTH {
            for (input, weight) in round(HIDDEN + unit, weight).into_iter().enumerate() {
                head.hidden[input / 2][unit][input % 2] = weight;
            }
        }
        for (number, row) in head.stages.as_flattened_mut().iter_mut().enumerate() {
            *row = round(STAGES + number, if number % 3 == 0 { activation } else { output });
        }
        let head: &[i16] = bytemuck::cast_slice(bytemuck::bytes_of(&head));
        head.iter().copied().chain((0..COUNTS).flat_map(|row| round(row, activation))).collect()
    }
}
