//! Matches and tournaments between engines, in any game.
//!
//! A [`Plan`] says who plays what. A [`Match`] starts the engines, referees their games and keeps
//! the log. [`Standings`] count the games, and their [`Summary`] holds the statistics.

mod adjudication;
mod entrant;
mod export;
mod limit;
mod openings;
mod plan;
mod players;
mod process;
mod referee;
mod runner;
mod schedule;
mod seat;
mod standings;
mod statistics;
mod summary;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use entrant::{Entrant, Setting};
pub use export::Export;
pub use limit::{Limit, TimeControl, seconds};
pub use openings::Source;
pub use plan::Plan;
pub use players::Protocol;
pub use process::{KEEPER_ARGUMENTS, keep};
pub use runner::Match;
pub use schedule::Shard;
pub use standings::Standings;
pub use statistics::{Decision, Elo, Model, Share, Sprt, SprtState};
pub use summary::{Record, Row, Summary};

use crate::game::Quoted;

/// Why a match cannot begin or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An engine does not start, or cannot play the match.
    #[error("engine {} {why}", Quoted(name))]
    Entrant {
        /// The engine's name.
        name: String,
        /// What is wrong with it.
        why: String,
    },
    /// The referee refuses a variant, option or position.
    #[error(transparent)]
    Referee(#[from] crate::engine::Error),
    /// The log cannot be used.
    #[error(transparent)]
    Log(#[from] crate::record::log::Error),
    /// Anything else, in words.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    fn refused(why: impl ToString) -> Self {
        Self::Refused(why.to_string())
    }
}
