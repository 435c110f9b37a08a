//! The move generator. Steps and short captures come a set at a time; the rest are walked.

use super::board::{DIRECTIONS, Direction, Side, ahead, behind, flight, neighbours};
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

    /// Whether any of `men` can jump and go on, without turning back or by reaching `crowning`.
    #[inline(always)]
    fn jump_twice(self, men: u64, crowning: u64) -> bool {
        let towards = |index: usize| {
            let onwards = self.0[index] | self.0[index ^ 1] | self.0[index ^ 2] | crowning;
            ahead(men & self.0[index], 2 * DIRECTIONS[index]) & onwards
        };
        towards(0) | towards(1) | towards(2) | towards(3) != 0
    }
}

/// The start, victim and end of a jump from bit 0 in one of the [`DIRECTIONS`].
#[inline(always)]
const fn jump(index: usize) -> u64 {
    1 | ahead(1, DIRECTIONS[index]) | ahead(1, 2 * DIRECTIONS[index])
}

impl Draughts {
    #[inline(always)]
    pub(super) fn generate_moves(&self, position: &Position, sink: &mut impl Sink<Move>) {
        // Most positions have no king. Their copy of the generator loses all that concerns kings.
        match position.kings {
            0 => self.steps_or_captures(&Position { kings: 0, ..*position }, sink),
            _ => self.steps_or_captures(position, sink),
        }
    }

    #[inline(always)]
    fn steps_or_captures(&self, position: &Position, sink: &mut impl Sink<Move>) {
        let side = &self.board.sides[position.turn.index()];
        let (kings, empty) = (position.ours & position.kings, self.empty(position));
        let men = position.ours ^ kings;
        let springboards = self.springboards(position);
        let kings_capture = kings != 0 && self.kings_can_capture(kings, position.theirs, empty);
        if !kings_capture && men & springboards.any() == 0 {
            for index in 0..2 {
                let direction = side.forward[index];
                let targets = Bits(ahead(men, direction) & empty);
                sink.take(targets.map(|to| Move(1 << to | behind(1 << to, direction))));
            }
            for from in Bits(kings) {
                let targets = Bits(self.king_targets(from, empty));
                sink.take(targets.map(|to| Move(1 << from | 1 << to)));
            }
            return;
        }
        if kings_capture && self.rules.single_captures {
            self.short_captures(men, springboards, side, sink);
            for from in Bits(kings) {
                for direction in DIRECTIONS {
                    let victim = self.piece_met(from, direction, empty) & position.theirs;
                    let landing = Bits(ahead(victim, direction) & empty);
                    sink.take(landing.map(|to| Move(1 << from | victim | 1 << to)));
                }
            }
        } else if kings_capture
            || position.kings & self.board.ranked != 0
            || !self.short_captures(men, springboards, side, sink)
        {
            let mut moves = MoveList::new();
            self.list_captures(position.ours, position.theirs, position.kings, side, &mut moves);
            sink.take((0..moves.len()).map(|index| moves[index]));
        }
    }

    /// Generates the men's captures if none takes more than two pieces, and says whether it did.
    #[inline(always)]
    fn short_captures(
        &self,
        men: u64,
        springboards: Springboards,
        side: &Side,
        sink: &mut impl Sink<Move>,
    ) -> bool {
        let landings = springboards.landings(men);
        if landings & side.crowning_in_passing != 0 {
            return false;
        }
        let mut singles = springboards.0;
        let midway = landings & springboards.any() & self.board.chains;
        if midway != 0 {
            if springboards.jump_twice(midway, side.crowning_in_passing) {
                return false;
            }
            for first in 0..4 {
                let leap = 2 * DIRECTIONS[first];
                let middles = ahead(men & singles[first], leap);
                for second in 0..4 {
                    let path = behind(jump(first), leap) ^ jump(second);
                    let middles = Bits(middles & springboards.0[second]);
                    sink.take(middles.map(|middle| Move(path.rotate_left(middle as u32))));
                }
                singles[first] &= !behind(midway, leap);
            }
            if self.rules.priority.counts_pieces() {
                return true;
            }
        }
        #[expect(
            clippy::needless_range_loop,
            reason = "a counted loop unrolls into constant masks"
        )]
        for index in 0..4 {
            let path = jump(index);
            sink.take(Bits(men & singles[index]).map(|from| Move(path.rotate_left(from as u32))));
        }
        true
    }

    #[inline(always)]
    fn springboards(&self, position: &Position) -> Springboards {
        let prey = position.theirs & !(position.kings & self.board.immune);
        Springboards::new(&self.board.sides[position.turn.index()], prey, self.empty(position))
    }

    /// The bit that a king would have to jump in one direction.
    #[inline(always)]
    pub(super) fn piece_met(&self, from: usize, direction: Direction, empty: u64) -> u64 {
        match self.rules.kings_fly {
            true => flight(from, direction, empty).1,
            false => ahead(1 << from, direction),
        }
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
    fn kings_can_capture(&self, kings: u64, prey: u64, empty: u64) -> bool {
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
        victims & prey != 0
    }

    /// Whether the side to move is bound to capture.
    #[inline(always)]
    pub fn must_capture(&self, position: &Position) -> bool {
        let kings = position.ours & position.kings;
        (position.ours ^ kings) & self.springboards(position).any() != 0
            || kings != 0 && self.kings_can_capture(kings, position.theirs, self.empty(position))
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
