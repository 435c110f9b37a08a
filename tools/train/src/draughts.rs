//! Training for draughts: rounds of self-play, each with the weights that the last one fitted.

mod games;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result};
use quadriga::eval::Layout;
use quadriga::games::draughts::{Draughts, Position, Rules, Tablebase};

use crate::data::{Dataset, Generation};
use crate::fit::Schedule;
use crate::linear::{Linear, Loss, Patterns, Term};
use games::Record;

const SHARD_RECORDS: NonZeroUsize = NonZeroUsize::new(25_000).unwrap();

/// The command line of the draughts task.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The variant to train.
    #[arg(long, value_parser = |name: &str| Rules::named(name).ok_or("no such draughts variant"))]
    variant: &'static Rules,
    /// Where games and weights go. Finished rounds that are there are kept.
    #[arg(long)]
    data: PathBuf,
    /// The rounds, each as DEPTH:SHARDS. A shard has 25,000 positions.
    #[arg(long, required = true, value_delimiter = ',')]
    rounds: Vec<Round>,
    /// A folder of endgame databases for the games to use.
    #[arg(long)]
    tablebase: Option<PathBuf>,
    /// How many of the latest rounds each fit learns from.
    #[arg(long, default_value = "2")]
    window: NonZeroUsize,
    /// The passes over them.
    #[arg(long, default_value_t = 2.0)]
    epochs: f64,
    /// The first learning rate.
    #[arg(long, default_value_t = 0.08)]
    rate: f32,
    /// How strongly rare patterns are held near zero.
    #[arg(long, default_value_t = 0.5)]
    ridge: f32,
    /// Fixes the games and the fit.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to play at once. It does not change the result.
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
}

#[derive(Clone, Copy, Debug)]
struct Round {
    depth: u32,
    shards: usize,
}

impl FromStr for Round {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (depth, shards) = text.split_once(':').context("a round is DEPTH:SHARDS")?;
        Ok(Self { depth: depth.parse()?, shards: shards.parse()? })
    }
}

/// Runs the task, and prints the path of the last round's weights.
pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { variant, seed, threads, .. } = *arguments;
    let tables = arguments.tablebase.as_ref().map(|folder| Tablebase::open(variant, folder));
    let tables = tables.transpose()?.map(Arc::new);
    let pieces = tables.as_ref().map_or(0, |tables| tables.pieces());
    let mut game = Draughts::of(variant).with_tablebase(tables.as_slice());
    let (mut weights, mut folders) = (game.material_weights(), Vec::new());
    let mut output = PathBuf::new();
    for (number, &Round { depth, shards }) in (1..).zip(&arguments.rounds) {
        let checksum = weights.iter().fold(0u32, |sum, &it| sum.wrapping_mul(31) ^ it as u32);
        let recipe =
            format!("{}, depth {depth}, weights {checksum:08x}, {pieces} pieces", variant.name);
        game = game.with_weights(weights.leak());
        let data = arguments.data.join(format!("{}-{number}", variant.name));
        output = data.join(format!("{shards}-shards.weights"));
        folders.push(data.clone());
        let seed = seed.wrapping_mul(1000).wrapping_add(number);
        Generation { data, shards, shard_records: SHARD_RECORDS, seed, threads }
            .run(&recipe, |random, count| games::play(&game, depth, random, count))?;
        if !output.exists() {
            let latest = folders.len().saturating_sub(arguments.window.get());
            fit(arguments, &game, &folders[latest..], &output)?;
        }
        weights = variant.layout().read(&output).context(output.display().to_string())?;
    }
    println!("{}", output.display());
    Ok(())
}

fn fit(arguments: &Arguments, game: &Draughts, folders: &[PathBuf], output: &Path) -> Result<()> {
    let Arguments { epochs, rate, ridge, seed, .. } = *arguments;
    let data = Dataset::open(folders)?;
    let count = game.rules().layout().count;
    let mut model = Linear::new(Features { game, count }, Loss::Sigmoid, ridge, &data)?;
    Schedule { epochs, rate, seed, checkpoint: None }.run(&mut model, &data, output)?;
    Ok(())
}

/// Each of the engine's weights is learned as the sum of its own and one that both views share.
struct Features<'a> {
    game: &'a Draughts,
    count: usize,
}

impl Features<'_> {
    /// Where the shared part of one of the engine's weights is learned.
    fn shared(&self, index: usize) -> usize {
        let count = self.count;
        if index < count / 2 { count + index } else { count / 2 + index }
    }
}

impl Patterns for Features<'_> {
    type Record = Record;

    fn layout(&self) -> Layout {
        self.game.rules().layout()
    }

    fn parameters(&self) -> usize {
        self.count * 3 / 2
    }

    fn terms(&self, record: &Record, terms: &mut Vec<Term>) -> f32 {
        self.game.terms(&Position::from_words(record.position), |index, factor| {
            terms.extend([(index, factor), (self.shared(index), factor)]);
        });
        record.target as f32
    }

    fn export(&self, learned: Vec<f32>) -> Vec<f32> {
        let weight = |index| learned[index] + learned[self.shared(index)];
        (0..self.count).map(|index| weight(index) * Draughts::WEIGHT_SCALE as f32).collect()
    }
}
