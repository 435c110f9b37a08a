//! What a file leaves unsaid: the variants on offer, the current one, and the settings.

use super::{Error, Format};
use crate::engine::{Board, Engine, Registry, Settings, Start, Variant};

/// What files are read against. The default has the built-in variants and no current one.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The variants that a file may name.
    pub registry: Registry,
    /// The variant of a file that names none, if its format suits. Else the format's usual one is taken.
    pub variant: Option<Variant>,
    /// The settings that boards are opened with.
    pub settings: Settings,
}

impl Context {
    /// A context whose current variant is `variant`.
    pub fn new(registry: &Registry, variant: &Variant, settings: &Settings) -> Self {
        let (registry, settings) = (registry.clone(), settings.clone());
        Self { registry, variant: Some(variant.clone()), settings }
    }

    /// An engine's variants and settings.
    pub fn of(engine: &Engine) -> Self {
        let (registry, settings) = (engine.registry().clone(), engine.settings().clone());
        Self { registry, variant: engine.variant().ok().cloned(), settings }
    }

    /// The variant of a record that names none.
    pub(super) fn unnamed(&self, format: Format) -> Result<&Variant, Error> {
        match &self.variant {
            Some(variant) if format.suits(variant) => Ok(variant),
            _ => (self.registry.find(format.usual_variant()))
                .map_err(|error| Error::Refused(error.to_string())),
        }
    }

    /// Begins a game at the position text on `line`, or at the usual start.
    pub(super) fn open(
        &self,
        variant: &Variant,
        text: Option<&str>,
        line: usize,
    ) -> Result<Board, Error> {
        let start = text.map_or(Start::Usual, Start::Text);
        variant.open(start, &self.settings).map_err(|error| Error::bad(line, error))
    }
}
