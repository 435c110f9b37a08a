//! One engine for chess, fairy chess, draughts, reversi and Filler.

pub mod arena;
pub mod engine;
pub mod eval;
pub mod game;
pub mod games;
pub mod play;
pub mod protocol;
pub mod record;
pub mod search;
