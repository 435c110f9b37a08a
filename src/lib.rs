//! One engine for chess, fairy chess, draughts, reversi and Filler.

pub mod eval;
pub mod game;
pub mod games;
pub mod search;
