//! What a move gains once the captures on its target are played out.

use super::position::Special;
use super::rules::EMPTY;
use super::squares::Squares;
use super::{Fairy, Move, Position};
use crate::game::Score;

impl<const W: usize> Fairy<W> {
    /// The material that a move takes or adds.
    #[inline(always)]
    pub(super) fn gain(&self, position: &Position<W>, mv: Move) -> Score {
        let price = |code| self.values.of(code).price;
        let taken = position.victim(mv).map_or(0, |square| price(position.cells[square]));
        match mv.promotion {
            EMPTY => taken,
            code => taken + price(code) - price(position.cells[mv.from()]),
        }
    }

    /// Whether a move gains at least `threshold` if each side recaptures with its cheapest piece
    /// for as long as that pays. Pins are overlooked.
    #[inline(always)]
    pub(super) fn wins_exchange(&self, position: &Position<W>, mv: Move, threshold: Score) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let price = |code| self.values.of(code).price;
        // What the side that captured last has above its aim, and what it then stands to lose.
        let mut surplus = self.gain(position, mv) - threshold;
        let mut at_stake =
            price(if mv.promotion == EMPTY { position.cells[from] } else { mv.promotion });
        if surplus < 0 || surplus >= at_stake || mv.special != Special::Nothing {
            return surplus >= 0;
        }
        let mut occupied = position.occupied() - Squares::of(from);
        let mut last = position.mover();
        while surplus < at_stake
            && let Some(next) = self.cheapest_attacker(position, to, last ^ 1, occupied)
        {
            // The other side's aim is to push this one below its own.
            (surplus, at_stake) = (at_stake - surplus - 1, price(position.cells[next]));
            occupied = occupied - Squares::of(next);
            last ^= 1;
        }
        last == position.mover()
    }

    #[inline(always)]
    fn cheapest_attacker(
        &self,
        position: &Position<W>,
        to: usize,
        side: usize,
        occupied: Squares<W>,
    ) -> Option<usize> {
        let (mut cheapest, mut lowest) = (None, Score::MAX);
        for from in self.rules.suspects(position, side, to) & occupied {
            let code = position.cells[from];
            if self.rules.piece(code).captures.reaches(from, to, occupied)
                && self.values.of(code).price < lowest
            {
                (cheapest, lowest) = (Some(from), self.values.of(code).price);
            }
        }
        cheapest
    }
}
