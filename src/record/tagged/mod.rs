//! Games as tags and move text: PGN, PDN and the text form, which share one syntax.

mod build;
mod scan;
mod write;

pub(super) use build::build;
pub use scan::MAX_NESTING;
pub(super) use scan::scan;
pub(super) use write::write;

use super::Format;
use crate::engine::{Board, State};
use crate::game::Player;

/// The text form's `Format` tag: its name and version.
const TEXT_FORMAT: &str = "Quadriga 1";

/// What a result says, or `None` if the text is not one. Player one's points come first.
fn read_result(text: &str) -> Option<State> {
    Some(match text {
        "1-0" | "2-0" | "1–0" | "1:0" => State::Won(Player::One),
        "0-1" | "0-2" | "0–1" | "0:1" => State::Won(Player::Two),
        "1/2-1/2" | "1-1" | "1/2" | "½-½" | "½–½" | "0.5-0.5" => State::Drawn,
        "*" => State::Ongoing,
        _ => return None,
    })
}

/// Converts a result to or from its order in a file. PGN has White's points first, even in a variant
/// that Black begins.
fn reorder(result: State, format: Format, board: &Board) -> State {
    match result {
        State::Won(player) if format == Format::Pgn && board.white() == Player::Two => {
            State::Won(!player)
        }
        _ => result,
    }
}
