//! Reading command lines, with a limit on their length.

use std::io::{self, BufRead};

use crate::game::lines::{self, Stop};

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
        let stop = lines::read(input, &mut bytes, MAX_LINE)?;
        if stop == Stop::End && bytes.is_empty() {
            return Ok(None);
        }
        let fault = if stop == Stop::Full {
            let mut skipped = Vec::new();
            while lines::read(input, &mut skipped, MAX_LINE)? == Stop::Full {}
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
