//! Position and move text, and what must hold of any board that is accepted.

use std::cell::RefCell;

use quadriga::engine::{Board, Settings, Start};
use quadriga::record::san;
use quadriga::search::{Control, Limits, Memory};

use crate::{REGISTRY, accepted, split_head};

/// A variant's name, a position or nothing, and moves, each on a line.
pub fn position(input: &[u8]) {
    let Some((name, rest)) = split_head(input) else { return };
    let (Ok(variant), Some((text, moves))) = (REGISTRY.find(name), split_head(rest)) else {
        return;
    };
    let start = if text.is_empty() { Start::Usual } else { Start::Text(text) };
    let Some(mut board) = accepted(variant.open(start, &Settings::default())) else { return };
    for word in String::from_utf8_lossy(moves).split_whitespace() {
        match accepted(san::read(&board, word)) {
            Some(index) => board.play_move(index),
            None => drop(accepted(board.play(word))),
        }
    }
    exercise(&board);
}

/// Writes a board and some of its moves, reads them back, and searches it.
pub fn exercise(board: &Board) {
    let text = board.position_text();
    let again = board.variant().open(Start::Text(&text), &Settings::default());
    let again = again.unwrap_or_else(|error| panic!("{board:?}: {error}"));
    assert_eq!((again.position_text(), again.move_count()), (text, board.move_count()));
    for index in (0..board.move_count()).step_by(board.move_count() / 8 + 1) {
        assert_eq!(board.find_move(&board.move_text(index)), Ok(index), "{board:?}");
        assert_eq!(san::read(board, &san::write(board, index)), Ok(index), "{board:?}");
    }
    search(board, &Settings::default());
}

/// A short search, which must find a move if there is one.
pub fn search(board: &Board, settings: &Settings) {
    thread_local!(static MEMORY: RefCell<Memory> = Memory::new(1).expect("it is small").into());
    let request = Limits { depth: Some(2), nodes: Some(100), ..Limits::default() }.into();
    let report = MEMORY.with_borrow_mut(|memory| {
        board.search(settings, &request, memory, &Control::new(false), &mut |_| ())
    });
    assert_eq!(report.is_some(), board.move_count() > 0, "{board:?}");
}
