//! Generates training data and fits Quadriga's evaluations. See `docs/training.md`.
//!
//! A game's task brings a record type, a function that makes a shard of records from a seed, and
//! the features of a record. [`data`] and [`fit`] do the rest, usually with a [`network`]. A game
//! with no teacher learns in [`rounds`] of [`selfplay`].

pub mod chess;
pub mod data;
pub mod draughts;
pub mod fairy;
pub mod fit;
pub mod network;
mod output;
pub mod reversi;
pub mod rounds;
pub mod selfplay;
