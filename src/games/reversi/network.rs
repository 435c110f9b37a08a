//! The evaluation: a small network over [`patterns`](super::patterns).
//!
//! Each pattern's contents pick a row of weights. For each side of the board, its rows and those
//! of the three counts are added up and rectified. The sum of the four sides goes through one hidden
//! layer, and the number of empty squares picks how both layers are weighed into a margin,
//! and into the difficulty of proving one.

use std::hint::black_box;
use std::sync::{LazyLock, Once};
use std::thread;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, i32x8, u64x4};
use fearless_simd_macros::simd;
use memmap2::MmapMut;

use super::patterns::{Features, PATTERNS, SIDES, STARTS, STRIDE};
use super::{Board, DISC, Position, Reversi};
use crate::eval::{Evaluator, Layout};
use crate::game::{Score, vector};

/// The units in the hidden layer, and in each half of the first.
pub const WIDTH: usize = 16;
/// See [`WIDTH`].
pub const HALVES: usize = 2;
/// An activation of 1 is 2 to this power.
pub const ACTIVATION_BITS: u32 = 7;
/// A hidden weight of 1 is 2 to this power, and so is an output weight of one [`Score`] for each
/// step of an activation.
pub const WEIGHT_BITS: u32 = 10;

/// A number for each unit.
pub type Row = [i16; WIDTH];

/// The weights other than the patterns' rows, which follow them in a weights file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// The rows for each value of each of the [`Features::counts`].
    pub counts: [[[Row; HALVES]; 64]; 3],
    /// For each pair of inputs and each hidden unit, the two weights between them.
    pub hidden: [[[[i16; 2]; WIDTH]; WIDTH / 2]; HALVES],
    /// For each number of empty squares: the hidden biases, then for the margin and for the
    /// difficulty, the output weights of the first layer and of the hidden one.
    pub stages: [[Row; 1 + 2 * (HALVES + 1)]; 64],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Weights {
    head: Head,
    /// The patterns' rows, and then enough zeros that no 16-bit offset needs a bounds check.
    words: [u64; STRIDE * (STARTS[PATTERNS - 1] + 1) + (1 << 16)],
}

/// A reversi evaluation's weights.
pub struct Network(MmapMut);

impl Network {
    /// What a weights file must hold.
    pub const LAYOUT: Layout = Layout {
        name: "reversi-2",
        count: size_of::<Head>() / 2 + HALVES * WIDTH * STARTS[PATTERNS],
    };

    /// The network with these weights.
    ///
    /// # Panics
    /// If their number is not the [`LAYOUT`](Self::LAYOUT)'s.
    pub fn new(weights: &[i16]) -> Self {
        assert_eq!(weights.len(), Self::LAYOUT.count, "the number of weights");
        let (head, rows) = weights.split_at(size_of::<Head>() / 2);
        let mut memory = vector::large_pages(size_of::<Weights>().next_multiple_of(2 << 20))
            .expect("there is room for a network");
        let network: &mut Weights = bytemuck::from_bytes_mut(&mut memory[..size_of::<Weights>()]);
        network.head = *bytemuck::from_bytes(bytemuck::cast_slice(head));
        bytemuck::cast_slice_mut(&mut network.words)[..rows.len()].copy_from_slice(rows);
        Self(memory)
    }

    /// The network inside the binary. It is decoded on first use.
    pub fn embedded() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let weights = Network::LAYOUT.decode(include_bytes!("network.weights"));
            Network::new(&weights.expect("the embedded weights fit"))
        });
        &NETWORK
    }

    /// Starts decoding the network inside the binary, so that the first search need not wait for it.
    pub(super) fn prepare() {
        static STARTED: Once = Once::new();
        // If the system refuses a thread, the search does the decoding.
        STARTED.call_once(|| drop(thread::Builder::new().spawn(Self::embedded)));
    }

    /// [`evaluate`](Self::evaluate), for callers outside vector code.
    pub fn value(&self, position: &Position) -> Score {
        dispatch!(vector::level(), simd => self.evaluate(simd, position.board, position.targets))
    }

    /// The mover's expected margin, given its targets. It stays short of a wipe-out.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&self, simd: S, board: Board, targets: u64) -> Score {
        self.outputs(simd, board, targets).0
    }

    /// The margin, and the [`difficulty`](super::Solver::difficulty).
    #[simd]
    #[inline(never)]
    pub(super) fn outputs<S: Simd>(&self, simd: S, board: Board, targets: u64) -> (Score, i32) {
        let features = Features::new(simd, board, targets);
        let [low, high] = self.first_layer(simd, &features);
        let stage = &self.weights().head.stages[features.counts[0] % 64];
        let hidden = self.hidden_layer([low, high], i16x16::simd_from(simd, stage[0]));
        let mut outputs = [0; 2];
        for (number, output) in outputs.iter_mut().enumerate() {
            let sum = low.pairwise_dot_product(stage[3 * number + 1])
                + high.pairwise_dot_product(stage[3 * number + 2])
                + hidden.pairwise_dot_product(stage[3 * number + 3]);
            *output = sum.reduce_sum() >> WEIGHT_BITS;
        }
        (outputs[0].clamp(1 - 64 * DISC, 64 * DISC - 1), outputs[1])
    }

    #[inline(always)]
    fn weights(&self) -> &Weights {
        bytemuck::from_bytes(&self.0[..size_of::<Weights>()])
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a counted loop unrolls into constant offsets")]
    fn first_layer<S: Simd>(&self, simd: S, features: &Features) -> [i16x16<S>; HALVES] {
        let (weights, zero) = (self.weights(), i16x16::splat(simd, 0));
        let mut common = [zero; HALVES];
        for count in 0..3 {
            let [low, high] = self.weights().head.counts[count][features.counts[count]];
            common = [
                common[0] + i16x16::simd_from(simd, low),
                common[1] + i16x16::simd_from(simd, high),
            ];
        }
        // Here and in the hidden layer, a number is quicker to load than to pick out of a vector.
        let (contents, mut total) = (black_box(&features.contents), [zero; HALVES]);
        for side in 0..SIDES {
            let [mut low, mut high] = common;
            for pattern in 0..PATTERNS {
                let offset = STRIDE * STARTS[pattern] + usize::from(contents[pattern][side]);
                let words = &weights.words[offset..offset + STRIDE];
                low += u64x4::from_slice(simd, &words[..4]).bitcast::<i16x16<S>>();
                high += u64x4::from_slice(simd, &words[4..]).bitcast::<i16x16<S>>();
            }
            total = [total[0] + low.max(zero), total[1] + high.max(zero)];
        }
        total
    }

    #[inline(always)]
    fn hidden_layer<S: Simd>(&self, inputs: [i16x16<S>; HALVES], biases: i16x16<S>) -> i16x16<S> {
        let simd = biases.simd;
        let (mut low, mut high) = (i32x8::splat(simd, 0), i32x8::splat(simd, 0));
        let pairs: [[i32; 8]; HALVES] =
            [inputs[0].bitcast::<i32x8<S>>().into(), inputs[1].bitcast::<i32x8<S>>().into()];
        for (half, pairs) in black_box(&pairs).iter().enumerate() {
            for (pair, &both) in pairs.iter().enumerate() {
                let both = i32x8::splat(simd, both).bitcast::<i16x16<S>>();
                let weights: [Row; 2] = bytemuck::cast(self.weights().head.hidden[half][pair]);
                low += both.pairwise_dot_product(weights[0]);
                high += both.pairwise_dot_product(weights[1]);
            }
        }
        let sums = (low >> WEIGHT_BITS).saturating_narrow(high >> WEIGHT_BITS);
        (sums + biases).max(i16x16::splat(simd, 0))
    }
}

impl Evaluator<Reversi> for &'static Network {
    fn new(_game: &Reversi) -> Self {
        Network::embedded()
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, _: &Reversi, position: &Position, _: usize) -> Score {
        Network::evaluate(self, simd, position.board, position.targets)
    }
}
