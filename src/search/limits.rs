//! When a search ends, and how a clock is spent.

use std::time::Duration;

/// The limits of one search. It ends at the first that it meets; with none it is endless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The last iteration's depth, in plies.
    pub depth: Option<u32>,
    /// Nodes, over all threads.
    pub nodes: Option<u64>,
    /// A fixed time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, of which the search takes a share.
    pub clock: Option<Clock>,
    /// Look for a win in this many own moves.
    pub mate: Option<u32>,
    /// Solve the position exactly.
    pub solve: Option<Solve>,
}

/// How much of the truth a solve is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solve {
    /// The final margin.
    Margin,
    /// Only win, draw or loss.
    Outcome,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves to make before more time is added, if it ever is.
    pub moves_to_go: Option<u32>,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    /// After about this long, no iteration is begun. Only a clock sets it: time saved is kept.
    pub soft: Option<Duration>,
    /// After this long, the search is broken off.
    pub hard: Option<Duration>,
}

impl Limits {
    /// Whether only a stop can end the search.
    pub fn is_endless(&self) -> bool {
        *self == Self::default()
    }

    /// `overhead` is the time lost on each move outside the search. A clock with no move count is
    /// spread over `moves_ahead` moves.
    pub(super) fn budget(&self, overhead: Duration, moves_ahead: u32) -> Budget {
        let fixed = self.move_time.map(|time| time - overhead.min(time / 20));
        let Some(clock) = self.clock else { return Budget { soft: None, hard: fixed } };

        let moves = clock.moves_to_go.unwrap_or(moves_ahead).clamp(1, moves_ahead.max(1));
        let total = clock.remaining.saturating_add(clock.increment.saturating_mul(moves - 1));
        // Overhead is set aside for every move ahead, but never more than half of the time.
        let share = (total - overhead.saturating_mul(moves).min(total / 2)) / moves;
        let safe = clock.remaining.saturating_sub(overhead) / 3 * 2;
        let hard = share.saturating_mul(4).min(safe).min(fixed.unwrap_or(Duration::MAX));
        Budget { soft: Some((share / 4 * 3).min(hard)), hard: Some(hard) }
    }
}

/// How much of the soft limit a move deserves: more while the search is changing its mind.
///
/// `focus` is the best move's share of the nodes, `stability` the number of iterations for which it
/// has been best, and `drop` how many pawns, men, discs or cells the score just fell by.
pub(super) fn importance(focus: f64, stability: u32, drop: f64) -> f64 {
    let by_focus = 2.2 - 1.6 * focus;
    let by_stability = 1.3 - 0.06 * f64::from(stability.min(7));
    let by_drop = (1.0 + drop).clamp(0.9, 1.4);
    by_focus * by_stability * by_drop
}
