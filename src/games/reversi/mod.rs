//! Reversi, also called Othello.

mod board;
pub mod network;
pub mod patterns;
mod policy;
mod solver;
pub mod spread;
mod text;

use fearless_simd::{Simd, dispatch};

pub use board::Board;
pub use network::Network;
pub use solver::Solver;

use crate::game::{Bits, Game, Outcome, Player, Reason, Score, Sink, TextError, Verdict, vector};

/// The score of one disc.
pub const DISC: Score = 100;

/// The rules of reversi.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reversi;

impl Reversi {
    /// The game with the position that `text` describes, or with the usual start.
    pub fn new(text: Option<&str>) -> Result<(Self, Position), TextError> {
        Network::prepare();
        Ok((Self, text.map_or_else(|| Ok(Position::start()), text::read_position)?))
    }
}

/// The discs and the side to move. Black is player one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    board: Board,
    /// Where the mover may play. Generation, ordering and evaluation all ask.
    targets: u64,
    turn: Player,
}

impl Position {
    /// The usual start.
    pub fn start() -> Self {
        Self::new(Board::START, Player::One)
    }

    /// The position in which `turn` owns the mover's discs. No square may hold two discs.
    pub fn new(board: Board, turn: Player) -> Self {
        Self { board, targets: dispatch!(vector::level(), simd => board.targets(simd)), turn }
    }

    /// The discs, as the side to move sees them.
    pub fn board(&self) -> Board {
        self.board
    }

    /// One player's discs.
    pub fn discs(&self, player: Player) -> u64 {
        if player == self.turn { self.board.mover } else { self.board.waiter }
    }
}

/// A disc placed, or a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u8);

impl Move {
    /// The move of a side that can place no disc while the other can.
    pub const PASS: Self = Self(64);

    /// A disc on a square, from 0 for a1 to 63 for h8.
    #[inline(always)]
    pub const fn place(square: usize) -> Self {
        Self(square as u8)
    }

    /// Where the disc goes, or `None` for a pass.
    #[inline(always)]
    pub fn square(self) -> Option<usize> {
        (self.0 < 64).then_some(usize::from(self.0))
    }
}

impl Game for Reversi {
    type Position = Position;
    type Move = Move;

    #[inline(always)]
    fn turn(&self, position: &Position) -> Player {
        position.turn
    }

    #[inline(always)]
    fn generate<S: Simd>(&self, simd: S, position: &Position, sink: &mut impl Sink<Move>) {
        if position.targets != 0 {
            sink.take(Bits(position.targets).map(Move::place));
        } else if position.board.passed().targets(simd) != 0 {
            sink.take_one(Move::PASS);
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&self, simd: S, position: &Position, mv: Move) -> Position {
        let board = match mv.square() {
            Some(square) => position.board.play(simd, square),
            None => position.board.passed(),
        };
        Position { board, targets: board.targets(simd), turn: !position.turn }
    }

    #[inline(always)]
    fn ending(&self, position: &Position) -> Outcome {
        Outcome {
            verdict: Verdict::Margin(position.board.final_margin()),
            reason: if position.board.empty() == 0 { Reason::FullBoard } else { Reason::NoMoves },
        }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        position.board.key() ^ position.turn.index() as u64
    }

    #[inline(always)]
    fn move_key(&self, mv: Move) -> u16 {
        u16::from(mv.0) + 1
    }

    #[inline(always)]
    fn repetition_limit(&self) -> usize {
        0
    }
}
