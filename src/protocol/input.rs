//! Reading command lines, with a limit on their length.

use std::io::{self, BufRead};

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 4 << 20;

/// One line, with no space around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// If there is a fault, only as much as shows which command was meant.
    pub text: String,
    /// Why the line cannot be used.
    pub fault: Option<String>,
}

/// The next line that is not blank, or `None` at the end. A line that is too long is never held whole.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    loop {
        let mut bytes = Vec::new();
        if !read_start(input, &mut bytes)? {
            return Ok(None);
        }
        let fault = if bytes.len() > MAX_LINE {
            Some(format!("the line is longer than {MAX_LINE} bytes"))
        } else {
            str::from_utf8(&bytes).err().map(|error| format!("the line is not UTF-8: {error}"))
        };
        bytes.truncate(if fault.is_some() { 200 } else { MAX_LINE });
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        if !text.is_empty() || fault.is_some() {
            return Ok(Some(Line { text, fault }));
        }
    }
}

/// Reads past the next line feed or carriage return, and keeps one byte more than a line may have.
/// Returns false if there was nothing to read.
fn read_start(input: &mut impl BufRead, bytes: &mut Vec<u8>) -> io::Result<bool> {
    loop {
        let buffer = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let end = memchr::memchr2(b'\n', b'\r', buffer);
        let length = end.unwrap_or(buffer.len());
        bytes.extend_from_slice(&buffer[..length.min(MAX_LINE + 1 - bytes.len())]);
        input.consume(length + usize::from(end.is_some()));
        if end.is_some() || length == 0 {
            return Ok(end.is_some() || !bytes.is_empty());
        }
    }
}
