//! What the dialects have in common: numbers, times, file names, options and default limits.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::engine::{Board, Engine, Error, Job, OptionSpec, Request};
use crate::game::{Player, Quoted, Verdict};
use crate::record::time::read_seconds;
use crate::search::Limits;

/// The longest time that a line may give, in seconds: some three hundred years.
const MOST_SECONDS: f64 = 1e10;

/// Reads the number that `name` was given.
pub(super) fn number<T: FromStr>(name: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| bad_number(name, text))
}

/// Reads a number of seconds. A clock that has run out may be negative.
pub(super) fn seconds(name: &str, text: &str) -> Result<f64, Error> {
    checked_seconds(name, text, text.parse().ok())
}

/// Reads a time that may have minutes and hours before its seconds.
pub(super) fn clock_time(text: &str) -> Result<Duration, Error> {
    checked_seconds("the time", text, read_seconds(text)).map(duration)
}

fn checked_seconds(name: &str, text: &str, seconds: Option<f64>) -> Result<f64, Error> {
    seconds.filter(|seconds| seconds.abs() <= MOST_SECONDS).ok_or_else(|| bad_number(name, text))
}

/// A time from [`seconds`], or none at all if that is negative.
pub(super) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// A file's name, which may have spaces and may be in quotes.
pub(crate) fn path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('"').or(unquoted('\'')).unwrap_or(text).into()
}

/// A [`path`], and the number of a record that follows it, or else 1.
pub(crate) fn numbered_path(text: &str) -> (PathBuf, usize) {
    let parts = text.trim().rsplit_once(char::is_whitespace);
    let (name, number) =
        parts.and_then(|(name, last)| Some((name, last.parse().ok()?))).unwrap_or((text, 1));
    (path(name), number)
}

/// Hundredths as men or discs.
pub(super) fn units(hundredths: i32) -> String {
    format!("{:.2}", f64::from(hundredths) / 100.0)
}

/// Black's lead in discs, if the game is over.
pub(super) fn final_margin(board: &Board) -> Option<i32> {
    let Verdict::Margin(margin) = board.outcome()?.verdict else { return None };
    Some(if board.turn() == Player::One { margin } else { -margin })
}

/// The search for a client that has asked for a move and set no limit.
pub(super) fn default_limits() -> Limits {
    Limits { move_time: Some(Duration::from_secs(1)), ..Limits::default() }
}

/// Starts a search for a move, or for `advice`, which no skill level weakens.
pub(super) fn start_search(engine: &mut Engine, limits: Limits, advice: bool) -> Result<(), Error> {
    let request = Request { full_strength: advice, ..limits.into() };
    engine.start(Job::Search { request, ponder: false })
}

/// An option's name as one word, as in `move-overhead` and `tablebase-path`.
pub(crate) fn option_word(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    spaced.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase()
}

/// Sets an option by its [`option_word`]. The variant is not among them, since these dialects fit
/// one family each.
pub(super) fn set_option(engine: &mut Engine, word: &str, value: &str) -> Result<(), Error> {
    if OptionSpec::same_name(word, "UCI_Variant") {
        return Err(Error::UnknownOption(word.to_owned()));
    }
    engine.set_option(word, value)
}

/// The first word of `text`, and what follows it.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn bad_number(name: &str, text: &str) -> Error {
    match text {
        "" => Error::refused(format!("{name} needs a number")),
        _ => Error::refused(format!("{name} cannot be {}", Quoted(text))),
    }
}
