//! The searches behind a review, and what counts as a blunder.

use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::engine::{Board, Error, Family, Report, Request, Value};
use crate::game::Player;
use crate::play::{Score, Thinker};
use crate::record::{Mark, Record, san};
use crate::search::{Certainty, Limits};

/// The least share of the game's expected result that a move with each mark gives away.
const MARKS: [(f64, Mark); 3] = [(0.2, Mark::Blunder), (0.1, Mark::Mistake), (0.05, Mark::Dubious)];

/// What the engine makes of a record.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A verdict on each move.
    Game(Vec<Verdict>),
    /// The record has no moves. There is no answer if it has no legal move either.
    Position(Option<Answer>),
}

/// One move of a game. Its scores are for player one.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// Who played it.
    #[serde(serialize_with = "as_text")]
    pub player: Player,
    /// The move, as the protocol writes it.
    pub text: String,
    /// The move, as people write it.
    pub label: String,
    /// The score after it.
    pub score: Score,
    /// The best move, as the protocol writes it.
    pub best: String,
    /// The best move, as people write it.
    pub best_label: String,
    /// The score after the best move.
    pub best_score: Score,
    /// The hundredths that it gives away, unless it misses or allows a forced win.
    pub loss: Option<i32>,
    /// How bad it is, if it is bad.
    #[serde(serialize_with = "as_optional_text")]
    pub mark: Option<Mark>,
}

/// The engine's move in a position.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    /// The move, as the protocol writes it.
    pub best: String,
    /// The move, as people write it.
    pub best_label: String,
    /// The score for the side to move.
    pub score: Score,
    /// The depth reached.
    pub depth: i32,
    /// Whether the move agrees with the position's `bm` and `am`, if it has either.
    pub solved: Option<bool>,
}

/// Judges some `plies` of a game, or a position if there are none.
pub(super) fn judge(
    thinker: &mut Thinker,
    record: &Record,
    plies: Range<usize>,
    limits: Limits,
) -> Result<Finding, Error> {
    thinker.set_option("Clear Hash", "")?;
    if plies.is_empty() {
        let answer = (record.board.move_count() > 0).then(|| answer(thinker, record, limits));
        return Ok(Finding::Position(answer.transpose()?));
    }
    // Going backwards, each search finds in the table what the game's next moves led to.
    let (mut board, mut verdicts) = (record.board.clone(), Vec::new());
    for ply in plies.rev() {
        board.rewind(ply);
        verdicts.push(verdict(thinker, &board, record.board.played()[ply], limits)?);
    }
    verdicts.reverse();
    Ok(Finding::Game(verdicts))
}

fn answer(thinker: &mut Thinker, record: &Record, limits: Limits) -> Result<Answer, Error> {
    let (wanted, avoided) = (record.best_moves()?, record.avoided_moves()?);
    let report = thinker.think(&record.board, limits.into())?;
    let best = report.best_move();
    let agrees =
        (wanted.is_empty() || wanted.contains(&best.index)) && !avoided.contains(&best.index);
    Ok(Answer {
        best: best.text.clone(),
        best_label: san::write(&record.board, best.index),
        score: Score::new(report.best().value, true),
        depth: report.depth,
        solved: (!wanted.is_empty() || !avoided.is_empty()).then_some(agrees),
    })
}

fn verdict(
    thinker: &mut Thinker,
    board: &Board,
    index: usize,
    limits: Limits,
) -> Result<Verdict, Error> {
    let mut best = thinker.think(board, limits.into())?;
    let mut played = best.clone();
    if best.best_move().index != index {
        // Scores compare fairly only at one depth.
        let limits = Limits { depth: Some(best.depth.max(1) as u32), ..limits };
        played = thinker.think(board, Request { only: vec![index], ..limits.into() })?;
    }
    if played.best().value.hundredths() >= best.best().value.hundredths() {
        best = played.clone();
    }
    let score = |report: &Report| Score::new(report.best().value, board.turn() == Player::One);
    Ok(Verdict {
        player: board.turn(),
        text: board.move_text(index),
        label: san::write(board, index),
        score: score(&played),
        best: best.best_move().text.clone(),
        best_label: san::write(board, best.best_move().index),
        best_score: score(&best),
        loss: match (best.best().value, played.best().value) {
            (Value::Hundredths(best), Value::Hundredths(played)) => Some(best - played),
            (best, played) => (best == played).then_some(0),
        },
        mark: mark(board, &best, &played),
    })
}

fn mark(board: &Board, best: &Report, played: &Report) -> Option<Mark> {
    let is_proved = best.certainty == Certainty::Exact && played.certainty == Certainty::Exact;
    let [best, played] = [best, played].map(|report| report.best().value);
    if is_proved && best.hundredths().signum() > played.hundredths().signum() {
        return Some(Mark::Blunder);
    }
    let drop = expectation(board, best) - expectation(board, played);
    MARKS.iter().find(|(least, _)| drop >= *least).map(|&(_, mark)| mark)
}

/// The result to expect from a value, from 0 for a loss to 1 for a win.
fn expectation(board: &Board, value: Value) -> f64 {
    let (width, height) = board.size();
    // The lead, in hundredths, that is worth about three games in four.
    let lead = match board.variant().family {
        Family::Chess | Family::Fairy => 250.0,
        Family::Draughts => 100.0,
        Family::Reversi => 1000.0,
        Family::Filler => 6.0 * (width * height) as f64,
    };
    1.0 / (1.0 + (-f64::from(value.hundredths()) / lead).exp())
}

fn as_text<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(player)
}

fn as_optional_text<S: Serializer>(mark: &Option<Mark>, serializer: S) -> Result<S::Ok, S::Error> {
    mark.map(|mark| mark.to_string()).serialize(serializer)
}
