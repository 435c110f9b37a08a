//! Syzygy endgame tablebases, in Ronald de Man's format.
//!
//! Every read is bounds-checked, so a damaged file can fail a probe but cannot crash the engine.
//! `table` finds a position's value, `index` numbers positions, `pairs` decompresses values, and
//! `probe` adds the captures and pawn moves that the tables leave out.

mod index;
mod pairs;
mod probe;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use ahash::AHashMap;

use self::table::{Material, Metric, Table};
use super::Position;
use crate::game::Quoted;

/// The tables in some folders.
#[derive(Debug, Default)]
pub struct Syzygy {
    tables: AHashMap<(Material, Metric), Table>,
    most_pieces: u32,
}

impl Syzygy {
    /// Opens every table in a list of folders, joined as in the system's `PATH`. A folder with no
    /// table is an error, and so is a table with a wrong size or header.
    pub fn open(folders: &str) -> io::Result<Self> {
        let mut syzygy = Self::default();
        for folder in std::env::split_paths(folders).filter(|folder| folder != Path::new("")) {
            let files = table_files(&folder).map_err(|error| blame(&folder, &error))?;
            for (path, material, metric) in files {
                let table =
                    Table::open(&path, material, metric).map_err(|error| blame(&path, &error))?;
                syzygy.tables.insert((material, metric), table);
                syzygy.most_pieces = syzygy.most_pieces.max(material.pieces() as u32);
            }
        }
        Ok(syzygy)
    }

    /// Whether a position is small enough, and has no castling right.
    #[inline(always)]
    pub(super) fn covers(&self, position: &Position) -> bool {
        position.occupied().count_ones() <= self.most_pieces && position.castling == 0
    }

    /// The table for a position, and whether it has the colours the other way round.
    fn table(&self, position: &Position, metric: Metric) -> Option<(&Table, bool)> {
        let material = Material::of(position);
        let find = |material, swapped| Some((self.tables.get(&(material, metric))?, swapped));
        find(material, false).or_else(|| find(material.swapped(), true))
    }
}

fn table_files(folder: &Path) -> io::Result<Vec<(PathBuf, Material, Metric)>> {
    let describe = |path: PathBuf| {
        let metric = match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rtbw" => Metric::Outcome,
            "rtbz" => Metric::Distance,
            _ => return None,
        };
        let material = Material::from_name(path.file_stem()?.to_str()?)?;
        Some((path, material, metric))
    };
    let paths =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let files: Vec<_> = paths.into_iter().filter_map(describe).collect();
    if files.is_empty() { Err(io::Error::other("it holds no Syzygy table")) } else { Ok(files) }
}

fn blame(path: &Path, error: &io::Error) -> io::Error {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    io::Error::other(format!("{}: {error}", Quoted(&name)))
}
