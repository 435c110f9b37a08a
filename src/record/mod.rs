//! Game and position files.
//!
//! A [`Reader`] yields one [`Record`] at a time from a file of any size, and a [`Writer`] appends
//! records to a stream. [`load`], [`parse`] and [`save`] deal in one record. `docs/files.md`
//! describes each [`Format`].
//!
//! ```
//! use quadriga::record::{self, Context, Format};
//!
//! let game = record::parse("1. f3 e5 2. g4 Qh4#", Format::Pgn, &Context::default())?;
//! assert_eq!(game.board.played_texts(), ["f2f3", "e7e5", "g2g4", "d8h4"]);
//! assert!(game.to_text(Format::Pgn)?.contains("[Result \"0-1\"]"));
//! # Ok::<(), record::Error>(())
//! ```

mod context;
mod draft;
mod entry;
mod error;
mod format;
mod ggf;
pub mod log;
mod nicegui;
mod positions;
mod reader;
pub mod san;
mod source;
mod tagged;
pub(crate) mod time;
mod transcript;
mod writer;

pub use context::Context;
pub use draft::{MAX_TAGS, MAX_WORD_BYTES};
pub use entry::{Mark, Note, Record};
pub use error::Error;
pub use format::Format;
pub use reader::{Reader, load, parse};
pub use source::MAX_LINE_BYTES;
pub use tagged::MAX_NESTING;
pub use writer::{Writer, save, save_with};
