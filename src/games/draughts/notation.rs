//! Moves as text and as cells.

use super::captures::Path;
use super::rules::Priority;
use super::{Draughts, Move, Position};
use crate::game::{Bits, Cell, MoveKind, MoveList, MoveShape, Notation, Player, TextError};

impl Notation for Draughts {
    fn position_text(&self, position: &Position) -> String {
        self.fen(position)
    }

    fn move_text(&self, position: &Position, mv: Move) -> String {
        let names: Vec<_> = self.path(position, mv).iter().map(|&at| self.name(at)).collect();
        names.join(if mv.victims(position) == 0 { "-" } else { "x" })
    }

    fn read_move(
        &self,
        position: &Position,
        legal: &[Move],
        text: &str,
    ) -> Result<Move, TextError> {
        let given = self.read_path(text).map_err(|why| TextError::illegal(text, why))?;
        let starts_there = |mv: &Move| mv.from(position) == 1 << given[0];
        let own: MoveList<Move> = legal.iter().copied().filter(starts_there).collect();
        let paths = self.paths(position, &own);
        if let Some(&(exact, _)) = paths.iter().find(|(_, path)| *path == given) {
            return Ok(exact);
        }
        let fits = |mv: &Move| paths.iter().any(|(its, path)| its == mv && outlines(&given, path));
        match own.iter().copied().filter(fits).collect::<MoveList<_>>()[..] {
            [only] => Ok(only),
            [] => Err(TextError::illegal(text, self.why_illegal(position, legal, &given))),
            ref several => Err(TextError::Ambiguous {
                text: text.to_owned(),
                candidates: several.iter().map(|&mv| self.move_text(position, mv)).collect(),
            }),
        }
    }

    fn side_names(&self) -> [&'static str; 2] {
        Player::BOTH.map(|player| if player == self.rules.white { "White" } else { "Black" })
    }

    fn size(&self) -> (usize, usize) {
        (self.rules.size, self.rules.size)
    }

    fn cell_name(&self, cell: usize) -> Option<String> {
        self.rules.cell_name(cell)
    }

    fn cell(&self, position: &Position, cell: usize) -> Cell {
        let bit = self.rules.cell_square(cell).map_or(0, |square| 1 << square);
        let owner = Player::BOTH.into_iter().find(|&player| position.pieces(player) & bit != 0);
        Cell { owner, symbol: owner.map(|_| if position.kings & bit == 0 { 'M' } else { 'K' }) }
    }

    fn move_shape(&self, position: &Position, mv: Move) -> MoveShape {
        let cell = |square: usize| self.rules.square_cell(square);
        let crowned = mv.from(position) & position.kings == 0
            && self.play_move(position, mv).kings & mv.to(position) != 0;
        MoveShape {
            kind: MoveKind::Piece,
            path: self.path(position, mv).into_iter().map(cell).collect(),
            taken: Bits(mv.victims(position)).map(cell).collect(),
            promotion: crowned.then_some('K'),
        }
    }

    fn counts(&self, position: &Position) -> Option<[u32; 2]> {
        Some(Player::BOTH.map(|player| position.pieces(player).count_ones()))
    }
}

impl Draughts {
    fn name(&self, square: usize) -> String {
        self.rules.cell_name(self.rules.square_cell(square)).unwrap_or_default()
    }

    /// The path that names a move. Where a king has a choice it lands as early as it can, which is
    /// PDN's rule for two victims on one line.
    fn path(&self, position: &Position, mv: Move) -> Path {
        let lengths = |path: &Path| -> Vec<usize> {
            let row = |square: usize| super::board::coordinates(square).0;
            path.windows(2).map(|leg| row(leg[0]).abs_diff(row(leg[1]))).collect()
        };
        let paths = self.paths(position, &[mv]).into_iter().map(|(_, path)| path);
        paths.min_by_key(lengths).unwrap_or_default()
    }

    /// The squares in a token. Coordinates need no separator, and `!`, `?` or `*` may follow.
    fn read_path(&self, text: &str) -> Result<Path, String> {
        let mut spaced = String::new();
        for c in text.trim_end_matches(['!', '?', '*']).chars().map(|c| c.to_ascii_lowercase()) {
            match c {
                'x' | ':' | '×' | '–' => spaced.push('-'),
                'a'..='w' if spaced.ends_with(|c: char| c.is_ascii_digit()) => {
                    spaced.extend(['-', c])
                }
                _ => spaced.push(c),
            }
        }
        if !spaced.contains('-') {
            let example = if self.rules.algebraic { "c3-d4 or c3xe5" } else { "11-15 or 11x18" };
            return Err(format!("write a move like {example}"));
        }
        spaced.split('-').map(|square| Ok(self.rules.read_square(square.trim())?.1)).collect()
    }

    fn why_illegal(&self, position: &Position, legal: &[Move], given: &[usize]) -> String {
        const LISTED: usize = 8;
        let (from, name) = (1 << given[0], self.name(given[0]));
        let list = |moves: &[Move]| {
            let mut texts: Vec<_> = moves.iter().map(|&mv| self.move_text(position, mv)).collect();
            texts.sort();
            if texts.len() > LISTED {
                texts.splice(LISTED.., ["others".to_owned()]);
            }
            texts.join(" or ")
        };
        let side = self.side_names()[position.turn.index()];
        if self.must_capture(position) {
            let rule = match self.rules.priority {
                _ if position.ours & from == 0 || self.rules.single_captures => "",
                Priority::Any => ", to its end",
                Priority::ByKing => ", to its end and with a king if possible",
                Priority::MostPieces => ", of the most pieces",
                Priority::MostKings => ", of the most pieces and then the most kings",
                Priority::EarliestKings => ", of the most pieces and then by the rank of kings",
            };
            return format!("a capture is compulsory{rule}: {}", list(legal));
        }
        if position.ours & from == 0 {
            return format!("{side} is to move, and has no piece on {name}");
        }
        let own: Vec<_> = legal.iter().copied().filter(|mv| mv.0 & from != 0).collect();
        match own[..] {
            [] => format!("the piece on {name} cannot move"),
            _ => format!("the piece on {name} can only play {}", list(&own)),
        }
    }
}

/// Whether `given` is `path` with some of the squares between its ends left out.
fn outlines(given: &[usize], path: &[usize]) -> bool {
    let mut rest = path.iter();
    given.first() == path.first()
        && given.last() == path.last()
        && given.iter().all(|square| rest.any(|landing| landing == square))
}
