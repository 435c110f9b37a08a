//! One engine for chess, fairy chess, draughts, reversi and Filler.

pub mod engine;
pub mod eval;
pub mod game;
pub mod games;
pub mod protocol;
pub mod search;
