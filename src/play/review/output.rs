//! A review as a table, as JSON, and as an annotated record.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::{Answer, Failure, Finding, Review, Verdict};
use crate::game::{Player, Quoted};
use crate::play::Score;
use crate::play::view::{ending, side};
use crate::record::{Format, Mark, Note};

impl Review {
    /// One line of JSON.
    pub fn to_json(&self) -> String {
        let (record, board) = (&self.record, &self.record.board);
        let tags = record.tags.iter().map(|(name, value)| (name.clone(), json!(value)));
        let mut line = json!({
            "number": self.number,
            "variant": board.variant().name(),
            "start": board.start_text(),
            "result": record.result.to_string(),
            "tags": tags.collect::<serde_json::Map<_, _>>(),
        });
        match &self.finding {
            Finding::Game(verdicts) => line["moves"] = json!(verdicts),
            Finding::Position(answer) => line["answer"] = json!(answer),
        }
        line.to_string()
    }

    /// The record with the engine's findings, in the format nearest to `read` that can hold them.
    pub fn annotated(&self, read: Format) -> Result<String, crate::record::Error> {
        let mut record = self.record.clone();
        match &self.finding {
            Finding::Game(verdicts) => record.notes = verdicts.iter().map(note).collect(),
            Finding::Position(Some(Answer { best_label, score, depth, .. })) => {
                record.set_tag("pm", best_label);
                record.set_tag("acd", depth);
                match score {
                    Score::Cp(hundredths) => record.set_tag("ce", hundredths),
                    Score::Mate(moves) => record.set_tag("dm", moves),
                }
            }
            Finding::Position(None) => {}
        }
        record.to_text(match read {
            Format::Pgn | Format::Pdn => read,
            _ if read.holds_moves() => Format::Text,
            _ => Format::Epd,
        })
    }

    fn write_game(&self, verdicts: &[Verdict], out: &mut fmt::Formatter) -> fmt::Result {
        let (record, board) = (&self.record, &self.record.board);
        let [one, two] = Player::BOTH.map(|player| {
            let name = record.player(player).filter(|name| !matches!(*name, "" | "?"));
            name.map_or(side(board, player).to_owned(), |name| Quoted(name).to_string())
        });
        writeln!(out, "Game {}: {one} against {two}, {}", self.number, board.variant().name())?;
        let longest =
            verdicts.iter().map(|verdict| verdict.label.len().max(verdict.best_label.len()));
        let width = longest.max().unwrap_or(0).max(4) + 2;
        writeln!(out, "       {:width$} {:>8}  {:width$} {:>7}", "move", "score", "best", "loss")?;
        let mut number = 1;
        for verdict in verdicts {
            let dots = if verdict.player == Player::One { "." } else { "..." };
            let mut played = verdict.label.clone();
            verdict.mark.into_iter().try_for_each(|mark| write!(played, "{mark}"))?;
            let Verdict { score, best_label, .. } = verdict;
            let loss = verdict.loss.map_or("mate".to_owned(), |loss| units(loss.into()));
            writeln!(
                out,
                "{number:>3}{dots:3} {played:width$} {score:>8}  {best_label:width$} {loss:>7}"
            )?;
            number += usize::from(verdict.player == Player::Two);
        }
        if record.result != crate::engine::State::Ongoing {
            writeln!(out, "{}", ending(record))?;
        }
        for player in Player::BOTH {
            let own = || verdicts.iter().filter(|verdict| verdict.player == player);
            let marked = |mark| own().filter(|verdict| verdict.mark == Some(mark)).count();
            let [blunders, mistakes, doubts] =
                [Mark::Blunder, Mark::Mistake, Mark::Dubious].map(marked);
            let losses: Vec<f64> =
                own().filter_map(|verdict| verdict.loss).map(f64::from).collect();
            let mean = units(losses.iter().sum::<f64>().abs() / losses.len().max(1) as f64);
            let side = side(board, player);
            writeln!(
                out,
                "{side}: blunders {blunders}, mistakes {mistakes}, dubious {doubts}, mean loss {mean}"
            )?;
        }
        writeln!(out)
    }

    fn write_position(&self, answer: Option<&Answer>, out: &mut fmt::Formatter) -> fmt::Result {
        let mut line = format!("Position {:<4} ", self.number);
        match answer {
            None => line += &ending(&crate::record::Record::new(self.record.board.clone())),
            Some(Answer { best_label, score, depth, solved, .. }) => {
                let verdict = solved.map_or("", |solved| if solved { "solved" } else { "missed" });
                write!(line, "{best_label:<9} {score:>8}  depth {depth:<3} {verdict:6}")?;
            }
        }
        for name in ["id", "bm", "am"] {
            let value = self.record.tag(name).map(Quoted);
            value.into_iter().try_for_each(|value| write!(line, "  {name} {value}"))?;
        }
        writeln!(out, "{}", line.trim_end())
    }
}

/// A table for a game, or a line for a position.
impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.finding {
            Finding::Game(verdicts) => self.write_game(verdicts, out),
            Finding::Position(answer) => self.write_position(answer.as_ref(), out),
        }
    }
}

impl Failure {
    /// One line of JSON.
    pub fn to_json(&self) -> String {
        json!({ "number": self.number, "error": self.cause.to_string() }).to_string()
    }
}

fn units(hundredths: f64) -> String {
    format!("{:.2}", hundredths / 100.0)
}

fn note(verdict: &Verdict) -> Note {
    let Verdict { score, best_label, best_score, mark, .. } = verdict;
    let better = mark.map(|_| format!("; best is {best_label}, {best_score}")).unwrap_or_default();
    Note { mark: *mark, comment: format!("{score}{better}"), time: None }
}

/// What a whole file came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// The games reviewed.
    pub games: usize,
    /// The blunders in them.
    pub blunders: usize,
    /// The positions reviewed.
    pub positions: usize,
    /// The positions that name their answers.
    pub tests: usize,
    /// Those of them that the engine got right.
    pub solved: usize,
    /// The records that could not be reviewed.
    pub failures: usize,
}

impl Totals {
    /// Counts one more record.
    pub fn add(&mut self, review: &Result<Review, Failure>) {
        match review.as_ref().map(|review| &review.finding) {
            Err(_) => self.failures += 1,
            Ok(Finding::Game(verdicts)) => {
                self.games += 1;
                self.blunders +=
                    verdicts.iter().filter(|verdict| verdict.mark == Some(Mark::Blunder)).count();
            }
            Ok(Finding::Position(answer)) => {
                let solved = answer.as_ref().and_then(|answer| answer.solved);
                self.positions += 1;
                self.tests += usize::from(solved.is_some());
                self.solved += usize::from(solved == Some(true));
            }
        }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { games, blunders, positions, tests, solved, failures } = *self;
        let parts = [
            (games, format!("Games: {games}. Blunders: {blunders}.")),
            (positions, format!("Positions: {positions}.")),
            (tests, format!("Solved {solved} of {tests}.")),
            (failures, format!("Unreadable: {failures}.")),
        ];
        let shown: Vec<_> =
            parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1).collect();
        out.write_str(&shown.join(" "))
    }
}
