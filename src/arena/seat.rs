//! An engine that is running and ready to play.

use std::io;
use std::path::{self, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::players::Player;
use super::process::{Process, own_program};
use super::{Entrant, Error};
use crate::engine::Board;

pub(super) struct Seat {
    pub process: Process,
    pub player: Box<dyn Player>,
}

impl Seat {
    /// Starts an engine, with no shell, and sets it up for games like `board`.
    pub fn take(
        entrant: &Entrant,
        board: &Board,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> Result<Self, Error> {
        let failed = |why: String| Error::Entrant { name: entrant.name.clone(), why };
        if let Some(folder) = entrant.directory.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(failed(format!("cannot start: {} is not a folder", folder.display())));
        }
        let program = program(entrant).map_err(|error| failed(format!("cannot start: {error}")))?;
        let mut command = Command::new(&program);
        command.args(&entrant.arguments);
        entrant.directory.iter().for_each(|folder| _ = command.current_dir(folder));
        let started = Process::start(&entrant.name, command, stop.clone());
        let mut process = started.map_err(|error| {
            let program = program.to_string_lossy();
            let hint = if program.contains(' ') { "; give each argument as arg=" } else { "" };
            failed(format!("cannot start: {program}: {error}{hint}"))
        })?;
        process.allow(timeout);
        let greeted = entrant.protocol.greet(&mut process, entrant, board);
        Ok(Self { player: greeted.map_err(|fault| failed(fault.to_string()))?, process })
    }

    /// Asks the engine to end. One that is only dropped is killed.
    pub fn leave(mut self) {
        self.player.quit(&mut self.process);
        self.process.close();
    }
}

/// A relative path is tried in the engine's folder, then in ours; a bare name then on the `PATH`.
fn program(entrant: &Entrant) -> io::Result<PathBuf> {
    let Some(command) = &entrant.command else { return own_program() };
    let within = entrant.directory.iter().map(|folder| folder.join(command));
    let found = within.chain([command.clone()]).find(|path| path.is_file());
    found.map_or(Ok(command.clone()), path::absolute)
}
