//! The syntax of FEN and of square names, for a board of any size.

use std::fmt;

use crate::game::{Player, Quoted, TextError};

/// The sides' names, White first.
pub(crate) const SIDES: [&str; 2] = ["White", "Black"];

/// The largest move counter that is read.
const MOST_MOVES: u16 = 30_000;

/// A square by file and rank, both from 0. It reads and prints as `e4` or `j10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// 0 is file a.
    pub file: usize,
    /// 0 is rank 1.
    pub rank: usize,
}

impl Square {
    /// Reads a square of a `width` by `height` board off the front of `text`, in either case.
    pub fn split(text: &str, width: usize, height: usize) -> Option<(Self, &str)> {
        let file = usize::from(text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?);
        let (rank, rest) = split_number(text.get(1..)?);
        let rank = rank?.checked_sub(1)?;
        (file < width && rank < height).then_some((Self { file, rank }, rest))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", char::from(b'a' + self.file as u8), self.rank + 1)
    }
}

/// A FEN's fields, with the syntax checked and nothing else. It prints as FEN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    /// The number of files.
    pub width: usize,
    /// The letter on each cell, along the rows from the top left.
    pub cells: Vec<Option<char>>,
    /// White is player one.
    pub turn: Player,
    /// The castling letters; empty for `-`.
    pub castling: String,
    /// The square behind a pawn that has just made a double step.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub clock: u16,
    /// Counts from 1, and goes up after Black's move.
    pub move_number: u16,
}

impl Fields {
    /// Reads the FEN of a `width` by `height` board. The fields after the side may be missing.
    pub fn parse(text: &str, width: usize, height: usize) -> Result<Self, TextError> {
        let mut fields = text.split_whitespace();
        let placement = fields.next().ok_or_else(|| TextError::position("the FEN is empty"))?;
        let cells = read_cells(placement, width, height)?;
        let turn = match fields.next() {
            Some("w" | "W") => Player::One,
            Some("b" | "B") => Player::Two,
            Some(other) => return Err(bad_field("the side to move", other, "w or b")),
            None => return Err(TextError::position("the side to move is missing")),
        };
        let castling = fields.next().filter(|&field| field != "-").unwrap_or("").to_owned();
        let en_passant = match fields.next().filter(|&field| field != "-") {
            None => None,
            Some(field) => match Square::split(field, width, height) {
                Some((square, "")) => Some(square),
                _ => return Err(bad_field("the en passant field", field, "a square or -")),
            },
        };
        let mut counter = |name: &str| match fields.next().filter(|&field| field != "-") {
            None => Ok(0),
            Some(field) => (field.parse().ok().filter(|&count| count <= MOST_MOVES))
                .ok_or_else(|| bad_field(name, field, &format!("a number up to {MOST_MOVES}"))),
        };
        let (clock, move_number) =
            (counter("the halfmove clock")?, counter("the move number")?.max(1));
        match fields.next() {
            Some(extra) => Err(TextError::position(format!("{} follows the FEN", Quoted(extra)))),
            None => Ok(Self { width, cells, turn, castling, en_passant, clock, move_number }),
        }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, row) in self.cells.chunks(self.width).enumerate() {
            out.write_str(if index == 0 { "" } else { "/" })?;
            for run in row.chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(letter) => write!(out, "{letter}")?,
                    None => write!(out, "{}", run.len())?,
                }
            }
        }
        let castling = if self.castling.is_empty() { "-" } else { &self.castling };
        let en_passant = self.en_passant.map_or("-".to_owned(), |square| square.to_string());
        let (clock, number) = (self.clock.min(MOST_MOVES), self.move_number.min(MOST_MOVES));
        write!(out, " {} {castling} {en_passant} {clock} {number}", ["w", "b"][self.turn.index()])
    }
}

/// A move in coordinates, such as `e2e4` or `a9a10q`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    /// The square left.
    pub from: Square,
    /// The square reached.
    pub to: Square,
    /// The capital letter of the piece promoted to.
    pub promotion: Option<char>,
}

impl Coordinates {
    /// Reads a move on a `width` by `height` board. `e2-e4`, `E4xD5` and `e7e8=Q` are read too.
    pub fn parse(text: &str, width: usize, height: usize) -> Result<Self, TextError> {
        let read = || {
            let (from, rest) = Square::split(text, width, height)?;
            let rest = rest.strip_prefix(['-', 'x', 'X']).unwrap_or(rest);
            let (to, rest) = Square::split(rest, width, height)?;
            let mut letters = rest.strip_prefix('=').unwrap_or(rest).chars();
            let promotion = letters.next().map(|letter| letter.to_ascii_uppercase());
            letters.next().is_none().then_some(Self { from, to, promotion })
        };
        read().ok_or_else(|| {
            TextError::illegal(text, "a move is two squares of the board, as in e2e4")
        })
    }

    /// Why `text`, which reads as this, names no legal move. `candidates` are those between the same
    /// squares. The `owner` of the first square and the `mover` are 0 for White.
    pub(crate) fn refusal(
        self,
        text: &str,
        candidates: Vec<String>,
        (owner, mover): (Option<usize>, usize),
        in_check: bool,
    ) -> TextError {
        let Self { from, to, promotion } = self;
        let why = match (candidates.len(), owner) {
            (2.., _) if promotion.is_none() => {
                return TextError::Ambiguous { text: text.to_owned(), candidates };
            }
            (1.., _) => format!("it could be {}", candidates.join(" or ")),
            (0, None) => format!("there is no piece on {from}"),
            _ if owner != Some(mover) => format!("{} is to move", SIDES[mover]),
            _ if in_check => "the king is in check".to_owned(),
            _ => format!("the piece on {from} cannot go to {to}"),
        };
        TextError::illegal(text, why)
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.from, self.to)?;
        self.promotion.map_or(Ok(()), |letter| write!(out, "{}", letter.to_ascii_lowercase()))
    }
}

fn read_cells(
    placement: &str,
    width: usize,
    height: usize,
) -> Result<Vec<Option<char>>, TextError> {
    let rows = placement.split('/');
    if rows.clone().count() != height {
        return Err(bad_field("the board", placement, &format!("{height} ranks joined by /")));
    }
    let mut cells = Vec::with_capacity(width * height);
    for (index, row) in rows.enumerate() {
        let (mut rest, end) = (row, (index + 1) * width);
        while let Some(first) = rest.chars().next()
            && cells.len() <= end
        {
            if first.is_ascii_digit() {
                let (count, after) = split_number(rest);
                cells.resize(cells.len() + count.unwrap_or(usize::MAX).min(width + 1), None);
                rest = after;
            } else {
                cells.push(Some(first));
                rest = &rest[first.len_utf8()..];
            }
        }
        if cells.len() != end {
            return Err(bad_field(
                &format!("rank {}", height - index),
                row,
                &format!("{width} squares"),
            ));
        }
    }
    Ok(cells)
}

fn split_number(text: &str) -> (Option<usize>, &str) {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (digits.parse().ok(), rest)
}

fn bad_field(name: &str, found: &str, expected: &str) -> TextError {
    TextError::position(format!("{name} is {}, not {expected}", Quoted(found)))
}
