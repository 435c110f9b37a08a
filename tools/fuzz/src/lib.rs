//! Fuzz targets for every parser and command loop. `run` beside this crate's manifest starts them.
//!
//! A target panics if its input crashes the engine, gets an error that is not one short line, or is
//! accepted but does not come back the same when it is written and read again.

mod boards;
mod dialects;
mod files;

use std::fmt::Display;
use std::sync::LazyLock;

use quadriga::engine::Registry;
use quadriga::protocol::Protocol;

/// Tries one input.
pub type Target = fn(&[u8]);

/// Each target, by the name of its file in `seeds/`.
pub const TARGETS: [(&str, Target); 10] = [
    ("positions", boards::position),
    ("records", files::records),
    ("variants", files::variants),
    ("log", files::log),
    ("tables", files::tables),
    ("uci", |input| dialects::converse(Protocol::Uci, input)),
    ("hub", |input| dialects::converse(Protocol::Hub, input)),
    ("nboard", |input| dialects::converse(Protocol::Nboard, input)),
    ("gtp", |input| dialects::converse(Protocol::Gtp, input)),
    ("play", dialects::play),
];

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::default);

/// The value, or nothing once the error has been checked.
#[track_caller]
fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    let error = match result {
        Ok(value) => return Some(value),
        Err(error) => error.to_string(),
    };
    assert!(error.len() < 1000 && !error.contains(['\n', '\r']), "{error:?}");
    None
}

/// An input's first line, which says how to read it, and the rest.
fn split_head(input: &[u8]) -> Option<(&str, &[u8])> {
    let end = input.iter().position(|&byte| byte == b'\n')?;
    Some((str::from_utf8(&input[..end]).ok()?, &input[end + 1..]))
}
