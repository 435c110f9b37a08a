//! The engine: options, a current game, and at most one job running in the background.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use rand::Rng;

use super::{Board, Error, Event, Job, Registry, Report, Request, Settings, Start, Variant};
use crate::game::seed::{self, Random};
use crate::search::{Control, Memory, STACK_BYTES};

/// The default size of the table, in mebibytes.
pub(super) const DEFAULT_HASH: usize = 16;
/// The deepest perft. Only a nearly finished game could be counted so far.
const MAX_PERFT: u32 = 128;

type Work = Box<dyn FnOnce() + Send>;

/// What every dialect drives.
///
/// A job works on a copy of the game and settings, so both may change while it runs. Whatever
/// touches the table ([`new_game`](Self::new_game), [`set_option`](Self::set_option)) blocks until
/// the job is over.
pub struct Engine {
    pub(super) registry: Registry,
    pub(super) settings: Settings,
    pub(super) random: Random,
    /// After a refusal, these hold its reason: the engine never answers for the game before.
    variant: Result<Variant, Error>,
    board: Result<Board, Error>,
    /// Whether the game began at the start that the settings give.
    usual_start: bool,
    memory: Arc<Mutex<Memory>>,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
    /// The job's control, and whether it is endless.
    running: Option<(Arc<Control>, bool)>,
    worker: Option<Sender<Work>>,
}

impl Engine {
    /// An engine at the start of `variant`. Jobs call `listener` from their own threads.
    pub fn new(
        registry: Registry,
        variant: &str,
        listener: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let (variant, settings) = (registry.find(variant)?.clone(), Settings::default());
        Ok(Self {
            board: variant.open(Start::Usual, &settings),
            variant: Ok(variant),
            usual_start: true,
            random: seed::random(settings.seed),
            memory: Arc::new(Mutex::new(Memory::new(DEFAULT_HASH).map_err(Error::refused)?)),
            listener: Arc::new(listener),
            running: None,
            worker: None,
            registry,
            settings,
        })
    }

    /// The variants on offer.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The options' values.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The chosen variant, unless the last choice was refused.
    pub fn variant(&self) -> Result<&Variant, Error> {
        self.variant.as_ref().map_err(Error::clone)
    }

    /// The current game, unless the last position or variant was refused.
    pub fn board(&self) -> Result<&Board, Error> {
        self.board.as_ref().map_err(Error::clone)
    }

    /// The current game, to play on.
    pub fn board_mut(&mut self) -> Result<&mut Board, Error> {
        self.board.as_mut().map_err(|error| error.clone())
    }

    /// Starts a game of the named variant. After an unknown name there is no game until a known one.
    pub fn set_variant(&mut self, name: &str) -> Result<(), Error> {
        self.variant = self.registry.find(name).cloned();
        self.new_game()
    }

    /// Forgets what earlier searches learnt, and goes back to the start position.
    pub fn new_game(&mut self) -> Result<(), Error> {
        self.memory().clear();
        self.set_position(Start::Usual, "")
    }

    /// Sets the game to `moves` played from `start`. After a refusal there is no game.
    pub fn set_position(&mut self, start: Start, moves: &str) -> Result<(), Error> {
        let opened = self.variant().and_then(|variant| variant.open(start, &self.settings));
        match opened.and_then(|mut board| board.play(moves).map(|()| board)) {
            Ok(board) => (self.board, self.usual_start) = (Ok(board), start == Start::Usual),
            Err(error) => return Err(self.lose_position(error)),
        }
        Ok(())
    }

    /// Makes a game the current one, and its variant the chosen one.
    pub fn set_board(&mut self, board: Board) {
        if !self.plays(&board) {
            self.memory().clear();
        }
        (self.variant, self.usual_start) = (Ok(board.variant().clone()), false);
        self.board = Ok(board);
    }

    /// Drops the current game, because an attempt to replace it failed with `error`. Returns that.
    pub fn lose_position(&mut self, error: Error) -> Error {
        self.board = Err(Error::NoPosition(Box::new(error.clone())));
        error
    }

    /// Starts a job. The engine is busy until its last event is passed to [`observe`](Self::observe).
    pub fn start(&mut self, mut job: Job) -> Result<(), Error> {
        let (board, settings) = (self.board()?.clone(), self.settings.clone());
        match &mut job {
            _ if self.is_busy() => return Err(Error::refused("a search is already running")),
            Job::Search { request, .. }
                if request.limits.solve.is_some() && !board.has_solver() =>
            {
                return Err(Error::refused(format!(
                    "{} has no exact solver",
                    board.variant().name()
                )));
            }
            Job::Search { request, .. } => request.seed = self.random.next_u64(),
            Job::Perft(0..=MAX_PERFT) => {}
            Job::Perft(_) => {
                return Err(Error::refused(format!("perft is limited to depth {MAX_PERFT}")));
            }
        }
        let control = Arc::new(Control::new(matches!(job, Job::Search { ponder: true, .. })));
        let running = (control.clone(), job.is_endless());
        let (memory, listener) = (self.memory.clone(), self.listener.clone());
        let work = move || {
            let last = job.run(&board, &settings, &mut lock(&memory), &control, &*listener);
            listener(last);
            lock(&memory).tidy();
        };
        self.worker()?.send(Box::new(work)).map_err(Error::refused)?;
        self.running = Some(running);
        Ok(())
    }

    /// Searches any game on the calling thread, which needs [`STACK_BYTES`] of stack. Returns the
    /// last report, unless there is no legal move.
    pub fn think(&mut self, board: &Board, request: Request) -> Option<Report> {
        if !self.plays(board) {
            self.set_board(board.clone());
        }
        let (request, control) =
            (Request { seed: self.random.next_u64(), ..request }, Control::new(false));
        board.search(&self.settings, &request, &mut self.memory(), &control, &mut |_| ())
    }

    fn plays(&self, board: &Board) -> bool {
        self.variant().is_ok_and(|variant| variant.name() == board.variant().name())
    }

    /// The way to the thread that runs jobs. It is kept, as starting one costs more than a quick search.
    fn worker(&mut self) -> Result<&mut Sender<Work>, Error> {
        if let Some(worker) = self.worker.take() {
            return Ok(self.worker.insert(worker));
        }
        let (sender, jobs) = mpsc::channel::<Work>();
        let serve = move || jobs.into_iter().for_each(|work| work());
        thread::Builder::new().stack_size(STACK_BYTES).spawn(serve).map_err(Error::refused)?;
        Ok(self.worker.insert(sender))
    }

    /// Takes note of an event that the listener has received.
    pub fn observe(&mut self, event: &Event) {
        if event.is_last() {
            self.running = None;
        }
    }

    /// Whether a job is running.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Whether a job is running that will not end by itself.
    pub fn is_endless(&self) -> bool {
        let waits = |(control, endless): &(Arc<Control>, bool)| *endless || control.is_pondering();
        self.running.as_ref().is_some_and(waits) && !self.is_stopping()
    }

    /// Whether a job has been told to stop, and has yet to end.
    pub fn is_stopping(&self) -> bool {
        self.running.as_ref().is_some_and(|(control, _)| control.is_stopped())
    }

    /// Ends the running job, if any, as soon as it has an answer.
    pub fn stop(&self) {
        self.running.iter().for_each(|(control, _)| control.stop());
    }

    /// Puts a pondering search, if any, on its own clock.
    pub fn ponder_hit(&self) {
        self.running.iter().for_each(|(control, _)| control.ponder_hit());
    }

    pub(super) fn memory(&self) -> MutexGuard<'_, Memory> {
        lock(&self.memory)
    }

    /// Changes settings that shape boards, and brings the current game into line. A game still at
    /// the usual start moves to the new one. A refusal changes nothing.
    pub(super) fn reshape(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        if let Ok(board) = &self.board {
            self.board = Ok(match self.usual_start && board.played().is_empty() {
                true => board.variant().open(Start::Usual, &settings)?,
                false => board.reopened(&settings)?,
            });
        }
        self.settings = settings;
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

fn lock(memory: &Mutex<Memory>) -> MutexGuard<'_, Memory> {
    memory.lock().expect("searches do not panic")
}
