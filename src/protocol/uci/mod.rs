//! UCI for every game, and UGI, which differs from it in a few words.

mod command;
mod reply;
mod state;

use std::path::Path;

use self::command::{Command, Origin, Query};
use super::driver::{Dialect, Timing};
use super::input::Line;
use super::output::Output;
use super::{diagram, log};
use crate::engine::{
    Board, Engine, Error, Event, Family, Job, Openings, OptionKind, OptionSpec, Start, State,
    Variant,
};
use crate::game::{Player, Quoted};
use crate::record::{self, Context, Record};

/// The options that shape the conversation, not the engine.
const LOG_OPTION: &str = "Debug Log File";
const CHANCES_OPTION: &str = "UCI_ShowWDL";

pub(super) struct Uci {
    ugi: bool,
    show_chances: bool,
    /// What `load` read, until another game is set, so that `save` keeps its tags.
    loaded: Option<Record>,
}

impl Uci {
    pub fn new(ugi: bool) -> Self {
        Self { ugi, show_chances: false, loaded: None }
    }

    fn run(
        &mut self,
        command: Command,
        engine: &mut Engine,
        output: &mut Output,
    ) -> Result<(), Error> {
        if matches!(command, Command::NewGame | Command::Position(_)) {
            self.loaded = None;
        }
        match command {
            Command::Handshake { ugi } => self.greet(ugi, engine, output),
            Command::IsReady => output.line("readyok"),
            Command::Debug(on) => set_log(if on { "-" } else { "" })?,
            Command::Register | Command::Stop | Command::PonderHit | Command::Quit => {}
            Command::SetOption { name, value } if OptionSpec::same_name(&name, LOG_OPTION) => {
                set_log(&value)?
            }
            Command::SetOption { name, value } if OptionSpec::same_name(&name, CHANCES_OPTION) => {
                self.show_chances = OptionSpec::read_check(CHANCES_OPTION, &value)?;
            }
            Command::SetOption { name, value } if OptionSpec::same_name(&name, "VariantPath") => {
                engine.set_option(&name, &value)?;
                for refusal in engine.registry().refusals() {
                    output.line(format_args!("info string {refusal}"));
                }
            }
            Command::SetOption { name, value } => engine.set_option(&name, &value)?,
            Command::NewGame => engine.new_game()?,
            Command::Position(Ok((origin, moves))) => set_position(&origin, &moves, engine)?,
            Command::Position(Err(error)) => return Err(engine.lose_position(error)),
            Command::Go(go) => engine.start(go.job(engine.board()?)?)?,
            Command::Perft(depth) => engine.start(Job::Perft(depth))?,
            Command::Query(query) => {
                output.line(format_args!("response {}", answer(query, engine)?))
            }
            Command::Moves => output
                .line([vec!["moves".to_owned()], engine.board()?.move_texts()].concat().join(" ")),
            Command::Fen => output.line(format_args!("fen {}", engine.board()?.position_text())),
            Command::Status => output.line(reply::status(engine.board()?)),
            Command::State => output.line(state::state(engine.board()?)),
            Command::Play(moves) => engine.board_mut()?.play(&moves)?,
            Command::Undo if engine.board_mut()?.undo() => {}
            Command::Undo => return Err(Error::refused("there is no move to undo")),
            Command::Load(path, number) => {
                let record = record::load(&path, number, &Context::of(engine))?;
                engine.set_board(self.loaded.insert(record).board.clone());
            }
            Command::Save(path) => self.save(&path, engine.board()?)?,
            Command::Draw => {
                let board = engine.board()?;
                diagram(board).iter().for_each(|line| output.line(line));
                let side = board.side_names()[board.turn().index()];
                output.line(format_args!("{side} to move: {}", board.position_text()));
            }
            Command::Eval => output
                .line(format_args!("eval {}", reply::score(engine.board()?.evaluate(), self.ugi))),
            Command::Help => include_str!("help.txt").lines().for_each(|line| output.line(line)),
            Command::GenFens { count, seed, book } => {
                generate_openings(count, seed, book, engine, output)?
            }
            Command::Invalid(error) => return Err(error),
        }
        Ok(())
    }

    fn save(&self, path: &Path, board: &Board) -> Result<(), record::Error> {
        let kept = self.loaded.as_ref().map(|loaded| loaded.updated(board));
        record::save(path, &kept.unwrap_or_else(|| Record::new(board.clone())))
    }

    fn greet(&mut self, ugi: bool, engine: &Engine, output: &mut Output) {
        self.ugi = ugi;
        output.line(concat!("id name Quadriga ", env!("CARGO_PKG_VERSION")));
        output.line("id author the Quadriga developers");
        for option in engine.options() {
            output.line(reply::option(option.name, &option.kind));
        }
        output.line(reply::option(CHANCES_OPTION, &OptionKind::Check(false)));
        output.line(reply::option(LOG_OPTION, &OptionKind::Text));
        output.line(if ugi { "ugiok" } else { "uciok" });
    }
}

impl Dialect for Uci {
    type Command = Command;

    fn parse(&mut self, line: Line) -> Command {
        Command::parse(line)
    }

    fn timing(&self, command: &Command) -> Timing {
        match command {
            Command::IsReady | Command::Debug(_) => Timing::AtOnce,
            Command::Stop => Timing::Stop,
            Command::PonderHit => Timing::PonderHit,
            Command::Quit => Timing::Quit,
            Command::Go(_)
            | Command::Perft(_)
            | Command::SetOption { .. }
            | Command::NewGame
            | Command::Load(..) => Timing::WhenIdle,
            _ => Timing::InTurn,
        }
    }

    fn execute(&mut self, command: Command, engine: &mut Engine, output: &mut Output) -> bool {
        let owes_move = matches!(command, Command::Go(_));
        let Err(error) = self.run(command, engine, output) else { return true };
        output.line(format_args!("info string error: {error}"));
        if owes_move {
            output.line(reply::best_move(None, self.ugi));
        }
        false
    }

    fn announce(&mut self, event: Event, engine: &mut Engine, output: &mut Output) {
        match event {
            Event::Progress(report) => {
                let is_chess =
                    |variant: &Variant| matches!(variant.family, Family::Chess | Family::Fairy);
                let chances = self.show_chances && engine.variant().is_ok_and(is_chess);
                (0..report.variations.len())
                    .for_each(|rank| output.line(reply::info(&report, rank, self.ugi, chances)));
                reply::certainty(&report).into_iter().for_each(|line| output.line(line));
            }
            Event::Searched(report) => output.line(reply::best_move(report.as_ref(), self.ugi)),
            Event::Branch(text, leaves) => output.line(format_args!("{text}: {leaves}")),
            Event::Counted(Some(total)) => output.line(format_args!("Nodes searched: {total}")),
            Event::Counted(None) => output.line("info string perft was stopped"),
        }
    }
}

fn set_position(origin: &Origin, moves: &str, engine: &mut Engine) -> Result<(), Error> {
    let start = match origin {
        Origin::Usual => Start::Usual,
        Origin::Random => Start::Varied(engine.settings().seed),
        Origin::Text(text) => Start::Text(text),
    };
    engine.set_position(start, moves)
}

fn set_log(path: &str) -> Result<(), Error> {
    log::direct_to(path)
        .map_err(|error| Error::refused(format!("cannot log to {}: {error}", Quoted(path))))
}

fn answer(query: Query, engine: &Engine) -> Result<String, Error> {
    let board = engine.board()?;
    Ok(match (query, board.status().state) {
        (Query::FirstPlayersTurn, _) => (board.turn() == Player::One).to_string(),
        (Query::GameOver, state) => (state != State::Ongoing).to_string(),
        (Query::Result, State::Ongoing) => "none".to_owned(),
        (Query::Result, state) => state.to_string(),
    })
}

fn generate_openings(
    count: u64,
    seed: u64,
    book: Option<String>,
    engine: &Engine,
    output: &mut Output,
) -> Result<(), Error> {
    const MOST: u64 = 1_000_000;
    if count > MOST {
        return Err(Error::refused(format!("genfens is limited to {MOST} openings")));
    }
    let mut openings = Openings::new(engine.variant()?, engine.settings(), seed)?;
    if let Some(path) = book {
        let records = record::Reader::open(path.as_ref(), &Context::of(engine))?;
        let positions = records.map(|record| record.map(|record| record.board.position_text()));
        openings.grow_from(positions.collect::<Result<_, _>>()?);
    }
    for _ in 0..count {
        output.line(format_args!("info string genfens {}", openings.generate()?.position_text()));
        output.flush();
        if output.is_closed() {
            break;
        }
    }
    Ok(())
}
