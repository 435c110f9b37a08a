//! Static exchange evaluation: the outcome of trading off all the pieces that bear on one square.

use super::{Chess, Kind, Move, Piece, Position};
use crate::game::Score;

impl Piece {
    /// A rough worth, for ordering and exchanges.
    #[inline(always)]
    pub const fn value(self) -> Score {
        [100, 320, 320, 500, 950, 0][self as usize]
    }
}

impl Position {
    /// The material that a move wins before any reply.
    #[inline(always)]
    pub(super) fn gain(&self, mv: Move) -> Score {
        let promotion = mv.piece.value() - Piece::Pawn.value();
        self.victim(mv).map_or(0, Piece::value)
            + if mv.kind == Kind::Promotion { promotion } else { 0 }
    }
}

impl Chess {
    /// Whether the mover ends at least `threshold` up, if each side recaptures with its cheapest
    /// piece for as long as that pays. Pins are ignored.
    #[inline(always)]
    pub(super) fn wins_exchange(&self, position: &Position, mv: Move, threshold: Score) -> bool {
        let mut balance = position.gain(mv) - threshold;
        if balance < 0 || mv.kind == Kind::Castle {
            return balance >= 0;
        }
        balance -= mv.piece.value();
        if balance >= 0 {
            return true;
        }

        let to = usize::from(mv.to);
        let mut occupied = position.occupied() ^ 1 << mv.from;
        let mut attackers = self.attackers(position, to, occupied) & occupied;
        // `side` is to recapture, and loses the exchange if it cannot.
        let (mut side, mut mover_wins) = (position.them, true);
        while attackers & side != 0 {
            let ready = attackers & side;
            let mut cheapest = (Piece::King, ready);
            for piece in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
                let set = ready & position.pieces(piece);
                cheapest = if set != 0 { (piece, set) } else { cheapest };
            }
            let (piece, set) = cheapest;
            if piece == Piece::King {
                return mover_wins == (attackers & !side != 0);
            }
            mover_wins = !mover_wins;
            balance = -balance - 1 - piece.value();
            if balance >= 0 {
                break;
            }
            occupied ^= set & set.wrapping_neg();
            attackers |= self.attacks.bishop(to, occupied) & position.diagonal
                | self.attacks.rook(to, occupied) & position.straight;
            attackers &= occupied;
            side ^= position.occupied();
        }
        mover_wins
    }
}
