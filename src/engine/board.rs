//! A game in progress, with its variant.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::{AnyGame, Error, Family, Settings, Start, Variant};
use crate::game::{MoveKind, Player, Reason};

/// The longest game that move text may describe, in plies.
pub const MAX_PLIES: usize = 100_000;

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It goes on.
    Ongoing,
    /// This player has won.
    Won(Player),
    /// It is drawn.
    Drawn,
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ongoing => out.write_str("ongoing"),
            Self::Won(player) => write!(out, "{player}win"),
            Self::Drawn => out.write_str("draw"),
        }
    }
}

/// Where a game stands, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// Where it stands.
    pub state: State,
    /// The rule that ended it.
    pub reason: Option<Reason>,
}

/// A game in progress. Most of its methods are those of [`AnyGame`].
pub struct Board {
    pub(super) variant: Variant,
    pub(super) game: Box<dyn AnyGame>,
}

impl Board {
    /// The variant being played.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Where the game stands.
    pub fn status(&self) -> Status {
        let outcome = self.outcome();
        let state = match outcome.map(|outcome| outcome.winner(self.turn())) {
            None => State::Ongoing,
            Some(None) => State::Drawn,
            Some(Some(winner)) => State::Won(winner),
        };
        Status { state, reason: outcome.map(|outcome| outcome.reason) }
    }

    /// The player whose clock is `wtime`: White in chess and draughts, else player one.
    pub fn white(&self) -> Player {
        let moves_second =
            self.variant.family != Family::Reversi && self.side_names()[1] == "White";
        if moves_second { Player::Two } else { Player::One }
    }

    /// The legal moves as text, in index order.
    pub fn move_texts(&self) -> Vec<String> {
        (0..self.move_count()).map(|index| self.move_text(index)).collect()
    }

    /// Whether the only legal move is a pass.
    pub fn must_pass(&self) -> bool {
        self.move_count() == 1 && self.move_shape(0).kind == MoveKind::Pass
    }

    /// Plays the moves in `text`: all of them, or none if one is refused. A forced pass may be left
    /// out, and moves may run together where the game's notation allows it.
    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let before = self.played().len();
        let mut number = 0;
        let result = text.split_whitespace().try_for_each(|mut rest| {
            while !rest.is_empty() {
                let token;
                (token, rest) = self.split_moves(rest);
                number += 1;
                self.play_token(token)?;
            }
            Ok(())
        });
        result.map_err(|cause: Error| {
            self.rewind(before);
            let alone = number == 1 && text.split_whitespace().nth(1).is_none();
            if alone { cause } else { Error::InList { number, cause: Box::new(cause) } }
        })
    }

    /// Takes back the last move, and returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.played().len().checked_sub(1).map(|plies| self.rewind(plies)).is_some()
    }

    /// Goes through the game from its start, calling `visit` with each position and the move
    /// that was played in it.
    pub fn replay(&self, mut visit: impl FnMut(&Self, usize)) {
        let mut board = self.clone();
        board.rewind(0);
        for &index in self.played() {
            visit(&board, index);
            board.play_move(index);
        }
    }

    /// The moves played so far, as text.
    pub fn played_texts(&self) -> Vec<String> {
        let mut texts = Vec::with_capacity(self.played().len());
        self.replay(|board, index| texts.push(board.move_text(index)));
        texts
    }

    /// The same game under other settings.
    pub fn reopened(&self, settings: &Settings) -> Result<Self, Error> {
        let mut board = self.variant.open(Start::Text(&self.start_text()), settings)?;
        self.played().iter().for_each(|&index| board.play_move(index));
        Ok(board)
    }

    fn play_token(&mut self, token: &str) -> Result<(), Error> {
        if self.played().len() >= MAX_PLIES {
            return Err(Error::refused(format!("a game is limited to {MAX_PLIES} plies")));
        }
        let index = match self.find_move(token) {
            Err(_) if self.must_pass() => {
                self.play_move(0);
                self.find_move(token)?
            }
            found => found?,
        };
        self.play_move(index);
        Ok(())
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self { variant: self.variant.clone(), game: self.game.duplicate() }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.variant.name(), self.position_text())
    }
}

impl Deref for Board {
    type Target = dyn AnyGame;

    fn deref(&self) -> &Self::Target {
        &*self.game
    }
}

impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.game
    }
}
