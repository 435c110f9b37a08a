//! Writing reply lines.

use std::fmt::Display;
use std::io::{BufWriter, Write};

/// The reply stream. Lines are buffered until [`flush`](Self::flush), and copied to the log.
pub(super) struct Output<'a> {
    stream: BufWriter<&'a mut dyn Write>,
    closed: bool,
}

impl<'a> Output<'a> {
    pub fn new(stream: &'a mut dyn Write) -> Self {
        Self { stream: BufWriter::new(stream), closed: false }
    }

    pub fn line(&mut self, line: impl Display) {
        tracing::info!("> {line}");
        self.closed |= writeln!(self.stream, "{line}").is_err();
    }

    pub fn flush(&mut self) {
        self.closed |= self.stream.flush().is_err();
    }

    /// Whether nobody is listening any more.
    pub fn is_closed(&self) -> bool {
        self.closed
    }
}
