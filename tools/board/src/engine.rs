//! Engine processes, and asking them things.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail};

/// The most games that are open at once: each has an engine for the length of a request.
const MOST_GAMES: usize = 8;
/// How long a request waits for one of them to close.
const PATIENCE: Duration = Duration::from_secs(1);

/// How an engine is started.
pub struct Launch {
    pub program: PathBuf,
    pub arguments: &'static [&'static str],
    /// The user's own variants.
    pub variants: Option<PathBuf>,
}

/// A running engine.
pub struct Engine {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// What it said about the user's variants.
    pub remarks: Vec<String>,
}

impl Engine {
    fn start(Launch { program, arguments, variants }: &Launch) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(*arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process =
            command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        let input = process.stdin.take().expect("it is piped");
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut engine = Self { process, input, output, remarks: Vec::new() };
        if let Some(path) = variants {
            engine.remarks = engine.set("VariantPath", path.display())?;
        }
        Ok(engine)
    }

    /// Sets an option, and returns what the engine says to that.
    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) -> Result<Vec<String>> {
        self.ask(&format!("setoption name {name} value {value}"))
    }

    /// Sends a command other than `go`, and returns its reply. `readyok` marks the end of that.
    pub fn ask(&mut self, command: &str) -> Result<Vec<String>> {
        let mut lines = self.exchange(&format!("{command}\nisready"), "readyok")?;
        lines.pop();
        Ok(lines)
    }

    /// Searches, and returns the `info` lines and then the `bestmove` line.
    pub fn search(&mut self, milliseconds: u32) -> Result<Vec<String>> {
        self.exchange(&format!("go movetime {milliseconds}"), "bestmove")
    }

    fn exchange(&mut self, commands: &str, last: &str) -> Result<Vec<String>> {
        self.input.write_all(format!("{commands}\n").as_bytes()).context("the engine has ended")?;
        let mut lines = Vec::new();
        for line in (&mut self.output).lines() {
            let line = line?;
            if let Some(error) = line.strip_prefix("info string error: ") {
                bail!("{error}");
            }
            let is_last = line.starts_with(last);
            lines.push(line);
            if is_last {
                return Ok(lines);
            }
        }
        bail!("the engine has ended")
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// A fixed number of places for engines, which are started when first needed.
pub struct Pool {
    launch: Launch,
    free: Mutex<Vec<Option<Engine>>>,
    freed: Condvar,
}

impl Pool {
    pub fn new(launch: Launch) -> Self {
        let free = Mutex::new((0..MOST_GAMES).map(|_| None).collect());
        Self { launch, free, freed: Condvar::new() }
    }

    /// Lends an engine to `work`. After a failure that engine is ended, as it may have more to say.
    pub fn with<T>(&self, work: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        let free = self.free.lock().expect("no holder panics");
        let waited = self.freed.wait_timeout_while(free, PATIENCE, |free| free.is_empty());
        let Some(place) = waited.expect("no holder panics").0.pop() else {
            bail!("{MOST_GAMES} games are busy already; try again");
        };
        let engine = place.map_or_else(|| Engine::start(&self.launch), Ok);
        let (result, place) = match engine.and_then(|mut engine| Ok((work(&mut engine)?, engine))) {
            Ok((value, engine)) => (Ok(value), Some(engine)),
            Err(error) => (Err(error), None),
        };
        self.free.lock().expect("no holder panics").push(place);
        self.freed.notify_one();
        result
    }
}
