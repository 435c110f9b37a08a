//! Why the engine refuses something.

use crate::game::{Quoted, TextError};

/// A refusal. Its message is one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A position or move could not be read.
    #[error(transparent)]
    Text(#[from] TextError),
    /// One of several moves was refused.
    #[error("at move {number} of the list: {cause}")]
    InList {
        /// Counts from 1.
        number: usize,
        /// Why it was refused.
        cause: Box<Error>,
    },
    /// No variant has this name.
    #[error("unknown variant {}; `quadriga variants` lists them", Quoted(.0))]
    UnknownVariant(String),
    /// No option has this name.
    #[error("unknown option {}", Quoted(.0))]
    UnknownOption(String),
    /// An option cannot take a value.
    #[error("option {name} cannot be {}: {why}", Quoted(value))]
    BadValue {
        /// The option.
        name: String,
        /// The value given.
        value: String,
        /// What is wrong with it.
        why: String,
    },
    /// There is no current game, because the last attempt to set one was refused.
    #[error("there is no position, as the last was refused: {0}")]
    NoPosition(Box<Error>),
    /// Anything else, in words.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// An [`Error::Refused`].
    pub fn refused(why: impl ToString) -> Self {
        Self::Refused(why.to_string())
    }
}
