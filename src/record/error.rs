//! Why a file cannot be read or written.

use std::io;
use std::path::Path;

use crate::engine;
use crate::game::Quoted;

/// A refusal. Its message is one line that names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One game or position is bad. A [`Reader`](super::Reader) goes on to the next.
    #[error("line {line}: {why}")]
    Bad {
        /// Counts from 1.
        line: usize,
        /// What is wrong there.
        why: String,
    },
    /// The stream failed, or is not text. A [`Reader`](super::Reader) ends after this.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Anything else, in words.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    pub(super) fn bad(line: usize, why: impl ToString) -> Self {
        Self::Bad { line, why: why.to_string() }
    }

    /// Names the file and what was being done to it.
    pub(super) fn in_file(self, verb: &str, path: &Path) -> Self {
        // A long path would be cut short before its most telling part.
        let whole = path.to_string_lossy();
        let name = path.file_name().filter(|_| whole.len() > 60);
        let shown = name.map_or(whole, |name| name.to_string_lossy());
        Self::Refused(format!("cannot {verb} {}: {self}", Quoted(&shown)))
    }
}

impl From<Error> for engine::Error {
    fn from(error: Error) -> Self {
        Self::refused(error)
    }
}
