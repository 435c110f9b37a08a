//! Data sets on disk.
//!
//! A data set is a folder with a `dataset.json` and numbered shards. A shard is an array of
//! fixed-size records, shuffled, that depends on the seed and its own number alone. Shard 0 is
//! held out for validation, so no game has positions on both sides of the split.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use quadriga::game::seed::{self, Random};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use crate::output::{Progress, save};

const VERSION: u32 = 1;
const MANIFEST: &str = "dataset.json";
/// The records that are read from a shard at a time.
const BLOCK: usize = 2048;

/// What to generate.
#[derive(Clone, Debug, clap::Args)]
pub struct Generation {
    /// The data set's folder. Shards that are already there are kept.
    #[arg(long)]
    pub data: PathBuf,
    /// How many shards to have in the end. The first is the validation set.
    #[arg(long)]
    pub shards: usize,
    /// The records in each shard.
    #[arg(long)]
    pub shard_records: NonZeroUsize,
    /// Fixes all the data.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// How many shards to work on at once. It does not change the data.
    #[arg(long, default_value = "1")]
    pub threads: NonZeroUsize,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Manifest {
    version: u32,
    recipe: String,
    record_bytes: usize,
    shard_records: usize,
    seed: u64,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        let read = || -> Result<Self> {
            let manifest: Self = serde_json::from_slice(&fs::read(&path)?)?;
            ensure!(manifest.version == VERSION, "its format is not version {VERSION}");
            Ok(manifest)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

fn shard_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number:05}.shard"))
}

/// The generator for one of the many independent uses of a seed.
pub(crate) fn stream(seed: u64, number: usize) -> Random {
    seed::random(seed::scramble(seed) ^ number as u64)
}

impl Generation {
    /// Makes the shards that are missing.
    ///
    /// `make(random, count)` returns at least `count` records, and must depend on nothing else
    /// that `recipe` does not name: a folder that was begun with another recipe is refused.
    pub fn run<R: Pod>(
        &self,
        recipe: &str,
        make: impl Fn(&mut Random, usize) -> Vec<R> + Sync,
    ) -> Result<()> {
        let count = self.shard_records.get();
        self.claim(recipe, size_of::<R>())?;
        let missing: Vec<usize> =
            (0..self.shards).filter(|&number| !shard_path(&self.data, number).exists()).collect();
        let (next, progress) = (AtomicUsize::new(0), Progress::new(missing.len()));
        let work = || {
            while let Some(&number) = missing.get(next.fetch_add(1, Relaxed)) {
                let mut random = stream(self.seed, number);
                let mut records = make(&mut random, count);
                ensure!(records.len() >= count, "shard {number} has too few records");
                records.shuffle(&mut random);
                save(&shard_path(&self.data, number), &[bytemuck::cast_slice(&records[..count])])?;
                progress.step();
                progress.say(&format!("shard {} of {}", number + 1, self.shards));
            }
            Ok(())
        };
        thread::scope(|scope| {
            let threads = self.threads.get().min(missing.len());
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })
    }

    /// Opens just the shards that were asked for, even if the folder has more.
    pub fn open<R: Pod>(&self) -> Result<Dataset<R>> {
        Dataset::open_first(std::slice::from_ref(&self.data), self.shards)
    }

    fn claim(&self, recipe: &str, record_bytes: usize) -> Result<()> {
        let (recipe, shard_records) = (recipe.to_owned(), self.shard_records.get());
        let wanted =
            Manifest { version: VERSION, recipe, record_bytes, shard_records, seed: self.seed };
        let path = self.data.join(MANIFEST);
        if !path.exists() {
            return save(&path, &[&serde_json::to_vec_pretty(&wanted)?]);
        }
        let found = Manifest::read(&self.data)?;
        ensure!(found == wanted, "{} holds {found:?}, not {wanted:?}", self.data.display());
        Ok(())
    }
}

/// A run of records in one shard.
#[derive(Clone, Copy)]
struct Block {
    shard: usize,
    start: usize,
    length: usize,
}

/// Data sets, opened for training. Only the validation set is kept in memory.
pub struct Dataset<R> {
    /// The first shard of each folder.
    pub validation: Vec<R>,
    shards: Vec<PathBuf>,
    blocks: Vec<Block>,
    /// Tells these data from any others.
    pub(crate) identity: String,
}

impl<R: Pod> Dataset<R> {
    /// Opens each folder's shards, up to the first that is missing.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        Self::open_first(folders, usize::MAX)
    }

    fn open_first(folders: &[PathBuf], shards: usize) -> Result<Self> {
        let mut set =
            Self { validation: vec![], shards: vec![], blocks: vec![], identity: String::new() };
        for folder in folders {
            let manifest = Manifest::read(folder)?;
            let (name, count) = (folder.display(), manifest.shard_records);
            ensure!(manifest.record_bytes == size_of::<R>(), "{name} is for another task");
            let paths = (0..shards).map(|number| shard_path(folder, number));
            let paths: Vec<PathBuf> = paths.take_while(|path| path.exists()).collect();
            ensure!(paths.len() >= 2, "{name} needs a shard to validate with and one to train on");
            for path in &paths {
                let whole = count.checked_mul(size_of::<R>()) == Some(path.metadata()?.len() as _);
                ensure!(whole, "{} is damaged: delete it and generate again", path.display());
            }
            read(&paths[0], 0, count, &mut set.validation)?;
            for path in &paths[1..] {
                let shard = set.shards.len();
                let block = |start| Block { shard, start, length: BLOCK.min(count - start) };
                set.blocks.extend((0..count).step_by(BLOCK).map(block));
                set.shards.push(path.clone());
            }
            set.identity += &format!("{manifest:?} x {}; ", paths.len());
        }
        Ok(set)
    }

    /// The number of training records.
    pub fn records(&self) -> usize {
        self.blocks.iter().map(|block| block.length).sum()
    }

    /// Hands over every training record once, a block at a time.
    pub fn scan(&self, mut visit: impl FnMut(&[R])) -> Result<()> {
        (0..self.blocks.len()).try_for_each(|block| self.load(&[block]).map(|read| visit(&read)))
    }

    /// The blocks to train on, in order: a new shuffle for each epoch.
    pub(crate) fn plan(&self, epochs: f64, random: &mut Random) -> Vec<usize> {
        let total = (epochs * self.blocks.len() as f64).ceil() as usize;
        let mut epoch: Vec<usize> = (0..self.blocks.len()).collect();
        let mut plan = Vec::new();
        while plan.len() < total {
            epoch.shuffle(random);
            plan.extend(epoch.iter().take(total - plan.len()));
        }
        plan
    }

    pub(crate) fn load(&self, blocks: &[usize]) -> Result<Vec<R>> {
        let mut records = Vec::with_capacity(blocks.len() * BLOCK);
        for block in blocks.iter().map(|&block| self.blocks[block]) {
            read(&self.shards[block.shard], block.start, block.length, &mut records)?;
        }
        Ok(records)
    }
}

fn read<R: Pod>(path: &Path, start: usize, length: usize, records: &mut Vec<R>) -> Result<()> {
    let end = records.len();
    records.resize(end + length, R::zeroed());
    let mut fill = || {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((start * size_of::<R>()) as u64))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut records[end..]))
    };
    fill().with_context(|| format!("cannot read {}", path.display()))
}
