//! Training for reversi: self-play, and the network that learns from it. See `docs/reversi.md`.

mod calibration;
mod games;
mod model;
mod teacher;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use quadriga::game::seed::scramble;
use quadriga::games::reversi::Network;

use crate::data::{Dataset, Generation};
use crate::fit::Schedule;
use games::{Effort, Record};
use model::Learner;

/// The command line of the reversi task.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    step: Step,
}

#[derive(Debug, clap::Subcommand)]
enum Step {
    /// Labels positions by self-play.
    Generate {
        #[command(flatten)]
        generation: Generation,
        #[command(flatten)]
        effort: Effort,
        /// The network that plays. Without one, every position is judged level.
        #[arg(long)]
        weights: Option<PathBuf>,
        /// A program that labels the positions that are not solved. It reads a position on each
        /// line, and answers each with the mover's value in hundredths of a disc.
        #[arg(long)]
        teacher: Option<PathBuf>,
    },
    /// Fits a network to labelled positions.
    Fit {
        /// The data sets' folders.
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The weights file to write.
        #[arg(long)]
        output: PathBuf,
        /// The passes over the data.
        #[arg(long, default_value_t = 3.0)]
        epochs: f64,
        /// The first learning rate.
        #[arg(long, default_value_t = 0.03)]
        rate: f32,
        /// Where to keep a checkpoint. If one is there, the run goes on from it.
        #[arg(long)]
        checkpoint: Option<PathBuf>,
    },
    /// Measures the built-in network's errors at each depth, beside those that ProbCut assumes.
    Calibrate {
        /// A data set's folder. Its validation positions are used.
        data: PathBuf,
        /// How many positions to search at each stage of the game.
        #[arg(long, default_value_t = 200)]
        positions: usize,
    },
}

/// Runs the task.
pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.step {
        Step::Generate { generation, effort, weights, teacher } => {
            generate(generation, *effort, weights.as_deref(), teacher.as_deref())
        }
        Step::Fit { data, output, epochs, rate, checkpoint } => {
            let data = Dataset::open(data)?;
            let schedule =
                Schedule { epochs: *epochs, rate: *rate, seed: 1, checkpoint: checkpoint.clone() };
            let loss = schedule.run(&mut Learner::new(&data)?, &data, output)?;
            println!("validation error: {:.2} discs", loss.sqrt());
            Ok(())
        }
        Step::Calibrate { data, positions } => {
            let data = Dataset::<Record>::open(std::slice::from_ref(data))?;
            calibration::print(Network::embedded(), &data.validation, *positions);
            Ok(())
        }
    }
}

fn generate(
    generation: &Generation,
    effort: Effort,
    weights: Option<&Path>,
    teacher: Option<&Path>,
) -> Result<()> {
    let weights = weights.map_or(Ok(vec![0; Network::LAYOUT.count]), read)?;
    let fingerprint = weights.iter().fold(0, |sum, &weight| scramble(sum ^ weight as u64));
    let (network, failure) = (Network::new(&weights), OnceLock::new());
    let recipe = format!("reversi {effort:?}, weights {fingerprint:x}, teacher {teacher:?}");
    let result = generation.run(&recipe, |random, count| {
        let mut records = games::records(&network, effort, random, count);
        let unsolved = records.iter_mut().filter(|record| record.board().empties() > effort.exact);
        if let Some(teacher) = teacher
            && let Err(error) = teacher::relabel(teacher, &mut unsolved.collect::<Vec<_>>())
        {
            failure
                .get_or_init(|| error.context(format!("the teacher {} failed", teacher.display())));
            // A short shard ends the run.
            records.clear();
        }
        records
    });
    failure.into_inner().map_or(result, Err)
}

fn read(path: &Path) -> Result<Vec<i16>> {
    Network::LAYOUT.read(path).with_context(|| format!("cannot read {}", path.display()))
}
