//! Learning with no teacher: rounds of self-play, each with the weights that the last one fitted.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use quadriga::eval::Layout;
use quadriga::game::seed::{Random, scramble};

use crate::data::{Dataset, Generation};
use crate::fit::{Model, Schedule};

const SHARD_RECORDS: NonZeroUsize = NonZeroUsize::new(25_000).unwrap();

/// A game that learns from its own play.
pub trait Pupil: Sync {
    /// One training example.
    type Record: Pod;

    /// What the engine expects of the weights.
    fn layout(&self) -> Layout;

    /// The first learning rate of each fit.
    const RATE: f32;

    /// What makes at least so many records, from games that `weights` play.
    fn player(
        &self,
        weights: &[i16],
        round: Round,
    ) -> Result<impl Fn(&mut Random, usize) -> Vec<Self::Record> + Sync>;

    /// A model to fit to `data`, which may start from `weights`.
    fn learner(
        &self,
        weights: &[i16],
        data: &Dataset<Self::Record>,
    ) -> Result<impl Model<Record = Self::Record>>;
}

/// How to learn.
#[derive(Debug, clap::Args)]
pub struct Rounds {
    /// Where games and weights go. Finished rounds that are there are kept.
    #[arg(long)]
    data: PathBuf,
    /// The rounds, each as DEPTH:HINDSIGHT:SHARDS, with xTIMES to repeat it.
    ///
    /// DEPTH is the plies searched for each move, and HINDSIGHT the hundredths of a label that come
    /// from what happened next. A shard has 25,000 positions.
    #[arg(long, required = true, value_delimiter = ',')]
    rounds: Vec<Round>,
    /// How many of the latest rounds each fit learns from.
    #[arg(long, default_value = "3")]
    window: NonZeroUsize,
    /// The passes over them.
    #[arg(long, default_value_t = 2.0)]
    epochs: f64,
    /// Each fit's first learning rate [default: one that suits the game].
    #[arg(long)]
    rate: Option<f32>,
    /// Fixes the games and the fits.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// How many games to play at once. It does not change the result.
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
}

/// How a round's games are played and labelled.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The plies searched for each move.
    pub depth: u32,
    /// The share of a label that comes from what happened next, rather than its own search.
    pub hindsight: f32,
    shards: usize,
    times: usize,
}

impl FromStr for Round {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (round, times) = text.split_once('x').unwrap_or((text, "1"));
        let numbers = round.split(':').map(str::parse).collect::<Result<Vec<u32>, _>>()?;
        let [depth, hindsight, shards] =
            numbers.try_into().ok().context("a round is DEPTH:HINDSIGHT:SHARDS")?;
        ensure!((1..=20).contains(&depth), "the depth is from 1 to 20");
        ensure!(hindsight <= 100, "the hindsight is from 0 to 100");
        let hindsight = hindsight as f32 / 100.0;
        Ok(Self { depth, hindsight, shards: shards as usize, times: times.parse()? })
    }
}

impl Rounds {
    /// Plays the rounds, starting from `weights`, and prints the path of each one's weights file.
    pub fn run<P: Pupil>(&self, pupil: &P, mut weights: Vec<i16>) -> Result<()> {
        let Self { epochs, rate, seed, threads, window, .. } = *self;
        let (layout, mut folders) = (pupil.layout(), Vec::new());
        let rounds = self.rounds.iter().flat_map(|&round| std::iter::repeat_n(round, round.times));
        for (number, round @ Round { depth, hindsight, shards, .. }) in (1..).zip(rounds) {
            let data = self.data.join(format!("{}-{number}", layout.name));
            let output = data.join(format!("{shards}-shards.weights"));
            folders.push(data.clone());
            if !output.exists() {
                let print = weights.iter().fold(0, |sum, &weight| scramble(sum ^ weight as u64));
                let recipe = format!("depth {depth}, hindsight {hindsight}, weights {print:x}");
                let seed = seed.wrapping_mul(1000).wrapping_add(number);
                Generation { data, shards, shard_records: SHARD_RECORDS, seed, threads }
                    .run(&recipe, pupil.player(&weights, round)?)?;

                let latest = Dataset::open(&folders[folders.len().saturating_sub(window.get())..])?;
                let schedule =
                    Schedule { epochs, rate: rate.unwrap_or(P::RATE), seed, checkpoint: None };
                schedule.run(&mut pupil.learner(&weights, &latest)?, &latest, &output)?;
            }
            weights = layout.read(&output).context(output.display().to_string())?;
            println!("{}", output.display());
        }
        Ok(())
    }
}
