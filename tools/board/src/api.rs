//! What the page may ask, and the engine commands that each question becomes.
//!
//! The page keeps its game and sends it with each question, so nothing is remembered here. Its text
//! reaches a command only as a [`Word`] or a [`Position`], which can hold no second command.

use std::fmt;
use std::fs;

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::engine::{Engine, Pool};

/// The longest search, in milliseconds.
const LONGEST_SEARCH: u32 = 5000;

/// A variant's name, a move or a file's extension.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Word(String);

/// Position text.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Position(String);

#[derive(Deserialize)]
struct Game {
    variant: Word,
    start: Position,
    moves: Vec<Word>,
}

/// The shape of a Filler board, where 0 is the variant's own.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Shape {
    width: u32,
    height: u32,
    colours: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Player {
    P1,
    P2,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
enum Question {
    Variants,
    New { variant: Word, shape: Shape, seed: u32 },
    State { game: Game },
    Think { game: Game, level: u32, milliseconds: u32, seed: u32 },
    Save { game: Game, format: Word, resigned: Option<Player> },
    Load { variant: Word, format: Word, text: String, number: u32 },
}

/// Answers the page's questions.
pub struct Api {
    pool: Pool,
    variants: Value,
}

impl Api {
    /// Asks an engine what it plays, and passes on its remarks about the user's variants.
    pub fn new(pool: Pool) -> Result<Self> {
        let variants = pool.with(|engine| {
            for remark in &engine.remarks {
                eprintln!("{}", remark.trim_start_matches("info string "));
            }
            variants(engine)
        })?;
        Ok(Self { pool, variants })
    }

    /// The answer to a question, both in JSON.
    pub fn answer(&self, question: &[u8]) -> Result<Value> {
        let question = serde_json::from_slice(question)?;
        self.pool.with(|engine| match question {
            Question::Variants => Ok(self.variants.clone()),
            Question::New { variant, shape, seed } => {
                choose(engine, &variant, &shape, seed)?;
                engine.ask("position random")?;
                state(engine)
            }
            Question::State { game } => game.open(engine, 0).and_then(|()| state(engine)),
            Question::Think { game, level, milliseconds, seed } => {
                game.open(engine, seed)?;
                engine.set("Skill Level", level)?;
                think(engine, milliseconds)
            }
            Question::Save { game, format, resigned } => save(engine, &game, &format, resigned),
            Question::Load { variant, format, text, number } => {
                choose(engine, &variant, &Shape::default(), 0)?;
                load(engine, &format, &text, number).and_then(|()| state(engine))
            }
        })
    }
}

impl Game {
    fn open(&self, engine: &mut Engine, seed: u32) -> Result<()> {
        choose(engine, &self.variant, &Shape::default(), seed)?;
        engine.ask(&format!("position fen {} moves {}", self.start.0, self.move_list())).map(drop)
    }

    fn move_list(&self) -> String {
        self.moves.iter().map(|word| word.0.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// The name, family and size of each variant. The option's other words are aliases.
fn variants(engine: &mut Engine) -> Result<Value> {
    let options = engine.ask("uci")?;
    let option = options.iter().find(|line| line.starts_with("option name UCI_Variant "));
    let mut variants = Vec::new();
    for name in option.context("the engine offers no variants")?.split(" var ").skip(1) {
        engine.set("UCI_Variant", name)?;
        let mut state = state(engine)?;
        if state["variant"] == name {
            let kept = ["variant", "family", "width", "height", "colours", "sides"];
            variants.push(Value::from_iter(kept.map(|key| (key, state[key].take()))));
        }
    }
    Ok(variants.into())
}

fn choose(engine: &mut Engine, variant: &Word, shape: &Shape, seed: u32) -> Result<()> {
    // Under chess, no board is dealt from a shape that is only half set.
    engine.set("UCI_Variant", "chess")?;
    engine.set("FillerWidth", shape.width)?;
    engine.set("FillerHeight", shape.height)?;
    engine.set("FillerColours", shape.colours)?;
    engine.set("Seed", seed)?;
    engine.set("UCI_Variant", variant).map(drop)
}

fn state(engine: &mut Engine) -> Result<Value> {
    Ok(serde_json::from_str(&engine.ask("state")?.concat())?)
}

/// The best move, and its score as `cp` or `mate` for the side to move.
fn think(engine: &mut Engine, milliseconds: u32) -> Result<Value> {
    ensure!(milliseconds <= LONGEST_SEARCH, "a search is limited to {LONGEST_SEARCH} ms");
    let lines = engine.search(milliseconds)?;
    let after = |key: &str| {
        let found = lines.iter().rev().find_map(|line| line.split_once(key));
        found.map_or(Vec::new(), |(_, rest)| rest.split(' ').collect())
    };
    match (&after("bestmove ")[..], &after(" score ")[..]) {
        ([best, ..], [unit, number, ..]) => {
            Ok(json!({ "best": best, *unit: number.parse::<i32>()? }))
        }
        _ => Err(anyhow!("the game is over")),
    }
}

/// The game as the text of a file.
fn save(
    engine: &mut Engine,
    game: &Game,
    format: &Word,
    resigned: Option<Player>,
) -> Result<Value> {
    game.open(engine, 0)?;
    if let Some(loser) = resigned {
        // `save` keeps the result of a game that was loaded.
        let result = if matches!(loser, Player::P1) { "0-1" } else { "1-0" };
        let (variant, start, moves) = (&game.variant, &game.start.0, game.move_list());
        let text = format!("[Variant \"{variant}\"]\n[FEN \"{start}\"]\n\n{moves} {result}\n");
        load(engine, &Word("game".to_owned()), &text, 1)?;
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(format!("game.{format}"));
    engine.ask(&format!("save {}", path.display())).map_err(without_path)?;
    Ok(json!({ "text": fs::read_to_string(path)? }))
}

fn load(engine: &mut Engine, format: &Word, text: &str, number: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(format!("game.{format}"));
    fs::write(&path, text)?;
    engine.ask(&format!("load {} {number}", path.display())).map(drop).map_err(without_path)
}

/// An error about a file, less the temporary name that means nothing to the user.
fn without_path(error: Error) -> Error {
    let text = error.to_string();
    anyhow!("{}", text.split_once("': ").map_or(&*text, |(_, cause)| cause))
}

impl TryFrom<String> for Word {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_+.".contains(letter);
        let is_word = (1..=255).contains(&text.len()) && text.chars().all(is_plain);
        is_word.then_some(Self(text)).ok_or("a name, move or extension is one plain word")
    }
}

impl TryFrom<String> for Position {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " /-:,".contains(letter);
        text.chars().all(is_plain).then_some(Self(text)).ok_or("that is not position text")
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
