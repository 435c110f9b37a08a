//! What the shared search asks of each game.

use std::time::Duration;

use fearless_simd::Simd;

use super::{Bound, Line, Solving, Tuning};
use crate::eval::Evaluator;
use crate::game::score::WIN;
use crate::game::{Game, Score, Sink, Verdict};

/// How a game wants to be searched. Each default turns a feature off, and compiles it out.
pub trait Policy: Game {
    /// The game's static evaluation.
    type Evaluator: Evaluator<Self> + Send;

    /// The game's pruning, reduction and extension parameters.
    const TUNING: Tuning;

    /// Whether the game has an exact solver behind [`solve`](Self::solve).
    const SOLVER: bool = false;

    /// Whether any move [`is_noisy`](Self::is_noisy).
    const NOISE: bool = false;

    /// The nodes between looks at the clock. They should take well under a millisecond.
    const POLL_INTERVAL: u64 = 128;

    /// The score of one pawn, man, disc or cell. The largest margin must stay within `MAX_EVAL`.
    #[inline(always)]
    fn unit(&self) -> Score {
        100
    }

    /// The mover's lead in material alone: what the greedy strategy maximises.
    fn material(&self, position: &Self::Position) -> Score;

    /// How many history slots there are. Tables of pairs take twice the square of this in bytes.
    fn history_slots(&self) -> usize;

    /// Where a move's history is kept: moves that tend to be good together share a slot, and the
    /// two sides have their own. In chess it is the piece and its target.
    fn history_slot(&self, position: &Self::Position, mv: Self::Move) -> usize;

    /// Whatever [`circumstance`](Self::circumstance) wants worked out once for each position.
    #[inline(always)]
    fn threats<S: Simd>(&self, _simd: S, _position: &Self::Position) -> u64 {
        0
    }

    /// Which of four histories a move uses: in chess, by its victim if it is `noisy`, and otherwise
    /// by whether it leaves and whether it enters an attacked square.
    #[inline(always)]
    fn circumstance(
        &self,
        _position: &Self::Position,
        _threats: u64,
        _mv: Self::Move,
        _noisy: bool,
    ) -> u8 {
        0
    }

    /// What is known about a move before searching it, added to its history to order it.
    /// Histories reach about ±16,000 for a noisy move and ±48,000 for a quiet one.
    #[inline(always)]
    fn promise<S: Simd>(
        &self,
        _simd: S,
        _position: &Self::Position,
        _mv: Self::Move,
        _depth: i32,
    ) -> i32 {
        0
    }

    /// Whether the static evaluation is meaningless because the mover cannot leave things as they
    /// are: in check, bound to capture or to pass, or (if that is cheap to see) out of moves.
    ///
    /// Such a position is never pruned, and past the horizon all its moves are searched. `beyond`
    /// is `None` before the horizon, and from there on the plies past it; lines of forced positions
    /// must end.
    fn is_forced<S: Simd>(&self, simd: S, position: &Self::Position, beyond: Option<u32>) -> bool;

    /// Whether a move changes the material. Noisy moves come first and are pruned less.
    #[inline(always)]
    fn is_noisy(&self, _position: &Self::Position, _mv: Self::Move) -> bool {
        false
    }

    /// The legal moves to try past the horizon in a position that is not forced.
    #[inline(always)]
    fn generate_noisy<S: Simd>(
        &self,
        _simd: S,
        _position: &Self::Position,
        _sink: &mut impl Sink<Self::Move>,
    ) {
    }

    /// A quick guess at the key after a move, where playing it is slow enough to hide a cache miss.
    #[inline(always)]
    fn likely_key(&self, _position: &Self::Position, _mv: Self::Move) -> Option<u64> {
        None
    }

    /// Whether a move gains at least `threshold` once the captures on its target are played out.
    #[inline(always)]
    fn exchange_reaches<S: Simd>(
        &self,
        _simd: S,
        _position: &Self::Position,
        _mv: Self::Move,
        _threshold: Score,
    ) -> bool {
        true
    }

    /// The position with the turn given away, where that is almost surely worse than any move.
    #[inline(always)]
    fn null_move(&self, _position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// A shallow search whose result, if far enough outside the window, stands for the deep one.
    #[inline(always)]
    fn prob_cut(&self, _position: &Self::Position, _depth: i32) -> Option<ProbCut> {
        None
    }

    /// Hashes of the parts of a position that the evaluation tends to misjudge alike, such as the
    /// pawn structure. The search learns a correction for each, if `TUNING.correction` is set.
    #[inline(always)]
    fn structure_keys(&self, _position: &Self::Position) -> [u64; 3] {
        [0; 3]
    }

    /// An evaluation adjusted for what the position's key leaves out, such as the nearness of a
    /// draw by move count. The table keeps evaluations from before this step.
    #[inline(always)]
    fn temper(&self, _position: &Self::Position, eval: Score) -> Score {
        eval
    }

    /// What a database or a small exact solve knows about a position `ply` plies from the root.
    /// `depth` is 0 past the horizon.
    #[inline(always)]
    fn probe<S: Simd>(
        &self,
        _simd: S,
        _position: &Self::Position,
        _ply: usize,
        _depth: i32,
    ) -> Option<(Score, Bound)> {
        None
    }

    /// Drops the root moves that a database shows to throw something away. At least one stays.
    /// `repeated` is whether play has been going round in circles.
    ///
    /// If it returns the root's score, any move that is left makes progress: the search then
    /// chooses among them with no [`probe`](Self::probe), and reports that score short of a mate.
    fn narrow_root(
        &self,
        _position: &Self::Position,
        _moves: &mut Vec<Self::Move>,
        _repeated: bool,
    ) -> Option<Score> {
        None
    }

    /// One of `moves` to play without a search, from an opening book. `seed` chooses among several.
    fn book_move(
        &self,
        _position: &Self::Position,
        _moves: &[Self::Move],
        _seed: u64,
    ) -> Option<Self::Move> {
        None
    }

    /// Whether to call [`solve`](Self::solve) instead of searching to `depth`, which is at least 2.
    /// `time` is what is left for this move, if a clock limits it. This must be true at the latest
    /// when `depth` reaches the end of the game, so that a full-depth search is exact.
    fn wants_solver(
        &self,
        _position: &Self::Position,
        _depth: i32,
        _time: Option<Duration>,
    ) -> bool {
        false
    }

    /// The exact lines that `task` asks for, best first, or `None` if stopped or out of reach.
    fn solve(&self, _task: &mut Solving<Self>) -> Option<Vec<Line<Self::Move>>> {
        None
    }

    /// The score of a finished game, `ply` plies from the root.
    #[inline(always)]
    fn final_score(&self, position: &Self::Position, ply: usize) -> Score {
        match self.ending(position).verdict {
            Verdict::Loss => ply as Score - WIN,
            Verdict::Draw => 0,
            Verdict::Win => WIN - ply as Score,
            Verdict::Margin(margin) => margin * self.unit(),
        }
    }
}

/// See [`Policy::prob_cut`].
#[derive(Clone, Copy, Debug)]
pub struct ProbCut {
    /// The depth of the shallow search. If it is negative, the static evaluation stands in for it.
    pub depth: i32,
    /// The node fails high if the shallow search reaches beta plus this.
    pub above: Score,
    /// The node fails low if the shallow search stays at or under alpha minus this.
    pub below: Option<Score>,
}
