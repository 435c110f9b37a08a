//! The static evaluation: a small network for each variant. The trainer shares its inputs.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::board::{neighbours, rows};
use super::{Draughts, Position, Rules};
use crate::eval::network::{Embedded, Network, Shape};
use crate::eval::{Accumulators, Evaluator, Placements, View};
use crate::game::{Bits, Player, Score, vector};

/// The width of each side's accumulator.
pub const WIDTH: usize = 128;
/// The score at which the odds of winning have grown by a factor of e.
pub const SCALE: Score = 128;
/// The number of pieces chooses among this many pairs of buckets.
const PHASES: usize = 8;
const EVEN_ROWS: u64 = rows(0..1) | rows(2..3) | rows(4..5) | rows(6..7) | rows(8..9);

macro_rules! embedded {
    ($($name:literal: $regions:literal),*) => {
        [$(Embedded::new(
            Shape { name: $name, placements: 4 * 64, regions: $regions, buckets: 2 * PHASES },
            include_bytes!(concat!("weights/", $name, ".weights")),
        )),*]
    };
}

/// In the order of [`Rules::ALL`], each with its number of regions.
static NETWORKS: [Embedded<WIDTH>; 11] = embedded!(
    "checkers": 16, "international": 16, "russian": 1, "brazilian": 1, "pool": 1, "italian": 1,
    "spanish": 1, "czech": 1, "warcaby6": 1, "warcaby8": 1, "warcaby10": 1
);

impl Rules {
    /// The variant's network.
    pub fn network(&self) -> &'static Embedded<WIDTH> {
        &NETWORKS[Self::ALL.iter().position(|rules| rules.name == self.name).unwrap_or_default()]
    }
}

/// The pieces, moved to the middle of their words so that turning the board flips a square's bits.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    sides: [u64; 2],
    kings: u64,
    /// Each side's men on the last four squares of its back row, or 0 if the network has one region.
    regions: [u16; 2],
}

impl Placements for Pieces {
    const NONE: Self = Self { sides: [0; 2], kings: 0, regions: [0; 2] };

    #[inline(always)]
    fn view(&self, side: usize) -> View {
        View { flip: 127 * side as u16, region: self.regions[side] }
    }

    #[inline(always)]
    fn beyond<S: Simd>(&self, _: S, other: &Self, mut visit: impl FnMut(u16)) {
        let Self { sides: [one, two], kings, .. } = *self;
        let changed = (one ^ other.sides[0]) | (two ^ other.sides[1]) | (kings ^ other.kings);
        for square in Bits(changed & (one | two)) {
            visit((square as u64 + 64 * (two >> square & 1) + 128 * (kings >> square & 1)) as u16);
        }
    }
}

/// One thread's accumulators.
pub struct Judge(Accumulators<Pieces, WIDTH>);

impl Evaluator<Draughts> for Judge {
    fn new(game: &Draughts) -> Self {
        Self(Accumulators::new(game.network.clone()))
    }

    #[simd]
    #[inline(never)]
    fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        game: &Draughts,
        position: &Position,
        ply: usize,
    ) -> Score {
        let (pieces, bucket) = game.inputs(position);
        self.0.score(simd, &pieces, position.turn.index(), bucket, ply)
    }
}

impl Draughts {
    /// The same game, evaluated by another network of the same shape.
    pub fn with_network(self, network: Arc<Network<WIDTH>>) -> Self {
        let game = Self { network, ..self };
        Self { man: game.man_value(), ..game }
    }

    /// A position as the network reads it, and its output bucket.
    #[inline(always)]
    pub fn inputs(&self, position: &Position) -> (Pieces, usize) {
        let shift = 34 - 3 * self.rules.size;
        let sides = [position.pieces(Player::One) << shift, position.pieces(Player::Two) << shift];
        let phase =
            (position.piece_count() as usize * self.board.phase_scale / 256).min(PHASES - 1);
        // In a level ending, this parity says who has the opposition.
        let rows = if position.turn == Player::One { EVEN_ROWS } else { !EVEN_ROWS };
        let parity = ((position.ours | position.theirs) & rows).count_ones() as usize % 2;
        let kings = position.kings << shift;
        let guards = [(sides[0] & !kings) >> (59 - shift), (sides[1] & !kings) >> (shift + 1)];
        // Player two sees its row from the other side.
        let guards = [guards[0] as u8, (guards[1] as u8).reverse_bits() >> 4];
        let regions = guards.map(|men| u16::from(men) & (self.network.regions() as u16 - 1));
        (Pieces { sides, kings, regions }, 2 * phase + parity)
    }

    /// What the evaluation takes off, on average, for a man missing from the start.
    fn man_value(&self) -> Score {
        let (start, mut judge) = (self.start(), Judge::new(self));
        let mut value = |ours: u64| {
            let position = Position { ours, ..start };
            dispatch!(vector::level(), simd => judge.evaluate(simd, self, &position, 0))
        };
        let sum: Score = Bits(start.ours).map(|man| value(start.ours ^ 1 << man)).sum();
        (value(start.ours) - sum / start.ours.count_ones() as Score).max(1)
    }

    /// In a small ending with short kings, a reward to the side with more pieces for closing in. The
    /// trained weights say that it wins, but the win often lies past the horizon.
    #[inline(always)]
    pub(super) fn pursuit(&self, position: &Position) -> Score {
        let Position { ours, theirs, kings, .. } = *position;
        if self.rules.kings_fly || position.piece_count() > 6 {
            return 0;
        }
        let lead = (ours.count_ones() as Score - theirs.count_ones() as Score).signum();
        let (hunters, mut near) = if lead > 0 { (ours, theirs) } else { (theirs, ours) };
        let mut closeness = 0;
        for step in 0..6 {
            near |= neighbours(near) & self.board.squares;
            closeness += if step == 0 { 0 } else { (near & hunters & kings).count_ones() };
        }
        lead * 40 * closeness as Score / hunters.count_ones().max(1) as Score
    }

    fn piece_values(&self) -> [Score; 2] {
        [100, if self.rules.kings_fly { 250 } else { 150 }]
    }

    /// The mover's lead in men and kings, in hundredths of a man.
    pub(super) fn material_lead(&self, position: &Position) -> Score {
        let ([man, king], kings) = (self.piece_values(), position.kings);
        let value = |pieces: u64| {
            man * (pieces & !kings).count_ones() as Score
                + king * (pieces & kings).count_ones() as Score
        };
        value(position.ours) - value(position.theirs)
    }
}
