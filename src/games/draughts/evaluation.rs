//! The static evaluation: material, and where the men stand.

use fearless_simd::Simd;

use super::board::{ahead, coordinates, neighbours};
use super::{Draughts, Position};
use crate::eval::Evaluator;
use crate::game::{Bits, Player, Score};

/// The value of a man.
pub const MAN: Score = 100;

/// See the module.
pub struct Judge {
    /// For each player, what a man gains by standing on each square.
    places: [[i8; 64]; 2],
}

impl Evaluator<Draughts> for Judge {
    fn new(game: &Draughts) -> Self {
        let last = game.rules.size - 1;
        let mut places = [[0; 64]; 2];
        for square in Bits(game.board.squares) {
            let (row, column) = coordinates(square);
            let centre = column.min(last - column).min(3);
            for (side, advance) in [last - row, row].into_iter().enumerate() {
                let guard = if advance == 0 { 4 + 3 * centre } else { 0 };
                let breakthrough = 12 * (advance + 3).saturating_sub(last);
                places[side][square] = (advance + 2 * centre + guard + breakthrough) as i8;
            }
        }
        Self { places }
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, _: S, game: &Draughts, position: &Position, _: usize) -> Score {
        let material = game.material_lead(position);
        // The side that leads gains by exchanges.
        let exchanges = material * 2 / (position.piece_count() as Score + 2);
        let places =
            self.side(game, position, position.turn) - self.side(game, position, !position.turn);
        let score = material + exchanges + places;
        let (leader, other) = match score > 0 {
            true => (position.ours, position.theirs),
            false => (position.theirs, position.ours),
        };
        // It takes four pieces to catch a flying king.
        let escapes =
            game.rules.kings_fly && other & position.kings != 0 && leader.count_ones() < 4;
        if escapes { score / 8 } else { score }
    }
}

impl Judge {
    #[inline(always)]
    fn side(&self, game: &Draughts, position: &Position, player: Player) -> Score {
        let (pieces, empty) = (position.pieces(player), game.empty(position));
        let men = pieces & !position.kings;
        let [left, right] = game.board.sides[player.index()].forward;
        let steps = (ahead(men, left) | ahead(men, right)) & empty;
        let supported = men & neighbours(men);
        let mut score = 2 * (steps.count_ones() + supported.count_ones()) as Score;
        for square in Bits(men) {
            score += Score::from(self.places[player.index()][square]);
        }
        for square in Bits(pieces & position.kings) {
            score += 2 * game.king_targets(square, empty).count_ones() as Score;
        }
        score
    }
}

impl Draughts {
    /// The mover's lead in men and kings.
    #[inline(always)]
    pub(super) fn material_lead(&self, position: &Position) -> Score {
        let crown = if self.rules.kings_fly { 170 } else { 55 };
        let value = |pieces: u64| {
            MAN * pieces.count_ones() as Score
                + crown * (pieces & position.kings).count_ones() as Score
        };
        value(position.ours) - value(position.theirs)
    }
}
