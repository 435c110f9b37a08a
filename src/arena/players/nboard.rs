//! Engines that speak NBoard 2.

use super::{Choice, Player, Turn, refusal};
use crate::arena::Entrant;
use crate::arena::process::{Fault, Process};
use crate::engine::{Board, Value};
use crate::protocol::fields::option_word;
use crate::protocol::nboard::notation::{Annotated, clock_text};
use crate::record::{Format, Record};

/// The depth for an engine that only a clock limits.
const WHOLE_GAME: u32 = 60;

pub(super) struct NBoard {
    takes_seed: bool,
}

impl NBoard {
    pub fn greet(process: &mut Process, entrant: &Entrant) -> Result<Self, Fault> {
        let limit = entrant.limit;
        if limit.nodes.is_some() || limit.depth.is_none() && limit.clock.is_none() {
            let why = "speaks NBoard, which has only depths and clocks: give it depth= or tc=";
            return Err(Fault::Refusal(why.to_owned()));
        }
        process.send("nboard 2");
        process.send(format_args!("set depth {}", limit.depth.unwrap_or(WHOLE_GAME)));
        for option in &entrant.options {
            process.send(format_args!("set {} {}", option_word(&option.name), option.value));
        }
        await_pong(process)?;
        Ok(Self { takes_seed: entrant.option("Seed").is_none() })
    }
}

impl Player for NBoard {
    fn new_game(&mut self, process: &mut Process, _: &Board, seed: u32) -> Result<(), Fault> {
        // Engines ignore what they do not know.
        process.send("set clear-hash");
        if self.takes_seed {
            process.send(format_args!("set seed {seed}"));
        }
        await_pong(process)
    }

    fn choose(&mut self, process: &mut Process, turn: &Turn) -> Result<Choice, Fault> {
        let mut game = Record::new(turn.board.clone());
        // No move has a time, so the game's clock is what the mover has left.
        game.set_tag("TI", clock_text(turn.limits.clock.unwrap_or_default()));
        let text = game.to_text(Format::Ggf).map_err(|error| refusal(&error.to_string()))?;
        process.send(format_args!("set game {}", text.trim_end()));
        process.send("go");
        loop {
            if let Some(answer) = read(process)?.strip_prefix("===") {
                let mv = Annotated::parse(answer)
                    .map_err(|error| Fault::Illegal(format!("unreadable move: {error}")))?;
                let value = mv.score.map(Value::Hundredths);
                return Ok(Choice { index: turn.find_move(&mv.text)?, value });
            }
        }
    }
}

/// The next line, unless it reports an error.
fn read(process: &mut Process) -> Result<String, Fault> {
    let line = process.line()?;
    line.strip_prefix("status error: ").map(refusal).map_or(Ok(line), Err)
}

fn await_pong(process: &mut Process) -> Result<(), Fault> {
    process.send("ping 1");
    while read(process)? != "pong 1" {}
    Ok(())
}
