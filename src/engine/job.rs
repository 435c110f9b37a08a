//! Work that the engine does in the background, and what it says about it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Board, Report, Request, Settings};
use crate::search::{Control, Memory, STACK_BYTES, affordable_threads};

/// Something that takes time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    /// Choose a move.
    Search {
        /// The search.
        request: Request,
        /// Whether it is on the opponent's time, until [`Engine::ponder_hit`](super::Engine::ponder_hit).
        ponder: bool,
    },
    /// Count the leaves this many plies down.
    Perft(u32),
}

/// What a job says. Each job ends with exactly one event that [`is_last`](Self::is_last).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A search has got further.
    Progress(Report),
    /// A search is over. This repeats its last progress, or is `None` if there was no legal move.
    Searched(Option<Report>),
    /// Perft has counted the leaves below this move.
    Branch(String, u64),
    /// Perft is over: the total, or `None` if it was stopped.
    Counted(Option<u64>),
}

impl Event {
    /// Whether the job has ended.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Searched(_) | Self::Counted(_))
    }
}

impl Job {
    /// Whether it goes on until it is stopped, ponder hit or not.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Self::Search { request, .. } if request.limits.is_endless())
    }

    /// Does the work, and returns the last event.
    pub(super) fn run(
        &self,
        board: &Board,
        settings: &Settings,
        memory: &mut Memory,
        control: &Control,
        listener: &(dyn Fn(Event) + Sync),
    ) -> Event {
        match self {
            Self::Search { request, .. } => {
                let progress = &mut |report: &Report| listener(Event::Progress(report.clone()));
                let last = board.search(settings, request, memory, control, progress);
                control.await_release(self.is_endless());
                tracing::debug!(nodes = control.nodes(), time = ?control.elapsed(), "searched");
                Event::Searched(last)
            }
            Self::Perft(0) => Event::Counted(Some(1)),
            Self::Perft(depth) => {
                let total = divide(board, depth - 1, settings.threads, control, listener);
                Event::Counted(total.filter(|_| !control.is_halted()))
            }
        }
    }
}

/// Counts below each move, with the moves shared among threads.
fn divide(
    board: &Board,
    depth: u32,
    threads: usize,
    control: &Control,
    listener: &(dyn Fn(Event) + Sync),
) -> Option<u64> {
    let next = AtomicUsize::new(0);
    let count = || {
        let mut total = 0;
        while let index = next.fetch_add(1, Relaxed)
            && index < board.move_count()
            && let leaves = board.perft_after(index, depth, control.halt_flag())
            && !control.is_halted()
        {
            listener(Event::Branch(board.move_text(index), leaves));
            total += leaves;
        }
        total
    };
    thread::scope(|scope| {
        let spawn =
            |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, count).ok();
        let helpers: Vec<_> = (1..affordable_threads(threads)).filter_map(spawn).collect();
        let own = count();
        helpers.into_iter().try_fold(own, |total, helper| Some(total + helper.join().ok()?))
    })
}
