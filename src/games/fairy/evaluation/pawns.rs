//! The pawns' structure, which changes seldom enough to be cached.

use super::phased::Phased;
use crate::games::fairy::squares::{SIDE, Squares, file_of, rank_of};
use crate::games::fairy::{Fairy, Position};

const ISOLATED: Phased = Phased(-8, -12);
const DOUBLED: Phased = Phased(-8, -22);
const BACKWARD: Phased = Phased(-7, -9);
/// For a pawn that is defended or has one beside it, by its steps to promotion.
const CONNECTED: [Phased; 7] = [
    Phased(0, 0),
    Phased(60, 70),
    Phased(32, 30),
    Phased(15, 10),
    Phased(9, 5),
    Phased(7, 4),
    Phased(3, 0),
];

/// What the pawns alone decide.
#[derive(Clone, Copy, Debug, Default)]
pub struct Structure<const W: usize> {
    /// The key of the pawns that this is for.
    pub key: u64,
    /// White's lead, with the pawns' material.
    pub score: Phased,
    /// The squares that each side's pawns attack.
    pub attacks: [Squares<W>; 2],
    /// Both sides' passed pawns.
    pub passed: Squares<W>,
    /// The squares that each side's pawns defend and the other's can never attack.
    pub outposts: [Squares<W>; 2],
    /// A bit for each file where a side has a pawn.
    pub files: [u16; 2],
}

impl<const W: usize> Structure<W> {
    /// Judges a position's pawns.
    #[inline(always)]
    pub fn new(game: &Fairy<W>, position: &Position<W>) -> Self {
        let mut structure = Self { key: position.pawn_key, ..Self::default() };
        let mut contested = [Squares::NONE; 2];
        for side in 0..2 {
            for square in position.pawns() & position.sides[side] {
                structure.attacks[side] |=
                    *game.rules.piece(position.cells[square]).captures.leaps(square);
                structure.files[side] |= 1 << file_of(square);
                contested[side ^ 1] |=
                    game.values.files[file_of(square)].1 & game.values.ahead[side][square];
            }
        }
        structure.outposts =
            [structure.attacks[0] - contested[0], structure.attacks[1] - contested[1]];
        structure.score = structure.judge(game, position, 0) - structure.judge(game, position, 1);
        structure
    }

    #[inline(always)]
    fn judge(&mut self, game: &Fairy<W>, position: &Position<W>, side: usize) -> Phased {
        let values = &game.values;
        let (ours, theirs) =
            (position.pawns() & position.sides[side], position.pawns() & position.sides[side ^ 1]);
        let mut score = Phased::default();
        for square in ours {
            let worth = values.of(position.cells[square]);
            score += worth.squares[square];
            let steps = usize::from(worth.steps_to_go[square]);
            let Some(stop) = stop_square(side, square).filter(|_| worth.marches && steps > 0)
            else {
                continue;
            };
            let ((file, beside), ahead) =
                (values.files[file_of(square)], values.ahead[side][square]);
            let level = (ours & beside) - ahead - values.ahead[side ^ 1][square];
            if self.attacks[side].has(square) || !level.is_empty() {
                score += CONNECTED[steps.min(CONNECTED.len() - 1)];
            } else if !ours.meets(beside) {
                score += ISOLATED;
            } else if !ours.meets(beside - ahead) && self.attacks[side ^ 1].has(stop) {
                score += BACKWARD;
            }
            if ours.meets(file & ahead) {
                score += DOUBLED;
            } else if !theirs.meets((file | beside) & ahead) {
                self.passed |= Squares::of(square);
            }
        }
        score
    }
}

/// The square in front of a pawn.
#[inline(always)]
pub fn stop_square(side: usize, square: usize) -> Option<usize> {
    if side == 0 {
        (rank_of(square) + 1 < SIDE).then_some(square + SIDE)
    } else {
        square.checked_sub(SIDE)
    }
}
