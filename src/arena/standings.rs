//! Counting the games of a match.

use std::collections::BTreeMap;
use std::path::Path;

use ahash::{AHashMap, AHashSet, RandomState};

use super::plan::MOST_ENGINES;
use super::{Error, Record};
use crate::game::{Player, Quoted};
use crate::record::log::{self, Entry, Terms};

/// What one engine did against another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub record: Record,
    /// The pairs in which it scored 0, ½, 1, 1½ and 2.
    pub pairs: [u64; 5],
    pub forfeits: u64,
}

/// All that is remembered of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Trace {
    /// Hashes of how it began, and of who played what.
    opening: u32,
    course: u64,
    engines: [u8; 2],
    /// Player one's score, doubled.
    points: u8,
}

/// The counts of one match's games, which may come in any order.
#[derive(Clone, Debug)]
pub struct Standings {
    pub(super) terms: Terms,
    /// By engine and opponent.
    pub(super) tallies: Vec<Vec<Tally>>,
    pub(super) first_player: Record,
    pub(super) reasons: BTreeMap<String, u64>,
    pub(super) plies: u64,
    traces: AHashMap<u64, Trace>,
}

impl Standings {
    /// The standings before any game.
    pub fn new(terms: Terms) -> Result<Self, String> {
        let engines = terms.engines.len();
        if !(2..=MOST_ENGINES).contains(&engines) {
            return Err(format!("a match has 2 to {MOST_ENGINES} engines"));
        }
        Ok(Self {
            terms,
            tallies: vec![vec![Tally::default(); engines]; engines],
            first_player: Record::default(),
            reasons: BTreeMap::new(),
            plies: 0,
            traces: AHashMap::new(),
        })
    }

    /// The standings of the logs of one match. A game that is in several counts once.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self, Error> {
        let mut merged: Option<Self> = None;
        for path in paths {
            log::read(path.as_ref(), |entry| match &mut merged {
                Some(standings) => standings.add(&entry),
                None => merged.insert(Self::new(entry.terms.clone())?).add(&entry),
            })?;
        }
        merged.ok_or_else(|| Error::refused("no game has been logged"))
    }

    /// Counts a game, unless it has been counted. One from another match is refused.
    pub fn add(&mut self, entry: &Entry) -> Result<(), String> {
        let trace = self.trace(entry)?;
        match self.traces.get(&entry.game) {
            Some(&earlier) if earlier == trace => return Ok(()),
            Some(_) => {
                return Err(format!("game {} has been played twice, differently", entry.game));
            }
            None => self.traces.insert(entry.game, trace),
        };
        let twin = self.traces.get(&((entry.game - 1) ^ 1).saturating_add(1));
        let [one, two] = trace.engines;
        let twin = twin.filter(|twin| (twin.opening, twin.engines) == (trace.opening, [two, one]));
        let pair = twin.map(|twin| trace.points + 2 - twin.points);
        let sides =
            [(one, two, trace.points, pair), (two, one, 2 - trace.points, pair.map(|sum| 4 - sum))];
        for (engine, opponent, points, pair) in sides {
            let tally = &mut self.tallies[usize::from(engine)][usize::from(opponent)];
            tally.record.count(points);
            tally.forfeits += u64::from(points == 0 && entry.fault.is_some());
            pair.into_iter().for_each(|points| tally.pairs[usize::from(points)] += 1);
        }
        self.first_player.count(trace.points);
        *self.reasons.entry(entry.reason.clone()).or_default() += 1;
        self.plies += entry.moves.len() as u64;
        Ok(())
    }

    /// The variant's name.
    pub fn variant(&self) -> &str {
        self.terms.settings.get("variant").map_or("", String::as_str)
    }

    /// Whether the game with this number has been counted.
    pub fn has(&self, game: u64) -> bool {
        self.traces.contains_key(&game)
    }

    /// How many games have been counted.
    pub fn games(&self) -> u64 {
        self.traces.len() as u64
    }

    /// The pairs in which an engine scored 0, ½, 1, 1½ and 2.
    pub fn pairs(&self, engine: usize) -> [u64; 5] {
        std::array::from_fn(|points| {
            self.tallies[engine].iter().map(|tally| tally.pairs[points]).sum()
        })
    }

    /// How many games only repeat another, move for move and with the same players.
    pub(super) fn repeats(&self) -> u64 {
        let different: AHashSet<_> = self.traces.values().map(|trace| trace.course).collect();
        self.games() - different.len() as u64
    }

    fn trace(&self, entry: &Entry) -> Result<Trace, String> {
        if let Some(difference) = self.terms.difference(&entry.terms) {
            return Err(format!(
                "the game is from a match with different settings; it has {difference}"
            ));
        }
        let find = |name: &String| {
            let index = self.terms.engines.iter().position(|known| known == name);
            index
                .map(|index| index as u8)
                .ok_or_else(|| format!("{} is not in the match", Quoted(name)))
        };
        let engines = [find(&entry.p1)?, find(&entry.p2)?];
        let opening = entry.moves.get(..entry.opening_plies);
        let opening = opening.filter(|_| entry.game > 0 && engines[0] != engines[1]);
        let hasher = RandomState::with_seeds(1, 2, 3, 4);
        Ok(Trace {
            opening: hasher
                .hash_one((&entry.start, opening.ok_or("the game is not a possible one")?))
                as u32,
            course: hasher.hash_one((engines, &entry.start, &entry.moves)),
            engines,
            points: entry.result.winner().map_or(1, |winner| 2 * u8::from(winner == Player::One)),
        })
    }
}
