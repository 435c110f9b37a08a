//! The move generator. Steps and lone jumps come a set at a time; longer captures are walked.

use super::board::{DIRECTIONS, Side, ahead, behind, flight, neighbours};
use super::rules::Priority;
use super::{Draughts, Move, Position};
use crate::game::{Bits, MoveList, Sink};

/// For each direction, the squares from which a man of the side to move could jump.
#[derive(Clone, Copy)]
pub(super) struct Springboards([u64; 4]);

impl Springboards {
    #[inline(always)]
    pub(super) fn new(side: &Side, prey: u64, empty: u64) -> Self {
        let towards = |index: usize| {
            let direction = DIRECTIONS[index];
            behind(prey & behind(empty, direction), direction) & side.captures[index / 2]
        };
        Self([towards(0), towards(1), towards(2), towards(3)])
    }

    #[inline(always)]
    pub(super) fn any(self) -> u64 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// Where `men` land after one jump.
    #[inline(always)]
    pub(super) fn landings(self, men: u64) -> u64 {
        let towards = |index: usize| ahead(men & self.0[index], 2 * DIRECTIONS[index]);
        towards(0) | towards(1) | towards(2) | towards(3)
    }
}

impl Draughts {
    #[inline(always)]
    pub(super) fn generate_moves(&self, position: &Position, sink: &mut impl Sink<Move>) {
        let side = &self.board.sides[position.turn.index()];
        let (kings, empty) = (position.ours & position.kings, self.empty(position));
        let men = position.ours ^ kings;
        let springboards = self.springboards(position);
        let kings_capture = kings != 0 && self.kings_can_capture(position);
        if !kings_capture && men & springboards.any() == 0 {
            for direction in side.forward {
                let targets = Bits(ahead(men, direction) & empty);
                sink.take(targets.map(|to| Move(1 << to | behind(1 << to, direction))));
            }
            for from in Bits(kings) {
                let targets = Bits(self.king_targets(from, empty));
                sink.take(targets.map(|to| Move(1 << from | 1 << to)));
            }
            return;
        }
        let goes_on = springboards.any() & self.board.chains | side.crowning_in_passing;
        let ranked = self.rules.priority == Priority::MostKings && position.kings != 0;
        if kings_capture || ranked || springboards.landings(men) & goes_on != 0 {
            let mut moves = MoveList::new();
            self.list_captures(position.ours, position.theirs, position.kings, side, &mut moves);
            sink.take(moves.iter().copied());
            return;
        }
        for (starts, direction) in springboards.0.into_iter().zip(DIRECTIONS) {
            let jump = 1 | ahead(1, direction) | ahead(1, 2 * direction);
            sink.take(Bits(men & starts).map(|from| Move(jump.rotate_left(from as u32))));
        }
    }

    #[inline(always)]
    fn springboards(&self, position: &Position) -> Springboards {
        let prey = position.theirs & !(position.kings & self.board.immune);
        Springboards::new(&self.board.sides[position.turn.index()], prey, self.empty(position))
    }

    /// Where a king can go without capturing.
    #[inline(always)]
    pub(super) fn king_targets(&self, from: usize, empty: u64) -> u64 {
        if !self.rules.kings_fly {
            return neighbours(1 << from) & empty;
        }
        let towards = |index: usize| flight(from, DIRECTIONS[index], empty).0;
        towards(0) | towards(1) | towards(2) | towards(3)
    }

    #[inline(always)]
    fn kings_can_capture(&self, position: &Position) -> bool {
        let (kings, empty) = (position.ours & position.kings, self.empty(position));
        let mut victims = 0;
        for direction in DIRECTIONS {
            let mut reach = kings;
            if self.rules.kings_fly {
                // Doubling the stride covers the seven empty squares that can lie before a victim.
                let mut open = empty;
                for stride in [direction, 2 * direction, 4 * direction] {
                    reach |= ahead(reach, stride) & open;
                    open &= ahead(open, stride);
                }
            }
            victims |= ahead(reach, direction) & behind(empty, direction);
        }
        victims & position.theirs != 0
    }

    /// Whether the side to move is bound to capture.
    #[inline(always)]
    pub fn must_capture(&self, position: &Position) -> bool {
        position.ours & !position.kings & self.springboards(position).any() != 0
            || position.ours & position.kings != 0 && self.kings_can_capture(position)
    }

    /// Whether the side to move has a step, were it free to make one.
    #[inline(always)]
    pub(super) fn can_step(&self, position: &Position) -> bool {
        let [left, right] = self.board.sides[position.turn.index()].forward;
        let targets = ahead(position.ours, left)
            | ahead(position.ours, right)
            | neighbours(position.ours & position.kings);
        targets & self.empty(position) != 0
    }
}
