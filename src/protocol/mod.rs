//! The line protocols. A dialect only translates: lines into engine calls, and events into lines.

pub(crate) mod diagram;
mod driver;
pub(crate) mod fields;
pub(crate) mod gtp;
pub(crate) mod hub;
pub(crate) mod input;
pub mod log;
pub(crate) mod nboard;
mod output;
mod uci;

use std::fmt;
use std::io::{BufRead, Write};

pub use diagram::diagram;
pub use driver::Ending;
pub use input::MAX_LINE;

use self::driver::Driver;
use crate::engine::{Error, Family, OptionSpec, Registry, Variant};

/// A line protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The Universal Chess Interface, for every game.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
    /// Hub 2, for draughts.
    Hub,
    /// NBoard 2, for reversi.
    Nboard,
    /// The Go Text Protocol, for reversi.
    Gtp,
}

impl Protocol {
    /// The protocol of a conversation that starts with `line`.
    pub fn detect(line: &str) -> Self {
        match fields::split_word(line).0.to_lowercase().as_str() {
            "ugi" => Self::Ugi,
            "hub" => Self::Hub,
            "nboard" => Self::Nboard,
            _ if gtp::is_command(line) => Self::Gtp,
            _ => Self::Uci,
        }
    }

    /// The variant that its clients expect unless they name one.
    pub fn default_variant(self) -> &'static str {
        match self {
            Self::Uci | Self::Ugi => "chess",
            Self::Hub => "international",
            Self::Nboard | Self::Gtp => "reversi",
        }
    }

    /// Refuses a variant that it has no words for.
    pub fn admit(self, variant: &Variant) -> Result<(), Error> {
        let (name, family) = match self {
            Self::Uci | Self::Ugi => return Ok(()),
            Self::Hub => ("Hub", Family::Draughts),
            Self::Nboard => ("NBoard", Family::Reversi),
            Self::Gtp => ("GTP", Family::Reversi),
        };
        match variant.family == family {
            true => Ok(()),
            false => Err(Error::refused(format!("{name} is for {family}, not {}", variant.name()))),
        }
    }
}

impl fmt::Display for Protocol {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// How a conversation begins.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The protocol. With none, the first line picks one.
    pub protocol: Option<Protocol>,
    /// The variant. With none, the protocol picks one.
    pub variant: Option<String>,
    /// The names and values of options to set before the first line.
    pub options: Vec<(String, String)>,
}

/// Runs the engine on a stream of commands until it ends or says to quit.
pub fn serve(
    registry: Registry,
    setup: &Setup,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> Result<Ending, Error> {
    let mut driver = Driver::new(input, &mut output);
    let protocol = setup.protocol.unwrap_or_else(|| Protocol::detect(driver.first_line()));
    let variant = setup.variant.as_deref().unwrap_or(protocol.default_variant());
    let is_variant_path =
        |(name, _): &&(String, String)| OptionSpec::same_name(name, "VariantPath");
    // The variant may be one that the user's file defines.
    let registry = match setup.options.iter().rfind(is_variant_path) {
        Some((_, path)) => Registry::with_file(path.as_ref())?,
        None => registry,
    };
    let mut engine = driver.engine(registry, variant)?;
    for (name, value) in setup.options.iter().filter(|option| !is_variant_path(option)) {
        engine.set_option(name, value)?;
    }
    protocol.admit(engine.variant()?)?;
    Ok(match protocol {
        Protocol::Uci => driver.run(uci::Uci::new(false), engine),
        Protocol::Ugi => driver.run(uci::Uci::new(true), engine),
        Protocol::Hub => driver.run(hub::Hub::default(), engine),
        Protocol::Nboard => driver.run(nboard::NBoard::default(), engine),
        Protocol::Gtp => driver.run(gtp::Gtp::default(), engine),
    })
}
