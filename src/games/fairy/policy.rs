//! How fairy chess is searched.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::evaluation::Evaluation;
use super::position::Special;
use super::rules::EMPTY;
use super::squares::NOWHERE;
use super::{Fairy, Move, Position, generate};
use crate::game::{Score, Sink};
use crate::games::chess::Chess;
use crate::search::{Policy, Tuning};

/// Pieces beyond this many share histories, which keeps the tables of pairs small.
const HISTORY_PIECES: usize = 20;

#[simd]
#[inline(never)]
fn wins_exchange<S: Simd, const W: usize>(
    simd: S,
    game: &Fairy<W>,
    position: &Position<W>,
    mv: Move,
    threshold: Score,
) -> bool {
    game.wins_exchange(position, mv, threshold)
}

impl<const W: usize> Policy for Fairy<W> {
    type Evaluator = Evaluation<W>;

    const TUNING: Tuning = Chess::TUNING;

    const NOISE: bool = true;

    fn material(&self, position: &Position<W>) -> Score {
        let total = |side: usize| -> Score {
            position.sides[side].map(|square| self.values.of(position.cells[square]).price).sum()
        };
        self.values.aim * (total(position.mover()) - total(position.mover() ^ 1))
    }

    fn history_slots(&self) -> usize {
        (self.rules.pieces.len() - 2).clamp(1, HISTORY_PIECES) * self.rules.board.size() as usize
    }

    #[inline(always)]
    fn history_slot(&self, position: &Position<W>, mv: Move) -> usize {
        let piece = usize::from(position.cells[mv.from()] - 2) % HISTORY_PIECES;
        let definition = &self.rules.definition;
        piece * definition.width * definition.height + self.rules.cell_of(mv.to())
    }

    #[inline(always)]
    fn promise<S: Simd>(&self, _: S, position: &Position<W>, mv: Move, _depth: i32) -> i32 {
        if !self.is_noisy(position, mv) {
            return 0;
        }
        64 * self.gain(position, mv) - self.values.of(position.cells[mv.from()]).price / 64
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _: S, position: &Position<W>, beyond: Option<u32>) -> bool {
        // With hoppers, checks can answer checks for ever.
        position.in_check() && beyond.is_none_or(|plies| plies < 16)
            || self.rules.extinct_side(position).is_some()
    }

    #[inline(always)]
    fn is_noisy(&self, position: &Position<W>, mv: Move) -> bool {
        let changes = position.cells[mv.to()] | mv.promotion != EMPTY;
        changes & (mv.special != Special::Castle) | (mv.special == Special::EnPassant)
    }

    #[inline(always)]
    fn generate_noisy<S: Simd>(&self, simd: S, position: &Position<W>, sink: &mut impl Sink<Move>) {
        generate::<S, _, true, W>(simd, &self.rules, position, sink);
    }

    /// It is wrong only for promotions, and where castling or en passant comes in.
    #[inline(always)]
    fn likely_key(&self, position: &Position<W>, mv: Move) -> Option<u64> {
        let keys = |square: usize| &self.rules.piece(position.cells[square]).keys;
        let victim = if position.cells[mv.to()] == EMPTY { 0 } else { keys(mv.to())[mv.to()] };
        let passed = position.key_with([NOWHERE; 2], !position.black_to_move);
        Some(passed ^ keys(mv.from())[mv.from()] ^ keys(mv.from())[mv.to()] ^ victim)
    }

    #[inline(always)]
    fn exchange_reaches<S: Simd>(
        &self,
        simd: S,
        position: &Position<W>,
        mv: Move,
        threshold: Score,
    ) -> bool {
        wins_exchange(simd, self, position, mv, threshold)
    }

    /// Having to move is too often the whole trouble with only pawns left, or with an unusual goal.
    #[inline(always)]
    fn null_move(&self, position: &Position<W>) -> Option<Position<W>> {
        let officers = (position.sides[position.mover()] - position.pawns()).size();
        if officers < 2 || !self.values.tempo_is_good || position.in_check() {
            return None;
        }
        let mut passed = Position { clock: 0, ..*position };
        self.rules.hand_over(&mut passed);
        Some(passed)
    }

    /// The pawns, and each side's other pieces.
    #[inline(always)]
    fn structure_keys(&self, position: &Position<W>) -> [u64; 3] {
        [position.pawn_key, position.officer_keys[0], position.officer_keys[1]]
    }

    /// An advantage that makes no progress fades as the draw by move count nears.
    #[inline(always)]
    fn temper(&self, position: &Position<W>, eval: Score) -> Score {
        let whole = 5 * Score::from(self.rules.definition.move_limit);
        if whole == 0 {
            eval
        } else {
            eval * (whole - Score::from(position.clock).min(whole)) / whole
        }
    }
}
