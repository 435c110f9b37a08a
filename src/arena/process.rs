//! An engine's process: lines in and out, and no wait without a deadline.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::game::Quoted;

/// The longest line that an engine may write, in bytes.
const LONGEST_LINE: usize = 1 << 20;
/// The most that an engine may write on the way to one answer, in bytes.
const LONGEST_ANSWER: usize = 32 << 20;
/// How often a wait looks whether the match has been stopped.
pub(super) const GLANCE: Duration = Duration::from_millis(50);
/// How long an engine gets to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// What an engine did wrong. Each message follows the engine's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    /// It ended, or closed a pipe.
    #[error("ended ({0})")]
    Crash(String),
    /// It gave no answer in the time for anything but a timed move.
    #[error("gave no answer within {0:.1?}")]
    Hang(Duration),
    /// It overstepped its clock or its time for the move.
    #[error("did not move within {0:.1?}")]
    Time(Duration),
    /// It wrote too much.
    #[error("flooded its output")]
    Flood,
    /// Its move is not legal; the text says why.
    #[error("played an {0}")]
    Illegal(String),
    /// It lacks or refuses something. The text starts with a verb, as in "has no option 'X'".
    #[error("{0}")]
    Refusal(String),
    /// Not its fault: the match is over.
    #[error("was stopped")]
    Stopped,
}

impl Fault {
    /// The word for it in the log.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Crash(_) | Self::Stopped => "crash",
            Self::Hang(_) => "hang",
            Self::Time(_) => "time",
            Self::Flood => "flood",
            Self::Illegal(_) => "illegal-move",
            Self::Refusal(_) => "refusal",
        }
    }
}

/// A running engine. Dropping it ends the engine.
pub(super) struct Process {
    name: String,
    child: Child,
    input: Option<ChildStdin>,
    unsent: Vec<u8>,
    chunks: Receiver<Vec<u8>>,
    /// What has come in, of which the first `taken` bytes have been read as lines.
    received: Vec<u8>,
    taken: usize,
    /// The latest that it wrote to standard error.
    complaint: Arc<Mutex<String>>,
    stop: Arc<AtomicBool>,
    began: Instant,
    allowance: Duration,
    volume: usize,
}

impl Process {
    /// Starts a program. Every wait ends soon after `stop` is set.
    pub fn start(name: &str, mut command: Command, stop: Arc<AtomicBool>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (output, errors) = pipes.expect("both are piped");
        let (sender, chunks) = mpsc::sync_channel(16);
        let process = Self {
            name: name.to_owned(),
            input: child.stdin.take(),
            child,
            unsent: Vec::new(),
            chunks,
            received: Vec::new(),
            taken: 0,
            complaint: Arc::default(),
            stop,
            began: Instant::now(),
            allowance: Duration::ZERO,
            volume: 0,
        };
        drain(output, move |chunk| sender.send(chunk.to_vec()).is_ok())?;
        let complaint = process.complaint.clone();
        drain(errors, move |chunk| {
            if let Some(line) = String::from_utf8_lossy(chunk).trim().lines().last() {
                line.clone_into(&mut complaint.lock().expect("no panic"));
            }
            true
        })?;
        Ok(process)
    }

    /// Begins an exchange that may last `allowance`.
    pub fn allow(&mut self, allowance: Duration) {
        (self.began, self.allowance, self.volume) = (Instant::now(), allowance, 0);
    }

    /// How long the exchange has lasted.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Queues a line. It goes out with the next [`line`](Self::line), so a burst is one write.
    pub fn send(&mut self, line: impl Display) {
        tracing::info!("{}[{}] < {line}", self.name, self.child.id());
        writeln!(self.unsent, "{line}").expect("memory takes any write");
    }

    /// The engine's next line, with no space around it.
    pub fn line(&mut self) -> Result<String, Fault> {
        // If the engine has gone, what it wrote before is still read, and then its end is seen.
        self.flush().ok();
        let mut searched = 0;
        loop {
            let rest = &self.received[self.taken..];
            if let Some(end) = rest[searched..].iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&rest[..searched + end]).trim().to_owned();
                self.taken += searched + end + 1;
                tracing::info!("{}[{}] > {line}", self.name, self.child.id());
                return Ok(line);
            }
            searched = rest.len();
            if searched > LONGEST_LINE || self.volume > LONGEST_ANSWER {
                return Err(Fault::Flood);
            }
            self.received.drain(..std::mem::take(&mut self.taken));
            self.receive()?;
        }
    }

    /// Sends what is queued and closes the input, then waits a little for the engine to end.
    pub fn close(&mut self) {
        self.flush().ok();
        self.input = None;
        let deadline = Instant::now() + GRACE;
        let left = || deadline.checked_duration_since(Instant::now());
        while left().is_some_and(|left| self.chunks.recv_timeout(left).is_ok()) {}
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.input.as_mut().map_or(Ok(()), |input| input.write_all(&self.unsent));
        self.unsent.clear();
        written
    }

    fn receive(&mut self) -> Result<(), Fault> {
        while !self.stop.load(Relaxed) {
            let left = self.allowance.checked_sub(self.elapsed());
            match self.chunks.recv_timeout(left.ok_or(Fault::Hang(self.allowance))?.min(GLANCE)) {
                Ok(chunk) => {
                    self.volume += chunk.len();
                    self.received.extend(chunk);
                    return Ok(());
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
        Err(Fault::Stopped)
    }

    fn crash(&mut self) -> Fault {
        // A signal meant for the whole match may reach an engine first, and must not cost a game.
        thread::sleep(GLANCE);
        if self.stop.load(Relaxed) {
            return Fault::Stopped;
        }
        let status = self.child.try_wait().ok().flatten();
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        Fault::Crash(match self.complaint.lock().expect("no panic").as_str() {
            "" => status,
            complaint => format!("{status}, after saying {}", Quoted(complaint)),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Passes all that comes from a pipe to `take` on a new thread, while that returns true.
fn drain(
    mut pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 14];
    let work = move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && take(&buffer[..length])
        {}
    };
    thread::Builder::new().spawn(work).map(drop)
}
