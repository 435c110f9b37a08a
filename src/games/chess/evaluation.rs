//! A hand-written evaluation: material, placement, mobility, pawns and king safety.

use fearless_simd::Simd;

use super::attacks::{FILE_A, FILE_H, pawn_attacks};
use super::{Chess, Piece, Position};
use crate::eval::Evaluator;
use crate::game::score::MAX_EVAL;
use crate::game::{Bits, Player, Score};

/// Chess's static evaluation.
pub struct Evaluation;

impl Evaluator<Chess> for Evaluation {
    fn new(_: &Chess) -> Self {
        Self
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, _: S, game: &Chess, position: &Position, _: usize) -> Score {
        let [our_early, our_late] = side(game, position, position.turn);
        let [their_early, their_late] = side(game, position, !position.turn);
        let weight = position.knights.count_ones()
            + position.diagonal.count_ones()
            + 2 * position.straight.count_ones();
        let phase = weight.min(22) as Score;
        let lead =
            ((our_early - their_early) * phase + (our_late - their_late) * (22 - phase)) / 22;
        let leader = if lead > 0 { position.us } else { position.them };
        // With no pawn, a lead of a minor piece seldom wins.
        let hard_to_win = leader & position.pawns == 0 && lead.abs() < 420;
        (12 + if hard_to_win { lead / 8 } else { lead }).clamp(-MAX_EVAL, MAX_EVAL)
    }
}

/// One side's worth in the middle game and in the ending.
#[inline(always)]
fn side(game: &Chess, position: &Position, player: Player) -> [Score; 2] {
    let (attacks, own, occupied) = (game.attacks, position.side(player), position.occupied());
    let (pawns, enemy_pawns) = (own & position.pawns, !own & position.pawns);
    let room = !own & !pawn_attacks(!player, enemy_pawns);
    let enemy_king = position.king_of(!player);
    let upright = |set: u64| if player == Player::One { set } else { set.swap_bytes() };
    let (mut early, mut late, mut pressure) = (0, 0, 0);

    for square in Bits(own & !position.pawns & !position.pieces(Piece::King)) {
        let piece = position.piece_on(square);
        let (seen, per_move, per_centre) = match piece {
            Piece::Knight => (attacks.knight(square), 3, 7),
            Piece::Bishop => (attacks.bishop(square, occupied), 5, 2),
            Piece::Rook => (attacks.rook(square, occupied), 3, 0),
            _ => (attacks.bishop(square, occupied) | attacks.rook(square, occupied), 1, 1),
        };
        let activity = per_move * (seen & room).count_ones() as Score + per_centre * centre(square);
        let open = piece == Piece::Rook && pawns & FILE_A << (square % 8) == 0;
        early += piece.value() + activity + 20 * Score::from(open);
        late += piece.value() * 9 / 8 + activity;
        pressure += (seen & attacks.king(enemy_king)).count_ones() as Score;
    }
    let pair = 35 * Score::from((own & position.pieces(Piece::Bishop)).count_ones() > 1);

    let (pawns, enemy_pawns) = (upright(pawns), upright(enemy_pawns));
    for square in Bits(pawns) {
        let (file, rank) = (FILE_A << (square % 8), square as Score / 8);
        let beside = (file & !FILE_A) >> 1 | (file & !FILE_H) << 1;
        let ahead = !0xff << (square & 56);
        let passed = Score::from(enemy_pawns & (file | beside) & ahead == 0);
        let weak = Score::from(pawns & beside == 0) + Score::from(pawns & file & ahead != 0);
        early += 80 + 3 * centre(square) + passed * rank * rank - 10 * weak;
        late += 105 + 3 * rank + 3 * passed * rank * rank - 14 * weak;
    }

    let king = upright(1 << position.king_of(player)).trailing_zeros() as usize;
    let shelter = (pawns & (attacks.king(king) | attacks.king(king) << 8)).count_ones().min(3);
    early += 14 * shelter as Score - 14 * centre(king) + (3 * pressure * pressure).min(400);
    [early + pair, late + pair + 11 * centre(king)]
}

/// 0 in a corner, up to 6 in the middle.
#[inline(always)]
fn centre(square: usize) -> Score {
    let inward = |line: usize| line.min(7 - line) as Score;
    inward(square % 8) + inward(square / 8)
}
