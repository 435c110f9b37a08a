//! The trainer's command line: one subcommand a game.

use clap::Parser;
use quadriga_train::{chess, draughts, reversi};

/// Generates training data and fits Quadriga's evaluations.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// The network for chess and Chess960.
    #[command(subcommand)]
    Chess(chess::Arguments),
    /// Pattern tables for draughts.
    Draughts(draughts::Arguments),
    /// Pattern tables for reversi.
    Reversi(reversi::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Chess(arguments) => chess::run(arguments),
        Command::Draughts(arguments) => draughts::run(&arguments),
        Command::Reversi(arguments) => reversi::run(&arguments),
    }
}
