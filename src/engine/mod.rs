//! The games behind one type, and an engine that plays them.
//!
//! A [`Registry`] names the variants, and each opens a [`Board`]: a game in progress that lists,
//! plays and searches moves. An [`Engine`] adds options and a search that runs in the background.
//! Types are erased here, once; nothing above this module sees a generic parameter.

mod bench;
mod board;
mod erased;
mod error;
mod job;
mod openings;
mod options;
mod report;
mod session;
mod settings;
mod skill;
mod strategy;
mod variants;

pub use bench::{Bench, bench};
pub use board::{Board, MAX_PLIES, State, Status};
pub use erased::AnyGame;
pub use error::Error;
pub use job::{Event, Job};
pub use openings::Openings;
pub use options::{OptionKind, OptionSpec};
pub use report::{Report, Request, Step, Value, Variation};
pub use session::Engine;
pub use settings::{Settings, Strategy};
pub use skill::{FULL_SKILL, RATINGS};
pub use variants::{Family, Registry, Start, Variant};
