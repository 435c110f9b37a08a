//! How long an engine may think, and its clock during a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::game::Quoted;
use crate::record::time::read_seconds;
use crate::search::{Clock, Limits};

/// The longest time that can be given, in seconds.
const MOST_SECONDS: f64 = 1e7;

/// Reads a time in seconds, perhaps after minutes and hours, as in `1:30`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let total = read_seconds(text).filter(|total| (0.0..=MOST_SECONDS).contains(total));
    let refuse = || format!("{} is not 0 to {MOST_SECONDS} seconds", Quoted(text));
    total.map(Duration::from_secs_f64).ok_or_else(refuse)
}

/// A clock's rules, written `[MOVES/]SECONDS[+INCREMENT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The moves after which `base` is added again, if it ever is.
    pub moves: Option<u32>,
    /// The time at the start.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = || "a time control is [MOVES/]SECONDS[+INCREMENT], such as 10+0.1".to_owned();
        let (moves, times) = match text.split_once('/') {
            Some((moves, times)) => (Some(moves.trim().parse().map_err(|_| form())?), times),
            None => (None, text),
        };
        let (base, increment) = times.split_once('+').unwrap_or((times, "0"));
        match (moves, seconds(base), seconds(increment)) {
            (None | Some(1..), Ok(base), Ok(increment)) if !(base + increment).is_zero() => {
                Ok(Self { moves, base, increment })
            }
            _ => Err(form()),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.moves.iter().try_for_each(|moves| write!(out, "{moves}/"))?;
        write!(out, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}

/// What ends an engine's search: the first of these that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limit {
    /// A clock.
    pub clock: Option<TimeControl>,
    /// A fixed time for each move.
    pub move_time: Option<Duration>,
    /// Nodes for each move.
    pub nodes: Option<u64>,
    /// Plies for each move.
    pub depth: Option<u32>,
}

impl Limit {
    /// Whether nothing would end a search.
    pub fn is_endless(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = [
            self.clock.map(|clock| format!("tc={clock}")),
            self.move_time.map(|time| format!("movetime={}", time.as_millis())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        out.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

/// One player's time during a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    limit: Limit,
    /// Given and spent are kept apart so that time taken from the margin stays owed.
    given: Duration,
    spent: Duration,
    moves: u32,
}

impl Timer {
    pub fn new(limit: Limit) -> Self {
        let first = |clock: TimeControl| match clock.base {
            Duration::ZERO => clock.increment,
            base => base,
        };
        Self {
            limit,
            given: limit.clock.map(first).unwrap_or_default(),
            spent: Duration::ZERO,
            moves: 0,
        }
    }

    /// The limits of the next search.
    pub fn limits(&self) -> Limits {
        let Limit { clock, move_time, nodes, depth } = self.limit;
        let clock = clock.map(|clock| Clock {
            // Some engines take a clock of zero for no clock.
            remaining: self.given.saturating_sub(self.spent).max(Duration::from_millis(1)),
            increment: clock.increment,
            moves_to_go: clock.moves.map(|moves| moves - self.moves % moves),
        });
        Limits { clock, move_time, nodes, depth, ..Limits::default() }
    }

    /// How long the next move may take, if time limits it.
    pub fn allowance(&self, margin: Duration) -> Option<Duration> {
        let by_clock = self.limit.clock.map(|_| (self.given + margin).saturating_sub(self.spent));
        by_clock.into_iter().chain(self.limit.move_time.map(|time| time + margin)).min()
    }

    /// Accounts for a move.
    pub fn charge(&mut self, time: Duration) {
        (self.spent, self.moves) = (self.spent + time, self.moves + 1);
        if let Some(clock) = self.limit.clock {
            let renewed = clock.moves.is_some_and(|moves| self.moves.is_multiple_of(moves));
            self.given += clock.increment + clock.base * u32::from(renewed);
        }
    }
}
