//! From stored values to true ones. To compress better, a table may store anything lower for a
//! position in which a capture is best, and knows nothing of en passant; so captures are searched.

use super::Syzygy;
use super::table::Metric;
use crate::game::score::PROVEN;
use crate::game::{Game, Score};
use crate::games::chess::{Chess, Kind, Move, Piece, Position};

const WIN: i32 = 2;
/// The fifty-move rule, in plies.
const MOVE_RULE: i32 = 100;
/// Any win is as good as another while this much of the rule is to spare. Stored distances may be
/// a ply short.
const SPARE: i32 = 10;

impl Syzygy {
    /// The score of a position in which the fifty-move count has just begun again.
    #[inline(never)]
    pub(in crate::games::chess) fn score(
        &self,
        game: &Chess,
        position: &Position,
        ply: usize,
    ) -> Option<Score> {
        Some(self.outcome(game, position, false)?.0 / WIN * (PROVEN - ply as Score))
    }

    /// Keeps the moves that hold the best result, and returns its score. If play has `repeated`
    /// itself or the fifty-move rule is near, a win keeps only the moves that get on fastest.
    pub(in crate::games::chess) fn narrow(
        &self,
        game: &Chess,
        position: &Position,
        moves: &mut Vec<Move>,
        repeated: bool,
    ) -> Option<Score> {
        let clock = i32::from(position.clock);
        // The rank of a move, and whether it wins, draws or loses under the fifty-move rule.
        let judge = |&mv: &Move| {
            let distance = self.distance_after(game, position, mv, true)?;
            let plies = distance.abs() + if resets_clock(position, mv) { 0 } else { clock };
            let urgent = distance < 0 || repeated || plies + SPARE > MOVE_RULE;
            let rank = distance.signum() * (Score::from(i16::MAX) - if urgent { plies } else { 0 });
            Some((rank, if plies <= MOVE_RULE { distance.signum() } else { 0 }))
        };
        let verdicts: Vec<(i32, i32)> = moves.iter().map(judge).collect::<Option<_>>()?;
        let best = *verdicts.iter().max()?;
        let mut verdicts = verdicts.into_iter();
        moves.retain(|_| verdicts.next() == Some(best));
        Some(best.1 * PROVEN)
    }

    /// The true outcome, and whether a capture (or with `pawns`, a pawn move) is what reaches it.
    fn outcome(&self, game: &Chess, position: &Position, pawns: bool) -> Option<(i32, bool)> {
        if position.occupied().count_ones() == 2 {
            return Some((0, false));
        }
        let moves = game.legal_moves(position);
        let (mut best, mut searched) = (-WIN, 0);
        for &mv in &moves {
            if position.victim(mv).is_some() || pawns && resets_clock(position, mv) {
                best = best.max(-self.outcome(game, &game.after(position, mv), false)?.0);
                searched += 1;
                if best == WIN {
                    return Some((best, true));
                }
            }
        }
        if searched > 0 && searched == moves.len() {
            return Some((best, true));
        }
        let (table, swapped) = self.table(position, Metric::Outcome)?;
        let stored = table.outcome(position, swapped)?;
        Some((best.max(stored), best >= stored && best > 0))
    }

    /// The plies until the count is reset or the game ends: positive for the winner, 0 in a draw,
    /// and past the fifty-move rule where that rule decides.
    fn distance(&self, game: &Chess, position: &Position, may_search: bool) -> Option<i32> {
        let (outcome, at_once) = self.outcome(game, position, true)?;
        if outcome == 0 || at_once {
            return Some(signed_distance(outcome, 1));
        }
        let (table, swapped) = self.table(position, Metric::Distance)?;
        if let Some(plies) = table.distance(position, swapped, outcome)? {
            return Some(signed_distance(outcome, plies));
        }
        // The table has only the other side to move, so look one ply further.
        let moves = may_search.then(|| game.legal_moves(position))?;
        let distances = moves
            .iter()
            .map(|&mv| self.distance_after(game, position, mv, false))
            .collect::<Option<Vec<i32>>>()?;
        Some(
            distances
                .into_iter()
                .filter(|distance| distance.signum() == outcome.signum())
                .min()
                .unwrap_or(-1),
        )
    }

    /// The mover's distance, if it plays `mv`.
    fn distance_after(
        &self,
        game: &Chess,
        position: &Position,
        mv: Move,
        may_search: bool,
    ) -> Option<i32> {
        let next = game.after(position, mv);
        if resets_clock(position, mv) || game.legal_moves(&next).is_empty() {
            return Some(signed_distance(-self.outcome(game, &next, false)?.0, 1));
        }
        let distance = -self.distance(game, &next, may_search)?;
        Some(distance + distance.signum())
    }
}

fn resets_clock(position: &Position, mv: Move) -> bool {
    mv.piece == Piece::Pawn || mv.kind == Kind::Promotion || position.victim(mv).is_some()
}

fn signed_distance(outcome: i32, plies: i32) -> i32 {
    outcome.signum() * (plies + if outcome.abs() == 1 { MOVE_RULE } else { 0 })
}
