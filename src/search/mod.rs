//! One alpha-beta search for every game.
//!
//! [`search`] shares a root among threads. Each thread deepens (`root`), searches nodes (`node`,
//! with `pruning` and `extension` deciding what to skip and what to look at harder) and settles
//! the leaves (`horizon`), while `learning` keeps the statistics that order its moves.
//! A game takes part through [`Policy`].

mod control;
mod extension;
mod history;
mod horizon;
mod learning;
mod limits;
mod node;
mod picker;
mod policy;
mod pruning;
mod query;
mod report;
mod room;
mod root;
mod solving;
mod table;
mod threads;
mod tuning;
mod worker;

pub use control::Control;
pub use limits::{Clock, Limits, Solve};
pub use policy::{Policy, ProbCut};
pub use report::{Bound, Certainty, Finding, Line};
pub use room::{STACK_BYTES, affordable_threads};
pub use solving::Solving;
pub use table::Table;
pub use threads::{Memory, Task, search};
pub use tuning::Tuning;
