//! The trainer's command line: one subcommand a game.

use std::process::ExitCode;

use clap::Parser;
use quadriga_train::{chess, draughts, fairy, reversi};

/// Generates training data and fits Quadriga's evaluations.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// The network for chess and Chess960.
    #[command(subcommand)]
    Chess(chess::Arguments),
    /// The network for Capablanca's pieces on 10x8.
    Fairy(fairy::Arguments),
    /// A draughts variant's network.
    Draughts(draughts::Arguments),
    /// The network for reversi.
    #[command(subcommand)]
    Reversi(reversi::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Chess(arguments) => chess::run(arguments),
        Command::Fairy(arguments) => fairy::run(&arguments),
        Command::Draughts(arguments) => draughts::run(&arguments),
        Command::Reversi(arguments) => reversi::run(&arguments),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
