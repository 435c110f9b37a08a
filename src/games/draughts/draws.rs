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

    /// The counts after some plies of king moves, when nothing else is known.
    pub fn after_king_moves(plies: u8) -> Self {
        Self { reversible: plies, material: plies, ..Self::FRESH }
    }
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

    /// The plies that the ending allows and those that have gone by, if it is on the board.
    #[inline(always)]
    fn count(&self, position: &Position) -> Option<(u8, u8)> {
        let Position { ours, theirs, kings, clocks, .. } = *position;
        match self {
            Self::Kings { pieces, moves } => {
                let both = ours & kings != 0 && theirs & kings != 0;
                (both && pieces.contains(&position.piece_count()))
                    .then_some((2 * moves, clocks.material))
            }
            Self::LoneKing { pieces, kings: least, diagonal, moves } => {
                let side = usize::from(!ours.is_power_of_two());
                let (lone, hunters) = if side == 0 { (ours, theirs) } else { (theirs, ours) };
                let held = match diagonal {
                    Diagonal::Anyone => u8::MAX,
                    Diagonal::LoneKing => clocks.diagonal[side],
                    Diagonal::Hunters => clocks.diagonal[1 - side],
                };
                let is_hunted = lone.is_power_of_two()
                    && lone & kings != 0
                    && pieces.contains(&hunters.count_ones())
                    && (hunters & kings).count_ones() >= *least;
                is_hunted.then_some((2 * moves, clocks.material.min(held)))
            }
        }
    }
}

/// The count that draws some material soonest, wherever the pieces stand.
#[derive(Clone, Copy, Debug)]
pub struct Countdown {
    /// The plies that it allows.
    pub limit: u8,
    /// Whether it runs on when a man steps.
    by_material: bool,
}

impl Countdown {
    /// The plies that it has counted in a position.
    #[inline(always)]
    pub fn plies(self, position: &Position) -> u8 {
        if self.by_material { position.clocks.material } else { position.clocks.reversible }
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

    pub(super) fn countdown(&self, position: &Position) -> Countdown {
        let always_runs = |ending: &&Ending| {
            matches!(
                ending,
                Ending::Kings { .. } | Ending::LoneKing { diagonal: Diagonal::Anyone, .. }
            )
        };
        let counts =
            self.rules.endings.iter().filter(always_runs).filter_map(|it| it.count(position));
        let usual = 2 * self.rules.king_moves;
        let shortest = counts.map(|(limit, _)| limit).min().filter(|&limit| limit <= usual);
        Countdown { limit: shortest.unwrap_or(usual), by_material: shortest.is_some() }
    }

    #[inline(always)]
    pub(super) fn is_drawn(&self, position: &Position) -> bool {
        position.clocks.reversible >= 2 * self.rules.king_moves
            || position.clocks.material >= SHORTEST_ENDING
                && self.rules.endings.iter().any(
                    #[inline(always)]
                    |ending| matches!(ending.count(position), Some((limit, gone)) if gone >= limit),
                )
    }
}
