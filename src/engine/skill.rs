//! Weaker play. A lower level thinks less and overlooks more, which needs no scale for any game.

use rand::RngExt;

use crate::game::seed;
use crate::search::Limits;

/// The level at which nothing is held back.
pub const FULL_SKILL: u32 = 20;
/// From this level up, no move is overlooked.
const ATTENTIVE: u32 = 14;

/// `limits`, tightened to what a level below [`FULL_SKILL`] may think.
pub(super) fn tighten(level: u32, limits: Limits) -> Limits {
    let nodes = (0..level).fold(96, |nodes, _| nodes * 3 / 2);
    Limits {
        depth: Some(limits.depth.unwrap_or(u32::MAX).min(1 + level)),
        nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(nodes)),
        ..limits
    }
}

/// The moves that a level notices: at least one.
pub(super) fn noticed<M: Copy>(level: u32, moves: &[M], seed: u64) -> Vec<M> {
    let mut random = seed::random(seed);
    let oversight =
        0.8 * (f64::from(ATTENTIVE.saturating_sub(level)) / f64::from(ATTENTIVE)).powi(3);
    let sure = random.random_range(0..moves.len());
    let noticed: Vec<M> =
        moves.iter().copied().filter(|_| !random.random_bool(oversight)).collect();
    if noticed.is_empty() { vec![moves[sure]] } else { noticed }
}
