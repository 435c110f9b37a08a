//! Fairy chess: any board up to 12x12, with pieces and variants as data.
//!
//! A position is a mailbox, with a set of squares for each side. A piece's Betza string is compiled
//! to tables of such sets, so that leapers, riders and hoppers all share one generator.
//!
//! ```
//! use quadriga::game::Game;
//! use quadriga::games::fairy::{Catalog, NARROW};
//!
//! let catalog = Catalog::read("[camels:chess]\ncustomPiece1 = n:C", |_| false)?;
//! let (game, start) = catalog.sections[0].open::<NARROW>(None, false)?;
//! assert_eq!(game.legal_moves(&start).len(), 20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod betza;
mod catalog;
mod definition;
mod ending;
mod evaluation;
mod exchange;
mod gait;
mod generate;
mod keys;
mod notation;
mod policy;
mod position;
mod rules;
mod safety;
mod setup;
mod squares;

use std::fmt;
use std::sync::Arc;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

pub use self::catalog::{Catalog, CatalogError, LONGEST_FILE, MOST_SECTIONS, Refusal, Section};
use self::evaluation::Values;
pub use self::evaluation::network;
pub use self::position::{Move, Position};
use self::rules::{EMPTY, Rules};
use self::squares::SQUARES;
pub use self::squares::{NARROW, WIDE};
use crate::eval::network::Network;
use crate::game::{Game, Outcome, Player, Reason, Score, Sink};

/// The rules of one fairy variant. [`Section::open`] makes one, and it is cheap to clone.
#[derive(Clone)]
pub struct Fairy<const W: usize> {
    rules: Arc<Rules<W>>,
    values: Arc<Values<W>>,
    /// What evaluates positions, if the variant suits it.
    network: Option<Arc<Network<{ network::WIDTH }>>>,
    /// Whether castling is always written as the king taking its rook.
    chess960: bool,
    /// The side of player one, who moves first from the start.
    first_side: usize,
}

impl<const W: usize> Fairy<W> {
    fn new(rules: Rules<W>, start: &Position<W>) -> Self {
        Self {
            values: Arc::new(Values::new(&rules, start)),
            network: rules.suits_network().then(|| network::BUILT_IN.network()),
            chess960: rules.definition.chess960,
            first_side: start.mover(),
            rules: Arc::new(rules),
        }
    }

    /// The same game with `network` in place of the built-in one, if it has that.
    pub fn with_network(self, network: Arc<Network<{ network::WIDTH }>>) -> Self {
        Self { network: self.network.and(Some(network)), ..self }
    }

    /// Each piece's capital letter, and the value that its moves give it. A king has none.
    pub fn piece_values(&self) -> Vec<(char, Score)> {
        let value = |code| (self.rules.piece(code).letter, self.values.of(code).material.mean());
        self.rules.codes(0).map(value).collect()
    }

    #[inline(always)]
    fn player(&self, side: usize) -> Player {
        if side == self.first_side { Player::One } else { Player::Two }
    }
}

impl<const W: usize> fmt::Debug for Fairy<W> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Fairy").field(&self.rules.definition.start).finish()
    }
}

// These are too large to inline at each of their callers.

#[simd]
#[inline(never)]
fn play<S: Simd, const W: usize>(simd: S, rules: &Rules<W>, position: &mut Position<W>, mv: Move) {
    rules.play(position, mv);
}

#[simd]
#[inline(never)]
fn generate<S: Simd, K: Sink<Move>, const NOISY: bool, const W: usize>(
    simd: S,
    rules: &Rules<W>,
    position: &Position<W>,
    sink: &mut K,
) {
    rules.generate::<NOISY>(position, sink);
}

impl<const W: usize> Game for Fairy<W> {
    type Position = Position<W>;
    type Move = Move;

    #[inline(always)]
    fn turn(&self, position: &Position<W>) -> Player {
        self.player(position.mover())
    }

    #[inline(always)]
    fn generate<S: Simd>(&self, simd: S, position: &Position<W>, sink: &mut impl Sink<Move>) {
        generate::<S, _, false, W>(simd, &self.rules, position, sink);
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, position: &Position<W>, mv: Move) -> Position<W> {
        let mut next = *position;
        play(simd, &self.rules, &mut next, mv);
        next
    }

    fn ending(&self, position: &Position<W>) -> Outcome {
        self.rules.ending(position)
    }

    #[inline(always)]
    fn key(&self, position: &Position<W>) -> u64 {
        position.key()
    }

    /// Promotions are numbered after all pairs of squares, with only a hint of where they began.
    #[inline(always)]
    fn move_key(&self, mv: Move) -> u16 {
        let number = match mv.promotion {
            EMPTY => mv.from() * SQUARES + mv.to(),
            code => {
                SQUARES * SQUARES + (mv.to() * 11 + mv.from() % 11) * 27 + usize::from(code / 2)
            }
        };
        number as u16
    }

    #[inline(always)]
    fn draw(&self, position: &Position<W>) -> Option<Reason> {
        self.rules.draw(position)
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position<W>) -> usize {
        position.clock.into()
    }

    #[inline(always)]
    fn repetition_limit(&self) -> usize {
        self.rules.definition.repetition_limit.into()
    }
}
