//! The registry of variants. Each family lists its own in a file here.

mod chess;
mod draughts;
mod fairy;
mod filler;
mod reversi;

use std::fmt;
use std::sync::Arc;

use super::{AnyGame, Board, Error, Settings};
use crate::game::TextError;
use crate::games::fairy::Refusal;

/// A group of variants that share a core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Chess and Chess960, on bitboards.
    Chess,
    /// Chess on any board with any pieces, on a mailbox.
    Fairy,
    /// Draughts.
    Draughts,
    /// Reversi.
    Reversi,
    /// Filler.
    Filler,
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Where a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start<'a> {
    /// The variant's start position.
    Usual,
    /// The start that a seed picks, where a variant has many; else the usual one.
    Varied(u64),
    /// The position that this text describes.
    Text(&'a str),
}

impl<'a> Start<'a> {
    fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

type Opener = dyn Fn(Start, &Settings) -> Result<Box<dyn AnyGame>, TextError> + Send + Sync;

/// A named set of rules. It is cheap to clone.
#[derive(Clone)]
pub struct Variant {
    /// The family that it belongs to.
    pub family: Family,
    names: Arc<[String]>,
    summary: Arc<str>,
    opener: Arc<Opener>,
}

impl Variant {
    /// `names` are its name and then its aliases.
    fn new(
        family: Family,
        names: &[&str],
        summary: &str,
        opener: impl Fn(Start, &Settings) -> Result<Box<dyn AnyGame>, TextError> + Send + Sync + 'static,
    ) -> Self {
        let names = names.iter().map(|name| name.to_lowercase()).collect();
        Self { family, names, summary: summary.into(), opener: Arc::new(opener) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// Its other names.
    pub fn aliases(&self) -> &[String] {
        &self.names[1..]
    }

    /// What it is, in a few words.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Begins a game.
    pub fn open(&self, start: Start, settings: &Settings) -> Result<Board, Error> {
        Ok(Board { variant: self.clone(), game: (self.opener)(start, settings)? })
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// The variants that can be played. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    variants: Vec<Variant>,
    refusals: Vec<Refusal>,
}

impl Default for Registry {
    fn default() -> Self {
        let families = [
            chess::variants(),
            fairy::variants(),
            draughts::variants(),
            reversi::variants(),
            filler::variants(),
        ];
        Self { variants: families.concat(), refusals: Vec::new() }
    }
}

impl Registry {
    /// Every variant, family by family.
    pub fn variants(&self) -> &[Variant] {
        &self.variants
    }

    /// The sections of the user's file that cannot be played.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// The variant with this name or alias, in any case.
    pub fn find(&self, name: &str) -> Result<&Variant, Error> {
        let wanted = name.trim().to_lowercase();
        let found = self.variants.iter().find(|variant| variant.names.contains(&wanted));
        found.ok_or_else(|| match self.refusals.iter().find(|refusal| refusal.name == wanted) {
            Some(refusal) => Error::refused(refusal),
            None => Error::UnknownVariant(name.to_owned()),
        })
    }

    /// Begins a game of the named variant, from its usual start and with default settings.
    pub fn start(&self, name: &str) -> Result<Board, Error> {
        self.find(name)?.open(Start::Usual, &Settings::default())
    }
}
