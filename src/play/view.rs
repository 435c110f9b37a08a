//! A game as a player sees it between moves.

use crate::engine::{Board, State};
use crate::game::{MoveKind, Player, Reason};
use crate::protocol::diagram::{Look, captured, must_capture};
use crate::record::{Record, san};

/// The widest line of moves.
const WIDTH: usize = 78;

/// What a player is called.
pub(super) fn side(board: &Board, player: Player) -> &'static str {
    board.side_names()[player.index()]
}

/// The board, with its counts and captured pieces.
pub(super) fn position(board: &Board, look: Look) -> String {
    let mut lines = look.draw(board);
    lines.push(String::new());
    if let Some(counts) = board.counts() {
        let count = |player: Player| format!("{}: {}", side(board, player), counts[player.index()]);
        lines.push(Player::BOTH.map(count).join("   "));
    }
    for (player, pieces) in Player::BOTH.into_iter().zip(captured(board)) {
        if !pieces.is_empty() {
            let pieces: String = pieces.into_iter().map(|piece| look.piece(board, piece)).collect();
            lines.push(format!("{} has taken {pieces}", side(board, player)));
        }
    }
    lines.join("\n")
}

/// Whose turn it is, and what they may play.
pub(super) fn turn(board: &Board, look: Look) -> String {
    let duty = match () {
        () if board.check().is_some() => ", in check",
        () if must_capture(board) => ", and must capture",
        () => "",
    };
    let mut text = format!("{} to move{duty}:", side(board, board.turn()));
    let mut moves: Vec<_> = labels(board).into_iter().enumerate().collect();
    moves.sort_by(|(_, one), (_, other)| (one.len(), one).cmp(&(other.len(), other)));
    let mut column = text.len();
    for (index, label) in moves {
        column += 1 + label.len();
        if column > WIDTH {
            text += "\n ";
            column = 2 + label.len();
        }
        let shape = board.move_shape(index);
        text += &match shape.kind {
            MoveKind::Colour(colour) => {
                let swatch = look.swatch(&format!(" {label} "), colour.into());
                format!(" {swatch}+{} ", shape.taken.len())
            }
            _ => format!(" {label}"),
        };
    }
    text.trim_end().to_owned()
}

/// The legal moves as people write them, in index order.
pub(super) fn labels(board: &Board) -> Vec<String> {
    (0..board.move_count()).map(|index| san::write(board, index)).collect()
}

/// How a finished game ended.
pub(super) fn ending(game: &Record) -> String {
    let verdict = match game.result {
        State::Won(player) => format!("{} wins", side(&game.board, player)),
        _ => "The game is drawn".to_owned(),
    };
    let why = match game.board.status().reason {
        Some(Reason::Checkmate) => " by checkmate",
        Some(Reason::Stalemate) => " by stalemate",
        Some(Reason::Extinction) => ": a vital piece is taken",
        Some(Reason::NoMoves) => ": no move is left",
        Some(Reason::FullBoard) => ": the board is full",
        Some(Reason::Repetition) => " by repetition",
        Some(Reason::MoveCount) => ": too many moves made no progress",
        Some(Reason::Material) => ": too little is left to win with",
        None => "",
    };
    format!("{verdict}{why}.")
}
