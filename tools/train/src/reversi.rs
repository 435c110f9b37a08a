//! Training for reversi: self-play, and the network that learns from it. See `docs/reversi.md`.

mod calibration;
mod games;
mod model;

use std::path::PathBuf;

use anyhow::Result;
use quadriga::eval::Layout;
use quadriga::game::seed::Random;
use quadriga::games::reversi::Network;

use crate::data::Dataset;
use crate::fit::Model;
use crate::rounds::{Pupil, Round, Rounds};
use games::Record;
use model::Learner;

/// The command line of the reversi task.
#[derive(Debug, clap::Subcommand)]
pub enum Arguments {
    /// Learns by self-play, starting from a network that judges every position level.
    Learn(Rounds),
    /// Measures the built-in network's errors at each depth, beside those that ProbCut assumes.
    Calibrate {
        /// A round's folder. Its validation positions are used.
        data: PathBuf,
        /// How many positions to search at each stage of the game.
        #[arg(long, default_value_t = 200)]
        positions: usize,
    },
}

/// Runs the task.
pub fn run(arguments: &Arguments) -> Result<()> {
    match arguments {
        Arguments::Learn(rounds) => rounds.run(&Novice, vec![0; Network::LAYOUT.count]),
        Arguments::Calibrate { data, positions } => {
            let data = Dataset::<Record>::open(std::slice::from_ref(data))?;
            calibration::print(Network::embedded(), &data.validation, *positions);
            Ok(())
        }
    }
}

struct Novice;

impl Pupil for Novice {
    type Record = Record;
    const RATE: f32 = 0.03;

    fn layout(&self) -> Layout {
        Network::LAYOUT
    }

    fn player(
        &self,
        weights: &[i16],
        round: Round,
    ) -> Result<impl Fn(&mut Random, usize) -> Vec<Record> + Sync> {
        let network = Network::new(weights);
        Ok(move |random: &mut Random, count| games::records(&network, round, random, count))
    }

    fn learner(&self, _: &[i16], data: &Dataset<Record>) -> Result<impl Model<Record = Record>> {
        Learner::new(data)
    }
}
