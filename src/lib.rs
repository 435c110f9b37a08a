//! One engine for chess, fairy chess, draughts, reversi and Filler.
//!
//! Start with [`engine`], which puts every game behind one type:
//!
//! ```
//! use quadriga::engine::{Registry, Settings, Value};
//! use quadriga::search::{Control, Limits, Memory};
//!
//! let mut board = Registry::default().start("chess")?;
//! board.play("f2f3 e7e5 g2g4")?;
//! assert_eq!(board.move_texts().len(), 30);
//!
//! let request = Limits { depth: Some(4), ..Limits::default() }.into();
//! let (mut memory, control) = (Memory::new(16)?, Control::new(false));
//! let report = board.search(&Settings::default(), &request, &mut memory, &control, &mut |_| ());
//! let report = report.expect("there is a legal move");
//! assert_eq!(report.best_move().text, "d8h4");
//! assert_eq!(report.best().value, Value::Plies(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`games`] has each family's own types, for programs that want no indirection, and [`game`] the
//! traits that they share.

pub mod arena;
pub mod engine;
pub mod eval;
pub mod game;
pub mod games;
pub mod play;
pub mod protocol;
pub mod record;
pub mod search;
