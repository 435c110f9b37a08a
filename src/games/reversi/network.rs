//! The evaluation: a small network over [`patterns`](super::patterns).
//!
//! Each pattern's contents pick a row of weights. For each side of the board, its rows and those
//! of the three counts are added up and rectified. The sum of the four sides goes through one hidden
//! layer, and the number of empty squares picks how both layers are weighed into a margin.

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x16, i32x8, u64x4};
use fearless_simd_macros::simd;

use super::patterns::{Features, PATTERNS, SIDES, STARTS, STRIDE};
use super::{Board, DISC, Position, Reversi};
use crate::eval::{Evaluator, Layout};
use crate::game::{Score, vector};

/// The units in each layer.
pub const WIDTH: usize = 16;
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
    /// A row for each value of each of the [`Features::counts`].
    pub counts: [[Row; 64]; 3],
    /// For each pair of inputs and each hidden unit, the two weights between them.
    pub hidden: [[[i16; 2]; WIDTH]; WIDTH / 2],
    /// For each number of empty squares: the hidden biases, then the output weights of the first
    /// layer and of the hidden one.
    pub stages: [[Row; 3]; 64],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Weights {
    head: Head,
    /// The patterns' rows, and then enough zeros that no 16-bit offset needs a bounds check.
    words: [u64; STRIDE * (STARTS[PATTERNS - 1] + 1) + (1 << 16)],
}

/// A reversi evaluation's weights.
pub struct Network(Box<Weights>);

impl Network {
    /// What a weights file must hold.
    pub const LAYOUT: Layout =
        Layout { name: "reversi-1", count: size_of::<Head>() / 2 + WIDTH * STARTS[PATTERNS] };

    /// The network with these weights.
    ///
    /// # Panics
    /// If their number is not the [`LAYOUT`](Self::LAYOUT)'s.
    pub fn new(weights: &[i16]) -> Self {
        assert_eq!(weights.len(), Self::LAYOUT.count, "the number of weights");
        let (head, rows) = weights.split_at(size_of::<Head>() / 2);
        let mut network = bytemuck::zeroed_box::<Weights>();
        network.head = *bytemuck::from_bytes(bytemuck::cast_slice(head));
        bytemuck::cast_slice_mut(&mut network.words)[..rows.len()].copy_from_slice(rows);
        Self(network)
    }

    /// The network inside the binary. It is decoded on first use.
    pub fn embedded() -> &'static Self {
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let weights = Network::LAYOUT.decode(include_bytes!("network.weights"));
            Network::new(&weights.expect("the embedded weights fit"))
        });
        &NETWORK
    }

    /// [`evaluate`](Self::evaluate), for callers outside vector code.
    pub fn value(&self, position: &Position) -> Score {
        dispatch!(vector::level(), simd => self.evaluate(simd, position.board, position.targets))
    }

    /// The mover's expected margin, given its targets. It stays short of a wipe-out.
    #[simd]
    #[inline(never)]
    pub fn evaluate<S: Simd>(&self, simd: S, board: Board, targets: u64) -> Score {
        let features = Features::new(simd, board, targets);
        let first = self.first_layer(simd, &features);
        let [biases, first_weights, hidden_weights] = self.0.head.stages[features.counts[0]];
        let hidden = self.hidden_layer(first, i16x16::simd_from(simd, biases));
        let sum =
            first.pairwise_dot_product(first_weights) + hidden.pairwise_dot_product(hidden_weights);
        (sum.reduce_sum() >> WEIGHT_BITS).clamp(1 - 64 * DISC, 64 * DISC - 1)
    }

    #[inline(always)]
    fn first_layer<S: Simd>(&self, simd: S, features: &Features) -> i16x16<S> {
        let zero = i16x16::splat(simd, 0);
        let mut common = zero;
        for count in 0..3 {
            common += i16x16::simd_from(simd, self.0.head.counts[count][features.counts[count]]);
        }
        let mut sums = [common; SIDES];
        // Four short loops are unrolled, which makes each start a constant. One long one is not.
        self.add_four_patterns::<S, 0>(features, &mut sums);
        self.add_four_patterns::<S, 4>(features, &mut sums);
        self.add_four_patterns::<S, 8>(features, &mut sums);
        self.add_four_patterns::<S, { PATTERNS - 4 }>(features, &mut sums);
        sums[0].max(zero) + sums[1].max(zero) + sums[2].max(zero) + sums[3].max(zero)
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a `zip` is not always inlined")]
    fn add_four_patterns<S: Simd, const FIRST: usize>(
        &self,
        features: &Features,
        sums: &mut [i16x16<S>; SIDES],
    ) {
        for pattern in 0..4 {
            let start = STRIDE * STARTS[FIRST + pattern];
            for side in 0..SIDES {
                let offset = start + usize::from(features.contents[FIRST + pattern][side]);
                let row =
                    u64x4::from_slice(sums[side].simd, &self.0.words[offset..offset + STRIDE]);
                sums[side] += row.bitcast::<i16x16<S>>();
            }
        }
    }

    #[inline(always)]
    fn hidden_layer<S: Simd>(&self, inputs: i16x16<S>, biases: i16x16<S>) -> i16x16<S> {
        let (simd, pairs) = (inputs.simd, inputs.bitcast::<i32x8<S>>());
        let (mut low, mut high) = (i32x8::splat(simd, 0), i32x8::splat(simd, 0));
        for pair in 0..WIDTH / 2 {
            let both = i32x8::splat(simd, pairs[pair]).bitcast::<i16x16<S>>();
            let weights: [Row; 2] = bytemuck::cast(self.0.head.hidden[pair]);
            low += both.pairwise_dot_product(weights[0]);
            high += both.pairwise_dot_product(weights[1]);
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
