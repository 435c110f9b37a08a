//! Reversi engines that speak GTP.

use std::fmt::Display;

use ahash::AHashSet;

use super::{Choice, Player, Turn, refusal};
use crate::arena::process::{Fault, Process};
use crate::arena::{Entrant, Limit};
use crate::engine::{Board, Settings, Start};
use crate::game::Quoted;
use crate::protocol::fields::option_word;
use crate::protocol::gtp::colour;

/// How many positions the search for an opening's moves may visit.
const MOST_VISITS: usize = 200_000;

pub(super) struct Gtp {
    /// What the engine says that it knows.
    commands: Vec<String>,
    /// Whether it is Quadriga, and its seed is left to the match.
    takes_seed: bool,
    limit: Limit,
    /// The plies of the current game that the engine has seen.
    known: usize,
}

impl Gtp {
    pub fn greet(process: &mut Process, entrant: &Entrant) -> Result<Self, Fault> {
        let commands = ask(process, "list_commands")?.lines().map(str::to_owned).collect();
        let mut gtp = Self { commands, takes_seed: false, limit: entrant.limit, known: 0 };
        if gtp.knows("set_game") {
            ask(process, "set_game Othello")?;
        }
        ask(process, "boardsize 8")?;
        let Limit { depth, nodes, move_time, .. } = entrant.limit;
        if gtp.knows("quadriga-limit") {
            let limits = [
                depth.map(|depth| format!(" depth {depth}")),
                nodes.map(|nodes| format!(" nodes {nodes}")),
                move_time.map(|time| format!(" seconds {}", time.as_secs_f64())),
            ];
            let limits: String = limits.into_iter().flatten().collect();
            ask(process, format_args!("quadriga-limit{limits}"))?;
            gtp.takes_seed = entrant.option("Seed").is_none();
        } else if depth.is_some() || nodes.is_some() {
            let why = "speaks GTP, which has only time limits: give it movetime= or tc=";
            return Err(Fault::Refusal(why.to_owned()));
        }
        for option in &entrant.options {
            if !gtp.knows("quadriga-option") {
                return Err(Fault::Refusal(format!("has no option {}", Quoted(&option.name))));
            }
            let name = option_word(&option.name);
            ask(process, format_args!("quadriga-option {name} {}", option.value))?;
        }
        Ok(gtp)
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }
}

impl Player for Gtp {
    fn new_game(&mut self, process: &mut Process, board: &Board, seed: u32) -> Result<(), Fault> {
        ask(process, "clear_board")?;
        if self.takes_seed {
            ask(process, format_args!("quadriga-option seed {seed}"))?;
        }
        // GTP counts in whole seconds.
        let settings = match (self.limit.clock, self.limit.move_time) {
            (Some(clock), _) => Some(format!("{} 0 0", clock.base.as_secs().max(1))),
            (None, time) => time.map(|time| format!("0 {} 1", time.as_secs().max(1))),
        };
        let has_exact_time = self.knows("quadriga-limit") && self.limit.clock.is_none();
        if let Some(settings) = settings.filter(|_| self.knows("time_settings") && !has_exact_time)
        {
            ask(process, format_args!("time_settings {settings}"))?;
        }
        let mut start = board.clone();
        start.rewind(0);
        let why = "speaks GTP, which needs an opening as moves, and none were found for this one";
        tell(process, &game_to(&start).ok_or_else(|| Fault::Refusal(why.to_owned()))?, 0)?;
        self.known = board.played().len();
        tell(process, board, 0)
    }

    fn choose(&mut self, process: &mut Process, turn: &Turn) -> Result<Choice, Fault> {
        tell(process, turn.board, self.known)?;
        self.known = turn.board.played().len() + 1;
        let side = colour(turn.board.turn());
        if let Some(clock) = turn.limits.clock.filter(|_| self.knows("time_left")) {
            let (time, moves) = (clock.remaining.as_secs(), clock.moves_to_go.unwrap_or(0));
            ask(process, format_args!("time_left {side} {time} {moves}"))?;
        }
        let answer = ask(process, format_args!("genmove {side}"))?;
        Ok(Choice { index: turn.find_move(&answer)?, value: None })
    }
}

/// Sends a game's moves from the ply `first` on.
fn tell(process: &mut Process, game: &Board, first: usize) -> Result<(), Fault> {
    let mut board = game.clone();
    board.rewind(first);
    for &index in game.played().iter().skip(first) {
        let (side, text) = (colour(board.turn()), board.move_text(index));
        match ask(process, format_args!("play {side} {text}")) {
            // Some engines need to be told of a pass, and others make it themselves and refuse it.
            Err(Fault::Refusal(_)) if board.must_pass() => {}
            answer => drop(answer?),
        }
        board.play_move(index);
    }
    Ok(())
}

/// A game from the usual start to `target`, since GTP cannot set a position up.
fn game_to(target: &Board) -> Option<Board> {
    fn reach(board: &mut Board, target: &Board, seen: &mut AHashSet<u64>) -> bool {
        if board.key() == target.key() {
            return true;
        }
        if seen.len() >= MOST_VISITS || !seen.insert(board.key()) {
            return false;
        }
        for index in 0..board.move_count() {
            if board.move_shape(index).path.iter().all(|&cell| target.cell(cell).owner.is_some()) {
                board.play_move(index);
                if reach(board, target, seen) {
                    return true;
                }
                board.undo();
            }
        }
        false
    }
    let mut board = target.variant().open(Start::Usual, &Settings::default()).ok()?;
    reach(&mut board, target, &mut AHashSet::new()).then_some(board)
}

/// Sends a command, and returns its answer's text.
fn ask(process: &mut Process, command: impl Display) -> Result<String, Fault> {
    process.send(command);
    let mut answer = process.line()?;
    // Some engines print a banner.
    while !answer.starts_with(['=', '?']) {
        answer = process.line()?;
    }
    while let line = process.line()?
        && !line.is_empty()
    {
        answer.extend(["\n", &line]);
    }
    let text = answer[1..].trim();
    if answer.starts_with('=') { Ok(text.to_owned()) } else { Err(refusal(text)) }
}
