//! Positions, moves, and playing a move.

use std::hint::select_unpredictable;

use super::Draughts;
use super::draws::Clocks;
use crate::game::Player;

/// The pieces and the turn. Positions are equal whatever their draw counts.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The pieces of the side to move.
    pub(super) ours: u64,
    pub(super) theirs: u64,
    /// The kings of both sides.
    pub(super) kings: u64,
    pub(super) turn: Player,
    pub(super) clocks: Clocks,
}

impl Position {
    /// A position from each player's pieces, with fresh draw counts.
    #[inline(always)]
    pub(super) fn new(pieces: [u64; 2], kings: u64, turn: Player) -> Self {
        let (ours, theirs) = (pieces[turn.index()], pieces[(!turn).index()]);
        Self { ours, theirs, kings, turn, clocks: Clocks::FRESH }
    }

    /// The pieces and the turn, for storing.
    pub fn to_words(&self) -> [u64; 3] {
        [self.ours, self.theirs, self.kings | self.turn.index() as u64]
    }

    /// The position that [`to_words`](Self::to_words) stored, with fresh draw counts.
    pub fn from_words([ours, theirs, kings]: [u64; 3]) -> Self {
        let turn = Player::BOTH[kings as usize % 2];
        Self { ours, theirs, kings: kings & !1, turn, clocks: Clocks::FRESH }
    }

    /// One player's men and kings.
    #[inline(always)]
    pub(super) fn pieces(&self, player: Player) -> u64 {
        if player == self.turn { self.ours } else { self.theirs }
    }

    /// How many pieces are on the board.
    #[inline(always)]
    pub fn piece_count(&self) -> u32 {
        (self.ours | self.theirs).count_ones()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.ours, self.theirs, self.kings, self.turn)
            == (other.ours, other.theirs, other.kings, other.turn)
    }
}

/// The set of a move's start, end and victims. The position tells which is which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(pub(super) u64);

impl Move {
    /// The start square, as a set.
    #[inline(always)]
    pub(super) fn from(self, position: &Position) -> u64 {
        self.0 & position.ours
    }

    /// The end square, as a set. A capture may end where it began.
    #[inline(always)]
    pub(super) fn to(self, position: &Position) -> u64 {
        let vacant = self.0 & !(position.ours | position.theirs | super::board::CROWNED);
        select_unpredictable(vacant == 0, self.from(position), vacant)
    }

    /// The captured pieces.
    #[inline(always)]
    pub(super) fn victims(self, position: &Position) -> u64 {
        self.0 & position.theirs
    }

    /// A hash that tells all steps apart.
    #[inline(always)]
    pub(super) fn key(self) -> u16 {
        ((self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16).max(1)
    }
}

impl Draughts {
    #[inline(always)]
    pub(super) fn empty(&self, position: &Position) -> u64 {
        self.board.squares ^ position.ours ^ position.theirs
    }

    #[inline(always)]
    pub(super) fn play_move(&self, position: &Position, mv: Move) -> Position {
        let to = mv.to(position);
        let crowning = self.board.sides[position.turn.index()].crowning;
        let ends_as_king = mv.0 & (position.ours & position.kings | crowning) != 0;
        let mut next = Position {
            ours: position.theirs & !mv.0,
            theirs: position.ours & !mv.0 | to,
            kings: position.kings & !mv.0 | select_unpredictable(ends_as_king, to, 0),
            turn: !position.turn,
            clocks: Clocks::FRESH,
        };
        // With no king on the board, no count is running.
        if position.kings != 0 {
            next.clocks = self.advance_clocks(position, mv, ends_as_king);
        }
        next
    }
}
