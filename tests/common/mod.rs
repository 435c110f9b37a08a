//! Runs the binary as a client would.
#![allow(dead_code, reason = "each test file uses a part")]

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_quadriga");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// The folder of public test files, or `None` after saying that `test` is skipped.
pub fn public_data(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("QUADRIGA_DATA").map(PathBuf::from);
    if folder.is_none() {
        // Written past the test harness's capture, so that it is seen.
        let line = format!("skipped {test}: QUADRIGA_DATA is not set\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    folder
}

/// Pipes `input` to the binary, and returns its lines and exit status.
pub fn pipe(arguments: &[&str], input: impl AsRef<[u8]>) -> (Vec<String>, i32) {
    let mut client = Client::start(arguments);
    client.write(input.as_ref());
    client.finish()
}

/// A running binary.
pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(BINARY);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a line")
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines.last().unwrap().starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Closes the input, and returns the remaining lines and the exit status.
    pub fn finish(mut self) -> (Vec<String>, i32) {
        self.input = None;
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("no exit after {lines:?}"),
                Err(_) => return (lines, self.child.wait().unwrap().code().expect("no signal")),
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
