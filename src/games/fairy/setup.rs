//! Between FEN and a legal position.

use super::position::{Position, Rights, passed_squares};
use super::rules::{Code, EMPTY, Rules, side_of};
use super::squares::{NOWHERE, Squares, file_of, rank_of, square_at, square_name, stored};
use crate::game::{Player, Quoted, TextError};
use crate::games::chess::fen::{Fields, SIDES, Square};

/// The place of the en passant field, which may hold several squares here.
const EN_PASSANT: usize = 3;

impl<const W: usize> Rules<W> {
    /// The position that `startFen` describes. Files in use leave fields out, and inherit castling
    /// rights that their pieces cannot have.
    pub fn start(&self) -> Result<Position<W>, TextError> {
        let mut words: Vec<&str> = self.definition.start.split_whitespace().collect();
        if words.first().is_some_and(|board| board.contains(['*', '[', '+'])) {
            return Err(TextError::position("no support for walls or pieces in hand"));
        }
        words.extend((words.len() == 1).then_some("w"));
        let is_counter = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        while let Some(place) = words.iter().take(EN_PASSANT + 1).skip(2).position(is_counter) {
            words.insert(2 + place, "-");
        }
        self.set_up(words, None)
    }

    /// The position that a FEN describes, in a game that began from `start`.
    pub fn read(&self, text: &str, start: &Position<W>) -> Result<Position<W>, TextError> {
        self.set_up(text.split_whitespace().collect(), Some(start))
    }

    /// The one place where text becomes a position that the generator can trust.
    fn set_up(
        &self,
        mut words: Vec<&str>,
        start: Option<&Position<W>>,
    ) -> Result<Position<W>, TextError> {
        let en_passant = words.get_mut(EN_PASSANT).map_or("-", |word| std::mem::replace(word, "-"));
        let fields =
            Fields::parse(&words.join(" "), self.definition.width, self.definition.height)?;
        let mut position = Position {
            black_to_move: fields.turn == Player::One,
            clock: fields.clock,
            move_number: fields.move_number,
            ..self.place_pieces(&fields)?
        };
        self.check_pieces(&position, start.unwrap_or(&position))?;
        self.find_threats(&mut position);
        if position.in_check() {
            let side = SIDES[position.mover()];
            return Err(TextError::position(format!("{side} is in check, but is not to move")));
        }
        self.hand_over(&mut position);
        for letter in fields.castling.chars() {
            if let Err(why) = self.grant_right(&mut position, letter)
                && start.is_some()
            {
                let letter = letter.to_string();
                return Err(TextError::position(format!(
                    "the castling right {} {why}",
                    Quoted(&letter)
                )));
            }
        }
        if en_passant != "-" {
            let (from, to) = self.find_rush(&position, en_passant).map_err(|why| {
                TextError::position(format!("the en passant field {} {why}", Quoted(en_passant)))
            })?;
            self.allow_en_passant(&mut position, from, to);
        }
        Ok(position)
    }

    fn place_pieces(&self, fields: &Fields) -> Result<Position<W>, TextError> {
        let mut position = Position::EMPTY;
        for (cell, &letter) in fields.cells.iter().enumerate() {
            let Some(letter) = letter else { continue };
            let code = self.codes(0).chain(self.codes(1)).find(|&code| self.letter(code) == letter);
            let code = code.ok_or_else(|| {
                TextError::position(format!(
                    "{} is not a piece of this variant",
                    Quoted(&letter.to_string())
                ))
            })?;
            self.put(&mut position, self.square_of(cell), code);
        }
        Ok(position)
    }

    /// A side has a king if it began with one, and no pawn is stuck where it had to promote.
    fn check_pieces(&self, position: &Position<W>, start: &Position<W>) -> Result<(), TextError> {
        for (side, name) in SIDES.into_iter().enumerate() {
            let royal = self.codes(side).find(|&code| self.piece(code).royal);
            let kings = royal.map_or(0, |code| position.count(code));
            if kings != u8::from(start.kings[side] != NOWHERE) {
                let wanted = if start.kings[side] == NOWHERE { "none" } else { "one" };
                return Err(TextError::position(format!("{name} has {kings} kings, not {wanted}")));
            }
        }
        let unpromoted = |&square: &usize| {
            let code = position.cells[square];
            self.definition.must_promote
                && self.piece(code).promotion_region.has(square)
                && start.cells[square] != code
                && !self.promotions[side_of(code)].contains(&code)
        };
        match position.occupied().find(unpromoted).map(square_name) {
            Some(square) => {
                Err(TextError::position(format!("the pawn on {square} has not promoted")))
            }
            None => Ok(()),
        }
    }

    /// Adds the right that a letter of FEN, X-FEN or Shredder-FEN stands for.
    fn grant_right(&self, position: &mut Position<W>, letter: char) -> Result<(), &'static str> {
        let side = usize::from(letter.is_lowercase());
        if !self.definition.castling.allowed {
            return Err("is in a variant with no castling");
        }
        let missing = "has no king and rook on their castling rank";
        let king = self.castling_king(position, side).ok_or(missing)?;
        let rook =
            self.castling_rook(position, king, letter.to_ascii_lowercase()).ok_or(missing)?;
        let wing = usize::from(rook > king);
        let rook_file = self.definition.castling.target_files[wing] + 1;
        if [rook_file >= self.definition.width, rook_file < 2][wing] {
            return Err("would put the rook off the board");
        }
        let rights = &mut position.rights[side];
        if stored(rights.rooks[wing]).is_some_and(|other| other != rook) {
            return Err("is the second on one side of its king");
        }
        rights.king = king as u8;
        rights.rooks[wing] = rook as u8;
        Ok(())
    }

    fn castling_king(&self, position: &Position<W>, side: usize) -> Option<usize> {
        let rules = self.definition.castling;
        let may_castle = |&square: &usize| {
            self.own_rank(side, square) == rules.rank
                && self.piece(position.cells[square]).castles_as_king
        };
        let mut kings: Squares<W> = position.sides[side].filter(may_castle).collect();
        let alone = kings.size() == 1;
        kings.find(|&square| alone || file_of(square) == rules.king_file)
    }

    /// The rook that a small letter names. `k` is the kingside, so `z` stands for the file k.
    fn castling_rook(&self, position: &Position<W>, king: usize, letter: char) -> Option<usize> {
        let [first, last] = self.definition.castling.rook_files;
        let mut rooks = position.sides[side_of(position.cells[king])].filter(|&square| {
            rank_of(square) == rank_of(king)
                && square != king
                && self.piece(position.cells[square]).castles_as_rook
        });
        match letter {
            'k' => rooks.filter(|&rook| rook > king && file_of(rook) <= last).last(),
            'q' => rooks.find(|&rook| rook < king && file_of(rook) >= first),
            'z' => rooks.find(|&rook| file_letter(rook) == 'k'),
            _ => rooks.find(|&rook| file_letter(rook) == letter),
        }
    }

    /// The first move that passed the squares of an en passant field, which may also name its end.
    fn find_rush(
        &self,
        position: &Position<W>,
        field: &str,
    ) -> Result<(usize, usize), &'static str> {
        let (mut named, mut rest) = (Squares::NONE, field);
        while !rest.is_empty() {
            let split = Square::split(rest, self.definition.width, self.definition.height);
            let (square, after) = split.ok_or("is not a square or -")?;
            (named, rest) = (named | Squares::of(square_at(square.file, square.rank)), after);
        }
        let occupied = position.occupied();
        let enemies = position.sides[position.mover() ^ 1];
        let mut rushes =
            (if named.meets(enemies) { named & enemies } else { enemies }).flat_map(|to| {
                let fits = move |&from: &usize| {
                    let code = position.cells[to];
                    let passed = passed_squares::<W>(from, to);
                    self.is_rush(code, from, to)
                        && self.piece(code).first_moves.reaches(from, to, occupied)
                        && !passed.is_empty()
                        && named - Squares::of(to) == passed
                };
                ((self.piece(position.cells[to]).home & self.board) - occupied)
                    .filter(fits)
                    .map(move |from| (from, to))
            });
        match (rushes.next(), rushes.next()) {
            (Some(rush), None) => Ok(rush),
            (None, _) => Err("is not where a piece has just passed"),
            _ => Err("fits two pieces: add the square of the one that moved"),
        }
    }

    /// A position's FEN. With `shredder`, castling rights are file letters.
    pub fn write(&self, position: &Position<W>, shredder: bool) -> String {
        let Position { clock, move_number, .. } = *position;
        let width = self.definition.width;
        let cells = (0..width * self.definition.height)
            .map(|cell| position.cells[self.square_of(cell)])
            .map(|code| (code != EMPTY).then(|| self.letter(code)));
        let castling = (0..2).flat_map(|side| [(side, 1), (side, 0)]).filter_map(|(side, wing)| {
            let letter = self.right_letter(position, position.rights[side], wing, shredder)?;
            Some(if side == 0 { letter.to_ascii_uppercase() } else { letter })
        });
        let (cells, castling, turn) =
            (cells.collect(), castling.collect(), Player::BOTH[position.mover()]);
        let text = Fields { width, cells, turn, castling, en_passant: None, clock, move_number }
            .to_string();
        let [Some(from), Some(to)] = position.rush.map(stored) else { return text };
        let name = |square| square_name(square).to_string();
        let mut en_passant: String = passed_squares::<W>(from, to).map(name).collect();
        if file_of(from) != file_of(to) || self.find_rush(position, &en_passant).is_err() {
            en_passant += &name(to);
        }
        let mut words: Vec<&str> = text.split(' ').collect();
        words[EN_PASSANT] = &en_passant;
        words.join(" ")
    }

    fn right_letter(
        &self,
        position: &Position<W>,
        rights: Rights,
        wing: usize,
        shredder: bool,
    ) -> Option<char> {
        let (king, rook) = (stored(rights.king)?, stored(rights.rooks[wing])?);
        let plain = ['q', 'k'][wing];
        let file = file_letter(rook);
        let letters = if shredder { [file, plain, 'z'] } else { [plain, file, 'z'] };
        letters.into_iter().find(|&letter| self.castling_rook(position, king, letter) == Some(rook))
    }

    /// A piece's letter in FEN.
    fn letter(&self, code: Code) -> char {
        let letter = self.piece(code).letter;
        if side_of(code) == 0 { letter } else { letter.to_ascii_lowercase() }
    }
}

fn file_letter(square: usize) -> char {
    char::from(b'a' + file_of(square) as u8)
}
