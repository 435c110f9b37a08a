//! The protocols in which the referee talks to engines. A player only translates: the referee
//! owns the process, sets the deadlines and judges the answers.

mod gtp;
mod hub;
mod nboard;
mod uci;

use super::Entrant;
use super::process::{Fault, Process};
use crate::engine::{Board, Value};
pub use crate::protocol::Protocol;
use crate::search::{Clock, Limits};

impl Protocol {
    /// Greets an engine that has just started, and sets it up for games like `board`, which is at
    /// the variant's usual start. It is a [`Fault::Refusal`] if the engine lacks the variant or an
    /// option, or if the protocol cannot express the entrant's limit.
    pub(super) fn greet(
        self,
        process: &mut Process,
        entrant: &Entrant,
        board: &Board,
    ) -> Result<Box<dyn Player>, Fault> {
        self.admit(board.variant())
            .map_err(|error| Fault::Refusal(format!("cannot play: {error}")))?;
        Ok(match self {
            Self::Uci | Self::Ugi => Box::new(uci::Uci::greet(process, entrant, board)?),
            Self::Hub => Box::new(hub::Hub::greet(process, entrant, board)?),
            Self::Nboard => Box::new(nboard::NBoard::greet(process, entrant)?),
            Self::Gtp => Box::new(gtp::Gtp::greet(process, entrant)?),
        })
    }
}

/// The referee's side of one protocol.
pub(super) trait Player: Send {
    /// Readies the engine for a game, off the clock. `board` holds the opening, which may have
    /// moves played. `seed` is different for each game and side, and fits in 31 bits.
    fn new_game(&mut self, process: &mut Process, board: &Board, seed: u32) -> Result<(), Fault>;

    /// Asks for a move, on the clock. The referee plays forced passes itself, so an engine may be
    /// asked twice running.
    fn choose(&mut self, process: &mut Process, turn: &Turn) -> Result<Choice, Fault>;

    /// Queues the command that ends the engine.
    fn quit(&mut self, process: &mut Process) {
        process.send("quit");
    }
}

/// A request for a move.
pub(super) struct Turn<'a> {
    /// The game so far.
    pub board: &'a Board,
    /// Its start as text.
    pub start: &'a str,
    /// Its moves as text, passes included.
    pub moves: &'a [String],
    /// The mover's limits and clock.
    pub limits: Limits,
    /// The other side's clock, if it has one.
    pub other_clock: Option<Clock>,
}

impl Turn<'_> {
    /// The index of the move that `text` names in our own notation.
    pub fn find_move(&self, text: &str) -> Result<usize, Fault> {
        self.board.find_move(text).map_err(|error| Fault::Illegal(error.to_string()))
    }
}

/// An engine's answer.
pub(super) struct Choice {
    /// The move's index among the legal moves.
    pub index: usize,
    /// What the engine thinks the position is worth to it.
    pub value: Option<Value>,
}

/// The fault of an engine that has answered a command with this error.
fn refusal(why: &str) -> Fault {
    Fault::Refusal(format!("refused a command: {:.200}", why.replace(char::is_control, "?")))
}
