//! Training for chess: distils a teacher's static evaluation into the engine's network.

mod games;
pub mod record;
mod teacher;

use std::io;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fearless_simd::dispatch;
use quadriga::game::{Game, vector};
use quadriga::games::chess::Chess;

use self::record::Pieces;
use self::teacher::Teacher;
use crate::data::Generation;
use crate::fit::Schedule;
use crate::network::Learner;

/// Changes whenever a seed would give other data.
const RECIPE: &str = "chess 1: labelled by Stockfish 15.1's network";

/// The command line of the chess task.
#[derive(Debug, clap::Subcommand)]
pub enum Arguments {
    /// Generates the data that are missing, then trains. The defaults give the shipped network.
    #[command(
        mut_arg("shards", |shards| shards.required(false).default_value("114")),
        mut_arg("shard_records", |records| records.required(false).default_value("1048576"))
    )]
    Distil {
        /// The file that Stockfish 15.1's `export_net` command writes.
        #[arg(long)]
        teacher: PathBuf,
        /// The data.
        #[command(flatten)]
        generation: Generation,
        /// The weights file to write. Without it, only the data are made.
        #[arg(long)]
        output: Option<PathBuf>,
        /// The passes over the data.
        #[arg(long, default_value_t = 6.0)]
        epochs: f64,
        /// The first learning rate.
        #[arg(long, default_value_t = 0.006)]
        rate: f32,
        /// A file to save progress in, and to resume from.
        #[arg(long)]
        checkpoint: Option<PathBuf>,
    },
    /// Prints the teacher's value for the mover, in its own unit, of each FEN on standard input.
    Label {
        /// The file that Stockfish 15.1's `export_net` command writes.
        #[arg(long)]
        teacher: PathBuf,
    },
}

/// Runs the task.
pub fn run(arguments: Arguments) -> Result<()> {
    match arguments {
        Arguments::Distil { teacher, generation, output, epochs, rate, checkpoint } => {
            let teacher = Teacher::read(&teacher)?;
            generation.run(RECIPE, |random, count| {
                dispatch!(vector::level(), simd => games::explore(simd, &teacher, random, count))
            })?;
            let Some(output) = output else { return Ok(()) };
            let (seed, data) = (generation.seed, generation.open()?);
            let mut model = Learner::new(&Pieces, seed);
            Schedule { epochs, rate, seed, checkpoint }.run(&mut model, &data, &output).map(drop)
        }
        Arguments::Label { teacher } => label(&Teacher::read(&teacher)?),
    }
}

fn label(teacher: &Teacher) -> Result<()> {
    let mut judge = teacher.judge();
    for line in io::stdin().lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let (game, position) = Chess::new(Some(&line), true)?;
        ensure!(position.occupied().count_ones() <= 32, "the teacher takes 32 pieces at most");
        let mover = game.turn(&position);
        println!("{}", dispatch!(vector::level(), simd => judge.value(simd, &position, mover)));
    }
    Ok(())
}
