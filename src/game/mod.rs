//! The traits and words that all games share.

mod bits;
pub(crate) mod files;
pub(crate) mod lines;
mod moves;
mod notation;
mod outcome;
mod perft;
pub mod score;
pub mod seed;
pub mod vector;

use std::fmt::Debug;

use fearless_simd::{Simd, dispatch};

pub use bits::{Bits, mix};
pub(crate) use bits::{binomial, slot};
pub use moves::{Counter, MoveList, Sink};
pub use notation::{Cell, MoveKind, MoveShape, Notation, Quoted, TextError};
pub use outcome::{Outcome, Player, Reason, Verdict};
pub use perft::perft;
pub use score::Score;

/// The rules of a two-player game in which the sides strictly alternate: a pass is a move.
///
/// The value holds what stays fixed during a game (attack tables, a variant's rules, a Filler
/// board's colours), so that a [`Position`](Self::Position) is small and plain to copy.
///
/// Methods that take `simd` are compiled once for each [`vector`] level. CPU features stop at the
/// first call that is neither inlined nor marked `#[simd]`, so hot methods are `#[inline(always)]`.
pub trait Game: Clone + Send + Sync + 'static {
    /// All that changes during a game.
    type Position: Copy + PartialEq + Debug + Send + Sync;
    /// A move, meaningful in the position that it was generated for. The default is a filler value.
    type Move: Copy + Eq + Default + Debug + Send + Sync;

    /// The side to move.
    fn turn(&self, position: &Self::Position) -> Player;

    /// Hands every legal move to `sink`, in an order fixed by the position. There are none when
    /// the game is over, except that a [`draw`](Self::draw) or a repetition takes no move away.
    fn generate<S: Simd>(
        &self,
        simd: S,
        position: &Self::Position,
        sink: &mut impl Sink<Self::Move>,
    );

    /// The position after a legal move.
    fn play<S: Simd>(&self, simd: S, position: &Self::Position, mv: Self::Move) -> Self::Position;

    /// How the game ended, in a position with no legal move.
    fn ending(&self, position: &Self::Position) -> Outcome;

    /// A hash that is the same on every machine. Positions that count as repetitions share it.
    fn key(&self, position: &Self::Position) -> u64;

    /// A short name for a move in tables. It is never 0, and rarely shared within a position.
    fn move_key(&self, mv: Self::Move) -> u16;

    /// A draw by move count or material. [`ending`](Self::ending) comes first if there is no move.
    #[inline(always)]
    fn draw(&self, _position: &Self::Position) -> Option<Reason> {
        None
    }

    /// How many plies back a repetition of this position could lie.
    #[inline(always)]
    fn reversible_plies(&self, _position: &Self::Position) -> usize {
        0
    }

    /// How often a position must occur for a draw, or 0 if repetition never draws.
    #[inline(always)]
    fn repetition_limit(&self) -> usize {
        3
    }

    /// The number of legal moves.
    #[inline(always)]
    fn count_moves<S: Simd>(&self, simd: S, position: &Self::Position) -> usize {
        let mut counter = Counter(0);
        self.generate(simd, position, &mut counter);
        counter.0
    }

    /// The legal moves, for callers outside vector code.
    fn legal_moves(&self, position: &Self::Position) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        dispatch!(vector::level(), simd => self.generate(simd, position, &mut moves));
        moves
    }

    /// [`play`](Self::play), for callers outside vector code.
    fn after(&self, position: &Self::Position, mv: Self::Move) -> Self::Position {
        dispatch!(vector::level(), simd => self.play(simd, position, mv))
    }
}
