//! How chess is searched.

use fearless_simd::Simd;

use super::evaluation::Evaluation;
use super::{Chess, Kind, Move, Piece, Position};
use crate::game::{Player, Score, Sink, mix};
use crate::search::{Bound, Policy, Tuning};

impl Policy for Chess {
    type Evaluator = Evaluation;

    const TUNING: Tuning = Tuning {
        aspiration: 14,
        surplus_depth: 9,
        surplus_margin: 70,
        razor_depth: 3,
        razor_margin: 260,
        null_depth: 3,
        null_margin: 170,
        null_verified_depth: 14,
        late_depth: 10,
        late_moves: 4,
        futility_depth: 7,
        futility_base: 110,
        futility_margin: 90,
        history_depth: 4,
        history_margin: 3000,
        exchange_depth: 9,
        exchange_quiet: 22,
        exchange_noisy: 95,
        horizon_margin: 140,
        reduction_depth: 2,
        reduction_moves: 1,
        reduction_base: 600,
        reduction_scale: 420,
        reduction_principal: 1000,
        reduction_cut: 1300,
        reduction_worsening: 600,
        reduction_forcing: 950,
        reduction_history: 900,
        unknown_depth: 4,
        singular_depth: 6,
        singular_margin: 18,
        singular_double: 18,
        only_move_extension: 0,
        early_evaluation: 0,
        table_depth: 0,
        continuations: 1,
        correction: 55,
        horizon_moves: 2,
        reduction_noisy_first: 800,
        reduction_refuted: 800,
        hindsight_margin: 80,
        surprise_margin: 40,
        distrust_plies: 90,
        evaluation_reward: 8,
        refutation_reward: 10,
        moves_ahead: 22,
    };

    const NOISE: bool = true;

    fn material(&self, position: &Position) -> Score {
        let count = |side: u64, piece| (position.pieces(piece) & side).count_ones() as Score;
        let lead =
            |piece| (count(position.us, piece) - count(position.them, piece)) * piece.value();
        Piece::ALL.into_iter().map(lead).sum()
    }

    fn history_slots(&self) -> usize {
        2 * 6 * 64
    }

    #[inline(always)]
    fn history_slot(&self, position: &Position, mv: Move) -> usize {
        (position.turn.index() * 6 + mv.piece as usize) * 64 + usize::from(mv.to)
    }

    #[inline(always)]
    fn threats<S: Simd>(&self, _: S, position: &Position) -> u64 {
        self.danger(position)
    }

    #[inline(always)]
    fn circumstance(&self, position: &Position, threats: u64, mv: Move, noisy: bool) -> u8 {
        let holds = |set: u64, square: u8| (set >> (square % 64) & 1) as u8;
        if noisy {
            holds(position.diagonal | position.knights, mv.to) + 2 * holds(position.straight, mv.to)
        } else {
            holds(threats, mv.from) + 2 * holds(threats, mv.to)
        }
    }

    #[inline(always)]
    fn promise<S: Simd>(&self, _: S, position: &Position, mv: Move, _depth: i32) -> i32 {
        if self.is_noisy(position, mv) { 64 * position.gain(mv) - mv.piece as i32 } else { 0 }
    }

    #[inline(always)]
    fn is_forced<S: Simd>(&self, _: S, position: &Position, _beyond: Option<u32>) -> bool {
        self.in_check(position)
    }

    #[inline(always)]
    fn is_noisy(&self, position: &Position, mv: Move) -> bool {
        (position.them >> (mv.to % 64) & 1 != 0)
            | matches!(mv.kind, Kind::Promotion | Kind::EnPassant)
    }

    #[inline(always)]
    fn generate_noisy<S: Simd>(&self, _: S, position: &Position, sink: &mut impl Sink<Move>) {
        self.generate_moves::<false>(position, sink);
    }

    #[inline(always)]
    fn exchange_reaches<S: Simd>(
        &self,
        _: S,
        position: &Position,
        mv: Move,
        threshold: Score,
    ) -> bool {
        self.wins_exchange(position, mv, threshold)
    }

    /// With only pawns left, having to move is too often the whole trouble.
    #[inline(always)]
    fn null_move(&self, position: &Position) -> Option<Position> {
        ((position.us & !position.pawns).count_ones() > 1).then(|| position.passed())
    }

    /// The pawns, and each side's other pieces.
    #[inline(always)]
    fn structure_keys(&self, position: &Position) -> [u64; 3] {
        let &Position { pawns, diagonal, straight, .. } = position;
        let (white, black) = (position.side(Player::One), position.side(Player::Two));
        let officers =
            |side: u64| mix([side & !pawns, (side & diagonal) ^ (side & straight).rotate_left(29)]);
        [mix([pawns & white, pawns & black]), officers(white), officers(black)]
    }

    /// Tablebases know nothing of the fifty-move count, so they are asked only when it is 0. A win
    /// is a lower bound, since a search may find the mate.
    #[inline(always)]
    fn probe<S: Simd>(
        &self,
        _: S,
        position: &Position,
        ply: usize,
        depth: i32,
    ) -> Option<(Score, Bound)> {
        let syzygy = self.aids.syzygy.as_ref()?;
        if depth == 0 || position.clock != 0 || !syzygy.covers(position) {
            return None;
        }
        syzygy.score(self, position, ply).map(|score| (score, Bound::of(score, -1, 1)))
    }

    fn narrow_root(
        &self,
        position: &Position,
        moves: &mut Vec<Move>,
        repeated: bool,
    ) -> Option<Score> {
        let syzygy = self.aids.syzygy.as_ref().filter(|syzygy| syzygy.covers(position))?;
        syzygy.narrow(self, position, moves, repeated)
    }

    fn book_move(&self, position: &Position, moves: &[Move], seed: u64) -> Option<Move> {
        self.aids.book.as_ref()?.choose(self, position, moves, seed)
    }

    /// An advantage that makes no progress fades as the fifty-move rule nears.
    #[inline(always)]
    fn temper(&self, position: &Position, eval: Score) -> Score {
        eval * (256 - Score::from(position.clock.min(100))) / 256
    }
}
