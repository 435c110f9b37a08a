//! The static evaluation: a trained weight for each feature, blended by the number of pieces.
//!
//! A variant's weights are those for the mover's view and then those for the opponent's. Each
//! feature has two: for an empty board, and for a full one.

use fearless_simd::Simd;

use super::board::neighbours;
use super::features::{self, View};
use super::{Draughts, Position, Rules};
use crate::eval::{Embedded, Evaluator, Layout};
use crate::game::score::MAX_EVAL;
use crate::game::{Bits, Score};

/// The blend of an empty and a full board has this many steps.
const PHASES: i32 = 64;
/// A weight is in this fraction of a point of score.
const FINENESS: i32 = 8;

macro_rules! embedded {
    ($($rules:ident $name:literal),*) => {
        [$(Embedded::new(Rules::$rules.layout(), include_bytes!(concat!("weights/", $name, ".weights")))),*]
    };
}

/// In the order of [`Rules::ALL`].
static WEIGHTS: [Embedded; 11] = embedded!(
    CHECKERS "checkers", INTERNATIONAL "international", RUSSIAN "russian", BRAZILIAN "brazilian",
    POOL "pool", ITALIAN "italian", SPANISH "spanish", CZECH "czech",
    WARCABY6 "warcaby6", WARCABY8 "warcaby8", WARCABY10 "warcaby10"
);

impl Rules {
    /// What the variant's evaluation expects of a weights file.
    pub const fn layout(&self) -> Layout {
        Layout { name: self.name, count: 4 * features::count(self.size) }
    }

    pub(super) fn weights(&self) -> &'static [i16] {
        let index = Self::ALL.iter().position(|rules| rules.name == self.name);
        WEIGHTS[index.unwrap_or_default()].get()
    }
}

/// See the module.
pub struct Judge;

impl Evaluator<Draughts> for Judge {
    fn new(_: &Draughts) -> Self {
        Self
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, _: S, game: &Draughts, position: &Position, _: usize) -> Score {
        match game.rules.size {
            10 => game.judge(position, 10),
            8 => game.judge(position, 8),
            size => game.judge(position, size),
        }
    }
}

impl Draughts {
    /// The sum of weights at which the odds of winning have grown by a factor of e.
    pub const WEIGHT_SCALE: i32 = 64 * FINENESS;

    /// The score at which the odds of winning have grown by a factor of e.
    pub const SCORE_SCALE: Score = Self::WEIGHT_SCALE / FINENESS;

    /// The same game, evaluated with other weights.
    ///
    /// # Panics
    /// If their number is not that of [`Rules::layout`].
    pub fn with_weights(self, weights: &'static [i16]) -> Self {
        assert_eq!(weights.len(), self.rules.layout().count);
        let game = Self { weights, ..self };
        Self { man: game.man_value(), ..game }
    }

    /// Weights that count material and nothing else, for training to start from.
    pub fn material_weights(&self) -> Vec<i16> {
        let mut views = vec![vec![[0; 2]; features::count(self.rules.size)]; 2];
        for view in &mut views {
            for (feature, value) in features::PIECES.into_iter().zip(self.piece_values()) {
                view[feature] = [(value * FINENESS) as i16; 2];
            }
        }
        views.concat().concat()
    }

    /// Visits the index of each weight that the evaluation adds up, and its factor.
    pub fn terms(&self, position: &Position, mut visit: impl FnMut(usize, f32)) {
        let (size, full) =
            (self.rules.size, Self::phase(position, self.rules.size) as f32 / PHASES as f32);
        for (player, view) in View::both(position, size).into_iter().enumerate() {
            let waits = player ^ position.turn.index();
            view.features(self, size, |feature, times| {
                let index = 2 * (waits * features::count(size) + feature);
                let factor = if waits == 0 { times } else { -times } as f32;
                visit(index, factor * (1.0 - full));
                visit(index + 1, factor * full);
            });
        }
    }

    #[inline(always)]
    fn phase(position: &Position, size: usize) -> i32 {
        // A full board is the usual start of the variants of that size.
        (position.piece_count() as i32 * PHASES / (size * (size / 2 - 1)) as i32).min(PHASES)
    }

    #[inline(always)]
    fn judge(&self, position: &Position, size: usize) -> Score {
        let ([one, two], turn) = (View::both(position, size), position.turn.index());
        let (one, two) = (self.weigh(one, turn, size), self.weigh(two, 1 - turn, size));
        let full = Self::phase(position, size);
        let lead = (one[0] - two[0]) * (PHASES - full) + (one[1] - two[1]) * full;
        ((1 - 2 * turn as i32) * lead / (PHASES * FINENESS)).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The sums of a view's weights for an empty and a full board. `waits` is 0 for the mover's.
    #[inline(always)]
    fn weigh(&self, view: View, waits: usize, size: usize) -> [i32; 2] {
        let count = features::count(size);
        let (weights, mut sums) =
            (&self.weights.as_chunks::<2>().0[waits * count..][..count], [0; 2]);
        view.features(
            self,
            size,
            #[inline(always)]
            |feature, times| {
                sums[0] += i32::from(weights[feature][0]) * times;
                sums[1] += i32::from(weights[feature][1]) * times;
            },
        );
        sums
    }

    /// What the evaluation takes off, on average, for a man missing from the start.
    fn man_value(&self) -> Score {
        let (start, size) = (self.start(), self.rules.size);
        let without =
            |man: usize| self.judge(&Position { ours: start.ours ^ 1 << man, ..start }, size);
        let mean = Bits(start.ours).map(without).sum::<Score>() / start.ours.count_ones() as Score;
        (self.judge(&start, size) - mean).max(1)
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
        lead * 20 * closeness as Score / hunters.count_ones().max(1) as Score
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
