//! What a search is asked and what it answers, in terms that fit every game.

use std::time::Duration;

use crate::game::Score;
use crate::game::score::{PROVEN, is_decisive, plies_to_end};
use crate::search::{Bound, Certainty, Limits};

/// What a win with no known distance is shown as, in hundredths.
const PROVEN_HUNDREDTHS: i32 = 20_000;

/// The lead that wins half of all games, and the further lead that multiplies the odds by e.
/// `tools/bench/chances.py` fits them.
const EVEN_ODDS: f64 = 100.0;
const ODDS_SPREAD: f64 = 60.0;

/// One search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// When it ends.
    pub limits: Limits,
    /// The indices of the only moves to consider; all of them if empty.
    pub only: Vec<usize>,
    /// Fixes whatever is left to chance.
    pub seed: u64,
    /// Whether to ignore the skill level and the rating, as advice to a player should.
    pub full_strength: bool,
}

impl From<Limits> for Request {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// What a position is worth to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// Hundredths of a pawn, man, disc or cell.
    Hundredths(i32),
    /// The game is won in this many plies, or lost if negative.
    Plies(i32),
}

impl Value {
    pub(super) fn from_score(score: Score, unit: Score) -> Self {
        match plies_to_end(score) {
            Some(plies) => Self::Plies(plies),
            None if is_decisive(score) => {
                Self::Hundredths(score + score.signum() * (PROVEN_HUNDREDTHS - PROVEN))
            }
            None => Self::Hundredths(score * 100 / unit),
        }
    }

    /// The chances in a thousand of a win, a draw and a loss, in quick chess games.
    pub fn chances(self) -> [u32; 3] {
        let of_winning = |lead: i32| {
            (1000.0 / (1.0 + ((EVEN_ODDS - f64::from(lead)) / ODDS_SPREAD).exp())).round() as u32
        };
        let (win, loss) = (of_winning(self.hundredths()), of_winning(-self.hundredths()));
        [win, 1000 - win - loss, loss]
    }

    /// The value on one scale, on which a win stands above any lead and a quicker one higher.
    pub fn hundredths(self) -> i32 {
        match self {
            Self::Hundredths(hundredths) => hundredths,
            Self::Plies(plies) if plies > 0 => 30_000 - plies,
            Self::Plies(plies) => -30_000 - plies,
        }
    }
}

/// One move of a variation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Its index among the legal moves of the position that it is played in.
    pub index: usize,
    /// Its text.
    pub text: String,
}

/// A move, the best play after it, and their value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The value for the side to move.
    pub value: Value,
    /// Whether the value is known, or only a bound on it.
    pub bound: Bound,
    /// At least one move.
    pub steps: Vec<Step>,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The nominal depth in plies.
    pub depth: i32,
    /// The deepest ply visited.
    pub reach: usize,
    /// How far the variations can be trusted.
    pub certainty: Certainty,
    /// Positions visited, over all threads.
    pub nodes: u64,
    /// The answers that endgame databases gave.
    pub hits: u64,
    /// The time since the search began.
    pub time: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub fullness: u32,
    /// At least one. The first starts with the move to play.
    pub variations: Vec<Variation>,
}

impl Report {
    /// The variation to play.
    pub fn best(&self) -> &Variation {
        &self.variations[0]
    }

    /// The move to play.
    pub fn best_move(&self) -> &Step {
        &self.best().steps[0]
    }

    /// Nodes a second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
