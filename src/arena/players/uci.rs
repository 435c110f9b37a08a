//! Engines that speak UCI or UGI.

use std::fmt::Write;

use super::{Choice, Player, Protocol, Turn};
use crate::arena::process::{Fault, Process};
use crate::arena::{Entrant, Setting};
use crate::engine::{Board, Family, OptionSpec, Value};
use crate::game::{self, Quoted};

const ERROR_PREFIX: &str = "info string error: ";

pub(super) struct Uci {
    protocol: Protocol,
    /// Whether it is Quadriga, and its `Seed` is left to the match.
    takes_seed: bool,
    /// The position that `startpos` means to any engine, if there is one.
    usual_start: Option<String>,
}

impl Uci {
    pub fn greet(process: &mut Process, entrant: &Entrant, board: &Board) -> Result<Self, Fault> {
        let (protocol, variant) = (entrant.protocol, board.variant());
        let mut offer = Offer::ask(process, protocol)?;
        // These change what else is on offer.
        if let Some(path) = entrant.option("VariantPath") {
            offer.set(process, "VariantPath", path)?;
            await_ready(process)?.map_or(Ok(()), Err)?;
            offer = Offer::ask(process, protocol)?;
        }
        if entrant.option("UCI_Variant").is_none() {
            offer.choose_variant(process, protocol, board)?;
        }
        for Setting { name, value } in entrant.options.iter().filter(|set| !set.is("VariantPath")) {
            offer.set(process, name, value)?;
        }
        await_ready(process)?.map_or(Ok(()), Err)?;
        let has_one_start = variant.family != Family::Filler && variant.name() != "chess960";
        Ok(Self {
            protocol,
            takes_seed: offer.is_quadriga && entrant.option("Seed").is_none(),
            usual_start: has_one_start.then(|| board.start_text()),
        })
    }

    fn go(&self, turn: &Turn) -> String {
        let (limits, board) = (&turn.limits, turn.board);
        let mut line = "go".to_owned();
        let mut add = |side: &str, word: &str, number: Option<u128>| {
            number.map(|number| write!(line, " {side}{word} {number}"));
        };
        if let Some(own) = limits.clock {
            let sides = match self.protocol {
                Protocol::Ugi => [("p1", game::Player::One), ("p2", game::Player::Two)],
                _ => [("w", board.white()), ("b", !board.white())],
            };
            let clocks = sides.map(|(side, player)| {
                (side, turn.other_clock.filter(|_| player != board.turn()).unwrap_or(own))
            });
            for (side, clock) in clocks {
                add(side, "time", Some(clock.remaining.as_millis()));
            }
            for (side, clock) in clocks {
                add(side, "inc", Some(clock.increment.as_millis()));
            }
            add("", "movestogo", own.moves_to_go.map(u128::from));
        }
        add("", "movetime", limits.move_time.map(|time| time.as_millis()));
        add("", "nodes", limits.nodes.map(u128::from));
        add("", "depth", limits.depth.map(u128::from));
        line
    }

    /// The score in the words after `info`, if they are about the best line.
    fn value<'a>(&self, mut words: impl Iterator<Item = &'a str>) -> Option<Value> {
        loop {
            match words.next()? {
                "string" | "pv" => return None,
                "multipv" if words.next()? != "1" => return None,
                "score" => break,
                _ => {}
            }
        }
        let (unit, number) = (words.next()?, words.next()?.parse::<i32>().ok()?);
        let number = number.clamp(-1_000_000, 1_000_000);
        match (unit, self.protocol) {
            ("cp", _) => Some(Value::Hundredths(number)),
            ("mate", Protocol::Ugi) => Some(Value::Plies(number)),
            ("mate", _) => Some(Value::Plies(2 * number - i32::from(number > 0))),
            _ => None,
        }
    }
}

impl Player for Uci {
    fn new_game(&mut self, process: &mut Process, _: &Board, seed: u32) -> Result<(), Fault> {
        process.send(format_args!("{}newgame", self.protocol));
        if self.takes_seed {
            process.send(format_args!("setoption name Seed value {seed}"));
        }
        await_ready(process).map(drop)
    }

    fn choose(&mut self, process: &mut Process, turn: &Turn) -> Result<Choice, Fault> {
        let mut position = match self.usual_start.as_deref() == Some(turn.start) {
            true => "position startpos".to_owned(),
            false => format!("position fen {}", turn.start),
        };
        position.push_str(if turn.moves.is_empty() { "" } else { " moves" });
        turn.moves.iter().for_each(|text| position.extend([" ", text]));
        process.send(position);
        process.send(self.go(turn));
        let (mut value, mut refused) = (None, None);
        loop {
            let line = process.line()?;
            let mut words = line.split_ascii_whitespace();
            match words.next() {
                Some("info") => {
                    (value, refused) =
                        (self.value(words).or(value), refused.or_else(|| refusal(&line)))
                }
                Some("bestmove") => {
                    let index = turn.find_move(words.next().unwrap_or(""));
                    return Ok(Choice {
                        index: index.map_err(|fault| refused.unwrap_or(fault))?,
                        value,
                    });
                }
                _ => {}
            }
        }
    }
}

/// The refusal that a line reports, if it does.
fn refusal(line: &str) -> Option<Fault> {
    line.strip_prefix(ERROR_PREFIX).map(super::refusal)
}

/// Waits for the engine to catch up, and returns the first refusal on the way.
fn await_ready(process: &mut Process) -> Result<Option<Fault>, Fault> {
    process.send("isready");
    let mut first = None;
    while let line = process.line()?
        && line != "readyok"
    {
        first = first.or_else(|| refusal(&line));
    }
    Ok(first)
}

/// What an engine says of itself in the handshake.
struct Offer {
    is_quadriga: bool,
    /// Each option's name, and the words from its type on.
    options: Vec<(String, Vec<String>)>,
}

impl Offer {
    fn ask(process: &mut Process, protocol: Protocol) -> Result<Self, Fault> {
        process.send(protocol);
        let (mut offer, end) =
            (Self { is_quadriga: false, options: Vec::new() }, format!("{protocol}ok"));
        loop {
            let line = process.line()?;
            match *line.split_whitespace().collect::<Vec<_>>() {
                [word] if word == end => return Ok(offer),
                ["id", "name", "Quadriga", ..] => offer.is_quadriga = true,
                ["option", "name", ref words @ ..] => {
                    let mut words = words.iter().map(|&word| word.to_owned());
                    let name: Vec<_> = words.by_ref().take_while(|word| word != "type").collect();
                    offer.options.push((name.join(" "), words.collect()));
                }
                _ => {}
            }
        }
    }

    fn find(&self, name: &str) -> Option<&(String, Vec<String>)> {
        self.options.iter().find(|(known, _)| OptionSpec::same_name(known, name))
    }

    /// Sets an option, in the engine's own spelling, if the value is one that it takes.
    fn set(&self, process: &mut Process, name: &str, value: &str) -> Result<(), Fault> {
        let missing = || Fault::Refusal(format!("has no option {}", Quoted(name)));
        let (name, words) = self.find(name).ok_or_else(missing)?;
        let refused = |takes: &str| {
            Fault::Refusal(format!("takes {takes} for {}, not {}", Quoted(name), Quoted(value)))
        };
        let bound = |word: &str| words.windows(2).find(|pair| pair[0] == word)?[1].parse().ok();
        let one_of = |choices: Vec<String>| {
            let found = choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
            found.cloned().ok_or_else(|| refused(&format!("{:.200}", choices.join(" or "))))
        };
        let value = match words.first().map(String::as_str) {
            Some("button") => {
                process.send(format_args!("setoption name {name}"));
                return Ok(());
            }
            Some("check") => one_of(vec!["true".to_owned(), "false".to_owned()])?,
            Some("combo") => one_of(
                words.split(|word| word == "var").skip(1).map(|var| var.join(" ")).collect(),
            )?,
            Some("spin") => {
                let (min, max) =
                    (bound("min").unwrap_or(i64::MIN), bound("max").unwrap_or(i64::MAX));
                let number = value.parse().ok().filter(|number| (min..=max).contains(number));
                number.ok_or_else(|| refused(&format!("{min} to {max}")))?.to_string()
            }
            _ => value.to_owned(),
        };
        process.send(format_args!("setoption name {name} value {value}"));
        Ok(())
    }

    fn choose_variant(
        &self,
        process: &mut Process,
        protocol: Protocol,
        board: &Board,
    ) -> Result<(), Fault> {
        let variant = board.variant();
        let mut names =
            [variant.name()].into_iter().chain(variant.aliases().iter().map(|name| &**name));
        let named = names.any(|name| self.set(process, "UCI_Variant", name).is_ok());
        let plays = match variant.name() {
            "chess960" => self.set(process, "UCI_Chess960", "true").is_ok() || named,
            _ if self.find("UCI_Variant").is_some() => named,
            // An engine of one game: UCI means chess, and UGI has no way to say which.
            name => name == "chess" || protocol == Protocol::Ugi,
        };
        plays
            .then_some(())
            .ok_or_else(|| Fault::Refusal(format!("does not play {}", variant.name())))
    }
}
