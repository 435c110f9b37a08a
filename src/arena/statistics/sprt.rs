//! The generalised sequential probability ratio test, on pairs of games.
//!
//! Each hypothesis stands for the likeliest distribution of pair scores that has its Elo. The
//! method is Michel Van den Bergh's, from "Comments on normalized Elo".

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::Serialize;

use super::{NORMALISED_SCALE, expectation, moments, scores};

/// What a score that has not occurred is counted as, so that every hypothesis stays possible.
const UNSEEN: f64 = 1e-3;
/// The largest bound. Far beyond it, the fit of normalised Elo does not settle.
const MOST_ELO: f64 = 200.0;

type Shares = [f64; 5];

/// The scale of an SPRT's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Elo in proportion to the spread of results, so a test's length does not depend on draws
    #[default]
    #[value(alias = "normalised")]
    Normalized,
    /// Ordinary Elo
    Logistic,
}

/// A test of whether the first engine leads by `elo0` (H0) or by `elo1` (H1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    model: Model,
    lower: f64,
    upper: f64,
}

/// What a test has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
    /// More games are needed.
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtState {
    /// The test.
    #[serde(flatten)]
    pub sprt: Sprt,
    /// The logarithm of how much likelier the games are under H1 than under H0.
    pub llr: f64,
    /// What that shows.
    pub decision: Decision,
}

impl Sprt {
    /// `alpha` is the chance of accepting H1 when H0 holds, and `beta` that of the reverse.
    pub fn new(
        [elo0, elo1]: [f64; 2],
        model: Model,
        alpha: f64,
        beta: f64,
    ) -> Result<Self, String> {
        if !(-MOST_ELO <= elo0 && elo0 < elo1 && elo1 <= MOST_ELO) {
            return Err(format!("an SPRT needs ELO0 below ELO1, both within {MOST_ELO} of 0"));
        }
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            return Err("an SPRT needs alpha and beta above 0, and together below 1".to_owned());
        }
        let (lower, upper) = ((beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln());
        Ok(Self { elo0, elo1, model, lower, upper })
    }

    /// Applies the test to the counts of pairs that scored 0, ½, 1, 1½ and 2.
    pub fn test(self, pairs: [u64; 5]) -> SprtState {
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [null, other] = [self.elo0, self.elo1].map(|elo| self.likeliest(&seen, elo));
        let llr =
            expectation(&counts, std::array::from_fn(|index| (other[index] / null[index]).ln()));
        let decision = match llr {
            _ if llr <= self.lower => Decision::H0,
            _ if llr >= self.upper => Decision::H1,
            _ => Decision::Undecided,
        };
        SprtState { sprt: self, llr, decision }
    }

    fn likeliest(&self, seen: &Shares, elo: f64) -> Shares {
        if self.model == Model::Logistic {
            let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
            return tilt(seen, scores().map(|score| score - mean));
        }
        // The constraint involves the deviation, so it is linearised about each fit in turn.
        let lead = SQRT_2 * elo / NORMALISED_SCALE;
        (0..10).fold([0.2; 5], |fit, _| {
            let (mean, deviation) = moments(&fit);
            let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
            tilt(seen, scores().map(|score| score - 0.5 - lead * spread(score)))
        })
    }
}

/// The distribution that makes `seen` likeliest, of those under which `values` have a mean of 0.
fn tilt(seen: &Shares, values: [f64; 5]) -> Shares {
    let tilted =
        |slope: f64| std::array::from_fn(|index| seen[index] / (1.0 + slope * values[index]));
    // Between these slopes every share is positive, and the mean falls as the slope rises.
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..52 {
        let middle = low.midpoint(high);
        *(if expectation(&tilted(middle), values) > 0.0 { &mut low } else { &mut high }) = middle;
    }
    tilted(low.midpoint(high))
}

impl fmt::Display for SprtState {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Sprt { elo0, elo1, model, lower, upper } = self.sprt;
        let scale = if model == Model::Logistic { "Elo" } else { "nElo" };
        let decision = match self.decision {
            Decision::H0 => "H0 accepted",
            Decision::H1 => "H1 accepted",
            Decision::Undecided => "undecided",
        };
        write!(
            out,
            "LLR {:.2} ({lower:.2}, {upper:.2}) for {scale} [{elo0}, {elo1}]: {decision}",
            self.llr
        )
    }
}
