//! Training for draughts: self-play, from a network that has learned to count material.

use std::iter::successors;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use fearless_simd::Simd;
use quadriga::eval::network::{Network, Shape};
use quadriga::game::Game;
use quadriga::game::seed::{self, Random};
use quadriga::games::draughts::evaluation::{SCALE, WIDTH};
use quadriga::games::draughts::{Draughts, Position, Rules, Tablebase};
use quadriga::search::Policy;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::fit::{Model, sigmoid};
use crate::network::{Features, Learner, Sample};
use crate::rounds::Rounds;
use crate::selfplay::{SelfPlay, Subject};

/// The most random plies that open a game.
const OPENING: usize = 16;
/// The positions that the first network learns from, and the lead in material, in hundredths of a
/// man, that it takes to multiply the odds of winning by e.
const FIRST_RECORDS: usize = 1 << 21;
const FIRST_SCALE: f32 = 80.0;

/// The command line of the draughts task.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The variant to train.
    #[arg(long, value_parser = |name: &str| Rules::named(name).ok_or("no such draughts variant"))]
    variant: &'static Rules,
    /// A folder of endgame databases for the games to use.
    #[arg(long)]
    tablebase: Option<PathBuf>,
    /// The weights of any variant to start from [default: weights that count material].
    #[arg(long)]
    from: Option<PathBuf>,
    #[command(flatten)]
    rounds: Rounds,
}

/// A position with no capture to make.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    position: [u64; 3],
    target: f64,
}

/// Runs the task.
pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { variant, tablebase, from, rounds } = arguments;
    let tables = tablebase.as_ref().map(|folder| Tablebase::open(variant, folder).map(Arc::new));
    let game = Draughts::of(variant).with_tablebase(tables.transpose()?.as_slice());
    let weights = match from {
        Some(path) => borrowed_weights(game.shape(), path)?,
        None => material_weights(&game, rounds.seed),
    };
    rounds.run(&SelfPlay(game), weights)
}

/// Any variant's weights. If their regions differ from `shape`'s, each starts from the mean of them.
fn borrowed_weights(shape: Shape<WIDTH>, path: &Path) -> Result<Vec<i16>> {
    let mut shapes = Rules::ALL.iter().map(|rules| rules.network().shape);
    let (source, weights) = shapes
        .find_map(|source| Some((source, source.layout().read(path).ok()?)))
        .with_context(|| format!("{} holds no draughts network", path.display()))?;
    if source.regions == shape.regions {
        return Ok(weights);
    }
    let ((rows, rest), size) =
        (weights.split_at(source.inputs() * WIDTH), shape.placements * WIDTH);
    let mean = |first: usize| {
        let sum: i32 = rows[first..].iter().step_by(size).map(|&weight| i32::from(weight)).sum();
        (sum / source.regions as i32) as i16
    };
    Ok((0..size).map(mean).cycle().take(shape.regions * size).chain(rest.iter().copied()).collect())
}

/// Weights that are fitted to the material in random games.
fn material_weights(game: &Draughts, seed: u64) -> Vec<i16> {
    let (mut random, mut records) = (seed::random(seed), Vec::new());
    while records.len() < FIRST_RECORDS {
        let next = |at: &Position| {
            let mv = *game.legal_moves(at).choose(&mut random)?;
            game.draw(at).is_none().then(|| game.after(at, mv))
        };
        let label =
            |at: Position| game.record(&at, sigmoid(game.material(&at) as f32 / FIRST_SCALE));
        records.extend(successors(Some(game.start()), next).map(label));
    }
    records.shuffle(&mut random);
    let mut model = Learner::new(game, seed);
    for (number, part) in (1u8..).zip(records.chunks(FIRST_RECORDS / 8)) {
        model.learn(part, 0.01 / f32::from(number));
    }
    model.quantise()
}

impl Features<WIDTH> for Draughts {
    type Record = Record;
    const SCALE: f32 = SCALE as f32;
    const BATCH: usize = 2048;

    fn shape(&self) -> Shape<WIDTH> {
        self.rules().network().shape
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, record: &Record) -> Sample {
        let position = Position::from_words(record.position);
        let mover = self.turn(&position).index();
        Sample::new(simd, self.shape(), self.inputs(&position), mover, record.target as f32)
    }
}

impl Subject<WIDTH> for Draughts {
    type Game = Self;
    const RATE: f32 = 0.004;
    const SIDE_LINES: f64 = 0.4;

    fn game(&self, network: Arc<Network<WIDTH>>) -> Self {
        self.clone().with_network(network)
    }

    fn opening(&self, random: &mut Random) -> (Position, usize) {
        (self.start(), random.random_range(2..=OPENING))
    }

    fn record(&self, position: &Position, target: f32) -> Record {
        Record { position: position.to_words(), target: target.into() }
    }
}
