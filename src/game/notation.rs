//! Positions and moves as people and GUIs see them.

use std::fmt;

use smallvec::SmallVec;

use super::{Game, Player};

/// A game's text, and enough geometry to draw it with no knowledge of its rules.
///
/// Cells are numbered from 0 along the rows of the usual diagram, from its top left corner.
/// Reading a position is left to each family's constructor, since the text may fix the game too.
pub trait Notation: Game {
    /// The position on one line, in a form that the family's constructor reads back.
    fn position_text(&self, position: &Self::Position) -> String;

    /// A legal move as one token that no other legal move has.
    fn move_text(&self, position: &Self::Position, mv: Self::Move) -> String;

    /// Finds a token among the `legal` moves, of which there is at least one. Takes any spelling
    /// that people use, in either case.
    fn read_move(
        &self,
        position: &Self::Position,
        legal: &[Self::Move],
        text: &str,
    ) -> Result<Self::Move, TextError>;

    /// Splits a token into its first move and the rest, where moves may run together.
    fn split_moves<'a>(&self, token: &'a str) -> (&'a str, &'a str) {
        (token, "")
    }

    /// What the players are called, such as `["White", "Black"]`, player one first.
    fn side_names(&self) -> [&'static str; 2];

    /// The diagram's width and height.
    fn size(&self) -> (usize, usize);

    /// The name of a cell in move text, or `None` for one that play never names.
    fn cell_name(&self, cell: usize) -> Option<String>;

    /// What stands on a cell.
    fn cell(&self, position: &Self::Position, cell: usize) -> Cell;

    /// What the piece with a [`Cell::symbol`] is called, unless a user invented it.
    fn piece_name(&self, symbol: char) -> Option<&'static str> {
        let names = ["pawn", "knight", "bishop", "rook", "queen", "king", "man", "disc"];
        "PNBRQKMD".find(symbol).map(|index| names[index])
    }

    /// The cells that a legal move touches.
    fn move_shape(&self, position: &Self::Position, mv: Self::Move) -> MoveShape;

    /// The last cell of a legal move's path. SAN asks this of every move, so chess games answer
    /// without building the shape.
    fn destination(&self, position: &Self::Position, mv: Self::Move) -> Option<usize> {
        self.move_shape(position, mv).path.last().copied()
    }

    /// The cell of the mover's king, if it is in check.
    fn check(&self, _position: &Self::Position) -> Option<usize> {
        None
    }

    /// Each player's pieces, discs or cells, in games where people count them.
    fn counts(&self, _position: &Self::Position) -> Option<[u32; 2]> {
        None
    }
}

/// The contents of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Whose piece, disc or region it is.
    pub owner: Option<Player>,
    /// A chess piece's capital letter, `M` or `K` for a draughts man or king, `D` for a disc, or a
    /// Filler colour's digit.
    pub symbol: Option<char>,
}

/// What sort of thing a move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveKind {
    /// A piece goes from the first cell of the path to the last.
    #[default]
    Piece,
    /// The king castles with the rook on this cell. The path is the king's, and may end where it began.
    Castle {
        /// Where the rook stands before the move.
        rook: usize,
    },
    /// A disc is put on the path's one cell.
    Place,
    /// The mover's region takes this colour. The path is empty.
    Colour(u8),
    /// The turn goes to the other side. The path is empty.
    Pass,
}

/// A move as cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveShape {
    /// What sort of move it is.
    pub kind: MoveKind,
    /// The start, then every landing cell.
    pub path: SmallVec<[usize; 4]>,
    /// The cells whose pieces are captured or flipped, or that the region gains.
    pub taken: SmallVec<[usize; 4]>,
    /// The [`Cell::symbol`] that the piece turns into.
    pub promotion: Option<char>,
}

/// Text that is not a position or a legal move. Each message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// Position text that is malformed, or describes an impossible position.
    #[error("bad position: {0}")]
    Position(String),
    /// A token that is malformed, or not legal here.
    #[error("illegal move {}: {why}", Quoted(text))]
    Move {
        /// The token.
        text: String,
        /// What is wrong with it.
        why: String,
    },
    /// A token that fits several legal moves.
    #[error("ambiguous move {}: it could be {}", Quoted(text), candidates.join(" or "))]
    Ambiguous {
        /// The token.
        text: String,
        /// The full text of each move that it fits.
        candidates: Vec<String>,
    },
}

impl TextError {
    /// A [`TextError::Position`].
    pub fn position(why: impl Into<String>) -> Self {
        Self::Position(why.into())
    }

    /// A [`TextError::Move`].
    pub fn illegal(text: &str, why: impl Into<String>) -> Self {
        Self::Move { text: text.to_owned(), why: why.into() }
    }
}

/// Shows a user's text in a message: in quotes, on one line, and cut short if it is long.
#[derive(Clone, Copy, Debug)]
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST: usize = 60;
        let mut characters = self.0.chars().map(|c| if c.is_control() { '?' } else { c });
        let head: String = characters.by_ref().take(LONGEST).collect();
        write!(out, "'{head}{}'", if characters.next().is_some() { "..." } else { "" })
    }
}
