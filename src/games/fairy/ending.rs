//! How games end.

use super::position::Position;
use super::rules::{Minor, Rules};
use super::squares::{NOWHERE, file_of, rank_of};
use crate::game::{Outcome, Reason, Verdict};

impl<const W: usize> Rules<W> {
    /// The side whose lack of pieces has ended the game.
    #[inline(always)]
    pub fn extinct_side(&self, position: &Position<W>) -> Option<usize> {
        if self.extinction { self.find_extinct_side(position) } else { None }
    }

    fn find_extinct_side(&self, position: &Position<W>) -> Option<usize> {
        let (rule, mover) = (self.definition.extinction, position.mover());
        [mover ^ 1, mover].into_iter().find(|&side| {
            let needed = i32::from(rule.opponent_count) + i32::from(rule.claim && side == mover);
            let decides = |own: i32, other: i32| own <= i32::from(rule.count) && other >= needed;
            if self.counts_all_pieces() {
                return decides(position.sides[side].size(), position.sides[side ^ 1].size());
            }
            self.codes(side).any(|code| {
                self.piece(code).vital
                    && decides(position.count(code).into(), position.count(code ^ 1).into())
            })
        })
    }

    /// The outcome of a position with no legal move.
    pub fn ending(&self, position: &Position<W>) -> Outcome {
        let (verdict, reason) =
            match (self.extinct_side(position), self.definition.extinction.verdict) {
                (Some(side), Some(Verdict::Win)) if side != position.mover() => {
                    (Verdict::Loss, Reason::Extinction)
                }
                (Some(side), Some(Verdict::Loss)) if side != position.mover() => {
                    (Verdict::Win, Reason::Extinction)
                }
                (Some(_), Some(verdict)) => (verdict, Reason::Extinction),
                _ if position.in_check() => (self.definition.checkmate, Reason::Checkmate),
                _ => (self.definition.stalemate, Reason::Stalemate),
            };
        Outcome { verdict, reason }
    }

    /// A draw by move count or material.
    #[inline(always)]
    pub fn draw(&self, position: &Position<W>) -> Option<Reason> {
        let limit = self.definition.move_limit;
        if limit != 0 && position.clock >= 2 * limit {
            return Some(Reason::MoveCount);
        }
        (position.pawns().is_empty() && self.orthodox && self.nobody_can_mate(position))
            .then_some(Reason::Material)
    }

    /// Whether all that the kings have left is one knight, or bishops on one colour.
    fn nobody_can_mate(&self, position: &Position<W>) -> bool {
        let (mut knights, mut colours) = (0, [0; 2]);
        for square in position.occupied() {
            let piece = self.piece(position.cells[square]);
            match piece.minor {
                _ if piece.royal => {}
                Some(Minor::Knight) => knights += 1,
                Some(Minor::Bishop) => colours[(file_of(square) + rank_of(square)) % 2] = 1,
                None => return false,
            }
        }
        !position.kings.contains(&NOWHERE) && knights + colours[0] + colours[1] <= 1
    }
}
