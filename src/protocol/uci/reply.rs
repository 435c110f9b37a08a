//! The engine's answers as UCI and UGI lines.

use std::fmt::Write;

use crate::engine::{Board, OptionKind, Report, Value, Variation};
use crate::game::score::moves_to_end;
use crate::search::{Bound, Certainty};

pub(super) fn option(name: &str, kind: &OptionKind) -> String {
    let kind = match kind {
        OptionKind::Check(default) => format!("check default {default}"),
        OptionKind::Spin { default, min, max } => {
            format!("spin default {default} min {min} max {max}")
        }
        OptionKind::Combo(default, words) => {
            format!("combo default {default} var {}", words.join(" var "))
        }
        OptionKind::Text => "string default <empty>".to_owned(),
        OptionKind::Button => "button".to_owned(),
    };
    format!("option name {name} type {kind}")
}

/// UCI counts a mate in moves, and UGI in plies.
pub(super) fn score(value: Value, ugi: bool) -> String {
    match value {
        Value::Hundredths(hundredths) => format!("cp {hundredths}"),
        Value::Plies(plies) if ugi => format!("mate {plies}"),
        Value::Plies(plies) => format!("mate {}", moves_to_end(plies)),
    }
}

/// The line for a report's variation of this `rank`, counted from 0.
pub(super) fn info(report: &Report, rank: usize, ugi: bool, chances: bool) -> String {
    let Report { depth, reach, nodes, hits, fullness, .. } = report;
    let Variation { value, bound, steps } = &report.variations[rank];
    let bound = match bound {
        Bound::Exact => "",
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
    };
    let (score, speed, time) = (score(*value, ugi), report.speed(), report.time.as_millis());
    let [win, draw, loss] = value.chances();
    let chances = if chances { format!(" wdl {win} {draw} {loss}") } else { String::new() };
    let mut line = format!(
        "info depth {depth} seldepth {reach} multipv {} score {score}{bound}{chances} nodes {nodes} \
         nps {speed} hashfull {fullness} tbhits {hits} time {time} pv",
        rank + 1
    );
    steps.iter().for_each(|step| line.extend([" ", &step.text]));
    line
}

/// What a solver has shown, if the report comes from one.
pub(super) fn certainty(report: &Report) -> Option<String> {
    let margin = report.best().value.hundredths() / 100;
    Some(match (report.certainty, report.best().bound) {
        (Certainty::Heuristic, _) => return None,
        (Certainty::Selective(percent), _) => {
            format!("info string selective {margin} confidence {percent}%")
        }
        (Certainty::Exact, Bound::Exact) => format!("info string exact {margin}"),
        (Certainty::Exact, Bound::Lower) => "info string outcome win".to_owned(),
        (Certainty::Exact, Bound::Upper) => "info string outcome loss".to_owned(),
    })
}

/// UGI has no ponder move, and its main client hangs on one.
pub(super) fn best_move(report: Option<&Report>, ugi: bool) -> String {
    match report.map(|report| report.best().steps.as_slice()) {
        Some([best, reply, ..]) if !ugi => format!("bestmove {} ponder {}", best.text, reply.text),
        Some([best, ..]) => format!("bestmove {}", best.text),
        _ => "bestmove (none)".to_owned(),
    }
}

pub(super) fn status(board: &Board) -> String {
    let status = board.status();
    let mut line = format!("status result {} turn {}", status.state, board.turn());
    if let Some(reason) = status.reason {
        write!(line, " reason {reason}").ok();
    }
    match board.counts() {
        Some([one, two]) => write!(line, " p1count {one} p2count {two}"),
        None => write!(line, " check {}", board.check().is_some()),
    }
    .ok();
    line
}
