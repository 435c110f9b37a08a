//! A record that has been cut out of its file, and not yet played through.
//!
//! Reading has these two steps so that a bad game never spoils the next, and so that games can be
//! passed over cheaply.

use std::ops::Range;

use super::Error;
use crate::engine::{Board, MAX_PLIES};
use crate::game::Quoted;

/// The most tags that a record may have.
pub const MAX_TAGS: usize = 256;
/// The most bytes that a record's tags may have between them.
const MAX_TAG_BYTES: usize = 1 << 20;
/// The longest move text.
pub const MAX_WORD_BYTES: usize = 255;

pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Draft {
    /// The line that it begins on.
    pub line: usize,
    /// The text of a record that is only a position, or of the position that a transcript starts in.
    pub position: String,
    pub tags: Vec<Tag>,
    tag_bytes: usize,
    /// The moves, run together.
    text: String,
    /// Each move's place in `text`, and its line.
    moves: Vec<(Range<usize>, usize)>,
    /// The result that follows the moves.
    pub ending: String,
    /// The first thing found wrong with it.
    pub fault: Option<Error>,
}

impl Draft {
    /// Empties it, and keeps its buffers.
    pub fn clear(&mut self) {
        self.position.clear();
        self.tags.clear();
        self.text.clear();
        self.moves.clear();
        self.ending.clear();
        (self.line, self.tag_bytes, self.fault) = (0, 0, None);
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.moves.is_empty() && self.fault.is_none()
    }

    pub fn refuse(&mut self, line: usize, why: impl ToString) {
        self.fault.get_or_insert_with(|| Error::bad(line, why));
    }

    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    pub fn add_tag(&mut self, name: &str, value: String, line: usize) {
        self.tag_bytes += name.len() + value.len();
        if self.tags.len() == MAX_TAGS || self.tag_bytes > MAX_TAG_BYTES {
            let why = format!("tags are limited to {MAX_TAGS}, of {MAX_TAG_BYTES} bytes in all");
            return self.refuse(line, why);
        }
        self.tags.push(Tag { name: name.to_owned(), value, line });
    }

    pub fn take_tags(&mut self) -> Vec<(String, String)> {
        self.tags.drain(..).map(|tag| (tag.name, tag.value)).collect()
    }

    pub fn add_move(&mut self, word: &str, line: usize) {
        if self.moves.len() == MAX_PLIES {
            return self.refuse(line, format_args!("a game is limited to {MAX_PLIES} plies"));
        }
        self.moves.push((self.text.len()..self.text.len(), line));
        self.extend_move(word, line);
    }

    /// Adds to the text of the last move.
    pub fn extend_move(&mut self, word: &str, line: usize) {
        let Some((place, _)) = self.moves.last_mut() else { return };
        if place.len() + word.len() > MAX_WORD_BYTES {
            let why = format!("{} is past a move's limit of {MAX_WORD_BYTES} bytes", Quoted(word));
            return self.refuse(line, why);
        }
        self.text.push_str(word);
        place.end = self.text.len();
    }

    /// Each move's text and line.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&str, usize)> + ExactSizeIterator {
        self.moves.iter().map(|(place, line)| (&self.text[place.clone()], *line))
    }

    /// Hands each move to `play`, and gives a refusal its line.
    pub fn play<E: ToString>(
        &self,
        board: &mut Board,
        mut play: impl FnMut(&mut Board, &str) -> Result<(), E>,
    ) -> Result<(), Error> {
        self.moves()
            .try_for_each(|(text, line)| play(board, text).map_err(|why| Error::bad(line, why)))
    }
}
