//! Self-play games, labelled backwards from their exactly solved endings.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;

use bytemuck::{Pod, Zeroable};
use quadriga::game::Game;
use quadriga::game::seed::Random;
use quadriga::games::reversi::{Board, DISC, Network, Position, Reversi, Solver};
use quadriga::search::Control;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::rounds::Round;

/// Positions with more empty squares recur in game after game, so few of them are kept.
const COMMON: u32 = 54;
/// Positions with fewer empty squares are solved in any search, and never need an evaluation.
const TRIVIAL: u32 = 4;
/// Positions with this many empty squares or fewer are solved exactly.
const EXACT: u32 = 12;
/// The numbers of empty squares at which the solver asks how hard a proof would be.
pub const PROVABLE: RangeInclusive<u32> = 9..=24;

/// A position and its label.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Record {
    mover: u64,
    waiter: u64,
    /// The expected final margin for the mover, in discs.
    pub margin: f32,
    /// See [`Solver::difficulty`]. It is 0 unless the position is [`PROVABLE`].
    pub difficulty: i16,
}

impl Record {
    /// The position.
    pub fn board(&self) -> Board {
        Board { mover: self.mover, waiter: self.waiter }
    }
}

/// At least `count` records.
pub fn records(network: &Network, round: Round, random: &mut Random, count: usize) -> Vec<Record> {
    let words: Vec<AtomicU64> = (0..1 << 15).map(|_| AtomicU64::new(0)).collect();
    let control = Control::new(false);
    let mut solver = Solver::new(network, &words, &control);
    let mut records = Vec::with_capacity(count + 64);
    while records.len() < count {
        // The next position's value and label.
        let mut later = (0.0, 0.0);
        for (ply, step) in play(&mut solver, round.depth, random).iter().rev().enumerate() {
            let (Board { mover, waiter }, empties) = (step.board, step.board.empties());
            // TD(λ). A random move's own cost is no surprise, so only what followed it counts.
            let expected = if step.played_best { step.value } else { -later.0 };
            let surprise = if ply == 0 || empties <= EXACT { 0.0 } else { -later.1 - expected };
            let margin = step.value + surprise * round.hindsight;
            later = (step.value, margin);
            if empties >= TRIVIAL && (empties <= COMMON || random.random_bool(0.1)) {
                let difficulty = PROVABLE.contains(&empties).then(|| solver.difficulty(step.board));
                let (margin, difficulty) =
                    (margin.clamp(-64.0, 64.0), difficulty.unwrap_or(0) as i16);
                records.push(Record { mover, waiter, margin, difficulty });
            }
        }
    }
    records
}

/// One position of a game.
struct Step {
    board: Board,
    /// What the search found, in discs.
    value: f32,
    played_best: bool,
}

/// A game with some random moves. Searches spend most of their time after bad moves, so the
/// evaluation must know such positions too.
fn play(solver: &mut Solver, depth: u32, random: &mut Random) -> Vec<Step> {
    let (game, mut position) = (Reversi, Position::start());
    let opening = random.random_range(2..=10);
    let carelessness = [(); 2].map(|()| 0.01 + 0.3 * random.random::<f64>().powi(4));
    let mut steps = Vec::new();
    loop {
        let (board, moves) = (position.board(), game.legal_moves(&position));
        let Some(&any) = moves.choose(random) else { return steps };
        let (value, best, haste) = if board.empties() <= EXACT {
            let (margin, best) = solver.exact(&position).expect("nothing stops the solver");
            (margin as f32, best, 0.25)
        } else {
            let (value, best) = solver.estimate(&position, depth);
            (value as f32 / DISC as f32, best, if board.empties() < 26 { 0.05 } else { 0.0 })
        };
        let careless = random.random_bool(haste + carelessness[game.turn(&position).index()]);
        let mv = if careless || steps.len() < opening { any } else { best };
        steps.push(Step { board, value, played_best: mv == best });
        position = game.after(&position, mv);
    }
}
