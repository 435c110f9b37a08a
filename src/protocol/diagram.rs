//! A board as text: plain for the protocols, or in colour for a terminal.

use crate::engine::{Board, Family};
use crate::game::{Cell, MoveKind, MoveShape, Player};

/// Numbers in the terminal's palette of 256 colours.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
/// A light square and a dark one, and then the same when the last move touched them.
const WOOD: [u8; 4] = [180, 137, 143, 101];
const BAIZE: [u8; 4] = [29, 28, 71, 71];
const ALARM: u8 = 167;
const FILLER: [u8; 10] = [203, 221, 78, 69, 176, 250, 208, 87, 137, 218];

/// How a board is drawn. The default is plain text, the usual way up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    /// Whether to use colours and figurines.
    pub colour: bool,
    /// The player to put at the bottom, in games that are seen from one side.
    pub viewer: Option<Player>,
}

/// The board as lines of text, with the names of its rows and columns or its square numbers.
pub fn diagram(board: &Board) -> Vec<String> {
    Look::default().draw(board)
}

/// The player who sits at the bottom of the usual diagram, in games that are seen from one side.
pub(crate) fn bottom(board: &Board) -> Option<Player> {
    let has_sides = !matches!(board.variant().family, Family::Reversi | Family::Filler);
    Player::BOTH.into_iter().find(|&player| has_sides && is_white(board, player))
}

/// The cells that the last move touched.
pub(crate) fn last_move(board: &Board) -> Option<MoveShape> {
    let (&index, mut before) = (board.played().last()?, board.clone());
    before.undo();
    Some(before.move_shape(index))
}

/// The pieces that each player has captured, in order.
pub(crate) fn captured(board: &Board) -> [Vec<Cell>; 2] {
    let mut captured = [Vec::new(), Vec::new()];
    board.replay(|board, index| {
        if let MoveShape { kind: MoveKind::Piece, taken, .. } = board.move_shape(index) {
            captured[board.turn().index()].extend(taken.iter().map(|&cell| board.cell(cell)));
        }
    });
    captured
}

/// Whether the rules leave the mover nothing but captures because one is possible.
pub(crate) fn must_capture(board: &Board) -> bool {
    board.variant().family == Family::Draughts
        && board.move_count() > 0
        && !board.move_shape(0).taken.is_empty()
}

impl Look {
    /// The board as lines of text.
    pub fn draw(self, board: &Board) -> Vec<String> {
        let ((width, height), family) = (board.size(), board.variant().family);
        let mut cells: Vec<usize> = (0..width * height).collect();
        if bottom(board).zip(self.viewer).is_some_and(|(bottom, viewer)| bottom != viewer) {
            cells.reverse();
        }
        let last = self.colour.then(|| last_move(board)).flatten().unwrap_or_default();
        let name = |cell: usize| board.cell_name(cell).unwrap_or_default();
        let line = |row: &[usize]| {
            let drawn: String =
                row.iter().map(|&cell| self.cell(board, cell, last.path.contains(&cell))).collect();
            let line = match family {
                Family::Filler => drawn,
                Family::Draughts => {
                    let names = row.iter().map(|&cell| format!("{:>2}", name(cell)));
                    format!("{drawn}   {}", names.collect::<String>())
                }
                _ => format!("{:>2} {drawn}", name(row[0]).trim_start_matches(char::is_alphabetic)),
            };
            line.trim_end().to_owned()
        };
        let mut lines: Vec<String> = cells.chunks(width).map(line).collect();
        if !matches!(family, Family::Filler | Family::Draughts) {
            let file = |&cell: &usize| name(cell).trim_end_matches(char::is_numeric).to_owned();
            let files: Vec<String> = cells[..width].iter().map(file).collect();
            lines.push(format!("    {}", files.join(if self.colour { "  " } else { " " })));
        }
        lines
    }

    /// A piece on its own.
    pub fn piece(self, board: &Board, piece: Cell) -> String {
        match self.colour {
            true => paint(&format!("{} ", figurine(board, piece)), ink(board, piece), WOOD[0]),
            false => letter(board, piece).to_string(),
        }
    }

    /// `text` on one of Filler's colours.
    pub fn swatch(self, text: &str, colour: usize) -> String {
        if self.colour { paint(text, BLACK, FILLER[colour]) } else { text.to_owned() }
    }

    fn cell(self, board: &Board, index: usize, touched: bool) -> String {
        let (cell, family) = (board.cell(index), board.variant().family);
        if family == Family::Filler {
            return self.filler_cell(cell);
        }
        let is_named = board.cell_name(index).is_some();
        if !self.colour {
            return format!(" {}", if is_named { letter(board, cell) } else { ' ' });
        }
        let (width, height) = board.size();
        let is_dark = match family {
            Family::Draughts => is_named,
            _ => (index % width + height - 1 - index / width).is_multiple_of(2),
        };
        let shades = if family == Family::Reversi { BAIZE } else { WOOD };
        let shade = shades[usize::from(is_dark) + 2 * usize::from(touched)];
        let is_target = family == Family::Reversi && !board.moves_to(index).is_empty();
        let sign = if is_target { '·' } else { figurine(board, cell) };
        let ground = if board.check() == Some(index) { ALARM } else { shade };
        paint(&format!(" {sign} "), ink(board, cell), ground)
    }

    /// In plain text, `'` marks player one's region and `"` player two's. In colour, a region is
    /// filled with its player's sign, so that it stands out from the digits.
    fn filler_cell(self, Cell { owner, symbol }: Cell) -> String {
        let digit = symbol.unwrap_or('0');
        let text = match owner.map(Player::index) {
            None => format!("{digit} "),
            Some(side) if self.colour => ["● ", "○ "][side].to_owned(),
            Some(side) => format!("{digit}{}", ['\'', '"'][side]),
        };
        self.swatch(&text, digit.to_digit(10).unwrap_or(0) as usize)
    }
}

fn is_white(board: &Board, player: Player) -> bool {
    board.side_names()[player.index()] == "White"
}

fn letter(board: &Board, Cell { owner, symbol }: Cell) -> char {
    let Some((owner, symbol)) = owner.zip(symbol) else { return '.' };
    let white = is_white(board, owner);
    let (letter, capital) = match board.variant().family {
        Family::Reversi => (if white { 'O' } else { 'X' }, true),
        Family::Draughts => (if white { 'W' } else { 'B' }, symbol == 'K'),
        _ => (symbol, white),
    };
    if capital { letter } else { letter.to_ascii_lowercase() }
}

fn figurine(board: &Board, Cell { symbol, .. }: Cell) -> char {
    let Some(symbol) = symbol else { return ' ' };
    match board.piece_name(symbol) {
        Some("pawn") => '♟',
        Some("knight") => '♞',
        Some("bishop") => '♝',
        Some("rook") => '♜',
        Some("queen") => '♛',
        Some("king" | "commoner") => '♚',
        Some("man" | "disc") => '●',
        _ => symbol,
    }
}

fn ink(board: &Board, cell: Cell) -> u8 {
    if cell.owner.is_some_and(|owner| is_white(board, owner)) { WHITE } else { BLACK }
}

fn paint(text: &str, ink: u8, ground: u8) -> String {
    format!("\x1b[38;5;{ink};48;5;{ground}m{text}\x1b[0m")
}
