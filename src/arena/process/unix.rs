//! Pipes and process groups on Unix.

use std::io::{self, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal};

use super::{CHUNK, KEEPER_ARGUMENTS, own_program};

/// An engine's output. Polling it costs one wake-up a line fewer than a reading thread does.
pub(super) struct Inbox {
    output: ChildStdout,
    buffer: Vec<u8>,
}

impl Inbox {
    /// It also keeps writes to `input` from blocking.
    pub fn new(input: &ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(input, true)?;
        Ok(Self { output, buffer: vec![0; CHUNK] })
    }

    /// What comes in within `patience`, which may be nothing, or `None` at the end.
    pub fn receive(&mut self, patience: Duration) -> Option<&[u8]> {
        let patience = Timespec::try_from(patience).expect("waits are short");
        if poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Some(&patience)) != Ok(1) {
            return Some(&[]);
        }
        let length = self.output.read(&mut self.buffer).ok().filter(|&length| length > 0)?;
        Some(&self.buffer[..length])
    }
}

/// A process group for an engine and all that it starts. Dropping it kills them.
///
/// Its first member is a keeper, which kills them if the runner ends with no chance to do so.
pub(super) struct Group {
    keeper: Child,
}

impl Group {
    /// Makes a group, which `command` will run in.
    pub fn around(command: &mut Command) -> io::Result<Self> {
        let mut keeper = Command::new(own_program()?);
        keeper.args(KEEPER_ARGUMENTS).process_group(0);
        let keeper =
            keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(Pid::from_child(&keeper).as_raw_pid());
        Ok(Self { keeper })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        process::kill_process_group(Pid::from_child(&self.keeper), Signal::KILL).ok();
        self.keeper.wait().ok();
    }
}

/// Kills the group that this process leads, once its input ends.
pub(super) fn keep() {
    io::copy(&mut io::stdin(), &mut io::sink()).ok();
    process::kill_process_group(process::getpid(), Signal::KILL).ok();
}
