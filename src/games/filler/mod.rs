//! Filler, on any board from 2x2 to 64x64.
//!
//! Cells of one colour that touch are always taken together, so a board is first reduced to a graph
//! of such patches, and a bitboard has a bit for each patch. No move then needs a flood fill.
//!
//! ```
//! use quadriga::game::Game;
//! use quadriga::games::filler::{Filler, Setup, Style};
//!
//! let setup = Setup::read(Style::Classic, "0123/2345/4501 1")?;
//! let (game, start) = Filler::<1>::new(&setup).expect("one word holds 64 patches");
//! assert_eq!(game.legal_moves(&start).len(), 4);
//! # Ok::<(), quadriga::game::TextError>(())
//! ```

mod board;
mod contest;
mod distance;
mod memo;
mod notation;
mod patches;
mod policy;
mod proof;
mod rules;
mod set;
mod setup;
mod solver;
mod territory;

pub use rules::{Colour, Filler, Fitted, IDLE_LIMIT, Position};
pub use setup::{Setup, Shape, Style};
pub use territory::Territory;
