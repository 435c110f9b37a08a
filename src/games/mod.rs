//! The games, one folder a family. Each implements [`Game`](crate::game::Game),
//! [`Notation`](crate::game::Notation) and [`Policy`](crate::search::Policy).

pub mod chess;
pub mod draughts;
pub mod fairy;
pub mod filler;
pub mod reversi;

use std::fs::File;
use std::io;
use std::path::Path;

use memmap2::Mmap;

/// Maps a book or database into memory, so that only the pages in use are ever read.
fn map_file(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: the mapping is read-only and read as plain bytes, with bounds checks. Like every
    // engine, we rely on these files not being cut short while they are in use.
    unsafe { Mmap::map(&file) }
}
