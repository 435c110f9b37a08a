//! Positions as PDN FEN.

use super::draws::Clocks;
use super::{Draughts, Position};
use crate::game::{Notation, Player, Quoted, TextError};

impl Draughts {
    /// Reads a PDN FEN, bare or in its tag.
    pub fn read_position(&self, text: &str) -> Result<Position, TextError> {
        self.read_fields(&tidy(text)).map_err(TextError::Position)
    }

    fn read_fields(&self, text: &str) -> Result<Position, String> {
        let mut fields = text.split(':');
        let first = fields.next().unwrap_or_default();
        let turn = self.read_colour(first).ok_or_else(|| {
            format!(
                "it must start with the side to move, W or B, and a colon, not {}",
                Quoted(first)
            )
        })?;
        let (mut lists, mut kings, mut reversible) = ([None; 2], 0, 0);
        for field in fields.filter(|field| !field.is_empty()) {
            let (letter, rest) = field.split_at(field.ceil_char_boundary(1));
            if let Some(player) = self.read_colour(letter) {
                if lists[player.index()].is_some() {
                    return Err(format!("{} has two fields", self.side_names()[player.index()]));
                }
                let taken = lists[(!player).index()].unwrap_or(0);
                let (pieces, crowned) = self.read_pieces(rest, player, taken)?;
                lists[player.index()] = Some(pieces);
                kings |= crowned;
                continue;
            }
            match (letter, rest.parse::<u32>()) {
                ("h", Ok(plies)) => reversible = u8::try_from(plies).unwrap_or(u8::MAX),
                ("f", Ok(_)) => {}
                _ => return Err(format!("{} is not a list of W or B pieces", Quoted(field))),
            }
        }
        if lists == [None; 2] {
            return Err("it lists no pieces; write it like W:W21,22,K5:B1,2".into());
        }
        let mut position = Position::new(lists.map(Option::unwrap_or_default), kings, turn);
        position.clocks = Clocks::after_king_moves(reversible);
        Ok(position)
    }

    fn read_colour(&self, letter: &str) -> Option<Player> {
        match letter {
            "w" => Some(self.rules.white),
            "b" => Some(!self.rules.white),
            _ => None,
        }
    }

    /// One side's pieces, and the kings among them.
    fn read_pieces(&self, list: &str, player: Player, taken: u64) -> Result<(u64, u64), String> {
        let (mut pieces, mut kings) = (0, 0);
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let is_king = item.starts_with('k');
            let range = &item[usize::from(is_king)..];
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let last = last.strip_prefix('k').filter(|_| is_king).unwrap_or(last);
            let numbers = self.rules.read_square(first)?.0..=self.rules.read_square(last)?.0;
            if numbers.is_empty() {
                return Err(format!("the range {} runs backwards", Quoted(item)));
            }
            for (number, square) in self.rules.numbered_squares() {
                let bit = u64::from(numbers.contains(&number)) << square;
                let name = || if first == last { first.to_owned() } else { number.to_string() };
                if bit & (pieces | taken) != 0 {
                    return Err(format!("square {} is used twice", Quoted(&name())));
                }
                if !is_king && bit & self.board.sides[player.index()].crowning != 0 {
                    return Err(format!("the man on {} is on its crowning row", Quoted(&name())));
                }
                pieces |= bit;
                kings |= if is_king { bit } else { 0 };
            }
        }
        Ok((pieces, kings))
    }

    pub(super) fn fen(&self, position: &Position) -> String {
        let list = |player: Player| {
            let squares = self.rules.numbered_squares();
            let own = squares.filter(|(_, square)| position.pieces(player) >> square & 1 != 0);
            let crown = |square: usize| if position.kings >> square & 1 != 0 { "K" } else { "" };
            let items = own.map(|(number, square)| format!("{}{number}", crown(square)));
            items.collect::<Vec<_>>().join(",")
        };
        let white = self.rules.white;
        let turn = if position.turn == white { 'W' } else { 'B' };
        format!("{turn}:W{}:B{}", list(white), list(!white))
    }
}

/// The FEN in lower case, without its tag, quotes, spaces and final dot. A space between two
/// squares becomes a comma, so that `1 2` is never read as 12.
fn tidy(text: &str) -> String {
    let mut tidy = String::new();
    for word in text.split_whitespace() {
        if tidy.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(char::is_alphanumeric) {
            tidy.push(',');
        }
        tidy.push_str(&word.to_ascii_lowercase());
    }
    let untagged = tidy.strip_prefix("[fen").and_then(|rest| rest.strip_suffix(']'));
    untagged.unwrap_or(&tidy).trim_matches('"').trim_end_matches('.').to_owned()
}
