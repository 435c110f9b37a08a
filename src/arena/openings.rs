//! The position that each round begins from.

use std::fs;
use std::path::{Path, PathBuf};

use rand::seq::SliceRandom;

use super::Error;
use crate::engine::{Board, Openings, Settings, Start, Variant};
use crate::game::seed;

/// Where openings come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// From `genfens`: all different, and roughly level.
    #[default]
    Generated,
    /// Every game begins at the variant's usual start.
    Usual,
    /// From a file of positions or games, in an order that the seed shuffles.
    File(PathBuf),
}

/// An opening as its start and its moves, which takes far less memory than a board.
type Line = (Box<str>, Box<str>);

enum Stock {
    Generated(Box<Openings>),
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
    pub fn open(source: &Source, variant: &Variant, settings: &Settings) -> Result<Self, Error> {
        let current = variant.open(Start::Usual, settings)?;
        let (stock, identity) = match source {
            Source::Generated => {
                let openings = Openings::new(variant, settings, settings.seed)?;
                (Stock::Generated(Box::new(openings)), "genfens".to_owned())
            }
            Source::Usual => (Stock::Listed(vec![line(&current)]), "startpos".to_owned()),
            Source::File(path) => {
                let mut lines = read(path, variant, settings)?;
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

    /// The opening of a round that is no earlier than the last one asked for.
    pub fn opening(&mut self, round: u64) -> Result<Board, Error> {
        match &mut self.stock {
            _ if self.drawn > round => {}
            Stock::Generated(openings) => {
                for _ in self.drawn..=round {
                    self.current = openings.generate()?;
                }
            }
            Stock::Listed(lines) => {
                let (start, moves) = &lines[(round % lines.len() as u64) as usize];
                self.current = self.current.variant().open(Start::Text(start), &self.settings)?;
                self.current.play(moves)?;
            }
        }
        self.drawn = round + 1;
        Ok(self.current.clone())
    }
}

fn line(board: &Board) -> Line {
    (board.start_text().into(), board.played_texts().join(" ").into())
}

fn read(path: &Path, variant: &Variant, settings: &Settings) -> Result<Vec<Line>, Error> {
    let failed = |why: String| Error::refused(format!("{}: {why}", path.display()));
    let text = fs::read_to_string(path).map_err(|error| failed(error.to_string()))?;
    let open = |text| variant.open(Start::Text(text), settings).map(|board| line(&board));
    let lines = text.lines().filter(|text| !text.trim().is_empty()).map(open);
    let lines: Vec<_> =
        lines.collect::<Result<_, _>>().map_err(|error| failed(error.to_string()))?;
    if lines.is_empty() { Err(failed("it holds no opening".to_owned())) } else { Ok(lines) }
}
