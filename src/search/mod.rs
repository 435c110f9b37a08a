//! One alpha-beta search for every game.

mod control;
mod policy;
mod report;
mod solving;
mod table;
mod tuning;

pub use control::Control;
pub use policy::{Policy, ProbCut};
pub use report::{Bound, Certainty, Finding, Line};
pub use solving::Solving;
pub use table::{Loan, Table};
pub use tuning::Tuning;
