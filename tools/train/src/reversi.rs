//! Training for reversi.

/// The command line of the reversi task.
#[derive(Debug, clap::Args)]
pub struct Arguments {}

/// Runs the task.
pub fn run(_arguments: &Arguments) -> anyhow::Result<()> {
    anyhow::bail!("there is no reversi evaluation to train")
}
