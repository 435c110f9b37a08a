//! The reply to `state`: a game as JSON, with no rule left to its reader. See `docs/board.md`.

use serde::Serialize;

use crate::engine::{Board, Family};
use crate::game::{self, MoveKind, Player};
use crate::protocol::diagram::{bottom, captured, must_capture};
use crate::record::{Format, san};

#[derive(Serialize)]
struct State<'a> {
    variant: &'a str,
    family: String,
    format: &'static str,
    width: usize,
    height: usize,
    sides: Pair<&'static str>,
    bottom: Option<String>,
    start: String,
    fen: String,
    turn: String,
    result: String,
    reason: Option<String>,
    check: Option<usize>,
    compulsory: bool,
    colours: Option<usize>,
    counts: Option<Pair<u32>>,
    captured: Pair<Vec<Cell>>,
    cells: Vec<Cell>,
    moves: Vec<Move>,
    history: Vec<Move>,
}

/// A value for each player.
#[derive(Serialize)]
struct Pair<T> {
    p1: T,
    p2: T,
}

#[derive(Serialize)]
struct Cell {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<&'static str>,
}

#[derive(Serialize)]
struct Move {
    text: String,
    label: String,
    player: String,
    kind: &'static str,
    squares: Vec<usize>,
    taken: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<Cell>,
}

/// The game on one line.
pub(super) fn state(board: &Board) -> String {
    let (variant, status, (width, height)) = (board.variant(), board.status(), board.size());
    let mut scratch = board.clone();
    let moves = (0..board.move_count())
        .map(|index| {
            let described = Move::play(&mut scratch, index);
            scratch.undo();
            described
        })
        .collect();
    scratch.rewind(0);
    let history = board.played().iter().map(|&index| Move::play(&mut scratch, index)).collect();
    let loose = |pieces: Vec<_>| pieces.into_iter().map(|piece| Cell::new(board, piece)).collect();
    let named = |cell| Cell { name: board.cell_name(cell), ..Cell::new(board, board.cell(cell)) };
    let state = State {
        variant: variant.name(),
        family: variant.family.to_string(),
        format: Format::for_games(variant).extension(),
        width,
        height,
        sides: board.side_names().into(),
        bottom: bottom(board).as_ref().map(Player::to_string),
        start: board.start_text(),
        fen: board.position_text(),
        turn: board.turn().to_string(),
        result: status.state.to_string(),
        reason: status.reason.map(|reason| reason.to_string()),
        check: board.check(),
        compulsory: must_capture(board),
        colours: colours(board),
        counts: board.counts().map(Pair::from),
        captured: captured(board).map(loose).into(),
        cells: (0..width * height).map(named).collect(),
        moves,
        history,
    };
    serde_json::to_string(&state).expect("it has no map, so no key can be refused")
}

/// The number of Filler's colours, which is the third field of its position text.
fn colours(board: &Board) -> Option<usize> {
    let text = (board.variant().family == Family::Filler).then(|| board.position_text())?;
    text.split(' ').nth(2)?.parse().ok()
}

impl<T> From<[T; 2]> for Pair<T> {
    fn from([p1, p2]: [T; 2]) -> Self {
        Self { p1, p2 }
    }
}

impl Cell {
    fn new(board: &Board, game::Cell { owner, symbol }: game::Cell) -> Self {
        let piece = symbol.and_then(|symbol| board.piece_name(symbol));
        Self { name: None, owner: owner.as_ref().map(Player::to_string), symbol, piece }
    }
}

impl Move {
    /// Plays a move, and describes it.
    fn play(board: &mut Board, index: usize) -> Self {
        let (shape, player) = (board.move_shape(index), board.turn());
        let (kind, rook) = match shape.kind {
            MoveKind::Piece => ("piece", None),
            MoveKind::Castle { rook } => ("castle", Some(rook)),
            MoveKind::Place => ("place", None),
            MoveKind::Colour(_) => ("colour", None),
            MoveKind::Pass => ("pass", None),
        };
        let promoted = game::Cell { owner: Some(player), symbol: shape.promotion };
        Self {
            text: board.move_text(index),
            player: player.to_string(),
            kind,
            squares: shape.path.to_vec(),
            taken: shape.taken.to_vec(),
            rook,
            promotion: shape.promotion.map(|_| Cell::new(board, promoted)),
            label: san::play(board, index),
        }
    }
}
