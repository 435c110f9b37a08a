//! Reading command lines, with a limit on their length.

use std::io::{self, BufRead, Read};

/// The longest line that is read, in bytes.
pub const MAX_LINE: usize = 4 << 20;

/// One line, with no space around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    /// If there is a fault, only as much as shows which command was meant.
    pub text: String,
    /// Why the line cannot be used.
    pub fault: Option<String>,
}

/// The next line that is not blank, or `None` at the end. A line that is too long is never held whole.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    loop {
        let mut bytes = Vec::new();
        if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let fault = if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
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
