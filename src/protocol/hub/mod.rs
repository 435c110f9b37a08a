//! Hub 2, the protocol of draughts GUIs and bots.

mod message;
pub(crate) mod notation;
mod parameters;

pub(crate) use self::message::Message;
use self::notation::Numbering;
pub(crate) use self::parameters::variant_word;
use super::Protocol;
use super::driver::{Dialect, Timing};
use super::fields::{default_limits, duration, number, seconds, split_word, start_search};
use super::input::Line;
use super::output::Output;
use crate::engine::{Board, Engine, Error, Event, Job, MAX_PLIES, Report, Start};
use crate::search::{Bound, Certainty, Clock, Limits};

/// A line's first word in lower case, and the whole line if it is well formed.
pub(super) struct Command {
    name: String,
    message: Result<Message, Error>,
}

#[derive(Default)]
pub(super) struct Hub {
    numbering: Numbering,
    /// What the latest `level` lines have set, if there were any.
    limits: Option<Limits>,
    /// Whether the next `level` line adds to them. The first after a search starts afresh.
    adding_limits: bool,
    /// The position being searched: the engine's own may change meanwhile.
    searched: Option<Board>,
}

impl Hub {
    fn run(
        &mut self,
        command: Command,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        match command.name.as_str() {
            "hub" => {
                let id = Message::new("id").with("name", "Quadriga");
                let id = id.with("version", env!("CARGO_PKG_VERSION"));
                output.line(id.with("author", "the Quadriga developers"));
                parameters::declare(engine).iter().for_each(|line| output.line(line));
                output.line("wait");
            }
            "init" => output.line("ready"),
            "ping" => output.line("pong"),
            "new-game" => engine.set_option("Clear Hash", "")?,
            "set-param" => {
                let message = command.message?;
                let fields = message.get("name").zip(message.get("value"));
                let usage = || Error::refused("the form is: set-param name=NAME value=VALUE");
                fields.ok_or_else(usage).and_then(|(name, to)| {
                    parameters::set(engine, &mut self.numbering, name, to)
                })?;
            }
            "pos" => {
                let board =
                    command.message.and_then(|message| read_game(&message, self.numbering, engine));
                let board = board.map_err(|error| engine.lose_position(error))?;
                engine.set_board(board);
            }
            "level" => {
                let earlier = self.limits.filter(|_| self.adding_limits).unwrap_or_default();
                self.limits = Some(read_level(&command.message?, earlier)?);
                self.adding_limits = true;
            }
            "go" => {
                let started = command.message.and_then(|message| self.go(&message, engine));
                self.adding_limits = false;
                started?;
            }
            // The driver has seen to `stop`, `ponder-hit` and `quit`. Hub ignores what is unknown.
            _ => drop(command.message?),
        }
        Ok(())
    }

    fn go(&mut self, message: &Message, engine: &mut Engine) -> Result<(), Error> {
        let [analysis, ponder] = ["analyze", "ponder"].map(|flag| message.get(flag).is_some());
        let limits = self.limits.or(analysis.then(Limits::default)).unwrap_or_else(default_limits);
        Protocol::Hub.admit(engine.variant()?)?;
        self.searched = Some(engine.board()?.clone());
        match ponder {
            true => engine.start(Job::Search { request: limits.into(), ponder }),
            false => start_search(engine, limits, analysis),
        }
    }

    /// The moves of a report's best line.
    fn line(&self, report: &Report) -> Vec<String> {
        let Some(mut board) = self.searched.clone() else { return Vec::new() };
        let mut texts = Vec::new();
        for step in &report.best().steps {
            texts.push(self.numbering.move_text(&board, step.index));
            board.play_move(step.index);
        }
        texts
    }
}

impl Dialect for Hub {
    type Command = Command;

    fn parse(&mut self, line: Line) -> Command {
        let name = split_word(&line.text).0.to_lowercase();
        let message = match line.fault {
            Some(fault) => Err(Error::Refused(fault)),
            None => Message::parse(&line.text),
        };
        Command { name, message }
    }

    fn timing(&self, command: &Command) -> Timing {
        match command.name.as_str() {
            "ping" => Timing::AtOnce,
            "stop" => Timing::Stop,
            "ponder-hit" => Timing::PonderHit,
            "quit" => Timing::Quit,
            "go" | "new-game" | "set-param" => Timing::WhenIdle,
            _ => Timing::InTurn,
        }
    }

    fn execute(&mut self, command: Command, engine: &mut Engine, output: &mut Output) -> bool {
        let owes_move = command.name == "go";
        let Err(error) = self.run(command, engine, output) else { return true };
        output.line(Message::new("error").with("message", error));
        if owes_move {
            output.line("done");
        }
        false
    }

    fn announce(&mut self, event: Event, _: &mut Engine, output: &mut Output) {
        match event {
            Event::Progress(report) => {
                output.line(info(&report).with("pv", self.line(&report).join(" ")));
            }
            Event::Searched(report) => {
                let moves = report.map(|report| self.line(&report)).unwrap_or_default();
                let fields = ["move", "ponder"].into_iter().zip(moves);
                output
                    .line(fields.fold(Message::new("done"), |done, (key, mv)| done.with(key, mv)));
            }
            _ => {}
        }
    }
}

/// The game that a `pos` line gives.
fn read_game(message: &Message, numbering: Numbering, engine: &Engine) -> Result<Board, Error> {
    let variant = engine.variant()?;
    Protocol::Hub.admit(variant)?;
    let mut board = variant.open(Start::Usual, engine.settings())?;
    if let Some(text) = message.get("pos") {
        board = variant.open(Start::Text(&notation::fen(&board, text)?), engine.settings())?;
    } else if message.get("start").is_none() {
        return Err(Error::refused("the form is: pos pos=POSITION moves=\"MOVE MOVE\""));
    }
    // Without its quotes a list would read as one move and some flags, and so as another game.
    if message.fields.iter().any(|(key, _)| key.starts_with(|c: char| c.is_ascii_digit())) {
        return Err(Error::refused("a list of moves needs quotes: moves=\"MOVE MOVE\""));
    }
    let moves = message.get("moves").unwrap_or_default().split_whitespace();
    if moves.clone().nth(MAX_PLIES).is_some() {
        return Err(Error::refused(format!("a game is limited to {MAX_PLIES} plies")));
    }
    for (text, number) in moves.zip(1..) {
        let found = numbering.find_move(&board, text);
        let index = found.map_err(|cause| Error::InList { number, cause: Box::new(cause) })?;
        board.play_move(index);
    }
    Ok(board)
}

/// Adds what a `level` line gives to `limits`.
fn read_level(message: &Message, mut limits: Limits) -> Result<Limits, Error> {
    let (mut time, mut increment, mut moves_to_go) = (None, 0.0, None);
    for (key, value) in &message.fields {
        match key.as_str() {
            "depth" => limits.depth = Some(number(key, value)?),
            "nodes" => limits.nodes = Some(number(key, value)?),
            "move-time" => limits.move_time = Some(duration(seconds(key, value)?)),
            "time" => time = Some(seconds(key, value)?),
            "inc" => increment = seconds(key, value)?,
            "moves" => moves_to_go = Some(number(key, value)?).filter(|&moves| moves > 0),
            "infinite" => return Ok(Limits::default()),
            _ => {}
        }
    }
    if let Some(time) = time {
        // Hub adds the increment before the move.
        let (remaining, increment) = (duration(time + increment), duration(increment));
        limits.clock = Some(Clock { remaining, increment, moves_to_go });
    }
    if limits.is_endless() {
        return Err(Error::refused("level needs depth, nodes, move-time, time or infinite"));
    }
    Ok(limits)
}

/// An `info` line, but for its moves.
fn info(report: &Report) -> Message {
    let mut line = Message::new("info").with("depth", report.depth);
    line = line.with("score", notation::score_text(report.best().value));
    line = match report.best().bound {
        Bound::Exact => line,
        Bound::Lower => line.with("bound", "lower"),
        Bound::Upper => line.with("bound", "upper"),
    };
    line = match report.certainty {
        Certainty::Heuristic => line,
        Certainty::Selective(percent) => line.with("confidence", percent),
        Certainty::Exact => line.with("confidence", 100),
    };
    line.with("nodes", report.nodes)
        .with("time", format_args!("{:.3}", report.time.as_secs_f64()))
        .with("nps", format_args!("{:.1}", report.speed() as f64 / 1e6))
}
