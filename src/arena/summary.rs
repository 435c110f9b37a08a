//! The results of a match, for people and for scripts.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::{Elo, Share, Sprt, SprtState, Standings};

/// The version of the JSON form.
const VERSION: u32 = 1;

/// Counts of games, from one side's view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Record {
    /// All the games.
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A point for a win, and half for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Counts a game by its doubled score.
    pub(super) fn count(&mut self, points: u8) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][usize::from(points)] += 1;
    }

    fn share(self, part: f64) -> f64 {
        part / self.games().max(1) as f64
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// One engine's results against all its opponents.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// Its name.
    pub name: String,
    /// Its games.
    #[serde(flatten)]
    pub record: Record,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    /// Its lead over its opponents, from the whole pairs, or from single games if there is none.
    pub elo: Option<Elo>,
    /// The same in normalised Elo.
    pub nelo: Option<Elo>,
    /// The pairs in which it scored 0, ½, 1, 1½ and 2.
    pub pentanomial: [u64; 5],
    /// The games that it lost by a fault.
    pub forfeits: u64,
    /// Its row of the crosstable: its games against each engine, in the order given.
    pub against: Vec<Record>,
}

/// The results of a match. It displays as a report, and serialises as the same for scripts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The version of the JSON form.
    pub version: u32,
    /// The variant's name.
    pub variant: String,
    /// How many games were played.
    pub games: u64,
    /// The engines, in the order given.
    pub engines: Vec<Row>,
    /// The test of the first engine against the second.
    pub sprt: Option<SprtState>,
    /// What the variant calls player one and player two.
    pub sides: [String; 2],
    /// Player one's games.
    pub first_player: Record,
    /// Player one's share of the games that were won.
    pub first_player_share: Option<Share>,
    /// The mean length of a game, with the opening's moves.
    pub mean_plies: f64,
    /// How many games ended for each reason.
    pub reasons: BTreeMap<String, u64>,
    /// How many games only repeat another. They make the intervals too narrow.
    pub repeats: u64,
    /// How many games have no twin with the same opening, and so are in no pair.
    pub unpaired: u64,
}

impl Standings {
    /// The results of the engine with this index.
    pub fn row(&self, engine: usize) -> Row {
        let (tallies, pentanomial) = (&self.tallies[engine], self.pairs(engine));
        let against: Vec<_> = tallies.iter().map(|tally| tally.record).collect();
        let sum = |field: fn(&Record) -> u64| against.iter().map(field).sum();
        let (wins, draws, losses) =
            (sum(|one| one.wins), sum(|one| one.draws), sum(|one| one.losses));
        let record = Record { wins, draws, losses };
        let estimates = Elo::estimate(pentanomial).or_else(|| Elo::estimate([losses, draws, wins]));
        Row {
            name: self.terms.engines[engine].clone(),
            record,
            score: record.share(record.points()),
            elo: estimates.map(|[logistic, _]| logistic),
            nelo: estimates.map(|[_, normalised]| normalised),
            pentanomial,
            forfeits: tallies.iter().map(|tally| tally.forfeits).sum(),
            against,
        }
    }

    /// All the results, with the state of `sprt` for the first engine.
    pub fn summary(&self, sprt: Option<Sprt>) -> Summary {
        let Record { wins, losses, .. } = self.first_player;
        Summary {
            version: VERSION,
            variant: self.variant().to_owned(),
            games: self.games(),
            engines: (0..self.tallies.len()).map(|engine| self.row(engine)).collect(),
            sprt: sprt.map(|sprt| sprt.test(self.pairs(0))),
            sides: self.terms.sides.clone(),
            first_player: self.first_player,
            first_player_share: Share::estimate(wins, losses),
            mean_plies: self.first_player.share(self.plies as f64),
            reasons: self.reasons.clone(),
            repeats: self.repeats(),
            unpaired: self.games()
                - (0..self.tallies.len()).flat_map(|engine| self.pairs(engine)).sum::<u64>(),
        }
    }
}

impl Summary {
    /// The engines by rank, each with its points against every other.
    fn crosstable(&self) -> Vec<Vec<String>> {
        let mut order: Vec<_> = self.engines.iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| b.score.total_cmp(&a.score));
        let titles = ["Engine", "Elo", "Games", "Record", "Score"].map(str::to_owned);
        let ranks = (1..=order.len()).map(|rank| format!("vs {rank}"));
        let line = |(rank, &(_, row)): (usize, &(usize, &Row))| {
            let own = [
                format!("{} {}", rank + 1, row.name),
                row.elo.map_or("-".to_owned(), |elo| format!("{elo:.1}")),
                row.record.games().to_string(),
                row.record.to_string(),
                format!("{:.1}%", 100.0 * row.score),
            ];
            let against = order.iter().map(|&(other, _)| match row.against[other] {
                record if record.games() == 0 => "-".to_owned(),
                record => format!("{}/{}", record.points(), record.games()),
            });
            own.into_iter().chain(against).collect()
        };
        let head = titles.into_iter().chain(ranks).collect();
        [head].into_iter().chain(order.iter().enumerate().map(line)).collect()
    }

    /// The lines below the crosstable, each as a label and its text.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        if let [first @ Row { elo: Some(elo), nelo: Some(nelo), .. }, second] = &self.engines[..] {
            let (names, Elo { low, high, .. }) =
                (format!("{} vs {}", first.name, second.name), elo);
            facts.push((
                "Score",
                format!("{names}: {} ({:.1}%)", first.record, 100.0 * first.score),
            ));
            facts
                .push(("Elo", format!("{elo}, 95% interval {low:+.2} to {high:+.2}; nElo {nelo}")));
            facts.push(("Pentanomial", format!("{:?}", first.pentanomial)));
        }
        facts.extend(self.sprt.map(|state| ("SPRT", state.to_string())));
        let ([one, two], Record { wins, draws, losses }) = (&self.sides, self.first_player);
        let mut sides = format!("{one} won {wins}, {two} won {losses}, {draws} drawn");
        if let Some(Share { value, low, high }) = self.first_player_share {
            let [value, low, high] = [value, low, high].map(|share| 100.0 * share);
            sides += &format!("; {one} has {value:.1}% of the wins ({low:.1} to {high:.1})");
        }
        facts.push(("First player", sides));
        facts.push(("Mean length", format!("{:.1} plies", self.mean_plies)));
        facts.push(("Endings", list(self.reasons.iter().map(|(reason, &count)| (reason, count)))));
        facts.push(("Forfeits", list(self.engines.iter().map(|row| (&row.name, row.forfeits)))));
        if self.repeats > 0 {
            let warning = "the intervals are too narrow";
            facts.push(("Repeats", format!("{} games copy another, so {warning}", self.repeats)));
        }
        if (1..self.games).contains(&self.unpaired) {
            facts.push((
                "Unpaired",
                format!("{} of the games, which Elo leaves out", self.unpaired),
            ));
        }
        if self.engines.iter().any(|row| row.elo.is_some_and(|elo| elo.low == elo.high)) {
            facts.push(("Note", "results that are all alike give no true interval".to_owned()));
        }
        facts.retain(|(_, text)| !text.is_empty());
        facts
    }
}

fn list<'a>(counts: impl Iterator<Item = (&'a String, u64)>) -> String {
    let items =
        counts.filter(|&(_, count)| count > 0).map(|(name, count)| format!("{name} {count}"));
    items.collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Names come from logs, which must not be able to steer a terminal.
        let plain = |text: &str| text.replace(char::is_control, "?");
        let noun = if self.games == 1 { "game" } else { "games" };
        writeln!(out, "{} {noun} of {}\n", self.games, plain(&self.variant))?;
        let table = self.crosstable();
        let widest = |column: usize| table.iter().map(|line| line[column].chars().count()).max();
        let widths: Vec<_> =
            (0..table[0].len()).filter_map(widest).map(|width| width.min(80)).collect();
        for line in &table {
            write!(out, "{:<1$}", plain(&line[0]), widths[0])?;
            line.iter()
                .zip(&widths)
                .skip(1)
                .try_for_each(|(cell, width)| write!(out, "  {cell:>width$}"))?;
            writeln!(out)?;
        }
        self.facts()
            .iter()
            .try_for_each(|(label, text)| write!(out, "\n{label:<13} {}", plain(text)))
    }
}
