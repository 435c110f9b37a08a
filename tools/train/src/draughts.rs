//! Training for draughts.

/// The command line of the draughts task.
#[derive(Debug, clap::Args)]
pub struct Arguments {}

/// Runs the task.
pub fn run(_arguments: &Arguments) -> anyhow::Result<()> {
    anyhow::bail!("there is no draughts evaluation to train")
}
