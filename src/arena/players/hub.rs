//! Engines that speak Hub 2.

use super::{Choice, Player, Turn, refusal};
use crate::arena::Entrant;
use crate::arena::process::{Fault, Process};
use crate::engine::Board;
use crate::game::Quoted;
use crate::protocol::fields::option_word;
use crate::protocol::hub::notation::{Numbering, position_text, read_score};
use crate::protocol::hub::{Message, variant_word};
use crate::search::Limits;

pub(super) struct Hub {
    /// Whether it is Quadriga, and its seed is left to the match.
    takes_seed: bool,
}

impl Hub {
    pub fn greet(process: &mut Process, entrant: &Entrant, board: &Board) -> Result<Self, Fault> {
        process.send("hub");
        let offer = read_until(process, "wait")?;
        let parameter = |name: &str| {
            let is_it = |known: &str| option_word(known) == option_word(name);
            offer.iter().find(|line| line.name == "param" && line.get("name").is_some_and(is_it))
        };
        let variant = variant_word(board.variant().name());
        let variants = parameter("variant").map(|line| line.get("values").unwrap_or(variant));
        if !variants.unwrap_or("normal").split_whitespace().any(|known| known == variant) {
            return Err(Fault::Refusal(format!("does not play {}", board.variant().name())));
        }
        if variants.is_some() {
            set(process, "variant", variant);
        }
        for option in &entrant.options {
            let name = parameter(&option.name).and_then(|line| line.get("name"));
            let missing = || Fault::Refusal(format!("has no option {}", Quoted(&option.name)));
            set(process, name.ok_or_else(missing)?, &option.value);
        }
        process.send("init");
        read_until(process, "ready")?;
        let is_quadriga = offer.iter().any(|line| line.get("name") == Some("Quadriga"));
        Ok(Self { takes_seed: is_quadriga && entrant.option("Seed").is_none() })
    }
}

impl Player for Hub {
    fn new_game(&mut self, process: &mut Process, _: &Board, seed: u32) -> Result<(), Fault> {
        process.send("new-game");
        if self.takes_seed {
            set(process, "seed", &seed.to_string());
        }
        process.send("ping");
        read_until(process, "pong").map(drop)
    }

    fn choose(&mut self, process: &mut Process, turn: &Turn) -> Result<Choice, Fault> {
        let (mut start, mut moves) = (None, Vec::new());
        turn.board.replay(|board, index| {
            start.get_or_insert_with(|| position_text(board));
            moves.push(Numbering::Usual.move_text(board, index));
        });
        let line = Message::new("pos");
        process.send(match start {
            Some(start) => line.with("pos", start).with("moves", moves.join(" ")),
            None => line.with("pos", position_text(turn.board)),
        });
        process.send(level(&turn.limits));
        process.send("go think");
        let lines = read_until(process, "done")?;
        let text = lines.last().and_then(|done| done.get("move")).unwrap_or_default();
        let index = Numbering::Usual.find_move(turn.board, text);
        Ok(Choice {
            index: index.map_err(|error| Fault::Illegal(error.to_string()))?,
            value: lines.iter().rev().find_map(|line| line.get("score")).and_then(read_score),
        })
    }
}

fn set(process: &mut Process, name: &str, value: &str) {
    process.send(Message::new("set-param").with("name", name).with("value", value));
}

fn level(limits: &Limits) -> Message {
    let seconds = |time: f64| format!("{time:.3}");
    let clock = limits.clock;
    let increment = clock.map(|clock| clock.increment.as_secs_f64()).filter(|&time| time > 0.0);
    // The engine adds the increment before it moves.
    let time = clock.map(|clock| clock.remaining.as_secs_f64() - increment.unwrap_or(0.0));
    let fields = [
        ("depth", limits.depth.map(|depth| depth.to_string())),
        ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ("move-time", limits.move_time.map(|time| seconds(time.as_secs_f64()))),
        ("moves", clock.and_then(|clock| clock.moves_to_go).map(|moves| moves.to_string())),
        ("time", time.map(seconds)),
        ("inc", increment.map(seconds)),
    ];
    let given = fields.into_iter().filter_map(|(key, value)| Some((key, value?)));
    given.fold(Message::new("level"), |line, (key, value)| line.with(key, value))
}

/// The well-formed lines up to and including one with this name, unless one reports an error.
fn read_until(process: &mut Process, name: &str) -> Result<Vec<Message>, Fault> {
    let mut lines: Vec<Message> = Vec::new();
    while lines.last().is_none_or(|line| line.name != name) {
        match Message::parse(&process.line()?) {
            Ok(line) if line.name == "error" => {
                return Err(refusal(line.get("message").unwrap_or_default()));
            }
            line => lines.extend(line),
        }
    }
    Ok(lines)
}
