//! Playing a plan's games, several at a time.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use super::openings::Book;
use super::plan::rules;
use super::process::Fault;
use super::referee::{Referee, Ruling};
use super::schedule::{Fixture, fixtures};
use super::seat::Seat;
use super::{Decision, Error, Plan, Shard, Standings};
use crate::engine::{Board, Registry, Settings, Start};
use crate::game::seed::scramble;
use crate::record::log::{self, Ending, Entry, Log, Terms};
use crate::search::STACK_BYTES;

/// How many engines a table keeps running, so that a large tournament does not fill the memory.
const MOST_SEATS: usize = 6;

/// A match that is ready to be played, or to go on.
pub struct Match {
    venue: Venue,
    book: Book,
    standings: Standings,
    log: Option<Log>,
}

/// What all the games of a match read.
struct Venue {
    plan: Plan,
    /// The variant's usual start.
    board: Board,
    terms: Terms,
    stop: Arc<AtomicBool>,
}

impl Match {
    /// Checks a plan and reads its openings. Setting `stop` later abandons the games in progress.
    pub fn new(mut plan: Plan, registry: &Registry, stop: Arc<AtomicBool>) -> Result<Self, Error> {
        plan.complete()?;
        let game = plan.game()?;
        let engine = rules(registry, &game)?;
        let (variant, settings) =
            (engine.variant()?, Settings { seed: plan.seed, ..engine.settings().clone() });
        let board = variant.open(Start::Usual, &settings)?;
        let book = Book::open(&plan.openings, engine.registry(), variant, &settings)?;
        let terms = plan.terms(&board, game, &book.identity);
        plan.anchor_paths()?;
        let standings = Standings::new(terms.clone()).map_err(Error::Refused)?;
        Ok(Self { venue: Venue { plan, board, terms, stop }, book, standings, log: None })
    }

    /// Appends each game to a log. The games that it already holds are counted, and not played.
    pub fn keep_log(&mut self, path: &Path) -> Result<(), Error> {
        self.log = Some(Log::open(path, |entry| self.standings.add(&entry))?);
        Ok(())
    }

    /// The games counted so far.
    pub fn standings(&self) -> &Standings {
        &self.standings
    }

    /// How many games are still to be played, at most.
    pub fn remaining(&self) -> u64 {
        let unplayed = fixtures(&self.venue.plan).filter(|next| !self.standings.has(next.game));
        if self.venue.is_decided(&self.standings) { 0 } else { unplayed.count() as u64 }
    }

    /// Plays until the schedule ends, the SPRT is decided or the match is stopped. Each game goes
    /// to the log, and then to `observe`. No engine is left running.
    pub fn play(
        &mut self,
        mut observe: impl FnMut(&Entry, &Standings) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let tables = self.remaining().min(self.venue.plan.concurrency as u64);
        let Self { venue, book, standings, log } = self;
        let (venue, earlier) = (&*venue, standings.clone());
        let unplayed = fixtures(&venue.plan).filter(|next| !earlier.has(next.game));
        let queue = Mutex::new(unplayed.map_while(|next| {
            let opening = book.opening(next.round, &venue.stop).transpose()?;
            Some(opening.map(|board| (next, board)))
        }));
        let next = || queue.lock().expect("no panic").next().transpose();
        let (sender, finished) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let outcome = (|| {
                for number in 0..tables {
                    let (mut table, sender) = (Table { venue, seats: Vec::new() }, sender.clone());
                    if number == 0 {
                        (0..venue.plan.entrants.len()).try_for_each(|index| table.seat(index))?;
                    }
                    let work = move || table.work(next, &sender);
                    let thread = thread::Builder::new().stack_size(STACK_BYTES);
                    thread.spawn_scoped(scope, work).map_err(Error::refused)?;
                }
                drop(sender);
                for entry in finished {
                    let entry = entry?;
                    log.iter_mut().try_for_each(|log| log.append(&entry))?;
                    standings.add(&entry).map_err(Error::Refused)?;
                    observe(&entry, standings)?;
                    if venue.is_decided(standings) {
                        break;
                    }
                }
                Ok(())
            })();
            match (outcome, venue.stop.swap(true, Relaxed)) {
                (Err(Error::Entrant { .. }), true) => Ok(()),
                (outcome, _) => outcome,
            }
        })
    }
}

impl Venue {
    /// A shard plays on, as it sees only a part of the evidence.
    fn is_decided(&self, standings: &Standings) -> bool {
        let sprt = self.plan.sprt.filter(|_| self.plan.shard == Shard::WHOLE);
        sprt.is_some_and(|sprt| sprt.test(standings.pairs(0)).decision != Decision::Undecided)
    }
}

/// Where one game at a time is played.
struct Table<'a> {
    venue: &'a Venue,
    /// The running engines by their entrant, the one last used at the end.
    seats: Vec<(usize, Seat)>,
}

impl Table<'_> {
    fn work(
        &mut self,
        next: impl Fn() -> Result<Option<(Fixture, Board)>, Error>,
        results: &mpsc::SyncSender<Result<Entry, Error>>,
    ) {
        while !self.venue.stop.load(Relaxed)
            && let Some(game) = next().transpose()
            && let Some(result) =
                game.and_then(|(fixture, board)| self.play(fixture, board)).transpose()
            && results.send(result).is_ok()
        {}
        self.seats.drain(..).for_each(|(_, seat)| seat.leave());
    }

    /// Puts an entrant's engine at the end of the seats, starting it if need be.
    fn seat(&mut self, index: usize) -> Result<(), Error> {
        if let Some(place) = self.seats.iter().position(|&(seated, _)| seated == index) {
            self.seats[place..].rotate_left(1);
            return Ok(());
        }
        if self.seats.len() == MOST_SEATS {
            self.seats.remove(0).1.leave();
        }
        let Venue { plan, board, stop, .. } = self.venue;
        self.seats.push((index, Seat::take(&plan.entrants[index], board, plan.timeout, stop)?));
        Ok(())
    }

    /// Plays a game, unless the match is stopped first.
    fn play(&mut self, fixture: Fixture, board: Board) -> Result<Option<Entry>, Error> {
        let (Venue { plan, terms, .. }, Fixture { game, engines, .. }) = (self.venue, fixture);
        engines.into_iter().try_for_each(|index| self.seat(index))?;
        let [.., (_, first), (_, second)] = &mut self.seats[..] else {
            unreachable!("two are seated")
        };
        let entrants = engines.map(|index| &plan.entrants[index]);
        let seeds = [0, 1].map(|side| scramble(scramble(plan.seed).wrapping_add(2 * game + side)));
        let opening_plies = board.played().len();
        let mut referee = Referee::new(plan, board, entrants.map(|entrant| entrant.limit));
        let Ruling { winner, reason, fault } =
            referee.play([first, second], seeds.map(|seed| (seed >> 33) as u32));
        if let (Some(winner), Some(_)) = (winner, &fault) {
            self.seats.retain(|&(index, _)| index != engines[(!winner).index()]);
        }
        let [p1, p2] = entrants.map(|entrant| entrant.name.clone());
        Ok((fault != Some(Fault::Stopped)).then(|| Entry {
            version: log::VERSION,
            game,
            variant: self.venue.board.variant().name().to_owned(),
            p1,
            p2,
            result: Ending::won_by(winner),
            reason,
            fault: fault.map(|fault| fault.to_string()),
            start: referee.start,
            opening_plies,
            moves: referee.moves,
            terms: terms.clone(),
        }))
    }
}
