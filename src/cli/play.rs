//! `quadriga play`.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::value_parser;
use quadriga::engine::FULL_SKILL;
use quadriga::play::{Prompt, Seats, Table, Thinker};
use quadriga::search::Limits;

use super::{Common, name_and_value};

const EXAMPLES: &str = "\
Examples:
  quadriga play --variant reversi
  quadriga play --variant checkers --side second --level 3";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The side that you play
    #[arg(long, default_value = "first", ignore_case = true)]
    side: Seats,
    /// The engine's skill, from 0 for a beginner to 20
    #[arg(long, alias = "skill", default_value_t = 8, value_parser = value_parser!(u32).range(..=i64::from(FULL_SKILL)))]
    level: u32,
    /// The most that the engine thinks about a move or hint, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    movetime: u64,
    /// Begin at this position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    fen: Option<String>,
    /// Fixes the start board and the engine's oversights [default: a new one each time]
    #[arg(long)]
    seed: Option<u64>,
    /// Set an engine option, as in --option VariantPath=mine.ini or --option FillerWidth=12
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

pub fn run(common: &Common, arguments: &Arguments) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % (1 << 31));
    let mut options = vec![
        ("Seed".to_owned(), seed.to_string()),
        ("Skill Level".to_owned(), arguments.level.to_string()),
    ];
    options.extend_from_slice(&arguments.options);
    let thinker = Thinker::new(&common.registry, &options)?;
    let move_time = Some(Duration::from_millis(arguments.movetime));
    let limits = Limits { move_time, ..Limits::default() };
    let (variant, fen) = (common.variant.as_deref(), arguments.fen.as_deref());
    let table = Table::new(thinker, variant, fen, arguments.side, limits)?;
    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    Ok(table.run(&mut Prompt::new()?, &mut anstream::stdout(), colour)?)
}
