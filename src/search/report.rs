//! What a search finds.

use crate::game::Score;

/// How a score relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is at least the score.
    Lower = 1,
    /// The value is at most the score.
    Upper = 2,
    /// The value is the score.
    Exact = 3,
}

impl Bound {
    /// What a fail-soft search with the window `alpha..beta` has shown by returning `score`.
    #[inline(always)]
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        match score {
            _ if score >= beta => Self::Lower,
            _ if score <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }

    /// Whether a score with this bound decides a search with the window `alpha..beta`.
    #[inline(always)]
    pub fn settles(self, score: Score, alpha: Score, beta: Score) -> bool {
        match self {
            Self::Lower => score >= beta,
            Self::Upper => score <= alpha,
            Self::Exact => true,
        }
    }
}

/// A root move, the best play after it, and their value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    /// The value for the side to move at the root.
    pub score: Score,
    /// Whether the value is known, or only a bound on it.
    pub bound: Bound,
    /// Legal moves from the root; at least one.
    pub moves: Vec<M>,
}

/// How far a result can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    /// It rests on the evaluation.
    Heuristic,
    /// It reaches the end of the game, with cuts that are each right this many times in 100.
    Selective(u8),
    /// It is proved.
    Exact,
}

/// The state of a search, once an iteration or a solver's pass has something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding<M> {
    /// The nominal depth in plies.
    pub depth: i32,
    /// The deepest ply visited.
    pub reach: usize,
    /// How far the lines can be trusted.
    pub certainty: Certainty,
    /// The best lines, best first; at least one.
    pub lines: Vec<Line<M>>,
}
