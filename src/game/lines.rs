//! Cutting a stream into lines, without ever holding one that is too long.

use std::io::{self, BufRead};

/// What ended the reading of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// A line feed.
    Feed,
    /// A carriage return.
    Return,
    /// The end of the stream.
    End,
    /// The line is too long, and the rest of it is still to come.
    Full,
}

/// Replaces `line` with the bytes before the next line end, of which it reads at most `most + 1`.
pub fn read(input: &mut impl BufRead, line: &mut Vec<u8>, most: usize) -> io::Result<Stop> {
    line.clear();
    while line.len() <= most {
        let buffer = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok([]) => return Ok(Stop::End),
            buffer => buffer?,
        };
        let part = &buffer[..buffer.len().min(most + 1 - line.len())];
        let length = memchr::memchr2(b'\n', b'\r', part).unwrap_or(part.len());
        let stop =
            part.get(length).map(|&end| if end == b'\n' { Stop::Feed } else { Stop::Return });
        line.extend_from_slice(&part[..length]);
        input.consume(length + usize::from(stop.is_some()));
        if let Some(stop) = stop {
            return Ok(stop);
        }
    }
    Ok(Stop::Full)
}
