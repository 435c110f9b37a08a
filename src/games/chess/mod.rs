//! Chess and Chess960 on bitboards. Square 0 is a1 and square 63 is h8.

mod attacks;
mod book;
pub mod evaluation;
mod exchange;
pub mod fen;
mod generate;
mod magics;
mod notation;
mod policy;
mod position;
mod setup;
mod syzygy;

use std::sync::Arc;

use fearless_simd::Simd;

use self::attacks::Attacks;
pub use self::book::Book;
pub use self::position::{Kind, Move, Piece, Position};
pub use self::setup::shuffled_start;
pub use self::syzygy::Syzygy;
use crate::game::{Game, Outcome, Player, Reason, Sink, TextError, Verdict, mix};

/// The usual start position.
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;

/// The files that a user may give the engine to play chess with.
#[derive(Clone, Debug, Default)]
pub struct Aids {
    /// An opening book.
    pub book: Option<Arc<Book>>,
    /// A network to evaluate with, in place of the built-in one.
    pub network: Option<Arc<evaluation::Network>>,
    /// Endgame tablebases.
    pub syzygy: Option<Arc<Syzygy>>,
}

/// The rules of chess. Chess960 differs only in its text, since castling is general.
#[derive(Clone)]
pub struct Chess {
    attacks: &'static Attacks,
    chess960: bool,
    aids: Aids,
}

impl Chess {
    /// The game and the position that a FEN describes, or the usual start.
    pub fn new(fen: Option<&str>, chess960: bool) -> Result<(Self, Position), TextError> {
        let game = Self { attacks: Attacks::get(), chess960, aids: Aids::default() };
        let position = game.set_up(&fen::Fields::parse(fen.unwrap_or(START), 8, 8)?)?;
        Ok((game, position))
    }

    /// The same game, played with these aids.
    pub fn with_aids(self, aids: Aids) -> Self {
        Self { aids, ..self }
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self, position: &Position) -> bool {
        self.attackers(position, position.king(), position.occupied()) & position.them != 0
    }

    /// Both sides' pieces that attack `square`, if just the `occupied` squares block.
    #[inline(always)]
    fn attackers(&self, position: &Position, square: usize, occupied: u64) -> u64 {
        let (attacks, turn) = (self.attacks, position.turn);
        let pawns =
            attacks.pawn(turn, square) & position.them | attacks.pawn(!turn, square) & position.us;
        pawns & position.pawns
            | attacks.knight(square) & position.knights
            | attacks.bishop(square, occupied) & position.diagonal
            | attacks.rook(square, occupied) & position.straight
            | attacks.king(square) & position.pieces(Piece::King)
    }
}

impl Game for Chess {
    type Position = Position;
    type Move = Move;

    #[inline(always)]
    fn turn(&self, position: &Position) -> Player {
        position.turn
    }

    #[inline(always)]
    fn generate<S: Simd>(&self, _: S, position: &Position, sink: &mut impl Sink<Move>) {
        self.generate_moves::<true>(position, sink);
    }

    #[inline(always)]
    fn play<S: Simd>(&self, _: S, position: &Position, mv: Move) -> Position {
        let mut next = position.moved(mv);
        // The square is kept only if the capture is legal, so equal positions have equal keys.
        if mv.kind == Kind::DoubleStep {
            let square = (mv.from + mv.to) / 2;
            if self.attacks.pawn(position.turn, square.into()) & next.pawns & next.us != 0
                && self.en_passant_capturers(next, square.into()) != 0
            {
                next.en_passant = square;
            }
        }
        next
    }

    fn ending(&self, position: &Position) -> Outcome {
        if self.in_check(position) {
            Outcome { verdict: Verdict::Loss, reason: Reason::Checkmate }
        } else {
            Outcome { verdict: Verdict::Draw, reason: Reason::Stalemate }
        }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let &Position { us, them, pawns, knights, diagonal, straight, .. } = position;
        // Castling rights lie on the outer ranks, which leaves the middle of that word free.
        let rest = u64::from(position.en_passant) << 16 | (position.turn as u64) << 32;
        mix([us, pawns, them, knights, diagonal, straight, position.castling | rest])
    }

    #[inline(always)]
    fn move_key(&self, mv: Move) -> u16 {
        let promotion = if mv.kind == Kind::Promotion { mv.piece as u16 } else { 0 };
        u16::from(mv.from) | u16::from(mv.to) << 6 | promotion << 12
    }

    #[inline(always)]
    fn draw(&self, position: &Position) -> Option<Reason> {
        if position.pawns | position.straight == 0 {
            let (knights, bishops) = (position.knights, position.diagonal);
            let one_colour = bishops & DARK_SQUARES == 0 || bishops & !DARK_SQUARES == 0;
            if knights == 0 && one_colour || (knights | bishops).is_power_of_two() {
                return Some(Reason::Material);
            }
        }
        (position.clock >= 100).then_some(Reason::MoveCount)
    }

    #[inline(always)]
    fn reversible_plies(&self, position: &Position) -> usize {
        position.clock.into()
    }
}
