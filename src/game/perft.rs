//! Counting the leaves of the move tree, with the generator that the search uses.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::{Game, Sink, vector};

/// The number of move sequences `depth` plies long. It means nothing once `stop` is set.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: u32, stop: &AtomicBool) -> u64 {
    match depth {
        0 => 1,
        1 => game.legal_moves(position).len() as u64,
        _ => dispatch!(vector::level(), simd => upper_plies(simd, game, position, depth, stop)),
    }
}

#[simd]
fn upper_plies<S: Simd, G: Game>(
    simd: S,
    game: &G,
    position: &G::Position,
    depth: u32,
    stop: &AtomicBool,
) -> u64 {
    if depth == 2 {
        return last_two_plies(simd, game, position);
    }
    if stop.load(Relaxed) {
        return 0;
    }
    sum_children(
        simd,
        game,
        position,
        #[inline(always)]
        |child| match depth {
            3 => last_two_plies(simd, game, child),
            _ => upper_plies(simd, game, child, depth - 1, stop),
        },
    )
}

/// Nearly all the time goes here. The child never leaves registers, so whatever `play` updates
/// and the generator does not read is never computed.
#[simd]
#[inline(never)]
fn last_two_plies<S: Simd, G: Game>(simd: S, game: &G, position: &G::Position) -> u64 {
    sum_children(
        simd,
        game,
        position,
        #[inline(always)]
        |child| game.count_moves(simd, child) as u64,
    )
}

#[inline(always)]
fn sum_children<S: Simd, G: Game>(
    simd: S,
    game: &G,
    position: &G::Position,
    count: impl Fn(&G::Position) -> u64,
) -> u64 {
    let mut children = Children { simd, game, position, leaves: 0, count };
    game.generate(simd, position, &mut children);
    children.leaves
}

/// Plays each move as it is generated, and adds up `count` of the results.
struct Children<'a, S, G: Game, F> {
    simd: S,
    game: &'a G,
    position: &'a G::Position,
    leaves: u64,
    count: F,
}

impl<S: Simd, G: Game, F: Fn(&G::Position) -> u64> Sink<G::Move> for Children<'_, S, G, F> {
    #[inline(always)]
    fn take(&mut self, moves: impl ExactSizeIterator<Item = G::Move>) {
        for mv in moves {
            self.leaves += (self.count)(&self.game.play(self.simd, self.position, mv));
        }
    }
}
