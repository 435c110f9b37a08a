//! The trainer's command line: one subcommand a game.

use std::process::ExitCode;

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

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Chess(arguments) => chess::run(arguments),
        Command::Draughts(arguments) => draughts::run(&arguments),
        Command::Reversi(arguments) => reversi::run(&arguments),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
