//! UCI and UGI lines as typed commands.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use crate::engine::{Board, Error, Job, Request};
use crate::game::{Player, Quoted};
use crate::protocol::fields::{number, numbered_path, path, split_word};
use crate::protocol::input::Line;
use crate::search::{Clock, Limits, Solve};

#[derive(Debug)]
pub(in crate::protocol) enum Command {
    Handshake {
        ugi: bool,
    },
    IsReady,
    Debug(bool),
    Register,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// Where the game begins, and its moves. If the line is malformed, the engine must still learn
    /// that the old position is gone.
    Position(Result<(Origin, String), Error>),
    Go(Box<Go>),
    Perft(u32),
    Stop,
    PonderHit,
    Quit,
    Query(Query),
    Moves,
    Fen,
    Status,
    State,
    Play(String),
    Undo,
    /// A file, and the number of a game or position in it.
    Load(PathBuf, usize),
    Save(PathBuf),
    Draw,
    Eval,
    Help,
    GenFens {
        count: u64,
        seed: u64,
        book: Option<String>,
    },
    Invalid(Error),
}

#[derive(Debug)]
pub(in crate::protocol) enum Origin {
    Usual,
    /// The start that the `Seed` option picks.
    Random,
    Text(String),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::protocol) enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

/// A search as it was asked for, before it is known whose turn it is.
#[derive(Debug, Default)]
pub(in crate::protocol) struct Go {
    limits: Limits,
    /// Time and increment of White, Black, player one and player two.
    clocks: [[Option<Duration>; 2]; 4],
    moves_to_go: Option<u32>,
    /// The moves to choose among, with a space after each.
    only: String,
    ponder: bool,
    infinite: bool,
}

const CLOCK_WORDS: [&str; 8] =
    ["wtime", "winc", "btime", "binc", "p1time", "p1inc", "p2time", "p2inc"];
const GO_WORDS: [&str; 10] = [
    "depth",
    "nodes",
    "movetime",
    "movestogo",
    "mate",
    "infinite",
    "ponder",
    "searchmoves",
    "solve",
    "perft",
];

/// The rest of a line, a word at a time.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let word;
        (word, self.0) = split_word(self.0);
        (!word.is_empty()).then_some(word)
    }

    /// The next word in lower case, or nothing at the end.
    fn keyword(&mut self) -> String {
        self.next().unwrap_or("").to_ascii_lowercase()
    }

    /// Skips the next word if it is `keyword`.
    fn take(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.next().is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        *self = if found { ahead } else { *self };
        found
    }

    /// The text before `keyword` or the end. It goes on after the keyword.
    fn until(&mut self, keyword: &str) -> &'a str {
        let whole = self.0;
        loop {
            let before = &whole[..whole.len() - self.0.len()];
            if self.next().is_none_or(|word| word.eq_ignore_ascii_case(keyword)) {
                return before.trim_end();
            }
        }
    }

    fn number<T: FromStr>(&mut self, name: &str) -> Result<T, Error> {
        number(name, self.next().unwrap_or(""))
    }

    /// A clock that has run out may be negative.
    fn time(&mut self, name: &str) -> Result<Duration, Error> {
        Ok(Duration::from_millis(self.number::<i64>(name)?.max(0) as u64))
    }

    /// Takes all that is left.
    fn rest(&mut self) -> String {
        std::mem::take(&mut self.0).to_owned()
    }
}

impl Command {
    pub fn parse(line: Line) -> Self {
        let mut words = Words(&line.text);
        let name = words.keyword();
        let parsed = match line.fault {
            Some(fault) => Err(Error::Refused(fault)),
            None => Self::read(&name, &mut words).and_then(|command| match words.next() {
                Some(extra) => {
                    Err(Error::refused(format!("{name} does not take {}", Quoted(extra))))
                }
                None => Ok(command),
            }),
        };
        parsed.unwrap_or_else(|error| {
            if name == "position" { Self::Position(Err(error)) } else { Self::Invalid(error) }
        })
    }

    fn read(name: &str, words: &mut Words) -> Result<Self, Error> {
        let usage = |form: &str| Error::refused(format!("the form is: {name} {form}"));
        Ok(match name {
            "uci" | "ugi" => Self::Handshake { ugi: name == "ugi" },
            "isready" => Self::IsReady,
            "debug" if words.take("on") => Self::Debug(true),
            "debug" if words.take("off") => Self::Debug(false),
            "debug" => return Err(usage("on|off")),
            "register" => {
                words.rest();
                Self::Register
            }
            "setoption" if words.take("name") => {
                let (name, value) = (words.until("value").to_owned(), words.rest());
                Self::SetOption {
                    name,
                    value: if value == "<empty>" { String::new() } else { value },
                }
            }
            "setoption" => return Err(usage("name NAME [value VALUE]")),
            "ucinewgame" | "uginewgame" => Self::NewGame,
            "position" => match (words.keyword().as_str(), words.until("moves")) {
                ("startpos", "") => Self::Position(Ok((Origin::Usual, words.rest()))),
                ("random", "") => Self::Position(Ok((Origin::Random, words.rest()))),
                ("fen", text) => Self::Position(Ok((Origin::Text(text.to_owned()), words.rest()))),
                _ => return Err(usage("startpos|fen TEXT [moves MOVE...]")),
            },
            "go" if words.take("perft") => Self::Perft(words.number("perft")?),
            "go" => Self::Go(Box::new(Go::read(words)?)),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "quit" => Self::Quit,
            "query" => Self::Query(match words.keyword().as_str() {
                "p1turn" => Query::FirstPlayersTurn,
                "gameover" => Query::GameOver,
                "result" => Query::Result,
                _ => return Err(usage("p1turn|gameover|result")),
            }),
            "moves" => Self::Moves,
            "fen" => Self::Fen,
            "status" => Self::Status,
            "state" => Self::State,
            "play" if words.0.is_empty() => return Err(usage("MOVE...")),
            "play" => Self::Play(words.rest()),
            "undo" => Self::Undo,
            "load" if words.0.is_empty() => return Err(usage("FILE [N]")),
            "load" => {
                let (path, number) = numbered_path(&words.rest());
                Self::Load(path, number)
            }
            "save" if words.0.is_empty() => return Err(usage("FILE")),
            "save" => Self::Save(path(&words.rest())),
            "d" => Self::Draw,
            "eval" => Self::Eval,
            "help" => Self::Help,
            "genfens" => {
                let count = words.number("the count")?;
                let seed = if words.take("seed") { words.number("seed")? } else { 0 };
                let book = (words.take("book") && !words.take("none")).then(|| words.rest());
                Self::GenFens { count, seed, book }
            }
            _ => return Err(Error::refused(format!("unknown command {}; try help", Quoted(name)))),
        })
    }
}

impl Go {
    fn read(words: &mut Words) -> Result<Self, Error> {
        let mut go = Self::default();
        let mut listing_moves = false;
        while let Some(word) = words.next() {
            let name = word.to_ascii_lowercase();
            let clock = CLOCK_WORDS.iter().position(|&clock_word| clock_word == name);
            listing_moves &= clock.is_none() && !GO_WORDS.contains(&name.as_str());
            match (name.as_str(), clock) {
                _ if listing_moves => go.only.extend([word, " "]),
                (_, Some(index)) => go.clocks[index / 2][index % 2] = Some(words.time(&name)?),
                ("depth", _) => go.limits.depth = Some(words.number(&name)?),
                ("nodes", _) => go.limits.nodes = Some(words.number(&name)?),
                ("mate", _) => go.limits.mate = Some(words.number(&name)?),
                ("movetime", _) => go.limits.move_time = Some(words.time(&name)?),
                ("movestogo", _) => {
                    go.moves_to_go = Some(words.number(&name)?).filter(|&moves| moves > 0)
                }
                ("solve", _) if words.take("outcome") => go.limits.solve = Some(Solve::Outcome),
                ("solve", _) => go.limits.solve = Some(Solve::Margin),
                ("infinite", _) => go.infinite = true,
                ("ponder", _) => go.ponder = true,
                ("searchmoves", _) => listing_moves = true,
                _ => return Err(Error::refused(format!("go does not take {}", Quoted(word)))),
            }
        }
        Ok(go)
    }

    /// The search, for the side that is to move on `board`.
    pub fn job(&self, board: &Board) -> Result<Job, Error> {
        let by_colour = self.clocks[usize::from(board.turn() != board.white())];
        let by_player = self.clocks[2 + Player::index(board.turn())];
        let [remaining, increment] =
            [0, 1].map(|field| by_player[field].or(by_colour[field]).unwrap_or_default());
        // A mover whose clock was left out is taken to have no time.
        let timed = self.clocks.iter().any(|[time, _]| time.is_some());
        let clock = timed.then_some(Clock { remaining, increment, moves_to_go: self.moves_to_go });
        let limits =
            if self.infinite { Limits::default() } else { Limits { clock, ..self.limits } };
        let only = self.only.split_whitespace().map(|text| board.find_move(text));
        let only = only.collect::<Result<_, _>>()?;
        Ok(Job::Search {
            request: Request { limits, only, ..Request::default() },
            ponder: self.ponder,
        })
    }
}
