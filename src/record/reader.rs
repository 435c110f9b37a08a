//! Records from a stream, one at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use super::draft::Draft;
use super::source::Source;
use super::{Context, Error, Format, Record, ggf, nicegui, positions, tagged, transcript};

/// Yields each game or position of a stream, in constant memory.
///
/// A bad record is an [`Error::Bad`], and the next follows it. [`Iterator::nth`] and
/// [`Iterator::count`] pass over records without playing their moves.
pub struct Reader<'a> {
    source: Source<'a>,
    format: Format,
    context: Context,
    draft: Draft,
    /// How many records have been cut out.
    passed: usize,
    ended: bool,
}

impl<'a> Reader<'a> {
    /// Reads a file in the format that its extension names.
    pub fn open(path: &Path, context: &Context) -> Result<Self, Error> {
        Self::open_file(path, context).map_err(|error| error.in_file("read", path))
    }

    /// Reads a stream.
    pub fn new(input: impl BufRead + Send + 'a, format: Format, context: &Context) -> Self {
        let (source, context, draft) = (Source::new(input), context.clone(), Draft::default());
        Self { source, format, context, draft, passed: 0, ended: false }
    }

    /// The format being read. Once a record has been read from a text file, it is that of the content.
    pub fn format(&self) -> Format {
        self.format
    }

    fn open_file(path: &Path, context: &Context) -> Result<Self, Error> {
        let format = Format::of(path)?;
        Ok(Self::new(BufReader::with_capacity(1 << 16, File::open(path)?), format, context))
    }

    /// Cuts the next record out into the draft, and returns false if there is none.
    fn cut(&mut self) -> io::Result<bool> {
        if std::mem::replace(&mut self.ended, true) {
            return Ok(false);
        }
        if self.passed == 0 && self.format == Format::Text && self.source.skip_remarks()? {
            self.format = self.format_of_text();
        }
        let (source, draft) = (&mut self.source, &mut self.draft);
        draft.clear();
        let found = match self.format {
            Format::Fen | Format::Epd | Format::Obf => positions::scan(source, draft),
            Format::Pgn | Format::Pdn | Format::Text => tagged::scan(source, draft, self.format),
            Format::Ggf => ggf::scan(source, draft),
            Format::Transcript => transcript::scan(source, draft),
            Format::Toml => nicegui::scan(source, draft),
        }?;
        self.ended = !found;
        self.passed += usize::from(found);
        Ok(found)
    }

    /// People also keep transcripts and lists of positions in text files.
    fn format_of_text(&self) -> Format {
        let line = self.source.rest();
        match line.split_whitespace().next().unwrap_or_default() {
            _ if line.starts_with('[') => Format::Text,
            _ if transcript::is_one(line, self.context.variant.as_ref()) => Format::Transcript,
            word if word.contains('/') || word.get(1..2) == Some(":") => Format::Epd,
            _ => Format::Text,
        }
    }

    fn build(&mut self) -> Result<Record, Error> {
        let (draft, context) = (&mut self.draft, &self.context);
        if let Some(fault) = draft.fault.take() {
            return Err(fault);
        }
        let record = match self.format {
            Format::Fen | Format::Epd | Format::Obf => {
                positions::build(draft, self.format, context)
            }
            Format::Pgn | Format::Pdn | Format::Text => tagged::build(draft, self.format, context),
            Format::Ggf => ggf::build(draft, context),
            Format::Transcript => transcript::build(draft, context),
            Format::Toml => nicegui::build(draft, context),
        }?;
        Ok(Record { line: draft.line, tags: draft.take_tags(), ..record })
    }

    /// The record with this number, from 1.
    fn pick(mut self, number: usize) -> Result<Record, Error> {
        let index = number.checked_sub(1);
        let index = index.ok_or_else(|| Error::Refused("records are numbered from 1".into()))?;
        self.nth(index).unwrap_or_else(|| {
            let kind = if self.format.holds_moves() { "game" } else { "position" };
            Err(Error::Refused(match self.passed {
                0 => format!("it holds no {kind}"),
                last => format!("there is no {kind} {number}: the last is {last}"),
            }))
        })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        for _ in 0..=skipped {
            match self.cut() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error.into())),
            }
        }
        Some(self.build())
    }

    fn count(mut self) -> usize {
        std::iter::from_fn(|| self.cut().unwrap_or(true).then_some(())).count()
    }
}

/// Reads the game or position that has this `number` in a file, counting from 1.
pub fn load(path: &Path, number: usize, context: &Context) -> Result<Record, Error> {
    let record = Reader::open_file(path, context).and_then(|reader| reader.pick(number));
    record.map_err(|error| error.in_file("load", path))
}

/// Reads the first game or position in `text`.
pub fn parse(text: &str, format: Format, context: &Context) -> Result<Record, Error> {
    Reader::new(text.as_bytes(), format, context).pick(1)
}
