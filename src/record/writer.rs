//! Records to a stream, and files that are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{Error, Format, Record, ggf, nicegui, positions, tagged, transcript};

impl Record {
    /// The record as a file would hold it. A format of positions gets the last position.
    pub fn to_text(&self, format: Format) -> Result<String, Error> {
        format.check(self.board.variant())?;
        Ok(match format {
            Format::Fen | Format::Epd | Format::Obf => positions::write(self, format),
            Format::Pgn | Format::Pdn | Format::Text => tagged::write(self, format),
            Format::Ggf => ggf::write(self),
            Format::Transcript => transcript::write(self),
            Format::Toml => nicegui::write(self),
        })
    }
}

/// Appends records to a stream, each in one write.
pub struct Writer<W> {
    output: W,
    format: Format,
    written: bool,
}

impl<W: Write> Writer<W> {
    /// Writes to a stream, which may already hold records.
    pub fn new(output: W, format: Format) -> Self {
        Self { output, format, written: false }
    }

    /// Appends a record. One that the format cannot hold is refused, and nothing is written.
    pub fn write(&mut self, record: &Record) -> Result<(), Error> {
        if self.written && self.format == Format::Toml {
            return Err(Error::Refused("a .toml file holds one position".into()));
        }
        self.output.write_all(record.to_text(self.format)?.as_bytes())?;
        self.written = true;
        Ok(())
    }

    /// Flushes the stream.
    pub fn flush(&mut self) -> Result<(), Error> {
        Ok(self.output.flush()?)
    }

    /// Gives the stream back.
    pub fn into_inner(self) -> W {
        self.output
    }
}

/// Makes a file hold one record, in the format that its extension names. See [`save_with`].
pub fn save(path: &Path, record: &Record) -> Result<(), Error> {
    save_with(path, |writer| writer.write(record))
}

/// Makes a file hold the records that `fill` writes. They go to a new file beside it, which takes
/// its place once it is complete and on the disk, so any failure leaves the old one as it was.
pub fn save_with(
    path: &Path,
    fill: impl FnOnce(&mut Writer<BufWriter<&File>>) -> Result<(), Error>,
) -> Result<(), Error> {
    replace(path, fill).map_err(|error| error.in_file("save", path))
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut Writer<BufWriter<&File>>) -> Result<(), Error>,
) -> Result<(), Error> {
    let format = Format::of(path)?;
    // A link stays a link, and the file that it names is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(Error::Refused("it is not a file that may be written".into()));
    }
    let folder = target.parent().unwrap_or(&target);
    // Unlike the crate's own private files, this one gets the permissions of any new file.
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut writer = Writer::new(BufWriter::new(draft.as_file()), format);
    fill(&mut writer)?;
    writer.flush()?;
    drop(writer);
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(io::Error::from)?;
    Ok(())
}
