//! Standard algebraic notation, for chess on any board with any pieces.
//!
//! In the other families these functions read and write the game's own move text, so a caller need
//! not ask which game it has.

use smallvec::SmallVec;

use crate::engine::{Board, Family};
use crate::game::{MoveKind, MoveShape, Reason, TextError};
use crate::games::chess::fen::Square;

const PAWN: char = 'P';

type Indices = SmallVec<[usize; 8]>;

/// A legal move, with `+` or `#` if it checks or mates. This copies the game: along a whole game
/// or line, use [`play`].
pub fn write(board: &Board, index: usize) -> String {
    if is_chess(board) { play(&mut board.clone(), index) } else { board.move_text(index) }
}

/// Plays a legal move, and returns what [`write()`] gives for it.
pub fn play(board: &mut Board, index: usize) -> String {
    let mut text = if is_chess(board) { describe(board, index) } else { board.move_text(index) };
    board.play_move(index);
    if board.check().is_some() {
        let mates = board.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate);
        text.push(if mates { '#' } else { '+' });
    }
    text
}

/// The legal move that a token names. Takes long algebraic and coordinate moves too, figurines,
/// either case, and any marks at the end.
pub fn read(board: &Board, text: &str) -> Result<usize, TextError> {
    if !is_chess(board) || board.move_count() == 0 {
        return board.find_move(text.trim_end_matches(['!', '?']));
    }
    let letters = letters(text);
    let fits = match Pattern::parse(board, &letters) {
        Some(pattern) if pattern.is_coordinates(board) => {
            return board.find_move(&String::from_utf8_lossy(&letters));
        }
        Some(pattern) => pattern.fits(board),
        None if matches!(text, "--" | "Z0" | "0000" | "@@@@") => {
            return Err(TextError::illegal(text, "a game cannot have a null move"));
        }
        None => castlings(board, &letters).ok_or_else(|| {
            TextError::illegal(text, "write a move like e4, Nxf3, e8=Q, O-O or e2e4")
        })?,
    };
    match fits[..] {
        [only] => Ok(only),
        [] => {
            let side = board.side_names()[board.turn().index()];
            let check = if board.check().is_some() { " is in check, and" } else { "" };
            Err(TextError::illegal(text, format!("{side}{check} has no such move")))
        }
        _ => Err(TextError::Ambiguous {
            text: text.to_owned(),
            candidates: fits.iter().map(|&index| describe(board, index)).collect(),
        }),
    }
}

fn is_chess(board: &Board) -> bool {
    matches!(board.variant().family, Family::Chess | Family::Fairy)
}

fn square(board: &Board, cell: usize) -> Square {
    let (width, height) = board.size();
    Square { file: cell % width, rank: height - 1 - cell / width }
}

/// The legal moves whose piece ends on a cell.
fn arrivals(board: &Board, cell: usize) -> impl Iterator<Item = (usize, MoveShape)> {
    board.moves_to(cell).into_iter().map(|index| (index, board.move_shape(index)))
}

/// A move without its check sign.
fn describe(board: &Board, index: usize) -> String {
    let shape = board.move_shape(index);
    let (from, to) = match (shape.kind, &shape.path[..]) {
        (MoveKind::Castle { rook }, &[king, ..]) => {
            return if rook > king { "O-O" } else { "O-O-O" }.to_owned();
        }
        (MoveKind::Piece, &[from, .., to]) => (from, to),
        _ => return board.move_text(index),
    };
    let (piece, origin) = (board.cell(from).symbol, square(board, from));
    let (is_pawn, captures) = (piece == Some(PAWN), !shape.taken.is_empty());
    let rivals: SmallVec<[Square; 4]> = arrivals(board, to)
        .filter(|(_, other)| other.kind == MoveKind::Piece && other.path[0] != from)
        .filter(|(_, other)| board.cell(other.path[0]).symbol == piece)
        .filter(|(_, other)| !is_pawn || captures || other.taken.is_empty())
        .map(|(_, other)| square(board, other.path[0]))
        .collect();
    let needs_rank = rivals.iter().any(|rival| rival.file == origin.file);
    let needs_file = match needs_rank {
        true => is_pawn || rivals.iter().any(|rival| rival.rank == origin.rank),
        false => is_pawn && captures || !rivals.is_empty(),
    };
    let mut text = String::with_capacity(8);
    text.extend(piece.filter(|_| !is_pawn));
    text.extend(needs_file.then(|| char::from(b'a' + origin.file as u8)));
    if needs_rank {
        text += &(origin.rank + 1).to_string();
    }
    text.extend(captures.then_some('x'));
    text += &square(board, to).to_string();
    text.extend(shape.promotion.into_iter().flat_map(|letter| ['=', letter]));
    text
}

/// A token's letters and digits, without the signs that only describe the move.
fn letters(text: &str) -> SmallVec<[u8; 16]> {
    let mut letters = SmallVec::new();
    for (at, character) in text.char_indices() {
        match character {
            '×' | ':' | '-' | '–' | '=' | '/' | '+' | '#' | '!' | '?' | '.' => {}
            // At either end it is a fairy piece's letter.
            'x' | 'X' if at > 0 && text[at..].contains(|c: char| c.is_ascii_digit()) => {}
            '♔'..='♟' => letters.push(b"KQRBNP"[(character as usize - '♔' as usize) % 6]),
            _ => letters.push(u8::try_from(character).unwrap_or(u8::MAX)),
        }
    }
    if letters.ends_with(b"ep") {
        letters.truncate(letters.len() - 2);
    }
    letters
}

/// The moves that `O-O` or `O-O-O` names, or `None` for any other text.
fn castlings(board: &Board, letters: &[u8]) -> Option<Indices> {
    let is_castling = matches!(letters.len(), 2 | 3) && letters.iter().all(|c| b"Oo0".contains(c));
    let fits = |&index: &usize| {
        let MoveShape { kind, path, .. } = board.move_shape(index);
        matches!(kind, MoveKind::Castle { rook } if (rook > path[0]) == (letters.len() == 2))
    };
    is_castling.then(|| (0..board.move_count()).filter(fits).collect())
}

/// What a token says about a move.
struct Pattern {
    /// The letters before the origin's rank: a piece, a file, both or neither.
    head: [Option<u8>; 2],
    rank: Option<usize>,
    to: usize,
    /// Whether the target's file is a capital, so that case does not tell a piece from a file.
    capitals: bool,
    promotion: Option<char>,
}

impl Pattern {
    fn parse(board: &Board, letters: &[u8]) -> Option<Self> {
        let (rest, promotion) = match letters.split_last()? {
            (last, rest) if last.is_ascii_alphabetic() => (rest, Some(last.to_ascii_uppercase())),
            _ => (letters, None),
        };
        let (rest, to_rank) = split_rank(rest);
        let (to_file, rest) = rest.split_last()?;
        let (head, rank) = split_rank(rest);
        let (width, height) = board.size();
        let column = file_index(*to_file).filter(|&file| file < width)?;
        let row = height.checked_sub(to_rank.filter(|&rank| rank > 0)?)?;
        (head.len() <= 2 && head.iter().all(u8::is_ascii_alphabetic)).then(|| Self {
            head: [head.first().copied(), head.get(1).copied()],
            rank,
            to: row * width + column,
            capitals: to_file.is_ascii_uppercase(),
            promotion: promotion.map(char::from),
        })
    }

    fn is_coordinates(&self, board: &Board) -> bool {
        let ([Some(first), None], Some(_)) = (self.head, self.rank) else { return false };
        (first.is_ascii_lowercase() || self.capitals)
            && file_index(first).is_some_and(|file| file < board.size().0)
    }

    fn fits(&self, board: &Board) -> Indices {
        let as_piece =
            |letter: u8, file| self.moves(board, letter.to_ascii_uppercase().into(), file);
        match self.head {
            [None, _] => self.moves(board, PAWN, None),
            [Some(letter), None] if self.capitals => as_piece(letter, None)
                .into_iter()
                .chain(self.moves(board, PAWN, Some(letter)))
                .collect(),
            [Some(letter), None] if letter.is_ascii_lowercase() => {
                let pawns = self.moves(board, PAWN, Some(letter));
                if pawns.is_empty() { as_piece(letter, None) } else { pawns }
            }
            [Some(letter), file] => as_piece(letter, file),
        }
    }

    /// The moves of one kind of piece that fit. Those with just the promotion given come before all
    /// others, and a plain move before castling.
    fn moves(&self, board: &Board, piece: char, file: Option<u8>) -> Indices {
        let (mut exact, mut loose) = (Indices::new(), Indices::new());
        for (index, shape) in arrivals(board, self.to) {
            if board.cell(shape.path[0]).symbol != Some(piece) {
                continue;
            }
            let origin = square(board, shape.path[0]);
            let fits_file = match file {
                Some(letter) => file_index(letter) == Some(origin.file),
                None => piece != PAWN || shape.taken.is_empty(),
            };
            if !fits_file || self.rank.is_some_and(|rank| rank != origin.rank + 1) {
                continue;
            }
            match shape.kind {
                MoveKind::Piece if shape.promotion == self.promotion => exact.push(index),
                MoveKind::Castle { .. } if shape.path[0].abs_diff(self.to) < 2 => {}
                _ if self.promotion.is_none() => loose.push(index),
                _ => {}
            }
        }
        if exact.is_empty() { loose } else { exact }
    }
}

fn file_index(letter: u8) -> Option<usize> {
    letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from)
}

/// Splits a number of one or two digits off the end.
fn split_rank(letters: &[u8]) -> (&[u8], Option<usize>) {
    let digit = |byte: u8| usize::from(byte - b'0');
    match *letters {
        [ref rest @ .., tens @ b'1'..=b'9', units @ b'0'..=b'9'] => {
            (rest, Some(10 * digit(tens) + digit(units)))
        }
        [ref rest @ .., units @ b'0'..=b'9'] => (rest, Some(digit(units))),
        _ => (letters, None),
    }
}
