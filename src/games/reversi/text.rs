//! Reversi positions and moves as text.

use fearless_simd::dispatch;

use super::{Board, Move, Position, Reversi};
use crate::game::{Bits, Cell, MoveKind, MoveShape, Notation, Player, Quoted, TextError, vector};

/// The spellings of a pass, each before any that it starts with.
const PASSES: [&str; 3] = ["pass", "pa", "0000"];

/// Reads 64 squares and the side to move. Spaces are free, and a `;` ends the text.
pub(super) fn read_position(text: &str) -> Result<Position, TextError> {
    let text = text.split(';').next().unwrap_or_default();
    let marks = text.chars().filter(|mark| !mark.is_whitespace()).map(read_mark);
    let marks = marks.collect::<Result<Vec<_>, _>>()?;
    let turn = match marks.get(64..) {
        Some(&[Some(turn)]) => turn,
        Some([None]) => return Err(TextError::position("the side to move must be X or O")),
        _ => {
            let found = marks.len();
            return Err(TextError::position(format!(
                "expected 64 squares and then X or O to move, but found {found} characters in all"
            )));
        }
    };
    let discs = |player: Player| {
        (0..64).filter(|&square| marks[square] == Some(player)).map(|square| 1 << square).sum()
    };
    Ok(Position::new(Board { mover: discs(turn), waiter: discs(!turn) }, turn))
}

fn read_mark(mark: char) -> Result<Option<Player>, TextError> {
    match mark {
        'X' | 'x' | '*' => Ok(Some(Player::One)),
        'O' | 'o' => Ok(Some(Player::Two)),
        '-' | '.' => Ok(None),
        _ => Err(TextError::position(format!(
            "{} is not X (black), O (white) or - (empty)",
            Quoted(&mark.to_string())
        ))),
    }
}

fn mark(owner: Option<Player>) -> char {
    owner.map_or('-', |player| ['X', 'O'][player.index()])
}

fn square_name(square: usize) -> String {
    format!("{}{}", char::from(b'a' + square as u8 % 8), square / 8 + 1)
}

/// The move that `text` starts with, and the text after it.
fn leading_move(text: &str) -> Option<(Move, &str)> {
    for pass in PASSES {
        if text.get(..pass.len()).is_some_and(|head| head.eq_ignore_ascii_case(pass)) {
            return Some((Move::PASS, &text[pass.len()..]));
        }
    }
    let [file, row] = text.as_bytes().first_chunk()?.map(|byte| byte.to_ascii_lowercase());
    (matches!(file, b'a'..=b'h') && matches!(row, b'1'..=b'8'))
        .then(|| (Move::place(usize::from(8 * (row - b'1') + file - b'a')), &text[2..]))
}

impl Notation for Reversi {
    fn position_text(&self, position: &Position) -> String {
        let squares = (0..64).map(|square| mark(self.cell(position, square).owner));
        squares.chain([' ', mark(Some(position.turn))]).collect()
    }

    fn move_text(&self, _position: &Position, mv: Move) -> String {
        mv.square().map_or_else(|| PASSES[0].to_owned(), square_name)
    }

    fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, TextError> {
        let Some((mv, "")) = leading_move(text) else {
            return Err(TextError::illegal(text, "a move is a square from a1 to h8, or pass"));
        };
        if legal.contains(&mv) {
            return Ok(mv);
        }
        let why = match mv.square() {
            None => "a side that can place a disc may not pass",
            Some(square) if position.board.empty() >> square & 1 == 0 => "the square is taken",
            Some(_) if position.targets == 0 => "the side to move must pass",
            Some(_) => "it turns no disc",
        };
        Err(TextError::illegal(text, why))
    }

    fn split_moves<'a>(&self, token: &'a str) -> (&'a str, &'a str) {
        match leading_move(token) {
            // A slip such as `a10` stays whole, so that the error quotes what was typed.
            Some((_, rest))
                if rest.starts_with(char::is_alphabetic) || rest.starts_with("0000") =>
            {
                token.split_at(token.len() - rest.len())
            }
            _ => (token, ""),
        }
    }

    fn side_names(&self) -> [&'static str; 2] {
        ["Black", "White"]
    }

    fn size(&self) -> (usize, usize) {
        (8, 8)
    }

    fn cell_name(&self, cell: usize) -> Option<String> {
        Some(square_name(cell))
    }

    fn cell(&self, position: &Position, cell: usize) -> Cell {
        let owner = Player::BOTH.into_iter().find(|&side| position.discs(side) >> cell & 1 != 0);
        Cell { owner, symbol: owner.map(|_| 'D') }
    }

    fn move_shape(&self, position: &Position, mv: Move) -> MoveShape {
        let Some(square) = mv.square() else {
            return MoveShape { kind: MoveKind::Pass, ..MoveShape::default() };
        };
        let flips = dispatch!(vector::level(), simd => position.board.flips(simd, square));
        MoveShape {
            kind: MoveKind::Place,
            path: [square].into_iter().collect(),
            taken: Bits(flips).collect(),
            promotion: None,
        }
    }

    fn counts(&self, position: &Position) -> Option<[u32; 2]> {
        Some(Player::BOTH.map(|player| position.discs(player).count_ones()))
    }
}
