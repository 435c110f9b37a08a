//! A game in the terminal, between people and the engine.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::command::{COMMANDS, Command};
use super::prompt::Words;
use super::{Prompt, Score, Thinker, view};
use crate::engine::{Board, Error, FULL_SKILL, Start, State};
use crate::game::{Player, Quoted};
use crate::protocol::diagram::Look;
use crate::protocol::input::Line;
use crate::record::{self, Context, Record, san};
use crate::search::Limits;

/// The sides that people play. The engine has the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Seats {
    /// The side that begins
    #[value(alias = "p1", alias = "1")]
    First,
    /// The other side
    #[value(alias = "p2", alias = "2")]
    Second,
    /// White, or in Filler the first player
    White,
    /// Black, or in Filler the second player
    Black,
    /// Two people play
    Both,
    /// The engine plays itself
    None,
}

impl Seats {
    fn has(self, board: &Board, player: Player) -> bool {
        let white =
            if view::side(board, Player::Two) == "White" { Player::Two } else { Player::One };
        match self {
            Self::First => player == Player::One,
            Self::Second => player == Player::Two,
            Self::White => player == white,
            Self::Black => player != white,
            Self::Both => true,
            Self::None => false,
        }
    }
}

/// A game, and who plays it.
pub struct Table {
    game: Record,
    thinker: Thinker,
    context: Context,
    seats: Seats,
    limits: Limits,
    /// Picks the start, where a variant has many.
    deal: u64,
    /// The file that this game was last saved to, which may be replaced without asking.
    saved: Option<PathBuf>,
}

/// What follows a command.
enum Reply {
    Say(String),
    /// The game has changed, and is shown after this text.
    Show(String),
    Quit,
}

impl Table {
    /// A game of `variant` from the position in `text`, or else from a start that `Seed` picks.
    pub fn new(
        thinker: Thinker,
        variant: Option<&str>,
        text: Option<&str>,
        seats: Seats,
        limits: Limits,
    ) -> Result<Self, Error> {
        let context = thinker.context(variant)?;
        let (deal, variant) = (context.settings.seed, context.variant.as_ref());
        let start = text.map_or(Start::Varied(deal), Start::Text);
        let board = variant.expect("an engine has one").open(start, &context.settings)?;
        Ok(Self { game: Record::new(board), thinker, context, seats, limits, deal, saved: None })
    }

    /// Plays until the player quits or the input ends. `colour` allows escape codes in the output.
    pub fn run(mut self, prompt: &mut Prompt, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let name = self.game.board.variant().name();
        let mut reply = Reply::Show(format!("A game of {name}. Type a move, or help."));
        loop {
            match reply {
                Reply::Quit => return Ok(()),
                Reply::Say(text) => writeln!(out, "{text}")?,
                Reply::Show(text) => self.advance(text, out, colour)?,
            }
            out.flush()?;
            reply = loop {
                let command = match prompt.read(|| self.words())? {
                    None => return Ok(()),
                    Some(Line { fault: Some(fault), .. }) => Err(Error::Refused(fault)),
                    Some(Line { text, .. }) if text.is_empty() => continue,
                    Some(Line { text, .. }) => Command::parse(&text),
                };
                let reply = command.and_then(|command| self.obey(command));
                break reply.unwrap_or_else(|error| Reply::Say(format!("error: {error}")));
            };
        }
    }

    /// Shows the game, and makes the moves that need no person, until one is needed.
    fn advance(&mut self, mut news: String, out: &mut dyn Write, colour: bool) -> io::Result<()> {
        let viewer = Player::BOTH.into_iter().find(|&player| self.is_person(player));
        let look = Look { colour, viewer: viewer.filter(|_| self.seats != Seats::Both) };
        loop {
            let board = &self.game.board;
            writeln!(out, "{news}\n\n{}", view::position(board, look))?;
            out.flush()?;
            let index = match () {
                () if self.game.result != State::Ongoing => {
                    return writeln!(out, "{}", view::ending(&self.game));
                }
                () if board.must_pass() => 0,
                () if self.is_person(board.turn()) => {
                    return writeln!(out, "{}", view::turn(board, look));
                }
                () => {
                    let report = self.thinker.think(board, self.limits.into());
                    report.map_err(io::Error::other)?.best_move().index
                }
            };
            news = self.play(index);
        }
    }

    fn obey(&mut self, command: Command) -> Result<Reply, Error> {
        let board = &self.game.board;
        Ok(match command {
            Command::Move(_) | Command::Hint | Command::Resign
                if self.game.result != State::Ongoing =>
            {
                return Err(Error::refused("the game is over; try new, undo, save or quit"));
            }
            Command::Move(text) => Reply::Show(self.play(san::read(board, &text)?)),
            Command::Hint => Reply::Say(self.hint()?),
            Command::Undo => Reply::Show(self.undo()?),
            Command::Level(level) => {
                self.thinker.set_option("Skill Level", &level)?;
                self.context = self.thinker.context(None)?;
                Reply::Say(format!("The level is {}.", self.context.settings.skill))
            }
            Command::Board => Reply::Show(board.position_text()),
            Command::Save { path, replace } => Reply::Say(self.save(path, replace)?),
            Command::Load(path, number) => Reply::Show(self.load(&path, number)?),
            Command::New(name) => Reply::Show(self.begin(name.as_deref())?),
            Command::Resign => {
                self.game.result = State::Won(!board.turn());
                Reply::Show(format!("{} resigns.", view::side(board, board.turn())))
            }
            Command::Help => {
                let lines = COMMANDS.map(|(form, meaning)| format!("\n  {form:<15}{meaning}"));
                Reply::Say(format!(
                    "Type a move, or one of these. Tab completes.{}",
                    lines.concat()
                ))
            }
            Command::Quit => Reply::Quit,
        })
    }

    fn play(&mut self, index: usize) -> String {
        let board = &mut self.game.board;
        let (side, passes) = (view::side(board, board.turn()), board.must_pass());
        let label = san::play(board, index);
        self.game.result = board.status().state;
        if passes { format!("{side} must pass.") } else { format!("{side} plays {label}.") }
    }

    fn hint(&mut self) -> Result<String, Error> {
        self.thinker.set_option("Skill Level", FULL_SKILL)?;
        let report = self.thinker.think(&self.game.board, self.limits.into());
        self.thinker.set_option("Skill Level", self.context.settings.skill)?;
        let report = report?;
        let label = san::write(&self.game.board, report.best_move().index);
        Ok(format!("Try {label} ({}).", Score::new(report.best().value, true)))
    }

    /// Goes back to the last choice that a person made.
    fn undo(&mut self) -> Result<String, Error> {
        let mut board = self.game.board.clone();
        if self.game.result != board.status().state {
            self.game.result = board.status().state;
            return Ok("The game goes on.".to_owned());
        }
        while board.undo() {
            if self.is_person(board.turn()) && !board.must_pass() {
                let label = san::write(&board, self.game.board.played()[board.played().len()]);
                self.game = self.game.updated(&board);
                return Ok(format!("{label} is taken back."));
            }
        }
        Err(Error::refused("you have no move to take back"))
    }

    fn save(&mut self, path: PathBuf, replace: bool) -> Result<String, Error> {
        let name = Quoted(&path.to_string_lossy()).to_string();
        if !replace && path.exists() && self.saved.as_ref() != Some(&path) {
            return Err(Error::refused(format!("{name} is there already; save! replaces it")));
        }
        let mut game = self.game.clone();
        for player in Player::BOTH {
            if !self.is_person(player) && game.player(player).is_none_or(|name| name == "?") {
                game.set_player(player, &format!("Quadriga level {}", self.context.settings.skill));
            }
        }
        record::save(&path, &game)?;
        self.saved = Some(path);
        Ok(format!("Saved {name}."))
    }

    /// A lone player takes the side that is to move.
    fn load(&mut self, path: &Path, number: usize) -> Result<String, Error> {
        self.context.variant = Some(self.game.board.variant().clone());
        (self.game, self.saved) = (record::load(path, number, &self.context)?, None);
        let board = &self.game.board;
        if self.game.result == State::Ongoing {
            self.game.result = board.status().state;
        }
        if self.game.result == State::Ongoing && !matches!(self.seats, Seats::Both | Seats::None) {
            self.seats = [Seats::First, Seats::Second][board.turn().index()];
        }
        Ok(format!("Loaded a game of {}.", board.variant().name()))
    }

    fn begin(&mut self, name: Option<&str>) -> Result<String, Error> {
        let variant =
            self.context.registry.find(name.unwrap_or(self.game.board.variant().name()))?;
        self.deal += 1;
        let board = variant.open(Start::Varied(self.deal), &self.context.settings)?;
        (self.game, self.saved) = (Record::new(board), None);
        Ok(format!("A game of {}.", variant.name()))
    }

    fn is_person(&self, player: Player) -> bool {
        self.seats.has(&self.game.board, player)
    }

    fn words(&self) -> Words {
        let mut moves = view::labels(&self.game.board);
        moves.sort();
        let variants = self.context.registry.variants().iter();
        Words { moves, variants: variants.map(|variant| variant.name().to_owned()).collect() }
    }
}
