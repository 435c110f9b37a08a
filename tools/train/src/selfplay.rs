//! Self-play, labelled by temporal differences: a position's target blends the scores of the
//! searches that follow it, the nearest most, and ends in the game's result.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use fearless_simd::dispatch;
use quadriga::eval::Layout;
use quadriga::eval::network::Network;
use quadriga::game::seed::Random;
use quadriga::game::{Game, vector};
use quadriga::search::{Control, Limits, Memory, Policy, Task, search};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::data::Dataset;
use crate::fit::{Model, sigmoid};
use crate::network::{Features, Learner};
use crate::rounds::{Pupil, Round};

/// What is left of an advantage that lies one ply further off. It teaches the way to a win.
const DISCOUNT: f32 = 0.998;
/// The chance of a random move after the opening.
const EXPLORATION: f64 = 0.02;
/// A level game is given up as drawn after this many reversible plies.
const SHUFFLING: usize = 16;
/// Beyond this expected result, each ply may end the game, with the chance that follows.
const DECIDED: f32 = 0.85;
const RESIGNATION: f64 = 0.1;

type Position<G> = <G as Game>::Position;

/// A game whose [`network`](crate::network) learns from the shared search.
pub trait Subject<const WIDTH: usize>: Features<WIDTH> + Sync {
    /// The rules.
    type Game: Policy;
    /// See [`Pupil::RATE`].
    const RATE: f32;
    /// The chance that a position also gets a side line. Searches spend most of their time after
    /// poor moves, so the evaluation must know such positions too.
    const SIDE_LINES: f64;

    /// The game, evaluated by a network.
    fn game(&self, network: Arc<Network<WIDTH>>) -> Self::Game;

    /// A position to start from, and how many random plies to play there.
    fn opening(&self, random: &mut Random) -> (Position<Self::Game>, usize);

    /// The record of a position, given the mover's expected result.
    fn record(&self, position: &Position<Self::Game>, target: f32) -> Self::Record;
}

/// A [`Subject`] as a [`Pupil`].
pub struct SelfPlay<T, const WIDTH: usize>(pub T);

impl<T: Subject<WIDTH>, const WIDTH: usize> Pupil for SelfPlay<T, WIDTH> {
    type Record = T::Record;
    const RATE: f32 = T::RATE;

    fn layout(&self) -> Layout {
        self.0.shape().layout()
    }

    fn player(
        &self,
        weights: &[i16],
        round: Round,
    ) -> Result<impl Fn(&mut Random, usize) -> Vec<T::Record> + Sync> {
        let game = self.0.game(Arc::new(self.0.shape().network(weights)?));
        Ok(move |random: &mut Random, count| {
            let memory = Memory::new(1).expect("a mebibyte is free");
            let mut player =
                Player { game: &game, round, side_lines: T::SIDE_LINES, scale: T::SCALE, memory };
            let mut records = Vec::new();
            while records.len() < count {
                let (start, plies) = self.0.opening(random);
                player.play(start, plies, random, |at, it| records.push(self.0.record(at, it)));
            }
            records
        })
    }

    fn learner(
        &self,
        weights: &[i16],
        _: &Dataset<T::Record>,
    ) -> Result<impl Model<Record = T::Record>> {
        Ok(Learner::from_weights(&self.0, weights))
    }
}

/// One thread's games.
struct Player<'a, G: Policy> {
    game: &'a G,
    round: Round,
    side_lines: f64,
    /// The score at which the odds of winning have grown by a factor of e.
    scale: f32,
    memory: Memory,
}

/// One ply of a game.
struct Step<P> {
    position: P,
    /// The search's expected result for the mover, from -1 to 1, unless the move was forced or
    /// the result is sure. Then only the rest of the game says how far off the end is.
    value: Option<f32>,
    /// Whether the static evaluation is meant for this position.
    is_quiet: bool,
    /// Whether a random move was played, so that what follows says nothing about the position.
    strays: bool,
}

impl<G: Policy> Player<'_, G> {
    /// Plays a game that opens with `random_plies`, and visits its quiet positions with the mover's
    /// expected result, from 0 to 1.
    fn play(
        &mut self,
        start: G::Position,
        random_plies: usize,
        random: &mut Random,
        mut visit: impl FnMut(&G::Position, f32),
    ) {
        let mut steps = Vec::new();
        let mut value = self.play_out(start, random_plies, random, &mut steps);
        for step in steps.iter().rev() {
            let later = -DISCOUNT * value;
            let share = if step.strays { 0.0 } else { self.round.hindsight };
            value = step.value.map_or(later, |own| own + share * (later - own));
            if step.is_quiet {
                visit(&step.position, (value + 1.0) / 2.0);
                if self.side_lines > 0.0
                    && random.random_bool(self.side_lines)
                    && let Some((position, value)) = self.stray(step.position, random)
                {
                    visit(&position, (value + 1.0) / 2.0);
                }
            }
        }
    }

    /// The first quiet position after some random moves, and its value by a search alone.
    fn stray(
        &mut self,
        mut position: G::Position,
        random: &mut Random,
    ) -> Option<(G::Position, f32)> {
        let (game, careless) = (self.game, random.random_range(1..=3));
        for ply in 0..careless + 8 {
            let moves = game.legal_moves(&position);
            let mut mv = *moves.choose(random).filter(|_| game.draw(&position).is_none())?;
            let forced = self.is_forced(&position);
            if ply >= careless && (moves.len() > 1 || !forced) {
                let value;
                (mv, value) = self.think(&position, &[], &moves, self.round.depth.div_ceil(2));
                if !forced && !game.is_noisy(&position, mv) {
                    return Some((position, value));
                }
            }
            position = game.after(&position, mv);
        }
        None
    }

    fn is_forced(&self, position: &G::Position) -> bool {
        dispatch!(vector::level(), simd => self.game.is_forced(simd, position, None))
    }

    /// Lists the plies after the opening, and returns the result for the side to move at the end.
    fn play_out(
        &mut self,
        mut position: G::Position,
        random_plies: usize,
        random: &mut Random,
        steps: &mut Vec<Step<G::Position>>,
    ) -> f32 {
        let (game, mut keys) = (self.game, Vec::new());
        loop {
            let moves = game.legal_moves(&position);
            let recent = &keys[keys.len() - game.reversible_plies(&position)..];
            if moves.is_empty() {
                return game.final_score(&position, 0).signum() as f32;
            } else if game.draw(&position).is_some() || recent.contains(&game.key(&position)) {
                return 0.0;
            }
            let mut mv = moves[random.random_range(..moves.len())];
            if keys.len() >= random_plies {
                let is_quiet = !self.is_forced(&position);
                let mut step = Step { position, value: None, is_quiet, strays: false };
                if moves.len() > 1 {
                    let (best, value) = self.think(&position, recent, &moves, self.round.depth);
                    if recent.len() >= SHUFFLING && value.abs() < 0.1 {
                        return 0.0;
                    } else if value.abs() > DECIDED && random.random_bool(RESIGNATION) {
                        return value;
                    }
                    step.value = (value.abs() < 1.0).then_some(value);
                    step.is_quiet &= !game.is_noisy(&position, best);
                    step.strays = step.value.is_some() && random.random_bool(EXPLORATION);
                    mv = if step.strays { mv } else { best };
                }
                steps.push(step);
            }
            keys.push(game.key(&position));
            position = game.after(&position, mv);
        }
    }

    /// The best move, and the mover's expected result from -1 to 1.
    fn think(
        &mut self,
        position: &G::Position,
        earlier_keys: &[u64],
        moves: &[G::Move],
        depth: u32,
    ) -> (G::Move, f32) {
        let task = Task {
            game: self.game,
            position,
            earlier_keys,
            moves,
            limits: Limits { depth: Some(depth), ..Limits::default() },
            overhead: Duration::ZERO,
            lines: 1,
            threads: 1,
            selective: true,
            tuning: G::TUNING,
        };
        let mut best = (moves[0], 0);
        search(&task, &mut self.memory, &Control::new(false), &mut |finding, _| {
            best = (finding.lines[0].moves[0], finding.lines[0].score);
        });
        (best.0, 2.0 * sigmoid(best.1 as f32 / self.scale) - 1.0)
    }
}
