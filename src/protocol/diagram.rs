//! A board in plain text.

use crate::engine::{Board, Family};
use crate::game::{Cell, Player};

/// The board as lines of text, with the names of its rows and columns or its square numbers.
pub fn diagram(board: &Board) -> Vec<String> {
    let ((width, height), family) = (board.size(), board.variant().family);
    let name = |cell: usize| board.cell_name(cell).unwrap_or_default();
    let row_of = |row: usize| row * width..(row + 1) * width;
    let mut lines = Vec::new();
    for row in 0..height {
        let cells: String = row_of(row).map(|cell| draw(board, cell)).collect();
        lines.push(match family {
            Family::Filler => cells.trim_end().to_owned(),
            Family::Draughts => {
                let names: String = row_of(row).map(|cell| format!("{:>2}", name(cell))).collect();
                format!("{cells}   {names}").trim_end().to_owned()
            }
            _ => {
                format!("{:>2} {cells}", name(row * width).trim_start_matches(char::is_alphabetic))
            }
        });
    }
    if !matches!(family, Family::Filler | Family::Draughts) {
        let files =
            row_of(0).map(|cell| format!(" {}", name(cell).trim_end_matches(char::is_numeric)));
        lines.push(format!("   {}", files.collect::<String>()));
    }
    lines
}

/// Two characters for a cell. In Filler, `'` marks player one's region and `"` player two's.
fn draw(board: &Board, cell: usize) -> String {
    let Cell { owner, symbol } = board.cell(cell);
    let side = owner.map(Player::index);
    let letter = match (board.variant().family, side.zip(symbol)) {
        (Family::Filler, _) => {
            return format!(
                "{}{}",
                symbol.unwrap_or('.'),
                side.map_or(' ', |side| ['\'', '"'][side])
            );
        }
        (_, None) if board.cell_name(cell).is_none() => ' ',
        (_, None) => '.',
        (Family::Reversi, Some((side, _))) => ['X', 'O'][side],
        (Family::Draughts, Some((side, symbol))) => {
            let colour = board.side_names()[side].chars().next().unwrap_or(symbol);
            if symbol == 'K' { colour } else { colour.to_ascii_lowercase() }
        }
        (_, Some((side, symbol))) => [symbol, symbol.to_ascii_lowercase()][side],
    };
    format!(" {letter}")
}
