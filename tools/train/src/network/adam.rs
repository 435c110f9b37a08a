//! The optimiser: Adam with weight decay, a block of weights at a time.

use bytemuck::{Pod, Zeroable};
use quadriga::eval::network::{Row, TILE};

const DECAY: f32 = 0.01;
/// No weight passes this, so that sums and products fit in the engine's 16 bits.
pub(super) const LIMIT: f32 = 127.0 / 64.0;

/// Weights, with the running means of their gradients and of the squares of those.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block {
    pub weights: [f32; TILE],
    mean: [f32; TILE],
    square: [f32; TILE],
}

impl Block {
    pub const ZERO: Self = Self::new([0.0; TILE]);

    pub const fn new(weights: [f32; TILE]) -> Self {
        Self { weights, mean: [0.0; TILE], square: [0.0; TILE] }
    }

    #[inline(always)]
    pub fn step(&mut self, gradient: &[f32; TILE], rate: f32) {
        for (column, &gradient) in gradient.iter().enumerate() {
            let mean = 0.9 * self.mean[column] + 0.1 * gradient;
            let square = 0.999 * self.square[column] + 0.001 * gradient * gradient;
            let kept = self.weights[column] * (1.0 - DECAY * rate);
            self.weights[column] =
                (kept - rate * mean / (square.sqrt() + 1e-6)).clamp(-LIMIT, LIMIT);
            (self.mean[column], self.square[column]) = (mean, square);
        }
    }

    /// The sum of two blocks' weights, times `scale`, to the nearest integer.
    #[inline(always)]
    pub fn rounded(&self, other: &Self, scale: f32) -> Row<TILE> {
        // Adding this leaves the integer in the low bits, which vectorises where a cast does not.
        const SHIFT: f32 = (3 << 22) as f32;
        let mut row = Row::ZERO;
        for (column, weight) in row.0.iter_mut().enumerate() {
            *weight =
                ((self.weights[column] + other.weights[column]) * scale + SHIFT).to_bits() as i16;
        }
        row
    }
}
