//! The games, one folder a family. Each implements [`Game`](crate::game::Game),
//! [`Notation`](crate::game::Notation) and [`Policy`](crate::search::Policy).

pub mod chess;
pub mod draughts;
pub mod fairy;
pub mod filler;
pub mod reversi;
