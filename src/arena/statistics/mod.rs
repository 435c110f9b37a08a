//! What counts of results say about strength.
//!
//! Counts are of equally spaced scores from 0 to 1: three for single games, five for pairs. The
//! games of a pair share an opening and are not independent, so pairs give the honest error.

mod elo;
mod sprt;

use std::f64::consts::LN_10;

use serde::Serialize;

pub use elo::Elo;
pub use sprt::{Decision, Model, Sprt, SprtState};

/// Normalised Elo for each standard deviation of a game's score by which the mean lies above half.
const NORMALISED_SCALE: f64 = 800.0 / LN_10;
/// The standard deviations on each side of a 95% interval.
const DEVIATIONS: f64 = 1.959_963_984_540_054;

/// A share of independent events, from 0 to 1, with its 95% interval by Wilson's method.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    /// The share that was seen.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Share {
    /// The share of `hits` among hits and misses, if there were any.
    pub fn estimate(hits: u64, misses: u64) -> Option<Self> {
        let (hits, misses, prior) = (hits as f64, misses as f64, DEVIATIONS * DEVIATIONS);
        let total = Some(hits + misses).filter(|&total| total > 0.0)?;
        let reach = DEVIATIONS * (hits * misses / total + prior / 4.0).sqrt();
        let [low, high] = [-reach, reach]
            .map(|reach| ((hits + prior / 2.0 + reach) / (total + prior)).clamp(0.0, 1.0));
        Some(Self { value: hits / total, low, high })
    }
}

/// The scores that `N` counts stand for.
fn scores<const N: usize>() -> [f64; N] {
    std::array::from_fn(|index| index as f64 / (N - 1) as f64)
}

/// The mean of `values` when each has its share of the weight.
fn expectation<const N: usize>(shares: &[f64; N], values: [f64; N]) -> f64 {
    shares.iter().zip(values).map(|(share, value)| share * value).sum()
}

/// The mean score and its standard deviation.
fn moments<const N: usize>(shares: &[f64; N]) -> (f64, f64) {
    let mean = expectation(shares, scores());
    (mean, expectation(shares, scores().map(|score| (score - mean).powi(2))).sqrt())
}
