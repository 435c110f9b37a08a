//! Fairy moves as text and as cells.

use smallvec::smallvec;

use super::definition::NAMED_PIECES;
use super::position::Special;
use super::rules::{EMPTY, side_of};
use super::squares::{distance, square_at, square_name, stored};
use super::{Fairy, Move, Position};
use crate::game::{Cell, MoveKind, MoveShape, Notation, TextError};
use crate::games::chess::fen::{Coordinates, SIDES};

impl<const W: usize> Fairy<W> {
    /// The king's target in castling, if naming it could not mean a plain move of the king.
    fn distinct_target(&self, position: &Position<W>, mv: Move) -> Option<usize> {
        if mv.special != Special::Castle {
            return None;
        }
        let (from, (to, _)) = (mv.from(), self.rules.castled(mv.from(), mv.wing()));
        let king = self.rules.piece(position.cells[from]);
        let plain = king.moves.range(from).has(to) || king.first_moves.range(from).has(to);
        // Nor may it be taken for castling with the other rook.
        (distance(from, to) > 1 && !plain && usize::from(to > from) == mv.wing()).then_some(to)
    }

    fn promotion(&self, mv: Move) -> Option<char> {
        (mv.promotion != EMPTY).then(|| self.rules.piece(mv.promotion).letter)
    }
}

impl<const W: usize> Notation for Fairy<W> {
    fn position_text(&self, position: &Position<W>) -> String {
        self.rules.write(position, self.chess960)
    }

    fn move_text(&self, position: &Position<W>, mv: Move) -> String {
        let to = self.distinct_target(position, mv).filter(|_| !self.chess960).unwrap_or(mv.to());
        let (from, to) = (square_name(mv.from()), square_name(to));
        Coordinates { from, to, promotion: self.promotion(mv) }.to_string()
    }

    fn read_move(
        &self,
        position: &Position<W>,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, TextError> {
        let (width, height) = self.size();
        let written = Coordinates::parse(text, width, height)?;
        let [from, to] =
            [written.from, written.to].map(|square| square_at(square.file, square.rank));
        let fits = legal.iter().copied().filter(|&mv| {
            mv.from() == from && (mv.to() == to || self.distinct_target(position, mv) == Some(to))
        });
        if let Some(mv) = fits.clone().find(|&mv| self.promotion(mv) == written.promotion) {
            return Ok(mv);
        }
        let candidates = fits.map(|mv| self.move_text(position, mv)).collect();
        let owner = (position.cells[from] != EMPTY).then(|| side_of(position.cells[from]));
        Err(written.refusal(text, candidates, (owner, position.mover()), position.in_check()))
    }

    fn side_names(&self) -> [&'static str; 2] {
        [SIDES[self.first_side], SIDES[self.first_side ^ 1]]
    }

    fn size(&self) -> (usize, usize) {
        (self.rules.definition.width, self.rules.definition.height)
    }

    fn cell_name(&self, cell: usize) -> Option<String> {
        Some(square_name(self.rules.square_of(cell)).to_string())
    }

    fn cell(&self, position: &Position<W>, cell: usize) -> Cell {
        match position.cells[self.rules.square_of(cell)] {
            EMPTY => Cell::default(),
            code => Cell {
                owner: Some(self.player(side_of(code))),
                symbol: Some(self.rules.piece(code).letter),
            },
        }
    }

    fn piece_name(&self, symbol: char) -> Option<&'static str> {
        let kind = self.rules.definition.kinds.iter().find(|kind| kind.letter == symbol)?;
        NAMED_PIECES.get(kind.slot).map(|&(name, _)| name)
    }

    fn move_shape(&self, position: &Position<W>, mv: Move) -> MoveShape {
        let cell = |square| self.rules.cell_of(square);
        let (kind, to) = match mv.special {
            Special::Castle => (
                MoveKind::Castle { rook: cell(mv.to()) },
                self.rules.castled(mv.from(), mv.wing()).0,
            ),
            _ => (MoveKind::Piece, mv.to()),
        };
        MoveShape {
            kind,
            path: smallvec![cell(mv.from()), cell(to)],
            taken: position.victim(mv).map(cell).into_iter().collect(),
            promotion: self.promotion(mv),
        }
    }

    #[inline]
    fn destination(&self, _: &Position<W>, mv: Move) -> Option<usize> {
        Some(self.rules.cell_of(match mv.special {
            Special::Castle => self.rules.castled(mv.from(), mv.wing()).0,
            _ => mv.to(),
        }))
    }

    fn check(&self, position: &Position<W>) -> Option<usize> {
        stored(position.check).map(|square| self.rules.cell_of(square))
    }
}
