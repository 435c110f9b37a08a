//! Pipes on any system, with the standard library alone.

use std::io;
use std::process::{ChildStdin, ChildStdout, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// An engine's output, as a thread reads it.
pub(super) struct Inbox {
    chunks: Receiver<Vec<u8>>,
    latest: Vec<u8>,
}

impl Inbox {
    pub fn new(_: &ChildStdin, output: ChildStdout) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(16);
        super::drain(output, move |chunk| sender.send(chunk.to_vec()).is_ok())?;
        Ok(Self { chunks, latest: Vec::new() })
    }

    /// What comes in within `patience`, which may be nothing, or `None` at the end.
    pub fn receive(&mut self, patience: Duration) -> Option<&[u8]> {
        self.latest = match self.chunks.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return None,
            chunk => chunk.unwrap_or_default(),
        };
        Some(&self.latest)
    }
}

/// There are no process groups, so only an engine's own process is killed.
pub(super) struct Group;

impl Group {
    pub fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }
}

pub(super) fn keep() {}
