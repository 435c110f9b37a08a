//! The board, and what a move does to it.

use super::attacks::{RANK_1, forward};
use crate::game::Player;

/// A kind of piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Piece {
    #[default]
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// Every kind, cheapest first.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The capital letter in FEN.
    pub const fn letter(self) -> char {
        b"PNBRQK"[self as usize] as char
    }
}

/// What a move does besides taking a piece from one square to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Nothing, but to capture whatever is there.
    #[default]
    Plain,
    /// A pawn goes two ranks.
    DoubleStep,
    /// A pawn reaches the last rank.
    Promotion,
    /// A pawn takes one that has just passed it.
    EnPassant,
    /// The king castles with the rook on the move's target.
    Castle,
}

/// A chess move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(4))]
pub struct Move {
    /// The square left.
    pub from: u8,
    /// The square reached, or in castling the rook's square.
    pub to: u8,
    /// The piece that arrives: after a promotion, the new one.
    pub piece: Piece,
    /// What else happens.
    pub kind: Kind,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(from: usize, to: usize, piece: Piece, kind: Kind) -> Self {
        Self { from: from as u8, to: to as u8, piece, kind }
    }

    /// Where the king and the rook land, if this is castling.
    #[inline(always)]
    pub fn castling_targets(self) -> (u8, u8) {
        let rank = self.from & 56;
        if self.to > self.from { (rank + 6, rank + 5) } else { (rank + 2, rank + 3) }
    }
}

/// A legal position, in one cache line. Sides are kept as mover and opponent; squares are absolute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) us: u64,
    pub(super) them: u64,
    pub(super) pawns: u64,
    pub(super) knights: u64,
    /// Bishops and queens.
    pub(super) diagonal: u64,
    /// Rooks and queens.
    pub(super) straight: u64,
    /// The rooks that may still castle.
    pub(super) castling: u64,
    /// The mover's king, then the opponent's.
    pub(super) kings: [u8; 2],
    /// The target of a legal capture en passant, or 0.
    pub(super) en_passant: u8,
    pub(super) turn: Player,
    /// Plies since the last capture or pawn move.
    pub(super) clock: u16,
    pub(super) move_number: u16,
}

impl Position {
    pub(super) const fn empty(turn: Player) -> Self {
        let [us, them, pawns, knights, diagonal, straight, castling] = [0; 7];
        let (kings, en_passant, clock, move_number) = ([0; 2], 0, 0, 1);
        Self {
            us,
            them,
            pawns,
            knights,
            diagonal,
            straight,
            castling,
            kings,
            en_passant,
            turn,
            clock,
            move_number,
        }
    }

    /// The squares with a piece on them.
    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.us | self.them
    }

    /// One side's pieces. White is player one.
    #[inline(always)]
    pub fn side(&self, player: Player) -> u64 {
        if player == self.turn { self.us } else { self.them }
    }

    /// Both sides' pieces of one kind.
    #[inline(always)]
    pub fn pieces(&self, piece: Piece) -> u64 {
        match piece {
            Piece::Pawn => self.pawns,
            Piece::Knight => self.knights,
            Piece::Bishop => self.diagonal & !self.straight,
            Piece::Rook => self.straight & !self.diagonal,
            Piece::Queen => self.diagonal & self.straight,
            Piece::King => 1 << (self.kings[0] % 64) | 1 << (self.kings[1] % 64),
        }
    }

    /// The piece on an occupied square.
    #[inline(always)]
    pub fn piece_on(&self, square: usize) -> Piece {
        use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
        let bit = |plane: u64| (plane >> (square % 64) & 1) as usize;
        let leaper = bit(self.pawns | self.knights);
        let code = bit(self.diagonal | self.knights) + 2 * bit(self.straight) + 4 * leaper;
        [King, Bishop, Rook, Queen, Pawn, Knight, King, King][code]
    }

    /// The square of one side's king.
    #[inline(always)]
    pub fn king_of(&self, player: Player) -> usize {
        self.kings[usize::from(player != self.turn)].into()
    }

    /// The square of the mover's king.
    #[inline(always)]
    pub(super) fn king(&self) -> usize {
        self.kings[0].into()
    }

    /// The piece that a move captures.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        match mv.kind {
            Kind::EnPassant => Some(Piece::Pawn),
            _ => (self.them >> (mv.to % 64) & 1 != 0).then(|| self.piece_on(mv.to.into())),
        }
    }

    /// The position after a move, with no en passant square. Only the rare moves branch.
    #[inline(always)]
    pub(super) fn moved(&self, mv: Move) -> Self {
        let (from, to) = (1u64 << (mv.from % 64), 1u64 << (mv.to % 64));
        let mut next = *self;
        let resets = mv.piece == Piece::Pawn || mv.kind == Kind::Promotion || self.them & to != 0;
        next.clock = if resets { 0 } else { self.clock.saturating_add(1) };
        next.clear(from | to);
        if mv.kind == Kind::Castle {
            let (king, rook) = mv.castling_targets();
            next.place(Piece::King, king);
            next.place(Piece::Rook, rook);
        } else {
            next.place(mv.piece, mv.to);
        }
        if mv.kind == Kind::EnPassant {
            next.clear(to.rotate_right(forward(self.turn)));
        }
        next.castling &=
            !if mv.piece == Piece::King { RANK_1 << (56 * self.turn as u32) } else { 0 };
        next.passed()
    }

    /// The same board with the other side to move.
    #[inline(always)]
    pub(super) fn passed(&self) -> Self {
        Self {
            us: self.them,
            them: self.us,
            kings: [self.kings[1], self.kings[0]],
            en_passant: 0,
            turn: !self.turn,
            move_number: self.move_number.saturating_add(self.turn as u16),
            ..*self
        }
    }

    /// Puts one of the mover's pieces on an empty square.
    #[inline(always)]
    pub(super) fn place(&mut self, piece: Piece, square: u8) {
        let bit = |wanted: bool| u64::from(wanted) << (square % 64);
        self.us |= bit(true);
        self.pawns |= bit(piece == Piece::Pawn);
        self.knights |= bit(piece == Piece::Knight);
        self.diagonal |= bit(matches!(piece, Piece::Bishop | Piece::Queen));
        self.straight |= bit(matches!(piece, Piece::Rook | Piece::Queen));
        self.kings[0] = if piece == Piece::King { square } else { self.kings[0] };
    }

    #[inline(always)]
    fn clear(&mut self, squares: u64) {
        self.us &= !squares;
        self.them &= !squares;
        self.pawns &= !squares;
        self.knights &= !squares;
        self.diagonal &= !squares;
        self.straight &= !squares;
        self.castling &= !squares;
    }
}
