//! Where a move generator puts its moves.

use smallvec::SmallVec;

/// Receives moves a set at a time, so that one generator can list, count or visit them.
///
/// A generator passes lazy sets such as `Bits(targets).map(|to| Move::new(from, to))`. Counting
/// one is then a popcount, and no move is ever built.
pub trait Sink<M> {
    /// Takes a set of moves.
    fn take(&mut self, moves: impl ExactSizeIterator<Item = M>);

    /// Takes one move.
    #[inline(always)]
    fn take_one(&mut self, mv: M) {
        self.take(std::iter::once(mv));
    }
}

/// A list of moves that stays off the heap in ordinary positions.
pub type MoveList<M> = SmallVec<[M; 64]>;

impl<M, const N: usize> Sink<M> for SmallVec<[M; N]> {
    #[inline(always)]
    fn take(&mut self, moves: impl ExactSizeIterator<Item = M>) {
        for mv in moves {
            self.push(mv);
        }
    }
}

/// Counts moves without building them.
#[derive(Clone, Copy, Debug)]
pub struct Counter(pub usize);

impl<M> Sink<M> for Counter {
    #[inline(always)]
    fn take(&mut self, moves: impl ExactSizeIterator<Item = M>) {
        // `len` would also assert that the two bounds agree.
        self.0 += moves.size_hint().0;
    }
}
