//! The position that each round begins from.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ahash::AHashSet;
use rand::seq::SliceRandom;

use super::Error;
use crate::engine::{Board, Openings, Registry, Settings, Start, Variant};
use crate::game::seed;
use crate::record::{Context, Reader};

/// Where openings come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// From `genfens`: all different, and roughly level.
    #[default]
    Generated,
    /// Every game begins at the variant's usual start.
    Usual,
    /// From a file of positions or games, in an order that the seed shuffles.
    File {
        /// The file.
        path: PathBuf,
        /// How many plies of each game to take, if not all.
        plies: Option<usize>,
    },
}

/// An opening as its start and its moves, which takes far less memory than a board.
type Line = (Box<str>, Box<str>);

enum Stock {
    /// With the keys of each opening so far, and of the position before it.
    Generated(Box<Openings>, AHashSet<u64>),
    Listed(Vec<Line>),
}

/// The openings of one match.
pub(super) struct Book {
    stock: Stock,
    settings: Settings,
    /// How many rounds have had their opening, and the last of those.
    drawn: u64,
    current: Board,
    /// What tells this book from others, wherever its file lies.
    pub identity: String,
}

impl Book {
    pub fn open(
        source: &Source,
        registry: &Registry,
        variant: &Variant,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let current = variant.open(Start::Usual, settings)?;
        let (stock, identity) = match source {
            Source::Generated => {
                let openings = Openings::new(variant, settings, settings.seed)?;
                (Stock::Generated(Box::new(openings), AHashSet::new()), "genfens".to_owned())
            }
            Source::Usual => (Stock::Listed(vec![line(&current)]), "startpos".to_owned()),
            Source::File { path, plies } => {
                let mut lines =
                    read(path, *plies, variant, &Context::new(registry, variant, settings))?;
                let mut sum = crc32fast::Hasher::new();
                for (start, moves) in &lines {
                    sum.update(format!("{start} moves {moves}\n").as_bytes());
                }
                let identity = format!("{} with checksum {:08x}", lines.len(), sum.finalize());
                lines.shuffle(&mut seed::random(settings.seed));
                (Stock::Listed(lines), identity)
            }
        };
        Ok(Self { stock, settings: settings.clone(), drawn: 0, current, identity })
    }

    /// The opening of a round that is no earlier than the last one asked for. Generated ones each
    /// depend on all before, so `stop` can break the way there off.
    pub fn opening(&mut self, round: u64, stop: &AtomicBool) -> Result<Option<Board>, Error> {
        while self.drawn <= round {
            match &mut self.stock {
                _ if stop.load(Relaxed) => return Ok(None),
                Stock::Generated(openings, near) => {
                    let board = openings.generate_game()?;
                    let mut before = board.clone();
                    before.undo();
                    // Openings a move apart would often lead to the same game.
                    if !near.contains(&board.key()) && near.insert(before.key()) {
                        near.insert(board.key());
                        (self.current, self.drawn) = (board, self.drawn + 1);
                    }
                }
                Stock::Listed(lines) => {
                    let (start, moves) = &lines[(round % lines.len() as u64) as usize];
                    self.current =
                        self.current.variant().open(Start::Text(start), &self.settings)?;
                    self.current.play(moves)?;
                    self.drawn = round + 1;
                }
            }
        }
        Ok(Some(self.current.clone()))
    }
}

fn line(board: &Board) -> Line {
    (board.start_text().into(), board.played_texts().join(" ").into())
}

fn read(
    path: &Path,
    plies: Option<usize>,
    variant: &Variant,
    context: &Context,
) -> Result<Vec<Line>, Error> {
    let failed = |why: String| Error::refused(format!("{}: {why}", path.display()));
    let mut lines = Vec::new();
    for record in Reader::open(path, context).map_err(Error::refused)? {
        let mut record = record.map_err(|error| failed(error.to_string()))?;
        record.board.rewind(plies.unwrap_or(usize::MAX));
        let (found, wanted) = (record.board.variant().name(), variant.name());
        if found != wanted {
            return Err(failed(format!("line {}: the game is {found}, not {wanted}", record.line)));
        }
        if record.board.outcome().is_some() {
            return Err(failed(format!("line {}: the game is already over", record.line)));
        }
        lines.push(line(&record.board));
    }
    if lines.is_empty() { Err(failed("it holds no opening".to_owned())) } else { Ok(lines) }
}
