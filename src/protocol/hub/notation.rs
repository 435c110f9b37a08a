//! Draughts positions, moves and scores as Hub writes them.
//!
//! The specification covers 10x10 only. Other boards follow pydraughts: a position is read from
//! the first mover's side of the board, and that side is `W` whatever its colour.

use crate::engine::{Board, Error, Value};
use crate::game::{Player, Quoted, TextError};
use crate::protocol::fields::units;

/// A win in n plies is this score less n, in hundredths of a man.
const WIN: i32 = 10_000;
/// Clients take any score beyond this for a win with a distance.
const GREATEST_LEAD: i32 = 9_000;
/// How many legal moves an error lists.
const LISTED: usize = 8;

/// The side to move, then a letter for each square.
pub(crate) fn position_text(board: &Board) -> String {
    let letter = |cell: usize| {
        let cell = board.cell(cell);
        let man = cell.owner.map_or('e', |owner| ['w', 'b'][owner.index()]);
        if cell.symbol == Some('K') { man.to_ascii_uppercase() } else { man }
    };
    [['W', 'B'][board.turn().index()]].into_iter().chain(cells(board).map(letter)).collect()
}

/// The FEN of a position, for the variant of `board`.
pub(super) fn fen(board: &Board, text: &str) -> Result<String, TextError> {
    let colour = |player: Player| if player == board.white() { 'W' } else { 'B' };
    let owner = |letter: char| match letter {
        'w' | 'W' => Some(Player::One),
        'b' | 'B' => Some(Player::Two),
        _ => None,
    };
    let mut letters = text.chars();
    let turn = letters.next().and_then(owner);
    let turn = turn.ok_or_else(|| TextError::position("it must start with W or B to move"))?;
    let (given, needed) = (letters.clone().count(), cells(board).count());
    if given != needed {
        return Err(TextError::position(format!(
            "it has {given} squares, but the variant is {}, which has {needed}",
            board.variant().name()
        )));
    }
    let mut lists = Player::BOTH.map(|player| format!(":{}", colour(player)));
    for (letter, cell) in letters.zip(cells(board)).filter(|(letter, _)| !"eE".contains(*letter)) {
        let player = owner(letter).ok_or_else(|| {
            TextError::position(format!("{} is not w, b, W, B or e", Quoted(&letter.to_string())))
        })?;
        let crown = if letter.is_uppercase() { "K" } else { "" };
        lists[player.index()].extend([crown, &board.cell_name(cell).unwrap_or_default(), ","]);
    }
    Ok(format!("{}{}", colour(turn), lists.concat()))
}

/// A value in men.
pub(super) fn score_text(value: Value) -> String {
    units(match value {
        Value::Hundredths(lead) => lead.clamp(-GREATEST_LEAD, GREATEST_LEAD),
        Value::Plies(plies) if plies > 0 => WIN - plies,
        Value::Plies(plies) => -WIN - plies,
    })
}

/// Reads a value in men.
pub(crate) fn read_score(text: &str) -> Option<Value> {
    let men = text.parse::<f64>().ok().filter(|men| men.abs() <= 100.0)?;
    let score = (men * 100.0).round() as i32;
    Some(match score.abs() {
        ..=GREATEST_LEAD => Value::Hundredths(score),
        _ => Value::Plies(score.signum() * WIN - score),
    })
}

/// The cells that are played on, in the order of a position's letters.
fn cells(board: &Board) -> impl Iterator<Item = usize> {
    let (width, height) = board.size();
    let turned = board.white() == Player::Two;
    let seen = move |place: usize| if turned { width * height - 1 - place } else { place };
    (0..width * height).map(seen).filter(|&cell| board.cell_name(cell).is_some())
}

/// How moves number the squares. On 10x10 there is no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Numbering {
    /// As PDN does, or along the rows from a1 where people write coordinates. This is the way of
    /// pydraughts 0.6.
    #[default]
    Usual,
    /// In the order of a position's letters. This is the way of pydraughts 0.5.
    Position,
}

impl Numbering {
    /// A legal move: `32-28`, or for a capture its start, its end and its victims, as in `28x19x23`.
    pub fn move_text(self, board: &Board, index: usize) -> String {
        let squares = self.squares(board, index);
        let names: Vec<_> = squares.iter().map(usize::to_string).collect();
        names.join(if squares.len() == 2 { "-" } else { "x" })
    }

    /// Finds a move. Victims come in any order, and may all be left out if only one capture fits.
    pub fn find_move(self, board: &Board, text: &str) -> Result<usize, Error> {
        let given = text.split(['-', 'x', 'X']).map(str::parse).collect::<Result<Vec<usize>, _>>();
        let Some(mut given) = given.ok().filter(|given| given.len() >= 2) else {
            return Err(TextError::illegal(text, "write a move like 32-28 or 28x19x23").into());
        };
        given[2..].sort_unstable();
        let fits = |&index: &usize| {
            let squares = self.squares(board, index);
            squares == given || squares[..2] == given
        };
        match (0..board.move_count()).filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(TextError::illegal(text, self.why_illegal(board)).into()),
            ref several => Err(Error::Text(TextError::Ambiguous {
                text: text.to_owned(),
                candidates: several.iter().map(|&index| self.move_text(board, index)).collect(),
            })),
        }
    }

    /// The numbers of a move's start and end, then of its victims in rising order.
    fn squares(self, board: &Board, index: usize) -> Vec<usize> {
        let (shape, number) = (board.move_shape(index), |&cell: &usize| self.number(board, cell));
        let ends = shape.path.first().into_iter().chain(shape.path.last());
        let mut squares: Vec<_> = ends.chain(&shape.taken).map(number).collect();
        squares[2..].sort_unstable();
        squares
    }

    fn why_illegal(self, board: &Board) -> String {
        let count = board.move_count();
        let mut moves: Vec<_> =
            (0..count.min(LISTED)).map(|index| self.move_text(board, index)).collect();
        moves.extend((count > LISTED).then(|| "others".to_owned()));
        match count {
            0 => "the game is over".to_owned(),
            _ if board.move_shape(0).taken.is_empty() => format!("play {}", moves.join(" or ")),
            _ => {
                format!(
                    "a capture is compulsory, written from x to x victims: {}",
                    moves.join(" or ")
                )
            }
        }
    }

    fn number(self, board: &Board, cell: usize) -> usize {
        if self == Self::Position {
            return cells(board).take_while(|&other| other != cell).count() + 1;
        }
        let (width, height) = board.size();
        let from_a1 = ((height - 1 - cell / width) * width + cell % width) / 2 + 1;
        board.cell_name(cell).and_then(|name| name.parse().ok()).unwrap_or(from_a1)
    }
}
