//! Chess moves as text and as cells.

use smallvec::smallvec;

use super::fen::{Coordinates, SIDES, Square};
use super::setup::is_orthodox;
use super::{Chess, Kind, Move, Position};
use crate::game::{Cell, MoveKind, MoveShape, Notation, Player, TextError};

pub(super) fn square_name(square: u8) -> Square {
    Square { file: usize::from(square % 8), rank: usize::from(square / 8) }
}

fn cell_of(square: u8) -> usize {
    usize::from(square ^ 56)
}

fn promotion(mv: Move) -> Option<char> {
    (mv.kind == Kind::Promotion).then(|| mv.piece.letter())
}

impl Notation for Chess {
    fn position_text(&self, position: &Position) -> String {
        self.fields(position).to_string()
    }

    fn move_text(&self, _: &Position, mv: Move) -> String {
        let by_king_target =
            mv.kind == Kind::Castle && !self.chess960 && is_orthodox(mv.from.into(), mv.to.into());
        let to = if by_king_target { mv.castling_targets().0 } else { mv.to };
        Coordinates { from: square_name(mv.from), to: square_name(to), promotion: promotion(mv) }
            .to_string()
    }

    fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, TextError> {
        let written @ Coordinates { from, to, .. } = Coordinates::parse(text, 8, 8)?;
        // The king's own target names castling only where it cannot be a plain step.
        let castles_there = |mv: Move| {
            mv.kind == Kind::Castle
                && square_name(mv.castling_targets().0) == to
                && from.file.abs_diff(to.file) > 1
        };
        let fits = legal.iter().copied().filter(|&mv| {
            square_name(mv.from) == from && (square_name(mv.to) == to || castles_there(mv))
        });
        if let Some(mv) = fits.clone().find(|&mv| promotion(mv) == written.promotion) {
            return Ok(mv);
        }
        let candidates = fits.map(|mv| self.move_text(position, mv)).collect();
        let owner = self.cell(position, (7 - from.rank) * 8 + from.file).owner;
        let sides = (owner.map(Player::index), position.turn.index());
        Err(written.refusal(text, candidates, sides, self.in_check(position)))
    }

    fn side_names(&self) -> [&'static str; 2] {
        SIDES
    }

    fn size(&self) -> (usize, usize) {
        (8, 8)
    }

    fn cell_name(&self, cell: usize) -> Option<String> {
        Some(square_name(cell as u8 ^ 56).to_string())
    }

    fn cell(&self, position: &Position, cell: usize) -> Cell {
        let square = cell ^ 56;
        let owner =
            Player::BOTH.into_iter().find(|&player| position.side(player) >> square & 1 != 0);
        Cell { owner, symbol: owner.map(|_| position.piece_on(square).letter()) }
    }

    fn move_shape(&self, position: &Position, mv: Move) -> MoveShape {
        let (kind, to) = match mv.kind {
            Kind::Castle => (MoveKind::Castle { rook: cell_of(mv.to) }, mv.castling_targets().0),
            _ => (MoveKind::Piece, mv.to),
        };
        let victim = if mv.kind == Kind::EnPassant { mv.to ^ 8 } else { mv.to };
        let taken = position.victim(mv).map(|_| cell_of(victim)).into_iter().collect();
        MoveShape {
            kind,
            path: smallvec![cell_of(mv.from), cell_of(to)],
            taken,
            promotion: promotion(mv),
        }
    }

    #[inline]
    fn destination(&self, _: &Position, mv: Move) -> Option<usize> {
        Some(cell_of(if mv.kind == Kind::Castle { mv.castling_targets().0 } else { mv.to }))
    }

    fn check(&self, position: &Position) -> Option<usize> {
        self.in_check(position).then(|| position.king() ^ 56)
    }
}
