//! Weaker play. A lower level thinks less and overlooks more, which needs no scale for any game.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::Settings;
use crate::game::seed;
use crate::search::{self, Certainty, Control, Finding, Limits, Memory, Policy, Table, Task};

/// The level at which nothing is held back.
pub const FULL_SKILL: u32 = 20;
/// From this level up, no move is overlooked.
const ATTENTIVE: u32 = 14;

/// The chess rating of each level from 0. `docs/figures.md` says how they were measured.
const LEVEL_RATINGS: [u32; 10] = [340, 980, 1190, 1480, 1670, 1800, 1860, 1930, 1980, 2030];
/// The ratings that can be asked for.
pub const RATINGS: RangeInclusive<u32> = LEVEL_RATINGS[0]..=LEVEL_RATINGS[LEVEL_RATINGS.len() - 1];

/// The level to play one move at. For a rating between two levels, `seed` draws lots.
pub(super) fn level(settings: &Settings, seed: u64) -> u32 {
    if !settings.limit_strength {
        return settings.skill;
    }
    let mut random = seed::random(!seed);
    let steps = LEVEL_RATINGS.windows(2);
    steps.filter(|step| random.random_range(step[0]..step[1]) < settings.rating).count() as u32
}

/// Searches as a player of a level below [`FULL_SKILL`] would.
pub(super) fn search<G: Policy>(
    level: u32,
    task: Task<G>,
    seed: u64,
    memory: &mut Memory,
    control: &Control,
    report: &mut dyn FnMut(&Finding<G::Move>, &Table),
) {
    let moves = noticed(level, task.moves, seed);
    let complete = moves.len() == task.moves.len();
    let task = Task { limits: tighten(level, task.limits), moves: &moves, threads: 1, ..task };
    search::search(&task, memory, control, &mut |finding, table| {
        // Solving some of the moves proves nothing about the position.
        let certainty = if complete { finding.certainty } else { Certainty::Heuristic };
        report(&Finding { certainty, ..finding.clone() }, table);
    });
}

/// `limits`, tightened to what a level may think.
fn tighten(level: u32, limits: Limits) -> Limits {
    let nodes = (0..level).fold(96, |nodes, _| nodes * 3 / 2);
    Limits {
        depth: Some(limits.depth.unwrap_or(u32::MAX).min(1 + level)),
        nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(nodes)),
        ..limits
    }
}

/// The moves that a level notices: at least one.
fn noticed<M: Copy>(level: u32, moves: &[M], seed: u64) -> Vec<M> {
    let mut random = seed::random(seed);
    let oversight =
        0.8 * (f64::from(ATTENTIVE.saturating_sub(level)) / f64::from(ATTENTIVE)).powi(3);
    let sure = random.random_range(0..moves.len());
    let noticed: Vec<M> =
        moves.iter().copied().filter(|_| !random.random_bool(oversight)).collect();
    if noticed.is_empty() { vec![moves[sure]] } else { noticed }
}
