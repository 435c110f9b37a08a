//! Mating a bare king. The network sees only that every such position is won, not how to get on.

use crate::game::{Player, Score};
use crate::games::chess::{DARK_SQUARES, Piece, Position};

/// Lifts these endings above the ones that lead to them.
const WON: Score = 600;

/// The score for the mover, if one side has only its king and the other can force mate.
#[inline(always)]
pub(super) fn score(position: &Position) -> Option<Score> {
    if position.us.is_power_of_two() {
        hunt(*position, !position.turn).map(|score| -score)
    } else if position.them.is_power_of_two() {
        hunt(*position, position.turn)
    } else {
        None
    }
}

/// Rewards driving the king to a corner where it can be mated, and following it there.
fn hunt(position: Position, hunter: Player) -> Option<Score> {
    let bishops = position.pieces(Piece::Bishop);
    let (dark, light) = (bishops & DARK_SQUARES != 0, bishops & !DARK_SQUARES != 0);
    let place =
        |player| (position.king_of(player) as Score % 8, position.king_of(player) as Score / 8);
    let ((file, rank), (hunter_file, hunter_rank)) = (place(!hunter), place(hunter));
    let cornered = if position.straight != 0 || dark && light {
        10 * ((2 * file - 7).abs() + (2 * rank - 7).abs())
    } else if bishops != 0 && position.knights != 0 {
        // Only the corners of the bishop's colour will do.
        50 * if dark { file + rank - 7 } else { file - rank }.abs()
    } else {
        return None;
    };
    let apart = (file - hunter_file).abs() + (rank - hunter_rank).abs();
    let worth = |piece: Piece| position.pieces(piece).count_ones() as Score * piece.value();
    Some(WON + Piece::ALL.into_iter().map(worth).sum::<Score>() + cornered - 10 * apart)
}
