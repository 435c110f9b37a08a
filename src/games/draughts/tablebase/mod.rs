//! Endgame databases: the value of every position with few pieces, under the variant's draw rules.

mod build;
mod file;
mod index;
mod retrograde;
mod value;

use std::path::Path;
use std::sync::Arc;

use super::{Draughts, Move, Position, Rules};
use crate::game::{Game, Verdict};
pub use build::Progress;
use file::TableFile;
pub use file::TablebaseError;
use index::{Indexer, MOST_PIECES, Material};
use value::Value;

/// One variant's tables, mapped into memory. Each holds the positions with some material.
#[derive(Debug)]
pub struct Tablebase {
    game: Draughts,
    indexer: Indexer,
    /// By [`Material::slot`].
    tables: Vec<Option<TableFile>>,
    pieces: u32,
}

impl Tablebase {
    /// Maps the variant's tables that are in a folder, if any, and verifies their checksums.
    pub fn open(rules: &'static Rules, folder: &Path) -> Result<Self, TablebaseError> {
        folder.read_dir().map_err(|cause| TablebaseError::io(folder, cause))?;
        let mut tablebase = Self::empty(rules);
        for material in Material::up_to(Self::piece_limit(rules)) {
            if let Some(table) = tablebase.map_table(folder, material)? {
                tablebase.insert(material, table);
            }
        }
        Ok(tablebase)
    }

    /// Opens the tables of every variant that has some in a folder. There must be one.
    pub fn open_all(folder: &Path) -> Result<Vec<Arc<Self>>, TablebaseError> {
        let opened = Rules::ALL.into_iter().map(|rules| Self::open(rules, folder).map(Arc::new));
        let mut all = opened.collect::<Result<Vec<_>, _>>()?;
        all.retain(|tablebase| tablebase.pieces > 0);
        if all.is_empty() { Err(TablebaseError::Empty) } else { Ok(all) }
    }

    /// The most pieces that a variant's tables can have.
    pub fn piece_limit(rules: &Rules) -> u32 {
        if rules.size > 8 { MOST_PIECES - 1 } else { MOST_PIECES }
    }

    /// The variant that the tables are for.
    pub fn rules(&self) -> &'static Rules {
        self.game.rules
    }

    /// The most pieces in any of the tables, or 0 if there are none.
    #[inline(always)]
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The result of best play, given how far the position's draw count has run.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        Some(self.value_in_time(position)?.verdict())
    }

    /// Keeps the moves that hold a draw, win soonest, or lose latest, and gives their result. Playing
    /// them converts a win before a draw rule can step in. All stay if a table is missing.
    pub fn keep_best(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Verdict> {
        let countdown = self.game.countdown(position);
        let value = |&mv: &Move| {
            let next = self.game.after(position, mv);
            Some(self.value_in_time(&next)?.backed_up(countdown.plies(&next) == 0))
        };
        let values = moves.iter().map(value).collect::<Option<Vec<_>>>()?;
        let (best, mut values) = (values.iter().max()?, values.iter());
        moves.retain(|_| values.next() == Some(best));
        Some(best.verdict())
    }

    fn empty(rules: &'static Rules) -> Self {
        let game = Draughts::of(rules);
        let tables = (0..Material::SLOTS).map(|_| None).collect();
        Self { indexer: Indexer::new(&game), game, tables, pieces: 0 }
    }

    fn insert(&mut self, material: Material, table: TableFile) {
        self.tables[material.slot()] = Some(table);
        self.pieces = self.pieces.max(material.pieces());
    }

    fn value_in_time(&self, position: &Position) -> Option<Value> {
        if position.ours != 0 && position.piece_count() > self.pieces {
            return None;
        }
        let (value, countdown) = (self.value(position)?, self.game.countdown(position));
        let plies_left = countdown.limit.saturating_sub(countdown.plies(position));
        Some(if value.distance() <= plies_left { value } else { Value::DRAW })
    }

    /// The value with a fresh draw count, of a position with at most `MOST_PIECES`.
    #[inline(always)]
    fn value(&self, position: &Position) -> Option<Value> {
        if position.ours == 0 {
            return Some(Value::LOST);
        }
        let material = Material::of(position);
        let table = self.tables[material.slot()].as_ref()?;
        Some(table.values()[self.indexer.index(material, position)])
    }
}
