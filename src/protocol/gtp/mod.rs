//! The Go Text Protocol, as Othello GUIs speak it.

mod clock;
mod command;

use self::clock::Clocks;
pub(super) use self::command::is_command;
use self::command::{Command, Question};
use super::diagram;
use super::driver::{Dialect, Timing};
use super::fields::{default_limits, final_margin, set_option, start_search, units};
use super::input::Line;
use super::output::Output;
use crate::engine::{Board, Engine, Error, Event, Report, Start};
use crate::game::{Player, TextError};
use crate::search::{Certainty, Limits};

/// What a running search is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    #[default]
    Hint,
    /// To name a move.
    Name,
    /// To play one, in a game that had this many plies when it was asked for.
    Play(usize),
}

#[derive(Default)]
pub(super) struct Gtp {
    /// The id of the command being answered.
    id: String,
    purpose: Purpose,
    limits: Limits,
    clocks: Clocks,
    /// The game's length before each move that the client knows of. It may have left passes out.
    history: Vec<usize>,
}

impl Gtp {
    /// Returns the answer, unless there is none or a search will give it.
    fn run(&mut self, command: Command, engine: &mut Engine) -> Result<Option<String>, Error> {
        match command {
            Command::Comment | Command::Interrupt => return Ok(None),
            Command::Say(text) => return Ok(Some(text)),
            Command::Ask(question) => return answer(question, engine.board()?).map(Some),
            Command::Generate { player, play } => return self.generate(player, play, engine),
            Command::Hint => return self.search(Purpose::Hint, engine).map(|()| None),
            Command::Invalid(error) => return Err(error),
            Command::Quit => {}
            Command::ClearBoard => {
                self.history.clear();
                self.clocks.restart();
                engine.new_game()?;
            }
            Command::Position(text) => {
                self.history.clear();
                let text = text.map_err(|error| engine.lose_position(error))?;
                engine.set_position(Start::Text(&text), "")?;
            }
            Command::Play(player, text) => {
                let mut board = engine.board()?.clone();
                let before = board.played().len();
                play(&mut board, player, &text)?;
                engine.set_board(board);
                self.history.push(before);
            }
            Command::Undo => {
                let plies = self.history.pop().ok_or_else(|| Error::refused("cannot undo"))?;
                engine.board_mut()?.rewind(plies);
            }
            Command::TimeSettings(main, byo_yomi) => self.clocks = Clocks::new(main, byo_yomi),
            Command::TimeLeft(player, left) => self.clocks.set(player, left),
            Command::Limit(limits) => self.limits = limits,
            Command::SetOption(name, value) => set_option(engine, &name, &value)?,
        }
        Ok(Some(String::new()))
    }

    fn generate(
        &mut self,
        player: Player,
        play: bool,
        engine: &mut Engine,
    ) -> Result<Option<String>, Error> {
        let board = engine.board_mut()?;
        let before = board.played().len();
        if board.move_count() == 0 {
            self.history.extend(play.then_some(before));
            return Ok(Some("pass".to_owned()));
        }
        give_turn(board, player).map_err(Error::Refused)?;
        let started = self.search(if play { Purpose::Play(before) } else { Purpose::Name }, engine);
        // The search has its own copy of the game, with the pass that was left out.
        engine.board_mut()?.rewind(before);
        started.map(|()| None)
    }

    fn search(&mut self, purpose: Purpose, engine: &mut Engine) -> Result<(), Error> {
        self.purpose = purpose;
        let board = engine.board()?;
        let mut limits = Limits { clock: self.clocks.clock(board.turn()), ..self.limits };
        if board.move_count() == 1 && purpose != Purpose::Hint {
            limits.depth = Some(1);
        }
        let limits = if limits.is_endless() { default_limits() } else { limits };
        start_search(engine, limits, purpose == Purpose::Hint)
    }

    fn conclude(&mut self, report: Option<Report>, engine: &mut Engine) -> Result<String, Error> {
        let report = report.ok_or_else(|| Error::refused("the game is over"))?;
        let text = &report.best_move().text;
        if let Purpose::Play(before) = self.purpose {
            let board = engine.board_mut()?;
            board.play(text)?;
            self.history.push(before);
            self.clocks.charge(!board.turn(), report.time);
        }
        Ok(if self.purpose == Purpose::Hint { hint(&report) } else { vertex(text) })
    }

    /// Returns whether it is a success.
    fn reply(&self, answer: Result<String, Error>, output: &mut Output) -> bool {
        let (sign, text) = match answer {
            Ok(text) => ('=', text),
            Err(error) => ('?', error.to_string()),
        };
        // A blank line ends the reply.
        format!("{sign}{} {text}\n", self.id).split('\n').for_each(|line| output.line(line));
        sign == '='
    }
}

impl Dialect for Gtp {
    /// A command with its id.
    type Command = (String, Command);

    fn parse(&mut self, line: Line) -> Self::Command {
        command::parse(line)
    }

    fn timing(&self, (_, command): &Self::Command) -> Timing {
        match command {
            Command::Interrupt => Timing::Stop,
            Command::Quit => Timing::Last,
            _ => Timing::WhenIdle,
        }
    }

    fn execute(
        &mut self,
        (id, command): Self::Command,
        engine: &mut Engine,
        output: &mut Output,
    ) -> bool {
        self.id = id;
        self.run(command, engine).transpose().is_none_or(|answer| self.reply(answer, output))
    }

    fn announce(&mut self, event: Event, engine: &mut Engine, output: &mut Output) {
        if let Event::Searched(report) = event {
            let answer = self.conclude(report, engine);
            self.reply(answer, output);
        }
    }
}

/// What GTP calls a player.
pub(crate) fn colour(player: Player) -> &'static str {
    ["black", "white"][player.index()]
}

/// A move as GTP writes it. GoGui looks for squares in capitals.
fn vertex(text: &str) -> String {
    if text == "pass" { text.to_owned() } else { text.to_uppercase() }
}

fn play(board: &mut Board, player: Player, text: &str) -> Result<(), Error> {
    // Clients that know only Go end a game with two passes.
    if board.move_count() == 0 && text.eq_ignore_ascii_case("pass") {
        return Ok(());
    }
    give_turn(board, player).map_err(|why| TextError::illegal(text, why))?;
    let index = board.find_move(text)?;
    board.play_move(index);
    Ok(())
}

/// Makes it a player's turn, by a forced pass if the client has left that out.
fn give_turn(board: &mut Board, player: Player) -> Result<(), String> {
    if board.turn() != player && board.must_pass() {
        board.play_move(0);
    }
    match board.turn() == player || board.move_count() == 0 {
        true => Ok(()),
        false => Err(format!("it is {}'s turn", colour(board.turn()))),
    }
}

fn answer(question: Question, board: &Board) -> Result<String, Error> {
    Ok(match (question, final_margin(board)) {
        (Question::Score, None) => return Err(Error::refused("cannot score")),
        (Question::Score, Some(0)) => "0".to_owned(),
        (Question::Score, Some(lead)) => {
            format!("{}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs())
        }
        (Question::Result, None) => "The game is not over.".to_owned(),
        (Question::Result, Some(0)) => "Draw.".to_owned(),
        (Question::Result, Some(lead)) => {
            format!("{} wins by {} discs.", board.side_names()[usize::from(lead < 0)], lead.abs())
        }
        (Question::Diagram, _) => {
            format!("{} to move\n{}", colour(board.turn()), diagram(board).join("\n"))
        }
        (Question::Turn, _) => colour(board.turn()).to_owned(),
        (Question::Moves, _) => {
            board.move_texts().iter().map(|text| vertex(text)).collect::<Vec<_>>().join(" ")
        }
        // As in Go, GoGui draws row 1 at the bottom.
        (Question::Rows, _) => {
            let mark = |cell| board.cell(cell).owner.map_or('.', |owner| ['X', 'O'][owner.index()]);
            let row = |row: usize| (8 * row..8 * row + 8).map(mark).collect::<String>();
            (0..8).rev().map(row).collect::<Vec<_>>().join("\n")
        }
    })
}

/// The best move, its value in discs, how far that can be trusted, and the play that follows.
fn hint(report: &Report) -> String {
    let trust = match report.certainty {
        Certainty::Heuristic => format!("depth {}", report.depth),
        Certainty::Selective(percent) => format!("confidence {percent}%"),
        Certainty::Exact => "exact".to_owned(),
    };
    let moves: Vec<_> = report.best().steps.iter().map(|step| vertex(&step.text)).collect();
    let score = units(report.best().value.hundredths());
    format!("{} score {score} {trust} pv {}", moves[0], moves.join(" "))
}
