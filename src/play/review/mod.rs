//! Reviewing the games and positions of a file, on many threads and in constant memory.

mod judge;
mod output;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

pub use judge::{Answer, Finding, Verdict};
pub use output::Totals;

use super::Thinker;
use crate::engine::Error;
use crate::record::{self, Reader, Record};
use crate::search::Limits;

/// The plies that a thread takes at a time. Each stretch starts from an empty table, so the results
/// do not depend on the number of threads.
const STRETCH: usize = 8;
/// How many stretches for each thread are read ahead.
const AHEAD: usize = 8;

/// A game or position, and what the engine makes of it.
#[derive(Clone, Debug)]
pub struct Review {
    /// Its place in the file, from 1.
    pub number: usize,
    /// What the file holds.
    pub record: Record,
    /// The engine's opinion.
    pub finding: Finding,
}

/// A game or position that could not be reviewed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("record {number}: {cause}")]
pub struct Failure {
    /// Its place in the file, from 1.
    pub number: usize,
    /// What is wrong with it.
    pub cause: Error,
}

type Outcome = Result<Finding, Error>;

struct Task {
    record: Arc<Record>,
    /// Empty for a position.
    plies: Range<usize>,
    reply: Sender<Outcome>,
}

/// A record whose stretches are being searched.
struct Pending {
    record: Result<Arc<Record>, Error>,
    parts: Vec<Receiver<Outcome>>,
}

/// Reviews a file's records, in order.
pub struct Reviewer<'a> {
    reader: Reader<'a>,
    tasks: Sender<Task>,
    pending: VecDeque<Pending>,
    most_ahead: usize,
    reviewed: usize,
}

impl<'a> Reviewer<'a> {
    /// Gives each of the `thinkers` a thread. Every search has the same `limits`.
    pub fn new(reader: Reader<'a>, thinkers: Vec<Thinker>, limits: Limits) -> Result<Self, Error> {
        let (tasks, queue) = mpsc::channel::<Task>();
        let (queue, most_ahead) = (Arc::new(Mutex::new(queue)), AHEAD * thinkers.len());
        for mut thinker in thinkers {
            let queue = queue.clone();
            let take = move || queue.lock().ok()?.recv().ok();
            let work = move || {
                while let Some(Task { record, plies, reply }) = take()
                    && reply.send(judge::judge(&mut thinker, &record, plies, limits)).is_ok()
                {
                }
            };
            let builder = thread::Builder::new().stack_size(crate::search::STACK_BYTES);
            builder.spawn(work).map_err(Error::refused)?;
        }
        Ok(Self { reader, tasks, pending: VecDeque::new(), most_ahead, reviewed: 0 })
    }

    /// The format of the file.
    pub fn format(&self) -> record::Format {
        self.reader.format()
    }

    /// The next review, or `None` at the end of the file. On the way, `progress` is told how many
    /// of a game's plies are done, and of how many.
    pub fn review(
        &mut self,
        mut progress: impl FnMut(usize, usize),
    ) -> Option<Result<Review, Failure>> {
        self.read_ahead();
        let Pending { record, parts } = self.pending.pop_front()?;
        self.reviewed += 1;
        let number = self.reviewed;
        let review = record.and_then(|record| {
            let mut verdicts = Vec::new();
            for part in parts {
                match part.recv().map_err(Error::refused)?? {
                    Finding::Game(more) => verdicts.extend(more),
                    position => return Ok((record, position)),
                }
                progress(verdicts.len(), record.board.played().len());
            }
            Ok((record, Finding::Game(verdicts)))
        });
        Some(match review {
            Ok((record, finding)) => {
                Ok(Review { number, record: Arc::unwrap_or_clone(record), finding })
            }
            Err(cause) => Err(Failure { number, cause }),
        })
    }

    /// Keeps every thread in work while the first pending record is waited for.
    fn read_ahead(&mut self) {
        let weight = |pending: &Pending| pending.parts.len().max(1);
        while self.pending.iter().skip(1).map(weight).sum::<usize>() < self.most_ahead
            && let Some(read) = self.reader.next()
        {
            let record = read.map(Arc::new).map_err(Error::from);
            let parts = record.as_ref().map(|record| self.share_out(record)).unwrap_or_default();
            self.pending.push_back(Pending { record, parts });
        }
    }

    fn share_out(&self, record: &Arc<Record>) -> Vec<Receiver<Outcome>> {
        let length = record.board.played().len();
        let send = |first: usize| {
            let (reply, outcome) = mpsc::channel();
            let plies = first..length.min(first + STRETCH);
            // If no thread is left, the receiver reports it.
            self.tasks.send(Task { record: record.clone(), plies, reply }).ok();
            outcome
        };
        (0..length.max(1)).step_by(STRETCH).map(send).collect()
    }
}
