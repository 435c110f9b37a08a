//! The network trainer, on chess positions that are labelled with their material.

use std::path::Path;
use std::sync::Arc;

use fearless_simd::dispatch;
use quadriga::eval::{Evaluator, Layout};
use quadriga::game::seed::{self, Random};
use quadriga::game::{Game, vector};
use quadriga::games::chess::evaluation::Evaluation;
use quadriga::games::chess::{Aids, Chess, Position};
use quadriga::search::Policy;
use quadriga_train::chess::record::{Pieces, Record};
use quadriga_train::data::{Dataset, Generation};
use quadriga_train::fit::{Model, Schedule, sigmoid};
use quadriga_train::network::{Features, Learner};
use rand::seq::IndexedRandom;

fn random_game(random: &mut Random) -> Vec<Position> {
    let (game, start) = Chess::new(None, false).unwrap();
    let next = |at: &Position| Some(game.after(at, *game.legal_moves(at).choose(random)?));
    std::iter::successors(Some(start), next).take(80).collect()
}

fn record(position: &Position) -> Record {
    let game = Chess::new(None, false).unwrap().0;
    Record::new(position, game.turn(position), game.material(position))
}

fn data(folder: &Path) -> Dataset<Record> {
    let (shard_records, threads) = (4096.try_into().unwrap(), 1.try_into().unwrap());
    let generation =
        Generation { data: folder.into(), shards: 11, shard_records, seed: 1, threads };
    let make = |random: &mut Random, count| {
        std::iter::repeat_with(|| random_game(random))
            .flatten()
            .step_by(11)
            .take(count)
            .map(|at| record(&at))
            .collect()
    };
    generation.run("material", make).unwrap();
    generation.open().unwrap()
}

#[test]
fn it_learns_and_the_engine_computes_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let (data, output) = (data(folder.path()), folder.path().join("out.weights"));
    let mut model = Learner::new(&Pieces, 1);
    let before = model.loss(&data.validation) / data.validation.len() as f64;
    // Each call is a step, so small ones get through the warm-up soon.
    data.scan(|block| block.chunks(256).for_each(|batch| _ = model.learn(batch, 0.01))).unwrap();
    let schedule = Schedule { epochs: 1.0, rate: 0.005, seed: 1, checkpoint: None };
    let after = schedule.run(&mut model, &data, &output).unwrap();
    assert!(after < before / 2.0, "{before} to {after}");

    let aids =
        Aids { network: Some(Arc::new(Pieces.shape().read(&output).unwrap())), ..Aids::default() };
    let game = Chess::new(None, false).unwrap().0.with_aids(aids);
    let mut evaluation = Evaluation::new(&game);
    for position in random_game(&mut seed::random(2)) {
        let score =
            dispatch!(vector::level(), simd => evaluation.evaluate(simd, &game, &position, 0));
        let chance = |score| sigmoid(score as f32 / Pieces::SCALE);
        let error = chance(score) - chance(game.material(&position));
        assert_eq!(model.loss(&[record(&position)]), f64::from(error * error));
    }
}

#[test]
fn a_learner_can_start_from_weights() {
    let folder = tempfile::tempdir().unwrap();
    let mut model = Learner::new(&Pieces, 1);
    data(folder.path()).scan(|block| _ = model.learn(block, 0.5)).unwrap();
    let weights = model.quantise();
    assert!(Learner::from_weights(&Pieces, &weights).quantise() == weights);
}

/// A model that fails after some pools, which ends a run as a power cut would.
struct Mortal<M>(M, usize);

impl<M: Model> Model for Mortal<M> {
    type Record = M::Record;

    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn settings(&self) -> String {
        self.0.settings()
    }

    fn learn(&mut self, records: &[M::Record], rate: f32) -> f64 {
        let Some(left) = self.1.checked_sub(1) else { return f64::NAN };
        self.1 = left;
        self.0.learn(records, rate)
    }

    fn loss(&mut self, records: &[M::Record]) -> f64 {
        self.0.loss(records)
    }

    fn state(&mut self) -> &mut [f32] {
        self.0.state()
    }

    fn quantise(&self) -> Vec<i16> {
        self.0.quantise()
    }
}

#[test]
fn a_resumed_run_gives_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let (data, output) = (data(folder.path()), folder.path().join("out.weights"));
    let run = |pools, rate, checkpoint: &str| {
        let checkpoint = Some(folder.path().join(checkpoint));
        let mut model = Mortal(Learner::new(&Pieces, 1), pools);
        let schedule = Schedule { epochs: 1.0, rate, seed: 1, checkpoint };
        schedule.run(&mut model, &data, &output).map(|_| std::fs::read(&output).unwrap())
    };
    let unbroken = run(10, 0.01, "unbroken").unwrap();
    assert!(run(6, 0.01, "broken").is_err());
    assert!(run(4, 0.01, "broken").unwrap() == unbroken);
    let refusal = run(10, 0.02, "broken").unwrap_err().to_string();
    assert!(refusal.ends_with("is not a checkpoint of this run"), "{refusal}");
}
