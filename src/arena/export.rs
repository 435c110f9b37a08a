//! A match's games as PGN, PDN, GGF or text.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use ahash::{AHashMap, AHashSet, RandomState};

use super::plan::rules;
use super::{Error, Standings};
use crate::engine::{Registry, Start, State, Variant};
use crate::game::Player;
use crate::record::log::{self, Entry};
use crate::record::{self, Context, Format, Reader, Record};

/// A game file that is only ever appended to.
pub struct Export {
    file: File,
    path: PathBuf,
    format: Format,
    variant: Variant,
    context: Context,
    /// What parts the first new game from the file's old end, which may lack a line end.
    gap: &'static str,
}

impl Export {
    /// Opens a file for the games of `standings`, in the format that its extension names. First it
    /// gets each game of `logs` that it does not hold yet.
    pub fn open(
        path: &Path,
        registry: &Registry,
        standings: &Standings,
        logs: &[impl AsRef<Path>],
    ) -> Result<Self, Error> {
        let engine = rules(registry, &standings.terms.settings)?;
        let (variant, context) = (engine.variant()?.clone(), Context::of(&engine));
        let format = Format::of(path).map_err(failed(path))?;
        format.check(&variant).map_err(failed(path))?;
        if !format.holds_moves() {
            let better = Format::for_games(&variant);
            return Err(failed(path)(format!("a {format} file holds no moves; use {better}")));
        }
        let file = File::options().append(true).create(true).open(path).map_err(failed(path))?;
        let gap = if file.metadata().map_err(failed(path))?.len() > 0 { "\n" } else { "" };
        let mut export = Self { file, path: path.to_owned(), format, variant, context, gap };
        if standings.games() > 0 {
            export.catch_up(logs)?;
        }
        Ok(export)
    }

    /// Adds a game, in one write.
    pub fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        self.write(&self.text(entry)?)
    }

    fn catch_up(&mut self, logs: &[impl AsRef<Path>]) -> Result<(), Error> {
        let (hasher, format) = (RandomState::new(), self.format);
        let hash = |record: Result<Record, record::Error>| {
            Some(hasher.hash_one(record.ok()?.to_text(format).ok()?))
        };
        let old = Reader::open(&self.path, &self.context).map_err(Error::refused)?;
        let mut held = AHashMap::<_, u32>::new();
        old.filter_map(hash).for_each(|key| *held.entry(key).or_default() += 1);
        let mut seen = AHashSet::new();
        let mut add = |entry: Entry| {
            if !seen.insert(entry.game) {
                return Ok(());
            }
            let text = self.text(&entry)?;
            // A game is compared as it reads back, since a format may keep less than it is given.
            let key = hash(record::parse(&text, format, &self.context));
            match key.and_then(|key| held.get_mut(&key)) {
                Some(copies @ 1..) => *copies -= 1,
                _ => self.write(&text)?,
            }
            Ok(())
        };
        let mut add = |entry| add(entry).map_err(|error: Error| error.to_string());
        Ok(logs.iter().try_for_each(|path| log::read(path.as_ref(), &mut add))?)
    }

    fn write(&mut self, text: &str) -> Result<(), Error> {
        let text = [std::mem::take(&mut self.gap), text].concat();
        self.file.write_all(text.as_bytes()).map_err(failed(&self.path))
    }

    fn text(&self, entry: &Entry) -> Result<String, Error> {
        let mut board = self.variant.open(Start::Text(&entry.start), &self.context.settings)?;
        board.play(&entry.moves.join(" "))?;
        let mut record = Record::new(board);
        record.result = entry.result.winner().map_or(State::Drawn, State::Won);
        record.set_tag("Event", "Quadriga match");
        record.set_tag("Round", entry.game);
        record.set_player(Player::One, &entry.p1);
        record.set_player(Player::Two, &entry.p2);
        let termination = match entry.reason.as_str() {
            "adjudication" | "max-moves" => "adjudication",
            "time" => "time forfeit",
            "illegal-move" => "rules infraction",
            _ if entry.fault.is_some() => "abandoned",
            _ => "normal",
        };
        record.set_tag("Termination", termination);
        record.to_text(self.format).map_err(failed(&self.path))
    }
}

fn failed<Cause: ToString>(path: &Path) -> impl Fn(Cause) -> Error {
    move |cause| {
        Error::Refused(format!("cannot export to {}: {}", path.display(), cause.to_string()))
    }
}
