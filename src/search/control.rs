//! What the threads of one search share with each other and with whoever started it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// Starts, counts and stops one search. Each search has a new one, so no stop can linger.
#[derive(Debug)]
pub struct Control {
    started: Instant,
    /// When the clock began to run: at the start, or at the ponder hit.
    on_clock: OnceLock<Instant>,
    limits: OnceLock<(Option<Duration>, u64)>,
    halted: AtomicBool,
    nodes: AtomicU64,
    hits: AtomicU64,
    /// Whether the user said stop, which a halt for any other reason is not.
    stopped: Mutex<bool>,
    signal: Condvar,
}

impl Control {
    /// A search that starts now. While it is `pondering`, no limit applies.
    pub fn new(pondering: bool) -> Self {
        let started = Instant::now();
        Self {
            started,
            on_clock: if pondering { OnceLock::new() } else { started.into() },
            limits: OnceLock::new(),
            halted: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            hits: AtomicU64::new(0),
            stopped: Mutex::new(false),
            signal: Condvar::new(),
        }
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.halt();
        *self.stopped.lock().expect("no holder panics") = true;
        self.signal.notify_all();
    }

    /// Turns pondering into an ordinary search, with the clock running from now.
    pub fn ponder_hit(&self) {
        let _waiters = self.stopped.lock().expect("no holder panics");
        self.on_clock.get_or_init(Instant::now);
        self.signal.notify_all();
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        *self.stopped.lock().expect("no holder panics")
    }

    /// Whether the search is pondering.
    pub fn is_pondering(&self) -> bool {
        self.on_clock.get().is_none()
    }

    /// Counts `nodes` more, and says whether to give up. Each thread calls it every few hundred
    /// microseconds at most, since it reads the clock.
    pub fn poll(&self, nodes: u64) -> bool {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if let (Some(&(time, most_nodes)), Some(since)) = (self.limits.get(), self.on_clock.get())
            && (total >= most_nodes || time.is_some_and(|time| since.elapsed() >= time))
        {
            self.halt();
        }
        self.is_halted()
    }

    /// Whether the search is to end. It is one load, so it may be asked at every node.
    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    /// The flag behind [`is_halted`](Self::is_halted).
    pub fn halt_flag(&self) -> &AtomicBool {
        &self.halted
    }

    /// The nodes counted so far, over all threads.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The answers that databases have given so far.
    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    pub(super) fn count_hits(&self, hits: u64) {
        if hits != 0 {
            self.hits.fetch_add(hits, Relaxed);
        }
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time spent on our own clock.
    pub(super) fn clock_used(&self) -> Duration {
        self.on_clock.get().map_or(Duration::ZERO, Instant::elapsed)
    }

    pub(super) fn set_limits(&self, time: Option<Duration>, nodes: Option<u64>) {
        self.limits.get_or_init(|| (time, nodes.unwrap_or(u64::MAX)));
    }

    pub(super) fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    /// Blocks for as long as the answer must be held back: while pondering, or in an `endless`
    /// search, until the user says otherwise.
    pub fn await_release(&self, endless: bool) {
        let stopped = self.stopped.lock().expect("no holder panics");
        let held = |stopped: &mut bool| !*stopped && (endless || self.is_pondering());
        drop(self.signal.wait_while(stopped, held));
    }
}
