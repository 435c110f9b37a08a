//! The three names of a square: its bit, its cell in the diagram, and its number or coordinates.

use super::board::{coordinates, square_at};
use super::rules::{Numbering, Rules};
use crate::game::{Player, Quoted};

impl Rules {
    /// How many squares are played on.
    pub const fn square_count(&self) -> usize {
        self.size * self.size / 2
    }

    /// The number of a cell, or `None` if it is not played on. Cells count from 0 along the rows of
    /// the diagram, which has White at the bottom.
    pub fn cell_number(&self, cell: usize) -> Option<usize> {
        self.renumber(cell / 2 + 1).filter(|&number| self.number_cell(number) == Some(cell))
    }

    /// The cell that has a number, or `None` if it is off the board.
    pub fn number_cell(&self, number: usize) -> Option<usize> {
        let first = 2 * (self.renumber(number)? - 1);
        let in_even_row = (first / self.size).is_multiple_of(2);
        Some(first + usize::from(in_even_row == (self.numbering == Numbering::Usual)))
    }

    /// Converts between a square's number and its place in reading order, both counted from 1.
    fn renumber(&self, number: usize) -> Option<usize> {
        (1..=self.square_count()).contains(&number).then(|| match self.numbering {
            Numbering::Spanish => self.square_count() + 1 - number,
            Numbering::Usual | Numbering::Italian => number,
        })
    }

    /// Converts a row and column between the diagram and the bit layout.
    fn reflect(&self, (row, column): (usize, usize)) -> (usize, usize) {
        let flip = |index: usize, flips: bool| if flips { self.size - 1 - index } else { index };
        let turned = self.white == Player::Two;
        (flip(row, turned), flip(column, turned == (self.numbering == Numbering::Usual)))
    }

    pub(super) fn square_cell(&self, square: usize) -> usize {
        let (row, column) = self.reflect(coordinates(square));
        row * self.size + column
    }

    pub(super) fn cell_square(&self, cell: usize) -> Option<usize> {
        self.cell_number(cell)?;
        let (row, column) = self.reflect((cell / self.size, cell % self.size));
        Some(square_at(row, column))
    }

    /// Each square's number and bit index, by rising number.
    pub(super) fn numbered_squares(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..).map_while(|number| Some((number, self.cell_square(self.number_cell(number)?)?)))
    }

    /// A cell as moves name it.
    pub(super) fn cell_name(&self, cell: usize) -> Option<String> {
        let number = self.cell_number(cell)?;
        let (file, rank) = (b'a' + (cell % self.size) as u8, self.size - cell / self.size);
        Some(if self.algebraic { format!("{}{rank}", file as char) } else { number.to_string() })
    }

    /// Reads a number or lower-case coordinates, and gives the square's number and bit index.
    pub(super) fn read_square(&self, text: &str) -> Result<(usize, usize), String> {
        let digits = text.strip_prefix(|c: char| c.is_ascii_lowercase()).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!("{} is not a square", Quoted(text)));
        }
        let value: usize = digits.parse().unwrap_or(0);
        let cell = if digits == text {
            self.number_cell(value)
        } else {
            let file = usize::from(text.as_bytes()[0] - b'a');
            (file < self.size && (1..=self.size).contains(&value))
                .then(|| (self.size - value) * self.size + file)
        };
        let cell = cell.ok_or_else(|| format!("square {} is off the board", Quoted(text)))?;
        self.cell_number(cell)
            .zip(self.cell_square(cell))
            .ok_or_else(|| format!("square {} is not played on", Quoted(text)))
    }
}
