//! What counts of results say about strength.
//!
//! Counts are of equally spaced scores from 0 to 1: three for single games, five for pairs. The
//! games of a pair share an opening and are not independent, so pairs give the honest error.

mod elo;
mod sprt;

use std::f64::consts::LN_10;

pub use elo::Elo;
pub use sprt::{Decision, Model, Sprt, SprtState};

/// Normalised Elo for each standard deviation of a game's score by which the mean lies above half.
const NORMALISED_SCALE: f64 = 800.0 / LN_10;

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
