//! One game between two engines, with our rules judging every move.

use std::time::Duration;

use super::limit::Timer;
use super::players::{Choice, Turn};
use super::process::Fault;
use super::seat::Seat;
use super::{Limit, Plan};
use crate::engine::{Board, MAX_PLIES};
use crate::game::Player;

/// How a game ended.
pub(super) struct Ruling {
    pub winner: Option<Player>,
    pub reason: String,
    /// What the loser did wrong, if it forfeited.
    pub fault: Option<Fault>,
}

/// A game in progress.
pub(super) struct Referee<'a> {
    plan: &'a Plan,
    board: Board,
    pub start: String,
    pub moves: Vec<String>,
    timers: [Timer; 2],
    /// Player one's lead in the mover's opinion, at each ply after the opening.
    leads: Vec<Option<i32>>,
}

impl<'a> Referee<'a> {
    /// A game from `board`. Here and below, arrays hold player one's item first.
    pub fn new(plan: &'a Plan, board: Board, limits: [Limit; 2]) -> Self {
        let (start, moves) = (board.start_text(), board.played_texts());
        Self { plan, board, start, moves, timers: limits.map(Timer::new), leads: Vec::new() }
    }

    /// Plays the game to its end.
    pub fn play(&mut self, seats: [&mut Seat; 2], seeds: [u32; 2]) -> Ruling {
        let forfeit = |loser: Player, fault: Fault| Ruling {
            winner: Some(!loser),
            reason: fault.reason().to_owned(),
            fault: Some(fault),
        };
        for side in Player::BOTH {
            let Seat { process, player } = &mut *seats[side.index()];
            process.allow(self.plan.timeout);
            if let Err(fault) = player.new_game(process, &self.board, seeds[side.index()]) {
                return forfeit(side, fault);
            }
        }
        loop {
            if let Some((winner, reason)) = self.ending() {
                return Ruling { winner, reason, fault: None };
            }
            let side = self.board.turn();
            let (index, lead) = if self.board.must_pass() {
                (0, self.leads.last().copied().flatten())
            } else {
                let sign = if side == Player::One { 1 } else { -1 };
                match self.ask(seats[side.index()]) {
                    Ok(Choice { index, value }) => {
                        (index, value.map(|own| sign * own.hundredths()))
                    }
                    Err(fault) => return forfeit(side, fault),
                }
            };
            self.moves.push(self.board.move_text(index));
            self.leads.push(lead);
            self.board.play_move(index);
        }
    }

    fn ending(&self) -> Option<(Option<Player>, String)> {
        if let Some(outcome) = self.board.outcome() {
            return Some((outcome.winner(self.board.turn()), outcome.reason.to_string()));
        }
        let too_long = (self.moves.len() >= MAX_PLIES).then_some((None, "max-moves"));
        let (winner, reason) = self.plan.adjudication.judge(&self.leads).or(too_long)?;
        Some((winner, reason.to_owned()))
    }

    fn ask(&mut self, Seat { process, player }: &mut Seat) -> Result<Choice, Fault> {
        let side = self.board.turn();
        let turn = Turn {
            board: &self.board,
            start: &self.start,
            moves: &self.moves,
            limits: self.timers[side.index()].limits(),
            other_clock: self.timers[(!side).index()].limits().clock,
        };
        let timer = &mut self.timers[side.index()];
        let allowance: Option<Duration> = timer.allowance(self.plan.margin);
        process.allow(allowance.unwrap_or(self.plan.timeout));
        let (answer, time) = (player.choose(process, &turn), process.elapsed());
        timer.charge(time);
        match (answer, allowance) {
            (Ok(_) | Err(Fault::Hang(_)), Some(allowance)) if time >= allowance => {
                Err(Fault::Time(allowance))
            }
            (answer, _) => answer,
        }
    }
}
