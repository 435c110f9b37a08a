//! What one node is asked.

use crate::game::Score;

/// What a node is expected to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expect {
    /// Find an exact score and a line.
    Principal,
    /// Fail high.
    Cut,
    /// Fail low.
    All,
}

impl Expect {
    /// What a child searched with a null window is expected to do.
    #[inline(always)]
    pub fn of_child(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// A question to the search: the value of the position at `ply`, if it lies in `alpha..beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    pub expect: Expect,
}

impl Query {
    /// Asks whether the position at `ply` is worth at least `target`.
    #[inline(always)]
    pub fn test(target: Score, depth: i32, ply: usize, expect: Expect) -> Self {
        Self { alpha: target - 1, beta: target, depth, ply, expect }
    }

    /// The same question about a child, from the other side.
    #[inline(always)]
    pub fn child(self, depth: i32, expect: Expect) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, expect }
    }

    #[inline(always)]
    pub fn is_principal(self) -> bool {
        self.expect == Expect::Principal
    }
}
