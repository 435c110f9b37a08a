//! Filler's text and geometry.

use super::{Colour, Filler, Position, Setup};
use crate::game::{Cell, Game, MoveKind, MoveShape, Notation, Player, TextError};

impl<const WORDS: usize> Filler<WORDS> {
    /// A position, cell by cell.
    pub fn setup(&self, position: &Position<WORDS>) -> Setup {
        let (style, shape) = (self.board.style, self.board.shape);
        let cells = (0..shape.cells()).map(|cell| self.colour(position, cell).0).collect();
        Setup { style, shape, cells, turn: position.turn, idle: position.idle }
    }

    fn owner(&self, position: &Position<WORDS>, cell: usize) -> Option<Player> {
        let patch = self.board.patch_of_cell[cell].into();
        Player::BOTH.into_iter().find(|side| position.regions[side.index()].patches.contains(patch))
    }

    fn colour(&self, position: &Position<WORDS>, cell: usize) -> Colour {
        match self.owner(position, cell) {
            Some(side) => position.regions[side.index()].colour,
            None => Colour(self.board.patches[usize::from(self.board.patch_of_cell[cell])].colour),
        }
    }
}

impl<const WORDS: usize> Notation for Filler<WORDS> {
    fn position_text(&self, position: &Self::Position) -> String {
        self.setup(position).to_string()
    }

    fn move_text(&self, _: &Self::Position, colour: Colour) -> String {
        colour.0.to_string()
    }

    fn read_move(
        &self,
        position: &Self::Position,
        legal: &[Colour],
        text: &str,
    ) -> Result<Colour, TextError> {
        let colours = self.board.shape.colours;
        let why = match *text.as_bytes() {
            [digit @ b'0'..=b'9'] if usize::from(digit - b'0') < colours => {
                let colour = Colour(digit - b'0');
                if legal.contains(&colour) {
                    return Ok(colour);
                }
                let holder = if colour == position.mover().colour { "mover" } else { "opponent" };
                format!("the {holder}'s region has that colour")
            }
            _ => format!("a move is a colour from 0 to {}", colours - 1),
        };
        Err(TextError::illegal(text, why))
    }

    fn side_names(&self) -> [&'static str; 2] {
        ["Player 1", "Player 2"]
    }

    fn size(&self) -> (usize, usize) {
        (self.board.shape.width, self.board.shape.height)
    }

    fn cell_name(&self, _: usize) -> Option<String> {
        None
    }

    fn cell(&self, position: &Self::Position, cell: usize) -> Cell {
        let symbol = char::from_digit(self.colour(position, cell).0.into(), 10);
        Cell { owner: self.owner(position, cell), symbol }
    }

    fn move_shape(&self, position: &Self::Position, colour: Colour) -> MoveShape {
        let gained = self.after(position, colour).owned() - position.owned();
        let is_gained = |&cell: &usize| gained.contains(self.board.patch_of_cell[cell].into());
        let taken = (0..self.board.shape.cells()).filter(is_gained).collect();
        MoveShape { kind: MoveKind::Colour(colour.0), taken, ..MoveShape::default() }
    }

    fn counts(&self, position: &Self::Position) -> Option<[u32; 2]> {
        Some(position.regions.each_ref().map(|region| region.cells.into()))
    }
}
