//! An engine that is asked and waited for, and its scores as people read them.

use std::fmt;

use serde::Serialize;

use crate::engine::{Board, Engine, Error, Registry, Report, Request, Value};
use crate::game::score::moves_to_end;
use crate::record::Context;

/// An engine that searches on the caller's thread, which needs [`STACK_BYTES`](crate::search::STACK_BYTES) of stack.
pub struct Thinker {
    engine: Engine,
}

impl Thinker {
    /// An engine with these options set.
    pub fn new(registry: &Registry, options: &[(String, String)]) -> Result<Self, Error> {
        let mut engine = Engine::new(registry.clone(), "chess", |_| ())?;
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        Ok(Self { engine })
    }

    /// Its variants and settings, with the named variant as the current one.
    pub fn context(&self, variant: Option<&str>) -> Result<Context, Error> {
        let context = Context::of(&self.engine);
        let named = variant.map(|name| context.registry.find(name).cloned()).transpose()?;
        Ok(Context { variant: named.or(context.variant), ..context })
    }

    pub(super) fn set_option(&mut self, name: &str, value: impl ToString) -> Result<(), Error> {
        self.engine.set_option(name, &value.to_string())
    }

    pub(super) fn think(&mut self, board: &Board, request: Request) -> Result<Report, Error> {
        self.engine.think(board, request).ok_or_else(|| Error::refused("the game is over"))
    }
}

/// A value as people read it: `+0.35`, or `#-3` for a loss in three moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Hundredths of a pawn, man, disc or cell.
    Cp(i32),
    /// The moves to a win, negative for the loser.
    Mate(i32),
}

impl Score {
    /// `value` for the side to move if `for_mover`, and else for the other side.
    pub(super) fn new(value: Value, for_mover: bool) -> Self {
        let sign = if for_mover { 1 } else { -1 };
        match value {
            Value::Hundredths(hundredths) => Self::Cp(sign * hundredths),
            Value::Plies(plies) => Self::Mate(sign * moves_to_end(plies)),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match *self {
            Self::Cp(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}
