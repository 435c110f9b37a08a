//! The training loop: shuffling, the learning rate, validation, checkpoints and the weights file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use quadriga::eval::Layout;
use rand::seq::SliceRandom;

use crate::data::{Dataset, stream};
use crate::output::{Progress, save};

const CHECKPOINT_VERSION: u32 = 1;
/// The blocks that are shuffled together: few enough to stay in the cache.
const POOL: usize = 32;
/// How often a run validates and saves a checkpoint.
const STAGES: usize = 10;
const MOST_EPOCHS: f64 = 1000.0;

/// Something that learns from records.
pub trait Model {
    /// One training example.
    type Record: Pod;

    /// What the engine expects of the weights.
    fn layout(&self) -> Layout;

    /// The settings that a checkpoint must share with the run that resumes it.
    fn settings(&self) -> String;

    /// Learns from shuffled records, and returns the sum of their losses.
    fn learn(&mut self, records: &[Self::Record], rate: f32) -> f64;

    /// The sum of the records' losses.
    fn loss(&mut self, records: &[Self::Record]) -> f64;

    /// All that learning changes, for a checkpoint to save or overwrite.
    fn state(&mut self) -> &mut [f32];

    /// The weights as the engine reads them.
    fn quantise(&self) -> Vec<i16>;
}

/// How to train.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The passes over the training data; it need not be whole.
    pub epochs: f64,
    /// The first learning rate. It falls in a straight line to zero.
    pub rate: f32,
    /// Fixes the order of the records.
    pub seed: u64,
    /// Where to keep a checkpoint. If one is there, the run goes on from it.
    pub checkpoint: Option<PathBuf>,
}

impl Schedule {
    /// Trains a model, writes its weights file, and returns the mean validation loss.
    pub fn run<M: Model>(
        &self,
        model: &mut M,
        data: &Dataset<M::Record>,
        output: &Path,
    ) -> Result<f64> {
        let Self { epochs, rate, seed, .. } = *self;
        ensure!(epochs > 0.0 && epochs <= MOST_EPOCHS, "epochs must be in (0, {MOST_EPOCHS}]");
        ensure!(rate > 0.0 && rate.is_finite(), "the learning rate must be above 0");
        let plan = data.plan(epochs, &mut stream(seed, 0));
        let pools: Vec<&[usize]> = plan.chunks(POOL.min(plan.len().div_ceil(STAGES))).collect();
        let title = format!(
            "checkpoint {CHECKPOINT_VERSION}: {:?}; {}; {}{epochs} epochs at {rate}, seed {seed}\n",
            model.layout(),
            model.settings(),
            data.identity,
        );
        let done = self.resume(&title, model)?;
        let progress = Progress::new(pools.len().saturating_sub(done));
        let validate = |model: &mut M| model.loss(&data.validation) / data.validation.len() as f64;
        let (mut loss, mut seen) = (0.0, 0);
        for (number, pool) in pools.iter().enumerate().skip(done) {
            let mut records = data.load(pool)?;
            records.shuffle(&mut stream(seed, number + 1));
            loss += model.learn(&records, rate * (1.0 - number as f32 / pools.len() as f32));
            seen += records.len();
            ensure!(loss.is_finite(), "training diverged: lower the learning rate");
            progress.step();
            let stage = (number + 1) * STAGES / pools.len();
            if stage > number * STAGES / pools.len() {
                let (training, held_out) = (loss / seen as f64, validate(model));
                let losses = format!("training loss {training:.6}, validation {held_out:.6}");
                progress.say(&format!("stage {stage} of {STAGES}: {losses}"));
                (loss, seen) = (0.0, 0);
                if let Some(path) = &self.checkpoint {
                    let state = bytemuck::cast_slice(model.state());
                    save(path, &[title.as_bytes(), &(number as u64 + 1).to_le_bytes(), state])?;
                }
            }
        }
        save(output, &[&model.layout().encode(&model.quantise())])?;
        Ok(validate(model))
    }

    /// Loads the checkpoint, if there is one, and returns the number of pools that it has seen.
    fn resume(&self, title: &str, model: &mut impl Model) -> Result<usize> {
        let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) else {
            return Ok(0);
        };
        let name = path.display();
        let file = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let rest = file.strip_prefix(title.as_bytes());
        let rest = rest.with_context(|| format!("{name} is not a checkpoint of this run"))?;
        let state: &mut [u8] = bytemuck::cast_slice_mut(model.state());
        let parts = rest.split_first_chunk().filter(|(_, saved)| saved.len() == state.len());
        let (done, saved) = parts.with_context(|| format!("{name} is damaged"))?;
        state.copy_from_slice(saved);
        Ok(u64::from_le_bytes(*done) as usize)
    }
}

/// The logistic function, which turns a score into a chance of winning.
#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}
