//! Playing and reviewing games by hand. `docs/playing.md` is the manual of both.

mod command;
mod prompt;
pub mod review;
mod table;
mod thinker;
mod view;

pub use prompt::Prompt;
pub use table::{Seats, Table};
pub use thinker::{Score, Thinker};
