//! The scale that searches and evaluations share.

/// A value for the side to move. Every score fits in 16 bits.
pub type Score = i32;

/// The deepest ply that a search reaches.
pub const MAX_PLY: usize = 128;
/// Above every score.
pub const INFINITY: Score = 32_001;
/// A game won at the root. A win in `n` plies scores `WIN - n`.
pub const WIN: Score = 32_000;
/// A win at the root that a database proves, with no distance. One `n` plies away scores `n` less.
pub const PROVEN: Score = WIN - 2 * MAX_PLY as Score;
/// The limit of evaluations and of final margins.
pub const MAX_EVAL: Score = PROVEN - 2 * MAX_PLY as Score;

/// Whether a score is a sure win or loss, and so counts plies instead of material.
#[inline(always)]
pub const fn is_decisive(score: Score) -> bool {
    score.abs() > MAX_EVAL
}

/// The plies to the end of the game, negative for the loser, if the score holds them.
pub const fn plies_to_end(score: Score) -> Option<i32> {
    if score.abs() > PROVEN { Some(score.signum() * (WIN - score.abs())) } else { None }
}

/// The winner's moves in so many [`plies_to_end`], which is how people count a mate.
pub const fn moves_to_end(plies: i32) -> i32 {
    (plies + plies.signum()) / 2
}
