//! The command loop that all dialects share. It decides when each command gets its turn.
//!
//! One thread reads lines and a job's thread sends events, both into one channel. The loop never
//! waits for anything else, so it can always answer.

use std::collections::VecDeque;
use std::io::{BufRead, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::input::{Line, read_line};
use super::output::Output;
use crate::engine::{Engine, Error, Event, Registry};

/// How many tickets may wait before reading pauses, so that a long script takes little memory.
const MOST_WAITING: usize = 4096;

/// A line takes one ticket, and another for each 16 KiB.
fn tickets_for(line: &Line) -> usize {
    1 + line.text.len() / (16 << 10)
}

/// When a command runs, if a job is running. With no job, commands run in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// After a job that will end by itself, and during one that will not.
    InTurn,
    /// After the job, which is stopped if it would not end by itself.
    WhenIdle,
    /// During the job, ahead of other waiting commands.
    AtOnce,
    /// In turn, but it first stops every job that was asked for before it.
    Stop,
    /// In turn, but it first puts every search that was asked for before it on its own clock.
    PonderHit,
    /// As `Stop`, and nothing after it is read.
    Quit,
    /// As `WhenIdle`, and nothing after it is read.
    Last,
}

/// One line protocol.
pub(super) trait Dialect {
    /// A parsed line. A malformed line is a command too, whose turn brings its error.
    type Command;

    fn parse(&mut self, line: Line) -> Self::Command;

    fn timing(&self, command: &Self::Command) -> Timing;

    /// Carries a command out. On a refusal it writes the error in its own form, and returns false.
    fn execute(&mut self, command: Self::Command, engine: &mut Engine, output: &mut Output)
    -> bool;

    fn announce(&mut self, event: Event, engine: &mut Engine, output: &mut Output);
}

/// How a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It was told to quit, its output was closed, or its input ended with nothing refused.
    Clean,
    /// Its input ended, and some command had been refused.
    WithRefusals,
}

enum Message {
    Line(Line),
    End,
    Event(Event),
}

/// The streams of one conversation.
pub(super) struct Driver<'a> {
    sender: Sender<Message>,
    messages: Receiver<Message>,
    /// The reader leaves tickets here for each line, and pauses when there is no room.
    tickets: Receiver<()>,
    output: Output<'a>,
    /// A message that was looked at before the dialect was chosen.
    peeked: Option<Message>,
}

impl<'a> Driver<'a> {
    pub fn new(mut input: impl BufRead + Send + 'static, output: &'a mut dyn Write) -> Self {
        let (sender, messages) = mpsc::channel();
        let (ticket, tickets) = mpsc::sync_channel(MOST_WAITING);
        let lines = sender.clone();
        thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut input)
                && (0..tickets_for(&line)).all(|_| ticket.send(()).is_ok())
                && lines.send(Message::Line(line)).is_ok()
            {}
            lines.send(Message::End).ok();
        });
        Self { sender, messages, tickets, output: Output::new(output), peeked: None }
    }

    /// Waits for the first line, and leaves it to be run.
    pub fn first_line(&mut self) -> &str {
        let message = self.receive();
        if let Message::Line(line) = self.peeked.insert(message) { &line.text } else { "" }
    }

    /// An engine whose events come to this driver.
    pub fn engine(&self, registry: Registry, variant: &str) -> Result<Engine, Error> {
        let events = self.sender.clone();
        Engine::new(registry, variant, move |event| drop(events.send(Message::Event(event))))
    }

    pub fn run(mut self, mut dialect: impl Dialect, mut engine: Engine) -> Ending {
        let (mut queue, mut held, mut refusals) = (Queue::new(), VecDeque::new(), false);
        while !self.output.is_closed() && (!queue.closed || engine.is_busy()) {
            match self.receive() {
                Message::Line(line) if !queue.closed => {
                    tracing::info!("< {}", line.text);
                    held.push_back(tickets_for(&line));
                    let command = dialect.parse(line);
                    queue.push(dialect.timing(&command), command);
                }
                Message::Line(_) => {}
                Message::End => queue.closed = true,
                Message::Event(event) => {
                    engine.observe(&event);
                    dialect.announce(event, &mut engine, &mut self.output);
                }
            }
            while let Some(command) = queue.next(&engine) {
                refusals |= !dialect.execute(command, &mut engine, &mut self.output);
                self.tickets.try_iter().take(held.pop_front().unwrap_or(0)).for_each(drop);
            }
        }
        self.output.flush();
        let clean = !refusals || queue.quit || self.output.is_closed();
        if clean { Ending::Clean } else { Ending::WithRefusals }
    }

    /// Replies are flushed only when there is nothing more to do, so that a burst is one write.
    fn receive(&mut self) -> Message {
        self.peeked.take().or_else(|| self.messages.try_recv().ok()).unwrap_or_else(|| {
            self.output.flush();
            if self.output.is_closed() {
                Message::End
            } else {
                self.messages.recv().unwrap_or(Message::End)
            }
        })
    }
}

/// The commands that wait their turn, numbered from 1 as they arrive.
struct Queue<C> {
    in_order: VecDeque<(u64, Timing, C)>,
    at_once: VecDeque<(u64, C)>,
    received: u64,
    /// The last command to run with no job running: if there is a job now, that one started it.
    starter: u64,
    last_stop: u64,
    last_ponder_hit: u64,
    /// Whether no more commands will come.
    closed: bool,
    quit: bool,
}

impl<C> Queue<C> {
    fn new() -> Self {
        let (in_order, at_once) = (VecDeque::new(), VecDeque::new());
        let [received, starter, last_stop, last_ponder_hit] = [0; 4];
        Self {
            in_order,
            at_once,
            received,
            starter,
            last_stop,
            last_ponder_hit,
            closed: false,
            quit: false,
        }
    }

    fn push(&mut self, timing: Timing, command: C) {
        self.received += 1;
        match timing {
            Timing::AtOnce => return self.at_once.push_back((self.received, command)),
            Timing::InTurn | Timing::WhenIdle => {}
            Timing::Stop => self.last_stop = self.received,
            Timing::PonderHit => self.last_ponder_hit = self.received,
            Timing::Quit => (self.last_stop, self.closed, self.quit) = (self.received, true, true),
            Timing::Last => (self.closed, self.quit) = (true, true),
        }
        self.in_order.push_back((self.received, timing, command));
    }

    /// The next command that may run now. It also tells the job what the waiting ones mean for it.
    fn next(&mut self, engine: &Engine) -> Option<C> {
        let first = self.in_order.front().map(|&(number, timing, _)| (number, timing));
        let prompt = self.at_once.front().map(|&(number, _)| number);
        let prompt_is_first =
            prompt.is_some_and(|prompt| first.is_none_or(|(number, _)| prompt < number));
        if !engine.is_busy() {
            self.starter = if prompt_is_first { prompt } else { first.map(|(number, _)| number) }?;
            return self.pop(prompt_is_first);
        }

        if self.last_ponder_hit > self.starter {
            engine.ponder_hit();
        }
        let blocked = first
            .map_or(self.closed, |(_, timing)| matches!(timing, Timing::WhenIdle | Timing::Last));
        if self.last_stop > self.starter || engine.is_endless() && blocked {
            engine.stop();
        }
        match () {
            // The job is about to end, and replies keep their order if they wait for that.
            () if engine.is_stopping() => None,
            () if engine.is_endless() => self.pop(prompt_is_first),
            () => self.pop(true),
        }
    }

    fn pop(&mut self, at_once: bool) -> Option<C> {
        match at_once {
            true => self.at_once.pop_front().map(|(_, command)| command),
            false => self.in_order.pop_front().map(|(_, _, command)| command),
        }
    }
}
