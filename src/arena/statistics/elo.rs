//! A difference in strength, and how sure it is.

use std::fmt;

use serde::Serialize;

use super::{DEVIATIONS, NORMALISED_SCALE, moments};

/// An Elo difference with its 95% interval. What the games leave open is not finite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// Half the interval's width.
    pub error: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Elo {
    /// Logistic and normalised Elo, from the counts of losses, draws and wins, or of pairs that
    /// scored 0, ½, 1, 1½ and 2. There is none with nothing counted.
    pub fn estimate<const N: usize>(counts: [u64; N]) -> Option<[Self; 2]> {
        let total = Some(counts.iter().sum::<u64>() as f64).filter(|&total| total > 0.0)?;
        let (mean, deviation) = moments(&counts.map(|count| count as f64 / total));
        let games = (N / 2) as f64;
        let reach = DEVIATIONS * deviation / total.sqrt();
        let on_scale = |scale: &dyn Fn(f64) -> f64| {
            let [low, value, high] = [mean - reach, mean, mean + reach].map(scale);
            Self { value, error: (high - low) / 2.0, low, high }
        };
        let logistic = |score: f64| 400.0 * (score.max(0.0) / (1.0 - score).max(0.0)).log10();
        let normalised = |score: f64| (score - 0.5) / (deviation * games.sqrt()) * NORMALISED_SCALE;
        Some([on_scale(&logistic), on_scale(&normalised)])
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits = out.precision().unwrap_or(2);
        let error = if self.error.is_nan() { f64::INFINITY } else { self.error };
        match self.value {
            value if value.is_nan() => out.write_str("unknown"),
            value => write!(out, "{value:+.digits$} +/- {error:.digits$}"),
        }
    }
}
