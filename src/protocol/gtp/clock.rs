//! GTP's time control: main time, then Canadian byo-yomi.

use std::time::Duration;

use crate::game::Player;
use crate::search::Clock;

/// A time, and how many moves must be made in it. With none, it is main time.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::protocol) struct Period {
    pub time: Duration,
    pub moves: u32,
}

/// Both players' clocks. They run down by themselves, since a client need not send `time_left`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clocks {
    main_time: Duration,
    byo_yomi: Period,
    left: [Option<Period>; 2],
}

impl Clocks {
    /// The clocks at the start of a game. A byo-yomi time with no moves means no limit.
    pub fn new(main_time: Duration, byo_yomi: Period) -> Self {
        let first = match (main_time.is_zero(), byo_yomi.time.is_zero()) {
            (true, true) => None,
            (_, false) if byo_yomi.moves == 0 => None,
            (true, false) => Some(byo_yomi),
            (false, _) => Some(Period { time: main_time, moves: 0 }),
        };
        Self { main_time, byo_yomi, left: [first; 2] }
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.main_time, self.byo_yomi);
    }

    pub fn set(&mut self, player: Player, left: Period) {
        self.left[player.index()] = Some(left);
    }

    /// A player's clock as the search takes it, unless time is unlimited.
    pub fn clock(&self, player: Player) -> Option<Clock> {
        let Period { time, moves } = self.left[player.index()]?;
        Some(if moves == 0 {
            // Byo-yomi is still to come, so each move can have its share of that too.
            let increment = self.byo_yomi.time.checked_div(self.byo_yomi.moves).unwrap_or_default();
            Clock { remaining: time + increment, increment, moves_to_go: None }
        } else {
            Clock { remaining: time, increment: Duration::ZERO, moves_to_go: Some(moves) }
        })
    }

    /// Takes one move's time off a player's clock.
    pub fn charge(&mut self, player: Player, mut used: Duration) {
        let Some(left) = &mut self.left[player.index()] else { return };
        if left.moves == 0 && used > left.time && self.byo_yomi.moves > 0 {
            used -= left.time;
            *left = self.byo_yomi;
        }
        *left = match left.moves {
            1 => self.byo_yomi,
            moves => {
                Period { time: left.time.saturating_sub(used), moves: moves.saturating_sub(1) }
            }
        };
    }
}
