//! NBoard 2, the protocol of the Othello GUI of that name.

pub(crate) mod notation;

use std::time::Duration;

use self::notation::{Annotated, move_text, read_clock, search_line};
use super::driver::{Dialect, Timing};
use super::fields::{
    default_limits, final_margin, number, set_option, split_word, start_search, units,
};
use super::input::Line;
use super::output::Output;
use crate::engine::{Board, Engine, Error, Event, Report};
use crate::game::Player;
use crate::record::{self, Context, Format};
use crate::search::{Clock, Limits};

/// A line's name in lower case, and the rest of it. `set` takes its next word into the name.
pub(super) struct Command {
    name: String,
    arguments: Result<String, Error>,
}

/// What a running search is for.
#[derive(Default)]
enum Purpose {
    #[default]
    Move,
    Hint,
    /// To value one position of this game. The engine holds that position meanwhile.
    Analysis(Board),
}

#[derive(Default)]
pub(super) struct NBoard {
    depth: Option<u32>,
    clocks: [Option<Clock>; 2],
    purpose: Purpose,
    /// How many commands that stop a search are waiting their turn.
    waiting_stops: usize,
}

impl NBoard {
    fn run(
        &mut self,
        Command { name, arguments }: Command,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        match name.as_str() {
            "nboard" => output.line("set myname Quadriga"),
            "ping" => output.line(format!("pong {}", arguments?).trim_end()),
            "learn" => output.line("learned"),
            "set depth" => self.depth = Some(number("the depth", &arguments?)?),
            "set game" => {
                let read = arguments.and_then(|text| self.set_game(&text, engine));
                read.map_err(|error| engine.lose_position(error))?;
            }
            "move" => {
                let (mv, board) = (Annotated::parse(&arguments?)?, engine.board_mut()?);
                board.play(&mv.text)?;
                self.charge(!board.turn(), mv.time);
            }
            "go" => self.search(Purpose::Move, 1, engine)?,
            "hint" => {
                let text = arguments?;
                let lines: u32 = if text.is_empty() { 1 } else { number("hint", &text)? };
                self.search(Purpose::Hint, lines.clamp(1, 64), engine)?;
                output.line("status Analysing");
            }
            "analyze" => {
                let game = engine.board()?.clone();
                output.line("status Analysing");
                self.analyse(game, engine, output)?;
            }
            // NBoard ignores what is unknown.
            _ => match name.strip_prefix("set ").zip(arguments.ok()) {
                None => {}
                Some((option, value)) => match set_option(engine, option, &value) {
                    Err(Error::UnknownOption(_)) => {}
                    result => result?,
                },
            },
        }
        Ok(())
    }

    fn set_game(&mut self, text: &str, engine: &mut Engine) -> Result<(), Error> {
        let game = record::parse(text, Format::Ggf, &Context::of(engine));
        let game = game.map_err(Error::refused)?;
        let clock = |tag| game.tag(tag).or(game.tag("TI")).map_or(Ok(None), read_clock);
        self.clocks = [clock("TB")?, clock("TW")?];
        game.board.replay(|board, _| {
            let time = game.notes.get(board.played().len()).and_then(|note| note.time);
            self.charge(board.turn(), time.unwrap_or_default());
        });
        engine.set_board(game.board);
        Ok(())
    }

    fn charge(&mut self, player: Player, used: Duration) {
        if let Some(clock) = &mut self.clocks[player.index()] {
            clock.remaining = clock.remaining.saturating_add(clock.increment).saturating_sub(used);
        }
    }

    fn search(&mut self, purpose: Purpose, lines: u32, engine: &mut Engine) -> Result<(), Error> {
        let advice = !matches!(purpose, Purpose::Move);
        let clock = self.clocks[engine.board()?.turn().index()].filter(|_| !advice);
        let limits = Limits { depth: self.depth, clock, ..Limits::default() };
        let limits = if limits.is_endless() { default_limits() } else { limits };
        self.purpose = purpose;
        engine.set_option("MultiPV", &lines.to_string())?;
        start_search(engine, limits, advice)
    }

    /// Goes on with the analysis of `game` at the engine's position.
    fn analyse(
        &mut self,
        game: Board,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        match final_margin(engine.board()?) {
            Some(margin) => self.record(game, 100 * margin, engine, output),
            None => self.search(Purpose::Analysis(game), 1, engine),
        }
    }

    /// Gives the value of the engine's position for Black, and steps back to the one before. From
    /// the end backwards, each search finds what came of the move played in the table.
    fn record(
        &mut self,
        game: Board,
        value: i32,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        // A search that was cut short has no value worth showing.
        let stopped = self.waiting_stops > 0;
        let board = engine.board_mut()?;
        if !stopped {
            output.line(format_args!("analysis {} {}", board.played().len(), units(value)));
        }
        if !stopped && board.undo() {
            return self.analyse(game, engine, output);
        }
        engine.set_board(game);
        output.line("status");
        Ok(())
    }

    fn conclude(
        &mut self,
        report: Option<Report>,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        let value = report.as_ref().map_or(0, |report| report.best().value.hundredths());
        match (std::mem::take(&mut self.purpose), report) {
            (Purpose::Move, None) => output.line("=== PA"),
            (Purpose::Move, Some(report)) => {
                let (text, time) = (move_text(&report.best_move().text), report.time.as_secs_f64());
                output.line(format_args!("=== {text}/{}/{time:.3}", units(value)));
            }
            (Purpose::Hint, _) => output.line("status"),
            (Purpose::Analysis(game), _) => {
                let value = if engine.board()?.turn() == Player::One { value } else { -value };
                self.record(game, value, engine, output)?;
            }
        }
        Ok(())
    }
}

impl Dialect for NBoard {
    type Command = Command;

    fn parse(&mut self, line: Line) -> Command {
        let (first, mut rest) = split_word(&line.text);
        let mut name = first.to_lowercase();
        if name == "set" {
            let (what, value) = split_word(rest);
            (name, rest) = (format!("set {}", what.to_lowercase()), value);
        }
        let arguments = line.fault.map_or(Ok(rest.to_owned()), |fault| Err(Error::Refused(fault)));
        let command = Command { name, arguments };
        self.waiting_stops += usize::from(self.timing(&command) != Timing::WhenIdle);
        command
    }

    fn timing(&self, command: &Command) -> Timing {
        match command.name.as_str() {
            "ping" => Timing::Stop,
            "quit" => Timing::Quit,
            _ => Timing::WhenIdle,
        }
    }

    fn execute(&mut self, command: Command, engine: &mut Engine, output: &mut Output) -> bool {
        self.waiting_stops -= usize::from(self.timing(&command) != Timing::WhenIdle);
        self.run(command, engine, output).map_err(|error| complain(&error, output)).is_ok()
    }

    fn announce(&mut self, event: Event, engine: &mut Engine, output: &mut Output) {
        match event {
            // NBoard would take these lines for the position that it shows.
            Event::Progress(_) if matches!(self.purpose, Purpose::Analysis(_)) => {}
            Event::Progress(report) => {
                report.variations.iter().for_each(|it| output.line(search_line(&report, it)));
                let time = report.time.as_secs_f64();
                output.line(format_args!("nodestats {} {time:.3}", report.nodes));
            }
            Event::Searched(report) => {
                self.conclude(report, engine, output).unwrap_or_else(|it| complain(&it, output));
            }
            _ => {}
        }
    }
}

/// NBoard has no error reply, but it shows a status.
fn complain(error: &Error, output: &mut Output) {
    output.line(format_args!("status error: {error}"));
}
