//! Polyglot opening books.

use std::io;
use std::path::Path;

use memmap2::Mmap;
use rand::RngExt;

use super::{Chess, Kind, Move, Position};
use crate::game::{Game, Notation, files, seed};

/// A position's key, a move, its weight and four unused bytes, all big-endian.
type Entry = [u8; 16];

/// A Polyglot book: entries sorted by key.
#[derive(Debug)]
pub struct Book {
    file: Mmap,
}

impl Book {
    /// Opens a book. The format has no header, so only its size and order can tell it from other files.
    pub fn open(path: &Path) -> io::Result<Self> {
        let book = Self { file: files::map(path)? };
        let (entries, rest) = book.file.as_chunks();
        let sample = entries.iter().step_by(entries.len() / 256 + 1);
        if entries.is_empty() || !rest.is_empty() || !sample.map(key).is_sorted() {
            return Err(io::Error::other("it is not a Polyglot book"));
        }
        Ok(book)
    }

    /// One of the book's moves among `allowed`, drawn by weight.
    pub(super) fn choose(
        &self,
        game: &Chess,
        position: &Position,
        allowed: &[Move],
        seed: u64,
    ) -> Option<Move> {
        let fen = Chess { chess960: false, ..game.clone() }.position_text(position);
        let wanted = polyglot_book_rs::polyglot_hash_from_fen(&fen).ok()?;
        let entries: &[Entry] = self.file.as_chunks().0;
        let first = entries.partition_point(|entry| key(entry) < wanted);
        let mut choices = Vec::new();
        let mut total = 0u64;
        for entry in entries[first..].iter().take_while(|entry| key(entry) == wanted) {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            if let Some(&mv) = allowed.iter().find(|&&mv| encode(mv) == code) {
                total += u64::from(weight);
                choices.push((total, mv));
            }
        }
        let lot = seed::random(seed ^ game.key(position)).random_range(0..total.max(1));
        choices.into_iter().find(|&(so_far, _)| lot < so_far).map(|(_, mv)| mv)
    }
}

fn key(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// Polyglot too writes castling as the king taking its rook.
fn encode(mv: Move) -> u16 {
    let promotion = if mv.kind == Kind::Promotion { mv.piece as u16 } else { 0 };
    u16::from(mv.to) | u16::from(mv.from) << 6 | promotion << 12
}
