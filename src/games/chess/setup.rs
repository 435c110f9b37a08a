//! Between a FEN's unchecked fields and a legal position.

use rand::seq::SliceRandom;

use super::attacks::{RANK_1, RANK_8, forward};
use super::fen::{Fields, SIDES, Square};
use super::notation::square_name;
use super::{Chess, Piece, Position};
use crate::game::{Bits, Player, Quoted, TextError, seed};

/// The FEN of the Chess960 start that a seed picks.
pub fn shuffled_start(seed: u64) -> String {
    let (mut random, mut row) = (seed::random(seed), *b"rnbqkbnr");
    loop {
        row.shuffle(&mut random);
        let bishop_files: usize = (0..8).filter(|&file| row[file] == b'b').sum();
        if bishop_files % 2 == 1 && row.iter().filter(|letter| b"rk".contains(letter)).eq(b"rkr") {
            let black: String = row.into_iter().map(char::from).collect();
            return format!(
                "{black}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1",
                black.to_uppercase()
            );
        }
    }
}

impl Chess {
    /// The one place where a setup becomes a position that the generator can trust.
    pub(super) fn set_up(&self, fields: &Fields) -> Result<Position, TextError> {
        let mut position = place_pieces(fields)?;
        if position.pawns & (RANK_1 | RANK_8) != 0 {
            return Err(TextError::position("a pawn stands on the first or last rank"));
        }
        if self.in_check(&position.passed()) {
            let side = SIDES[(!position.turn).index()];
            return Err(TextError::position(format!("{side} is in check, but is not to move")));
        }
        for letter in fields.castling.chars() {
            position.castling |= 1 << self.castling_rook(&position, letter)?;
        }
        if let Some(square) = fields.en_passant {
            position.en_passant = self.en_passant_square(&position, square)?;
        }
        Ok(Position { clock: fields.clock, move_number: fields.move_number, ..position })
    }

    /// The rook that a letter of FEN, X-FEN or Shredder-FEN gives the right to castle with.
    fn castling_rook(&self, position: &Position, letter: char) -> Result<usize, TextError> {
        let refuse = |why: &str| {
            let letter = letter.to_string();
            TextError::position(format!("the castling right {} {why}", Quoted(&letter)))
        };
        let player = owner(letter);
        let (king, home) = (position.king_of(player), RANK_1 << (56 * player.index()));
        let rooks = Bits(position.pieces(Piece::Rook) & position.side(player) & home);
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.filter(|&rook| rook > king).max(),
            'q' => rooks.filter(|&rook| rook < king).min(),
            file @ 'a'..='h' => {
                rooks.into_iter().find(|rook| rook % 8 == file as usize - 'a' as usize)
            }
            _ => return Err(refuse("is not K, Q, k, q or a file")),
        };
        let rook = rook.filter(|_| home >> king & 1 != 0);
        let rook = rook.ok_or_else(|| refuse("has no king and rook on their first rank"))?;
        if !self.chess960 && "KQkq".contains(letter) && !is_orthodox(king, rook) {
            return Err(refuse("needs its king and rook unmoved; for Chess960, set UCI_Chess960"));
        }
        let mut rights = Bits(position.castling & home);
        if rights.any(|other| other != rook && (other > king) == (rook > king)) {
            return Err(refuse("is the second on one side of its king"));
        }
        Ok(rook)
    }

    /// The square if it can be captured on, else 0.
    fn en_passant_square(&self, position: &Position, square: Square) -> Result<u8, TextError> {
        let (index, step) = (square.rank * 8 + square.file, forward(position.turn));
        let target = 1u64 << index;
        if square.rank != [5, 2][position.turn.index()]
            || position.pawns & position.them & target.rotate_right(step) == 0
            || position.occupied() & (target | target.rotate_left(step)) != 0
        {
            let why = format!("no pawn has just stepped over the en passant square {square}");
            return Err(TextError::position(why));
        }
        Ok(if self.en_passant_capturers(*position, index) == 0 { 0 } else { index as u8 })
    }

    /// Castling is `KQkq` where that is plain, and otherwise names the rook's file.
    pub(super) fn fields(&self, position: &Position) -> Fields {
        let cased = |square: usize, letter: char| match position.side(Player::One) >> square & 1 {
            0 => letter.to_ascii_lowercase(),
            _ => letter,
        };
        let letter = |square: usize| {
            let occupied = position.occupied() >> square & 1 != 0;
            occupied.then(|| cased(square, position.piece_on(square).letter()))
        };
        let right = |rook: usize| {
            let king = position.king_of(Player::BOTH[rook / 56]);
            match rook % 8 {
                file if self.chess960 || !is_orthodox(king, rook) => char::from(b'A' + file as u8),
                0 => 'Q',
                _ => 'K',
            }
        };
        let mut rooks: Vec<usize> = Bits(position.castling).collect();
        rooks.sort_by_key(|rook| rook ^ 7);
        Fields {
            width: 8,
            cells: (0..64).map(|cell| letter(cell ^ 56)).collect(),
            turn: position.turn,
            castling: rooks.into_iter().map(|rook| cased(rook, right(rook))).collect(),
            en_passant: (position.en_passant != 0).then(|| square_name(position.en_passant)),
            clock: position.clock,
            move_number: position.move_number,
        }
    }
}

/// Whether a king and rook stand where they do in ordinary chess.
pub(super) fn is_orthodox(king: usize, rook: usize) -> bool {
    king % 8 == 4 && matches!(rook % 8, 0 | 7)
}

fn owner(letter: char) -> Player {
    if letter.is_uppercase() { Player::One } else { Player::Two }
}

fn place_pieces(fields: &Fields) -> Result<Position, TextError> {
    let mut position = Position::empty(fields.turn);
    for player in [fields.turn, !fields.turn] {
        let mut kings = 0;
        for (cell, letter) in fields.cells.iter().enumerate() {
            let Some(letter) = letter.filter(|&letter| owner(letter) == player) else { continue };
            let is_named = |piece: &Piece| piece.letter() == letter.to_ascii_uppercase();
            let piece = Piece::ALL.into_iter().find(is_named).ok_or_else(|| {
                TextError::position(format!("{} is not a chess piece", Quoted(&letter.to_string())))
            })?;
            position.place(piece, cell as u8 ^ 56);
            kings += usize::from(piece == Piece::King);
        }
        if kings != 1 {
            let side = SIDES[player.index()];
            return Err(TextError::position(format!("{side} has {kings} kings, not one")));
        }
        position = position.passed();
    }
    Ok(position)
}
