//! The hand-over from the shared search to a game's exact solver.

use super::{Control, Finding, Table};
use crate::game::Game;

/// What a solver is asked, and what it may use.
pub struct Solving<'a, G: Game> {
    /// The position to solve. It has a legal move.
    pub position: &'a G::Position,
    /// The moves to choose among, the likeliest first.
    pub moves: &'a [G::Move],
    /// How many of the best moves need exact values; at most the number of `moves`.
    pub lines: usize,
    /// Whether win, draw or loss is enough. A line may then be a bound that has the right sign.
    pub outcome_only: bool,
    /// Whether the user asked for a solve. If not, a solver may give up and let the search go on.
    pub demanded: bool,
    /// How many threads it may run.
    pub threads: usize,
    /// Memory for its own table: see [`Table::lend`].
    pub table: &'a Table,
    /// Where it counts nodes and learns that it must stop: see [`Control::poll`].
    pub control: &'a Control,
    /// Takes results on the way, none of them `Exact`. If the solve is stopped, the last is played.
    pub progress: &'a mut dyn FnMut(Finding<G::Move>),
}
