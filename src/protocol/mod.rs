//! The line protocols. A dialect only translates: lines into engine calls, and events into lines.

mod diagram;
mod driver;
mod input;
pub mod log;
mod output;
mod uci;

use std::io::{BufRead, Write};

pub use diagram::diagram;
pub use driver::Ending;
pub use input::MAX_LINE;

use self::driver::Driver;
use crate::engine::{Error, Registry};

/// A line protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The Universal Chess Interface, for every game.
    Uci,
    /// The Universal Game Interface.
    Ugi,
}

/// Runs the engine on a stream of commands until it ends or says to quit.
///
/// With no `protocol`, the first line picks one. With no `variant`, the protocol picks one.
pub fn serve(
    registry: Registry,
    variant: Option<&str>,
    protocol: Option<Protocol>,
    input: impl BufRead + Send + 'static,
    output: impl Write,
) -> Result<Ending, Error> {
    let mut output = output;
    let driver = Driver::new(input, &mut output);
    let ugi = protocol == Some(Protocol::Ugi);
    driver.run(uci::Uci::new(ugi), registry, variant.unwrap_or("chess"))
}
