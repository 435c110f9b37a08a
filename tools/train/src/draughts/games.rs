//! Self-play, labelled by temporal differences: a position's target blends the scores of the
//! searches that follow it, the nearest most, and ends in the game's result.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use quadriga::game::Game;
use quadriga::game::seed::Random;
use quadriga::games::draughts::{Draughts, Move, Position};
use quadriga::search::{Control, Limits, Memory, Policy, Task, search};
use rand::RngExt;

use crate::fit::sigmoid;

/// The share of a target that comes from later in the game.
const LAMBDA: f64 = 0.85;
/// What is left of an advantage that lies one ply further off. It teaches the way to a win.
const DISCOUNT: f64 = 0.997;
/// The most random plies that open a game.
const OPENING: usize = 16;
/// The chance of a random move after that.
const EXPLORATION: f64 = 0.02;
/// A level game is given up as drawn after this many plies of king moves.
const SHUFFLING: usize = 12;

/// A position with no capture to make.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// See [`Position::to_words`].
    pub position: [u64; 3],
    /// The mover's expected result, from 0 to 1.
    pub target: f64,
}

/// One ply of a game.
struct Step {
    position: Position,
    /// The search's expected result for the mover, from -1 to 1, unless the move was forced or
    /// the result is sure. Then only the rest of the game says how far off the end is.
    value: Option<f64>,
    /// Whether a random move was played, so that what follows says nothing about the position.
    strays: bool,
}

/// At least `count` records, from games searched to `depth`.
pub fn play(game: &Draughts, depth: u32, random: &mut Random, count: usize) -> Vec<Record> {
    let mut memory = Memory::new(1).expect("a mebibyte is free");
    let mut records = Vec::new();
    while records.len() < count {
        let (steps, mut value) = play_one(game, depth, &mut memory, random);
        for step in steps.iter().rev() {
            let later = -DISCOUNT * value;
            let share = if step.strays { 0.0 } else { LAMBDA };
            value = step.value.map_or(later, |own| own + share * (later - own));
            if !game.must_capture(&step.position) {
                let target = (value + 1.0) / 2.0;
                records.push(Record { position: step.position.to_words(), target });
            }
        }
    }
    records
}

/// A game's plies after its opening, and the result for the side to move at its end.
fn play_one(
    game: &Draughts,
    depth: u32,
    memory: &mut Memory,
    random: &mut Random,
) -> (Vec<Step>, f64) {
    let opening = random.random_range(2..=OPENING);
    let (mut position, mut keys, mut steps) = (game.start(), Vec::new(), Vec::new());
    loop {
        let moves = game.legal_moves(&position);
        let recent = &keys[keys.len() - game.reversible_plies(&position)..];
        if moves.is_empty()
            || game.draw(&position).is_some()
            || recent.contains(&game.key(&position))
        {
            return (steps, if moves.is_empty() { -1.0 } else { 0.0 });
        }
        let mut mv = moves[random.random_range(..moves.len())];
        if keys.len() >= opening {
            let mut step = Step { position, value: None, strays: false };
            if moves.len() > 1 {
                let (best, value) = think(game, &position, recent, &moves, depth, memory);
                if recent.len() >= SHUFFLING && value.abs() < 0.1 {
                    return (steps, 0.0);
                }
                step.value = (value.abs() < 1.0).then_some(value);
                step.strays = step.value.is_some() && random.random_bool(EXPLORATION);
                mv = if step.strays { mv } else { best };
            }
            steps.push(step);
        }
        keys.push(game.key(&position));
        position = game.after(&position, mv);
    }
}

fn think(
    game: &Draughts,
    position: &Position,
    earlier_keys: &[u64],
    moves: &[Move],
    depth: u32,
    memory: &mut Memory,
) -> (Move, f64) {
    let task = Task {
        game,
        position,
        earlier_keys,
        moves,
        limits: Limits { depth: Some(depth), ..Limits::default() },
        overhead: Duration::ZERO,
        lines: 1,
        threads: 1,
        selective: true,
        tuning: Draughts::TUNING,
    };
    let (mut best, mut score) = (moves[0], 0);
    search(&task, memory, &Control::new(false), &mut |finding, _| {
        (best, score) = (finding.lines[0].moves[0], finding.lines[0].score);
    });
    (best, 2.0 * f64::from(sigmoid(score as f32 / Draughts::SCORE_SCALE as f32)) - 1.0)
}
