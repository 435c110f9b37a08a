//! Opening the files that options name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;

/// At most the first `bytes` of a file.
pub fn read_start(path: &Path, bytes: usize) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    open(path)?.take(bytes as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// Maps a book or database into memory, so that only the pages in use are ever read.
pub fn map(path: &Path) -> io::Result<Mmap> {
    let file = open(path)?;
    // SAFETY: the mapping is read-only and read as plain bytes, with bounds checks. Like every
    // engine, we rely on these files not being cut short while they are in use. It buys databases
    // that are larger than the memory, and shared among engines.
    unsafe { Mmap::map(&file) }
}

fn open(path: &Path) -> io::Result<File> {
    // Opening a pipe or a terminal could wait for ever.
    match path.metadata()?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a file")),
    }
}
