//! A table on disk: a header, then a byte for each index.
//!
//! | bytes | field |
//! |---|---|
//! | 8 | `QDRAUGHT` |
//! | 4 | format version, little-endian |
//! | 4 | CRC-32 of the file's name and the values, little-endian |

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use super::{Material, Tablebase, Value};
use crate::game::{Quoted, files};

const MAGIC: &[u8; 8] = b"QDRAUGHT";
const VERSION: u32 = 1;
const HEADER: usize = 16;

/// Why tables could not be opened or built.
#[derive(Debug, thiserror::Error)]
pub enum TablebaseError {
    /// A folder or file could not be read or written.
    #[error("{}: {cause}", Quoted(&path.to_string_lossy()))]
    Io {
        /// The folder or file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is cut short, changed, renamed, or not a table.
    #[error("the table {0} is damaged; `quadriga tablebase` builds it again")]
    Damaged(String),
    /// A file has another format version.
    #[error("the table {0} has format {1}, but this build reads format {VERSION}")]
    Version(String, u32),
    /// A folder has no tables.
    #[error("the folder has no tables; `quadriga tablebase` builds them")]
    Empty,
    /// The number of pieces asked for is not from 2 to this.
    #[error("this variant's tables have 2 to {0} pieces")]
    Pieces(u32),
}

impl TablebaseError {
    pub(super) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io { path: path.to_owned(), cause }
    }
}

/// A verified table.
#[derive(Debug)]
pub struct TableFile(Mmap);

impl TableFile {
    /// The value at each index.
    #[inline(always)]
    pub fn values(&self) -> &[Value] {
        bytemuck::cast_slice(&self.0[HEADER..])
    }
}

fn header(name: &str, values: &[Value]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(bytemuck::cast_slice(values));
    [&MAGIC[..], &VERSION.to_le_bytes(), &checksum.finalize().to_le_bytes()].concat()
}

impl Tablebase {
    fn file_name(&self, material: Material) -> String {
        format!("{}-{material}.qtb", self.game.rules.name)
    }

    /// The table for some material, or `None` if there is no such file.
    pub(super) fn map_table(
        &self,
        folder: &Path,
        material: Material,
    ) -> Result<Option<TableFile>, TablebaseError> {
        let name = self.file_name(material);
        let path = folder.join(&name);
        if !path.is_file() {
            return Ok(None);
        }
        // A table is only ever replaced by renaming another file over it, so it stays as mapped.
        let table = TableFile(files::map(&path).map_err(|cause| TablebaseError::io(&path, cause))?);
        let version = table.0.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk);
        if let Some(other) =
            version.map(|&bytes| u32::from_le_bytes(bytes)).filter(|&v| v != VERSION)
        {
            return Err(TablebaseError::Version(name, other));
        }
        let is_whole = table.0.len() == HEADER + self.indexer.length(material)
            && table.0[..HEADER] == header(&name, table.values());
        if is_whole { Ok(Some(table)) } else { Err(TablebaseError::Damaged(name)) }
    }

    /// Writes a table under its final name only once it is whole.
    pub(super) fn write_table(
        &self,
        folder: &Path,
        material: Material,
        values: &[Value],
    ) -> Result<(), TablebaseError> {
        let name = self.file_name(material);
        let path = folder.join(&name);
        let partial = path.with_extension("partial");
        let write = || {
            let mut file = File::create(&partial)?;
            file.write_all(&header(&name, values))?;
            file.write_all(bytemuck::cast_slice(values))?;
            drop(file);
            fs::rename(&partial, &path)
        };
        write().map_err(|cause| TablebaseError::io(&path, cause))
    }
}
