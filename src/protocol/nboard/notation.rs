//! Moves, clocks and search results as NBoard writes them.

use std::time::Duration;

use crate::engine::{Error, Report, Variation};
use crate::game::Quoted;
use crate::protocol::fields::{clock_time, units};
use crate::search::{Bound, Certainty, Clock};

/// A move with what its player said about it: `F5/-1.25/0.4`, or only the first one or two fields.
#[derive(Clone, Debug)]
pub(crate) struct Annotated {
    pub text: String,
    /// In hundredths of a disc, for its player.
    pub score: Option<i32>,
    pub time: Duration,
}

impl Annotated {
    /// Fields may be empty. Edax puts spaces between them, and NTest slashes.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let fields: Vec<_> = match text.contains('/') {
            true => text.split('/').map(str::trim).collect(),
            false => text.split_whitespace().collect(),
        };
        let field = |index: usize| fields.get(index).copied().filter(|field| !field.is_empty());
        let discs = |text: &str| {
            let discs = text.parse::<f64>().map(|discs| (discs * 100.0).round() as i32);
            discs.map_err(|_| Error::refused(format!("the score cannot be {}", Quoted(text))))
        };
        Ok(Self {
            text: field(0).ok_or_else(|| Error::refused("the move is missing"))?.to_owned(),
            score: field(1).map(discs).transpose()?,
            time: field(2).map(clock_time).transpose()?.unwrap_or_default(),
        })
    }
}

/// A move in two capitals.
pub(super) fn move_text(text: &str) -> String {
    text.chars().take(2).collect::<String>().to_uppercase()
}

/// Reads a GGF clock such as `15:00/2/1:00`: the main time, the increment and an extension, which
/// is kept in reserve. A game without a clock has a time of zero.
pub(super) fn read_clock(text: &str) -> Result<Option<Clock>, Error> {
    let mut times = text.split('/').map(|field| field.split(',').next().unwrap_or_default().trim());
    let mut next = || times.next().filter(|time| !time.is_empty()).map(clock_time).transpose();
    let (remaining, increment) = (next()?.unwrap_or_default(), next()?.unwrap_or_default());
    Ok((!remaining.is_zero()).then_some(Clock { remaining, increment, moves_to_go: None }))
}

/// The `search` line for one of a report's variations.
pub(super) fn search_line(report: &Report, variation: &Variation) -> String {
    let moves: String = variation.steps.iter().map(|step| move_text(&step.text)).collect();
    let depth = match (report.certainty, variation.bound) {
        (Certainty::Heuristic, _) => report.depth.to_string(),
        (Certainty::Selective(percent), _) => format!("{percent}%"),
        (Certainty::Exact, Bound::Exact) => "100%".to_owned(),
        (Certainty::Exact, _) => "100%W".to_owned(),
    };
    format!("search {moves} {} 0 {depth}", units(variation.value.hundredths()))
}

/// A clock in GGF's form.
pub(crate) fn clock_text(clock: Clock) -> String {
    format!("{:.3}/{:.3}", clock.remaining.as_secs_f64(), clock.increment.as_secs_f64())
}
