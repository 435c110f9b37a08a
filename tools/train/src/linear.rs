//! A linear model, for pattern tables: ridge regression by stochastic descent with AdaGrad.

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use quadriga::eval::Layout;

use crate::data::Dataset;
use crate::fit::{Model, sigmoid};

/// A weight's index, and what it is multiplied by.
///
/// A bucket is an offset to the index, a blend of two phases is two terms whose factors sum to 1,
/// and the opponent's view of a pattern is a factor of -1.
pub type Term = (usize, f32);

/// How a game's records look to a linear model.
pub trait Patterns {
    /// One training example.
    type Record: Pod;

    /// What the engine expects of the weights.
    fn layout(&self) -> Layout;

    /// How many weights are learned.
    fn parameters(&self) -> usize {
        self.layout().count
    }

    /// Pushes the terms whose sum is the record's prediction, and returns its target.
    fn terms(&self, record: &Self::Record, terms: &mut Vec<Term>) -> f32;

    /// Turns the learned weights into the engine's, which are then rounded. This is the place to
    /// scale them, and to fold a table that all phases share into each phase's own.
    fn export(&self, learned: Vec<f32>) -> Vec<f32>;
}

/// What the squared error is taken of.
#[derive(Clone, Copy, Debug)]
pub enum Loss {
    /// The sum itself. The target is in the same unit, such as discs.
    Plain,
    /// The sigmoid of the sum. The target is an expected result from 0 to 1.
    Sigmoid,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Parameter {
    weight: f32,
    /// The sum of its squared gradients.
    travel: f32,
    /// The ridge penalty, shared out among the terms that use the weight.
    shrink: f32,
}

/// Pattern tables in training.
///
/// The learning rate is about the size of a weight's first step, so a good one is near the size
/// of a typical weight.
pub struct Linear<P> {
    patterns: P,
    loss: Loss,
    ridge: f32,
    parameters: Vec<Parameter>,
    terms: Vec<Term>,
}

impl<P: Patterns> Linear<P> {
    /// A model of zeros. It minimises the sum of all squared errors plus `ridge` times the sum of
    /// the squared weights, which keeps rare patterns small. With a plain loss, that is as if each
    /// weight had also been seen alone `ridge` times with a target of 0.
    pub fn new(patterns: P, loss: Loss, ridge: f32, data: &Dataset<P::Record>) -> Result<Self> {
        let (mut uses, mut terms) = (vec![0u64; patterns.parameters()], Vec::new());
        data.scan(|records| {
            for record in records {
                patterns.terms(record, &mut terms);
                terms.drain(..).for_each(|(index, _)| uses[index] += 1);
            }
        })?;
        // As if a typical error had been met before, so that a tiny one makes a tiny first step.
        let travel = match loss {
            Loss::Plain => 1.0,
            Loss::Sigmoid => 1e-3,
        };
        let fresh =
            |uses: u64| Parameter { weight: 0.0, travel, shrink: ridge / uses.max(1) as f32 };
        let parameters = uses.into_iter().map(fresh).collect();
        Ok(Self { patterns, loss, ridge, parameters, terms })
    }

    /// A record's error, and the slope of its prediction against the sum. It leaves the terms.
    #[inline]
    fn error(&mut self, record: &P::Record) -> (f32, f32) {
        self.terms.clear();
        let target = self.patterns.terms(record, &mut self.terms);
        let product = |&(index, factor): &Term| self.parameters[index].weight * factor;
        let sum: f32 = self.terms.iter().map(product).sum();
        match self.loss {
            Loss::Plain => (sum - target, 1.0),
            Loss::Sigmoid => {
                let chance = sigmoid(sum);
                (chance - target, chance * (1.0 - chance))
            }
        }
    }
}

impl<P: Patterns> Model for Linear<P> {
    type Record = P::Record;

    fn layout(&self) -> Layout {
        self.patterns.layout()
    }

    fn settings(&self) -> String {
        format!("linear, {:?} loss, ridge {}", self.loss, self.ridge)
    }

    fn learn(&mut self, records: &[P::Record], rate: f32) -> f64 {
        let mut loss = 0.0;
        for record in records {
            let (error, slope) = self.error(record);
            loss += f64::from(error * error);
            for &(index, factor) in &self.terms {
                let parameter = &mut self.parameters[index];
                let gradient = error * slope * factor + parameter.shrink * parameter.weight;
                parameter.travel += gradient * gradient;
                parameter.weight -= rate * gradient / parameter.travel.sqrt();
            }
        }
        loss
    }

    fn loss(&mut self, records: &[P::Record]) -> f64 {
        records.iter().map(|record| f64::from(self.error(record).0).powi(2)).sum()
    }

    fn state(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.parameters)
    }

    fn quantise(&self) -> Vec<i16> {
        let learned = self.parameters.iter().map(|parameter| parameter.weight).collect();
        self.patterns.export(learned).into_iter().map(|weight| weight.round() as i16).collect()
    }
}
