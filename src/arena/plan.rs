//! All that is decided before a match begins.

use std::collections::BTreeMap;
use std::path::{self, Path};
use std::time::Duration;

use super::{Adjudication, Entrant, Error, Limit, Setting, Shard, Source, Sprt};
use crate::engine::{Board, Engine, Registry};
use crate::game::Quoted;
use crate::record::log::Terms;

/// The options that change the game itself, so that the referee must follow them.
const GAME_OPTIONS: [&str; 5] =
    ["VariantPath", "UCI_Chess960", "FillerWidth", "FillerHeight", "FillerColours"];
/// The most engines in one tournament.
pub(super) const MOST_ENGINES: usize = 256;

/// A match or tournament.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The variant's name.
    pub variant: String,
    /// At least two engines.
    pub entrants: Vec<Entrant>,
    /// Options for every engine, set before its own.
    pub options: Vec<Setting>,
    /// The limit of each engine that has none of its own.
    pub limit: Limit,
    /// The games between each two engines that meet.
    pub games: u64,
    /// Whether only the first engine meets the others. If not, all meet all.
    pub gauntlet: bool,
    /// Where games begin.
    pub openings: Source,
    /// Fixes the openings and Quadriga's random choices.
    pub seed: u64,
    /// When games end early.
    pub adjudication: Adjudication,
    /// How far an engine may overstep its time.
    pub margin: Duration,
    /// How long an engine may take to get ready, or over a move that time does not limit.
    pub timeout: Duration,
    /// How many games are played at once.
    pub concurrency: usize,
    /// The part of the match to play.
    pub shard: Shard,
    /// A test that ends a whole match of two engines once it is decided.
    pub sprt: Option<Sprt>,
}

impl Plan {
    /// Checks the plan, and gives each entrant its name, its limit and all its options.
    pub(super) fn complete(&mut self) -> Result<(), Error> {
        if !(2..=MOST_ENGINES).contains(&self.entrants.len()) {
            let why = format!("a match takes 2 to {MOST_ENGINES} engines, each after --engine");
            return Err(Error::Refused(why));
        }
        if self.timeout.is_zero() {
            return Err(Error::refused("the timeout must be above 0"));
        }
        if self.sprt.is_some() && self.entrants.len() > 2 {
            return Err(Error::refused("an SPRT compares two engines, and no more"));
        }
        for index in 0..self.entrants.len() {
            let name = self.name(index)?;
            let entrant = &mut self.entrants[index];
            entrant.options.splice(..0, self.options.iter().cloned());
            if entrant.limit.is_endless() {
                entrant.limit = self.limit;
            }
            if entrant.limit.is_endless() {
                let why = "has no limit: give --tc, --movetime, --nodes or --depth".to_owned();
                return Err(Error::Entrant { name, why });
            }
            entrant.name = name;
        }
        Ok(())
    }

    /// An entrant's name: its own, else its program's, numbered if that is taken.
    fn name(&self, index: usize) -> Result<String, Error> {
        let Entrant { name, command, .. } = &self.entrants[index];
        let count = |name: &str| self.entrants.iter().filter(|other| other.name == name).count();
        if !name.is_empty() {
            let twice = || Error::refused(format!("two engines are named {}", Quoted(name)));
            return if count(name) > 1 { Err(twice()) } else { Ok(name.clone()) };
        }
        let program = command.as_deref().and_then(Path::file_stem);
        let stem = program.map_or("quadriga".into(), |stem| stem.to_string_lossy());
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut names = [stem.to_string()].into_iter().chain(numbered);
        Ok(names.find(|name| count(name) == 0).expect("there is no end of numbers"))
    }

    /// The variant, and the options that change the game, by name.
    pub(super) fn game(&self) -> Result<BTreeMap<String, String>, Error> {
        let mut game = BTreeMap::from([("variant".to_owned(), self.variant.clone())]);
        for name in GAME_OPTIONS {
            let mut values = self.entrants.iter().filter_map(|entrant| entrant.option(name));
            let Some(value) = values.next() else { continue };
            // Engines may each have their own copy of a file.
            if name != "VariantPath" && values.any(|other| !other.eq_ignore_ascii_case(value)) {
                return Err(Error::refused(format!("the engines must agree on {name}")));
            }
            game.insert(name.to_owned(), value.to_owned());
        }
        Ok(game)
    }

    /// What the log records of the plan. `board` is at the usual start.
    pub(super) fn terms(
        &self,
        board: &Board,
        game: BTreeMap<String, String>,
        openings: &str,
    ) -> Terms {
        let general = [
            ("variant", board.variant().name().to_owned()),
            ("pairing", if self.gauntlet { "gauntlet" } else { "round-robin" }.to_owned()),
            ("openings", openings.to_owned()),
            ("seed", self.seed.to_string()),
            ("adjudication", self.adjudication.to_string()),
            ("margin", self.margin.as_millis().to_string()),
            ("timeout", self.timeout.as_secs_f64().to_string()),
        ];
        let general = general.into_iter().map(|(name, value)| (name.to_owned(), value));
        let engines = self
            .entrants
            .iter()
            .map(|entrant| (format!("engine {}", entrant.name), entrant.to_string()));
        Terms {
            engines: self.entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            sides: board.side_names().map(str::to_owned),
            settings: game
                .into_iter()
                .chain(general)
                .chain(engines)
                .filter(|(_, value)| !value.is_empty())
                .collect(),
        }
    }

    /// Makes the path of a variants file mean the same in the folder that its engine runs in.
    pub(super) fn anchor_paths(&mut self) -> Result<(), Error> {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.directory.is_some()) {
            for option in entrant.options.iter_mut().filter(|option| option.is("VariantPath")) {
                let path = path::absolute(&option.value).map_err(Error::refused)?;
                option.value = path.to_string_lossy().into_owned();
            }
        }
        Ok(())
    }
}

/// An engine set up with the referee's rules, from [`Plan::game`] or from a log's terms.
pub(super) fn rules(registry: &Registry, game: &BTreeMap<String, String>) -> Result<Engine, Error> {
    let mut engine = Engine::new(registry.clone(), "chess", |_| ())?;
    for name in GAME_OPTIONS {
        game.get(name).map(|value| engine.set_option(name, value)).transpose()?;
    }
    engine.set_variant(game.get("variant").map_or("", String::as_str))?;
    Ok(engine)
}
