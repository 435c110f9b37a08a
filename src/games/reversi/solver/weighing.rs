//! Finds the costs that order a deep position's moves, with more care the more is at stake.

use fearless_simd::Simd;

use super::Solver;
use super::order::{self, Child};
use crate::game::Score;
use crate::games::reversi::DISC;

/// This far under the bar, every move is likely to be tried, so none is looked into.
const UNPROMISING: Score = 800;
/// This far under it, none is even evaluated.
const HOPELESS: Score = 1400;
/// A move is evaluated if its replies cost at most this much more than the fewest.
const SLACK: i32 = 850;
/// Over the bar nearly any move will do, so the slack shrinks by a quarter of the lead, down to this.
const LEAST_SLACK: i32 = 220;
/// What each empty square beyond 11 adds to the slack and to [`HOPELESS`].
const CARE: i32 = 52;
/// Puts a move behind all that have been evaluated.
const UNWEIGHED: i32 = 1 << 16;

/// A lookahead starts beyond this many empty squares.
const LOOK_START: i32 = 14;
/// The plies that it gets for each 16 more.
const LOOK_RATE: i32 = 9;
/// A selective pass has smaller trees, and orders them as if they had this many fewer empty squares.
const SELECTIVE_DISCOUNT: i32 = 2;
/// A lookahead tells moves apart from this far under the bar...
const LOOK_FLOOR: Score = 600;
/// ...to this far over it.
const LOOK_CEILING: Score = 1350;
/// It does not tell apart those that are this far behind the best.
const LOOK_SPAN: Score = 500;
/// Proofs are sketched unless the likeliest move seems this far under the bar.
const DOUBTFUL: Score = 200;

impl Solver<'_> {
    /// Sets the costs and guesses of a node's `children`.
    #[inline(always)]
    pub(super) fn weigh<S: Simd>(
        &mut self,
        simd: S,
        node: &Child,
        children: &mut [Child],
        bar: i32,
    ) {
        let (empties, lead) = (node.board.empties() as i32, Score::from(node.guess) - bar * DISC);
        let care = CARE * (empties - 11).max(0);
        if children.len() < 2 || lead < -HOPELESS - care {
            return;
        }
        let mut fewest = i32::MAX;
        for child in children.iter_mut() {
            child.cost = UNWEIGHED + order::reply_cost(child.targets);
            fewest = fewest.min(child.cost);
        }
        let most = fewest + (SLACK - lead / 4).max(LEAST_SLACK) + care;
        for child in children.iter_mut().filter(|child| child.cost <= most) {
            *child = Child {
                square: child.square,
                ..self.weighed(simd, child.board, child.targets, bar)
            };
        }
        if empties <= LOOK_START + 1 || lead < -UNPROMISING {
            return;
        }

        order::sort(children);
        let weighed = children.partition_point(|child| child.cost < UNWEIGHED);
        let children = &mut children[..weighed];
        let stake = empties - SELECTIVE_DISCOUNT * i32::from(self.risk > 0);
        let depth = (stake - LOOK_START) * LOOK_RATE / 16;
        if depth > 0 && weighed > 1 {
            self.look_into(simd, children, depth as u32, bar);
        }
        if self.risk == 0 && Score::from(-children[0].guess) > bar * DISC - DOUBTFUL {
            self.weigh_proofs(simd, children, bar);
        }
    }

    /// Corrects the guesses of sorted `children` by a lookahead, and sorts them again.
    #[inline(always)]
    fn look_into<S: Simd>(&mut self, simd: S, children: &mut [Child], depth: u32, bar: i32) {
        let (mut floor, ceiling) = (bar * DISC - LOOK_FLOOR, bar * DISC + LOOK_CEILING);
        for child in children.iter_mut() {
            let (guess, seen) =
                (-Score::from(child.guess), -self.look(simd, child, depth, -ceiling, -floor));
            floor = floor.max(seen.min(ceiling) - LOOK_SPAN);
            let value = (3 * seen + guess) / 4;
            child.cost += order::prospects(value, bar) - order::prospects(guess, bar);
            child.guess = -value as i16;
        }
        order::sort(children);
    }
}
