//! The shared pipeline, on a toy task whose true weights are known.

use std::fs;
use std::path::Path;

use quadriga::eval::Layout;
use quadriga_train::data::{Dataset, Generation};
use quadriga_train::fit::{Schedule, sigmoid};
use quadriga_train::linear::{Linear, Loss, Patterns, Term};
use rand::RngExt;

const LAYOUT: Layout = Layout { name: "toy-1", count: 8 };
const TRUTH: [i16; 8] = [0, 50, -50, 100, 20, -80, 5, 70];

/// A record has a bit for each weight.
struct Toy(Loss);

impl Patterns for Toy {
    type Record = u8;

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn terms(&self, record: &u8, terms: &mut Vec<Term>) -> f32 {
        let set = (0..8).filter(|bit| record >> bit & 1 == 1);
        terms.extend(set.clone().map(|bit| (bit, 1.0)));
        let sum = set.map(|bit| f32::from(TRUTH[bit]) / 100.0).sum();
        match self.0 {
            Loss::Plain => sum,
            Loss::Sigmoid => sigmoid(sum),
        }
    }

    fn export(&self, learned: Vec<f32>) -> Vec<f32> {
        learned.iter().map(|weight| weight * 100.0).collect()
    }
}

fn generate(folder: &Path, shards: usize, threads: usize, seed: u64) -> anyhow::Result<()> {
    let (shard_records, threads) = (3000.try_into()?, threads.try_into()?);
    Generation { data: folder.into(), shards, shard_records, seed, threads }
        .run("toy", |random, count| (0..count).map(|_| random.random::<u8>()).collect())
}

#[test]
fn both_losses_find_the_true_weights() {
    let folder = tempfile::tempdir().unwrap();
    generate(folder.path(), 4, 1, 1).unwrap();
    let data = Dataset::open(&[folder.path().into()]).unwrap();
    assert_eq!((data.records(), data.validation.len()), (9000, 3000));
    let output = folder.path().join("toy.weights");
    for loss in [Loss::Plain, Loss::Sigmoid] {
        let mut model = Linear::new(Toy(loss), loss, 0.01, &data).unwrap();
        let schedule = Schedule { epochs: 4.0, rate: 0.3, seed: 1, checkpoint: None };
        assert!(schedule.run(&mut model, &data, &output).unwrap() < 1e-6);
        assert_eq!(LAYOUT.read(&output).unwrap(), TRUTH);
    }
}

#[test]
fn data_depend_on_the_seed_alone() {
    let [resumed, threaded] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    generate(resumed.path(), 2, 1, 7).unwrap();
    generate(resumed.path(), 4, 1, 7).unwrap();
    generate(threaded.path(), 4, 3, 7).unwrap();
    let shard =
        |folder: &Path, number| fs::read(folder.join(format!("0000{number}.shard"))).unwrap();
    assert!((0..4).all(|number| shard(resumed.path(), number) == shard(threaded.path(), number)));
    assert_ne!(shard(resumed.path(), 0), shard(resumed.path(), 1));
    assert!(generate(resumed.path(), 5, 1, 8).is_err());
}
