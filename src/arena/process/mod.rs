//! An engine's process: lines in and out, and no wait without a deadline.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;

use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use self::system::{Group, Inbox};
use crate::game::Quoted;

/// On Unix, the running program is started with these arguments beside each engine, and should
/// then call [`keep`]. If it does not, a hung engine may outlive a runner that is killed.
pub const KEEPER_ARGUMENTS: [&str; 2] = ["match", "--keeper"];
/// The most that is read at once, in bytes.
const CHUNK: usize = 1 << 14;
/// The longest line that an engine may write, in bytes.
const LONGEST_LINE: usize = 1 << 20;
/// The most that an engine may write on the way to one answer, in bytes.
const LONGEST_ANSWER: usize = 32 << 20;
/// How often a wait looks whether the match has been stopped.
const GLANCE: Duration = Duration::from_millis(50);
/// A wait that overruns by this much shows that the runner itself was suspended.
const SUSPENSION: Duration = Duration::from_secs(1);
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
    _group: Group,
    input: Option<ChildStdin>,
    unsent: Vec<u8>,
    inbox: Inbox,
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
        let group = Group::around(&mut command)?;
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = pipes.expect("all are piped");
        let process = Self {
            name: name.to_owned(),
            inbox: Inbox::new(&input, output)?,
            input: Some(input),
            child,
            _group: group,
            unsent: Vec::new(),
            received: Vec::new(),
            taken: 0,
            complaint: Arc::default(),
            stop,
            began: Instant::now(),
            allowance: Duration::ZERO,
            volume: 0,
        };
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
        self.flush();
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
        self.flush();
        self.input = None;
        self.allow(GRACE);
        while self.elapsed() < GRACE && self.inbox.receive(GLANCE).is_some() {}
    }

    /// Writes as much of what is queued as the pipe takes.
    fn flush(&mut self) {
        while let Some(input) = &mut self.input
            && !self.unsent.is_empty()
        {
            match input.write(&self.unsent) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    break;
                }
                // The engine has gone, which shows once all that it wrote has been read.
                Err(_) => self.unsent.clear(),
            }
        }
    }

    /// Waits for more output, but only for a glance.
    fn receive(&mut self) -> Result<(), Fault> {
        if self.stop.load(Relaxed) {
            return Err(Fault::Stopped);
        }
        self.flush();
        let before = self.elapsed();
        let left = self.allowance.checked_sub(before).ok_or(Fault::Hang(self.allowance))?;
        let patience = left.min(if self.unsent.is_empty() { GLANCE } else { GLANCE / 50 });
        let Some(chunk) = self.inbox.receive(patience) else { return Err(self.crash()) };
        self.volume += chunk.len();
        self.received.extend(chunk);
        let waited = self.elapsed() - before;
        if waited > patience + SUSPENSION {
            self.began += waited;
        }
        Ok(())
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

/// The work of a program that was started with [`KEEPER_ARGUMENTS`]: it waits for the runner to
/// end, and then kills the engine beside it.
pub fn keep() {
    system::keep();
}

/// The program that is running.
pub(super) fn own_program() -> io::Result<PathBuf> {
    match env::current_exe()? {
        // A new build may replace the file during a long match. This link still leads to the old.
        path if cfg!(target_os = "linux") && !path.exists() => Ok("/proc/self/exe".into()),
        path => Ok(path),
    }
}

/// Passes all that comes from a pipe to `take` on a new thread, while that returns true.
fn drain(
    mut pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut buffer = vec![0; CHUNK];
    let work = move || {
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && take(&buffer[..length])
        {}
    };
    thread::Builder::new().spawn(work).map(drop)
}
