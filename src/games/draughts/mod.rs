//! Draughts on bitboards: one generator for every variant, with the rules as constants.
//!
//! ```
//! use quadriga::game::{Game, Notation};
//! use quadriga::games::draughts::{Draughts, Rules};
//!
//! let (game, position) = Draughts::new(&Rules::RUSSIAN, Some("W:WK29:B19,22"))?;
//! let moves = game.legal_moves(&position);
//! assert_eq!(game.move_text(&position, moves[0]), "a1xe5xg3");
//! # Ok::<(), quadriga::game::TextError>(())
//! ```

mod board;
mod captures;
mod draws;
pub mod evaluation;
mod fen;
mod generate;
mod notation;
mod policy;
mod position;
mod rules;
mod squares;
mod tablebase;

use std::fmt;
use std::sync::Arc;

use fearless_simd::Simd;

use crate::eval::network::Network;
use crate::game::{Game, Outcome, Player, Reason, Score, Sink, TextError, Verdict, mix};
use board::Board;
pub use position::{Move, Position};
pub use rules::Rules;
pub use tablebase::{Progress, Tablebase, TablebaseError};

/// A draughts variant, ready to play.
#[derive(Clone)]
pub struct Draughts {
    rules: &'static Rules,
    board: Board,
    network: Arc<Network<{ evaluation::WIDTH }>>,
    /// The score of one man, by that network.
    man: Score,
    tablebase: Option<Arc<Tablebase>>,
}

impl fmt::Debug for Draughts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.rules.name)
    }
}

impl Draughts {
    /// The game, and the position that a PDN FEN describes or else the usual start.
    pub fn new(rules: &'static Rules, text: Option<&str>) -> Result<(Self, Position), TextError> {
        let game = Self::of(rules);
        let position = text.map_or_else(|| Ok(game.start()), |text| game.read_position(text))?;
        Ok((game, position))
    }

    /// The game alone.
    pub fn of(rules: &'static Rules) -> Self {
        let (board, network) = (Board::new(rules), rules.network().network());
        Self { rules, board, network: network.clone(), man: 0, tablebase: None }
            .with_network(network)
    }

    /// The same game, searched with its variant's tables if they are among these.
    pub fn with_tablebase(self, tablebases: &[Arc<Tablebase>]) -> Self {
        let tablebase = tablebases.iter().find(|tables| tables.rules().name == self.rules.name);
        Self { tablebase: tablebase.cloned(), ..self }
    }

    /// The variant's rules.
    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// The usual start.
    pub fn start(&self) -> Position {
        let (size, rows) = (self.rules.size, self.rules.rows_of_men);
        let men = |first: usize| self.board.squares & board::rows(first..first + rows);
        Position::new([men(size - rows), men(0)], 0, Player::One)
    }
}

impl Game for Draughts {
    type Position = Position;
    type Move = Move;

    #[inline(always)]
    fn turn(&self, position: &Position) -> Player {
        position.turn
    }

    #[inline(always)]
    fn generate<S: Simd>(&self, _: S, position: &Position, sink: &mut impl Sink<Move>) {
        self.generate_moves(position, sink);
    }

    #[inline(always)]
    fn play<S: Simd>(&self, _: S, position: &Position, mv: Move) -> Position {
        self.play_move(position, mv)
    }

    fn ending(&self, _: &Position) -> Outcome {
        Outcome { verdict: Verdict::Loss, reason: Reason::NoMoves }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        mix([position.ours, position.theirs, position.kings, position.turn.index() as u64])
    }

    #[inline(always)]
    fn move_key(&self, mv: Move) -> u16 {
        mv.key()
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Option<Reason> {
        self.is_drawn(position).then_some(Reason::MoveCount)
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position) -> usize {
        position.clocks.reversible.into()
    }

    #[inline(always)]
    fn repetition_limit(&self) -> usize {
        self.rules.repetitions
    }
}
