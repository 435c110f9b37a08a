//! The trainer's command line: one subcommand a game.

use clap::Parser;
use quadriga_train::{draughts, reversi};

/// Generates training data and fits Quadriga's evaluations.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Pattern tables for draughts.
    Draughts(draughts::Arguments),
    /// Pattern tables for reversi.
    Reversi(reversi::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Draughts(arguments) => draughts::run(&arguments),
        Command::Reversi(arguments) => reversi::run(&arguments),
    }
}
