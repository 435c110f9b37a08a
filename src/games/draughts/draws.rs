//! Draws by move count.

use std::ops::RangeInclusive;

use super::{Draughts, Move, Position};

/// The plies that the draw rules count.
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    /// Since a capture or a man's move.
    pub reversible: u8,
    /// Since the material changed.
    material: u8,
    /// For the mover and the opponent, since a king of theirs took the long diagonal.
    diagonal: [u8; 2],
}

impl Clocks {
    /// No count has begun.
    pub const FRESH: Self = Self { reversible: 0, material: 0, diagonal: [0; 2] };
}

/// Material with which the game is drawn after some moves by each player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A lone king against some pieces, of which at least `kings` are kings.
    LoneKing { pieces: RangeInclusive<u32>, kings: u32, diagonal: Diagonal, moves: u8 },
    /// Kings on both sides, and so many pieces in all.
    Kings { pieces: RangeInclusive<u32>, moves: u8 },
}

/// Who must hold the long diagonal for an ending's count to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diagonal {
    Anyone,
    LoneKing,
    Hunters,
}

impl Ending {
    /// An [`Ending::LoneKing`] whose count always runs.
    pub const fn lone_king(pieces: RangeInclusive<u32>, kings: u32, moves: u8) -> Self {
        Self::LoneKing { pieces, kings, diagonal: Diagonal::Anyone, moves }
    }

    /// The same ending, counted only while `holder` has the long diagonal.
    pub const fn held(mut self, holder: Diagonal) -> Self {
        if let Self::LoneKing { diagonal, .. } = &mut self {
            *diagonal = holder;
        }
        self
    }

    #[inline(always)]
    fn is_over(&self, position: &Position) -> bool {
        let Position { ours, theirs, kings, clocks, .. } = *position;
        match self {
            Self::Kings { pieces, moves } => {
                clocks.material >= 2 * moves
                    && pieces.contains(&position.piece_count())
                    && ours & kings != 0
                    && theirs & kings != 0
            }
            Self::LoneKing { pieces, kings: least, diagonal, moves } => {
                let is_hunted = |lone: u64, hunters: u64, side: usize| {
                    let held = match diagonal {
                        Diagonal::Anyone => u8::MAX,
                        Diagonal::LoneKing => clocks.diagonal[side],
                        Diagonal::Hunters => clocks.diagonal[1 - side],
                    };
                    lone.is_power_of_two()
                        && lone & kings != 0
                        && clocks.material.min(held) >= 2 * moves
                        && pieces.contains(&hunters.count_ones())
                        && (hunters & kings).count_ones() >= *least
                };
                is_hunted(ours, theirs, 0) || is_hunted(theirs, ours, 1)
            }
        }
    }
}

/// No rule draws sooner than this many plies after the material changed.
const SHORTEST_ENDING: u8 = 10;

impl Draughts {
    /// The counts after a move.
    #[inline(always)]
    pub(super) fn advance_clocks(
        &self,
        position: &Position,
        mv: Move,
        ends_as_king: bool,
    ) -> Clocks {
        let Position { ours, theirs, kings, clocks, .. } = *position;
        if mv.victims(position) != 0 {
            return Clocks::FRESH;
        }
        let tick = |count: u8, runs: bool| if runs { count.saturating_add(1) } else { 0 };
        let by_king = mv.0 & kings != 0;
        let restarts =
            ends_as_king && !by_king && (self.rules.crowning_restarts || ours & kings == 0);
        let holders = kings & self.board.long_diagonal;
        let stays = (ours & kings ^ if by_king { mv.0 } else { 0 }) & self.board.long_diagonal;
        Clocks {
            reversible: tick(clocks.reversible, by_king),
            material: tick(clocks.material, !restarts),
            diagonal: [
                tick(clocks.diagonal[1], holders & theirs != 0),
                tick(clocks.diagonal[0], holders & ours != 0 && stays != 0),
            ],
        }
    }

    #[inline(always)]
    pub(super) fn is_drawn(&self, position: &Position) -> bool {
        position.clocks.reversible >= 2 * self.rules.king_moves
            || position.clocks.material >= SHORTEST_ENDING
                && self.rules.endings.iter().any(
                    #[inline(always)]
                    |ending| ending.is_over(position),
                )
    }
}
