//! Positions far from the end: the shared table, selective cuts, and the
//! sharing of work between threads.
//!
//! All threads walk the same tree. Each puts off any move but the first that another is busy
//! with (ABDADA), and drops a position as soon as another has decided it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::order::{self, Child, Children};
use super::{BEYOND, RISKS, Solver, last, near, stability};
use crate::game::{Bits, Score};
use crate::games::reversi::spread::spread_to_end;
use crate::games::reversi::{Board, DISC};

/// The nodes between two looks at the clock and at what other threads have decided.
const POLL_INTERVAL: u64 = 2000;
/// From this many empty squares, threads share out a position's moves.
const FEWEST_TO_SHARE: u32 = 13;
/// More than any move's cost, until it is put off.
const PUT_OFF: i32 = 1 << 20;
/// Stable discs are counted if the waiter has this many more discs than it needs stable.
const SPARE_DISCS: i32 = 6;
/// A selective cut looks ahead for the empty squares beyond this many.
const CUT_START: i32 = 10;
/// The plies that it looks ahead for each 16 of them.
const CUT_RATE: i32 = 5;

/// Why a search ended with no result: another thread has decided the position this far along the
/// path, counting from 1. At 0, the whole test is over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unwind(usize);

impl Solver<'_> {
    /// A bound on the result, on the same side of `bar` as the result is.
    #[inline(always)]
    pub(super) fn prove<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        bar: i32,
    ) -> Result<i32, Unwind> {
        let Child { board, targets, .. } = *node;
        if board.empties() > near::MOST_EMPTIES {
            self.prove_deep(simd, node, bar)
        } else if board.empties() > last::MOST_EMPTIES {
            Ok(self.prove_near(simd, board, targets, last::odd_quadrants(board.empty()), bar))
        } else {
            Ok(last::prove(simd, board, bar, &mut self.nodes))
        }
    }

    #[simd]
    fn prove_deep<S: Simd>(&mut self, simd: S, node: &Child, bar: i32) -> Result<i32, Unwind> {
        let board = node.board;
        self.nodes += 1;
        if node.targets == 0 {
            return match node.passed(simd) {
                Some(passed) => Ok(-self.prove_deep(simd, &passed, -bar)?),
                None => Ok(board.final_margin()),
            };
        }
        if self.nodes >= POLL_INTERVAL {
            self.poll()?;
        }
        if let Some(bound) = self.recall(board, bar) {
            return Ok(bound);
        }
        if let Some(ceiling) = stability::ceiling(simd, board, bar, SPARE_DISCS) {
            return Ok(ceiling);
        }
        let (gambles, hint) = (self.gambles, self.shared.get(board).square);
        let (score, square) = if let Some(score) = self.gamble(simd, node, bar) {
            (score, hint)
        } else {
            self.path.push((board, bar));
            let result = self.try_moves(simd, node, hint, bar);
            self.path.pop();
            match result {
                // It was this position that was decided, so the table has the answer.
                Err(Unwind(place)) if place > self.path.len() => {
                    return self.prove_deep(simd, node, bar);
                }
                result => result?,
            }
        };
        let risk = if self.gambles == gambles { 0 } else { self.risk };
        self.shared.update(board, |known| known.with(bar, score, square.into(), risk));
        Ok(score)
    }

    /// A bound from the shared table that decides the test, at no more risk than is allowed.
    #[inline(always)]
    fn recall(&mut self, board: Board, bar: i32) -> Option<i32> {
        let known = self.shared.get(board);
        let bound = known.against(bar).filter(|_| known.risk <= self.risk)?;
        self.gambles += u64::from(known.risk);
        Some(bound)
    }

    /// In a selective pass, the bound that a lookahead makes likely enough (ProbCut).
    #[inline(always)]
    fn gamble<S: Simd>(&mut self, simd: S, node: &Child, bar: i32) -> Option<i32> {
        if self.risk == 0 || bar.abs() > 64 {
            return None;
        }
        let empties = node.board.empties();
        let depth = ((empties as i32 - CUT_START).max(0) * CUT_RATE / 16) as u32;
        let margin = spread_to_end(depth) * RISKS[usize::from(self.risk)].deviations / 100;
        let node = self.evaluated(simd, node.board, node.targets);
        let side = if Score::from(node.guess) > bar * DISC { 1 } else { -1 };
        let goal = bar * DISC + side * margin;
        if (self.look(simd, &node, depth, goal - 1, goal) >= goal) != (side > 0) {
            return None;
        }
        self.gambles += 1;
        Some(bar + side)
    }

    /// The best bound among the node's targets, and its square. `hint` goes first.
    #[inline(always)]
    pub(super) fn try_moves<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        hint: u8,
        bar: i32,
    ) -> Result<(i32, u8), Unwind> {
        let mut children = Children::new();
        let is_shared = node.board.empties() > near::MOST_EMPTIES + 1;
        for square in Bits(node.targets) {
            let board = node.board.play(simd, square);
            if is_shared {
                self.shared.prefetch(board);
            }
            let (targets, square) = (board.targets(simd), square as u8);
            children.push(Child { board, targets, square, guess: -node.guess, cost: 0 });
        }
        let mut best = (-BEYOND, hint);
        if is_shared {
            // A child that is already decided either ends the test or needs no search.
            for place in (0..children.len()).rev() {
                if let Some(bound) = self.recall(children[place].board, -bar) {
                    best = best.max((-bound, children.swap_remove(place).square));
                }
            }
        }
        let hinted = children.iter().position(|child| child.square == hint);
        if let Some(place) = hinted.filter(|_| best.0 < bar) {
            best = best.max((-self.prove(simd, &children.swap_remove(place), -bar)?, hint));
        }
        if best.0 > bar {
            return Ok(best);
        }

        self.weigh(simd, node, &mut children, bar);
        let sharing = self.answer.is_some() && node.board.empties() >= FEWEST_TO_SHARE;
        let mut is_first = hinted.is_none();
        while best.0 < bar && !children.is_empty() {
            let place = order::cheapest(&children);
            let child = &mut children[place];
            if sharing && !is_first && child.cost < PUT_OFF && self.shared.is_busy(child.board) {
                child.cost += 2 * PUT_OFF;
                continue;
            }
            let _claim = sharing.then(|| self.shared.claim(child.board));
            best = best.max((-self.prove(simd, child, -bar)?, child.square));
            children.swap_remove(place);
            is_first = false;
        }
        Ok(best)
    }

    /// Counts the nodes, and finds out whether any of the work in hand is still wanted.
    fn poll(&mut self) -> Result<(), Unwind> {
        if self.control.poll(std::mem::take(&mut self.nodes)) {
            return Err(Unwind(0));
        }
        let Some(answer) = &self.answer else { return Ok(()) };
        if answer.get().is_some() {
            return Err(Unwind(0));
        }
        let decided = self.path.iter().position(|&(board, bar)| {
            let known = self.shared.get(board);
            known.risk <= self.risk && known.against(bar).is_some()
        });
        decided.map_or(Ok(()), |place| Err(Unwind(place + 1)))
    }
}
