//! The command line: arguments in, subcommand out.

mod analyse;
mod bench;
mod matches;
mod play;
mod report;
mod tablebase;

use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser, Subcommand};
use fearless_simd::Level;
use quadriga::engine::Registry;
use quadriga::game::vector;
use quadriga::protocol::{self, Ending, Protocol, Setup};
use quadriga::search::STACK_BYTES;

const EXAMPLES: &str = "\
Examples:
  quadriga                                   speak UCI, or the dialect of the first line
  quadriga --variant reversi 'position startpos moves f5' 'go depth 14'
  echo 'go perft 6' | quadriga               count chess positions
  quadriga bench --variant international     measure the search";

/// One engine for chess, fairy chess, draughts, reversi and Filler.
///
/// With no subcommand, it reads commands from standard input, or takes each argument as one.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    /// The game to play; `quadriga variants` lists them
    #[arg(long, global = true)]
    variant: Option<String>,
    /// The dialect to speak [default: whichever the first line is in]
    #[arg(long, ignore_case = true)]
    protocol: Option<Protocol>,
    /// Set an engine option before the first command, as in --option skill-level=5
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Append a transcript of the protocol to this file, or with `-` to standard error
    #[arg(long, global = true, value_name = "FILE")]
    debug_log: Option<String>,
    /// The vector instructions to use: portable, sse4.2, avx2 or avx512 [default: the CPU's best]
    #[arg(long, global = true, value_name = "LEVEL", value_parser = vector_level)]
    vector: Option<Level>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak Hub 2, as draughts GUIs ask of an engine
    Hub {
        /// Set an engine option before the first command, as in --option skill-level=5
        #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
        options: Vec<(String, String)>,
    },
    /// List the variants
    Variants,
    /// Run fixed searches, and print their node count and speed
    Bench(bench::Arguments),
    /// Play a match or tournament between engines
    Match(Box<matches::Arguments>),
    /// Print the standings of match logs
    Report(report::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Review saved games or positions
    Analyse(analyse::Arguments),
    /// Build draughts endgame databases
    Tablebase(tablebase::Arguments),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  source <(quadriga completions bash)")]
    Completions { shell: clap_complete::Shell },
    #[command(external_subcommand)]
    Lines(Vec<String>),
}

/// What every subcommand starts from.
struct Common {
    registry: Registry,
    /// The variant that the user named.
    variant: Option<String>,
}

impl Common {
    /// The variant that the user named, or chess.
    fn variant(&self) -> Result<&quadriga::engine::Variant> {
        Ok(self.registry.find(self.variant.as_deref().unwrap_or("chess"))?)
    }
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // The main thread's stack is too small to search on, on some systems.
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(arguments));
    let result = worker.map_err(Into::into).and_then(|worker| worker.join().expect("no panic"));
    result.unwrap_or_else(|error| {
        if error
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        writeln!(io::stderr(), "error: {error:#}").ok();
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    arguments.vector.into_iter().for_each(vector::choose);
    if let Some(path) = &arguments.debug_log {
        protocol::log::direct_to(path).with_context(|| format!("cannot log to {path}"))?;
    }
    let common = Common { registry: Registry::default(), variant: arguments.variant };
    let (protocol, options) = (arguments.protocol, arguments.options);
    let mut setup = Setup { protocol, variant: common.variant.clone(), options };
    match arguments.command {
        None => return serve(common, &setup, BufReader::new(io::stdin())),
        Some(Command::Lines(lines)) => return serve(common, &setup, Cursor::new(lines.join("\n"))),
        Some(Command::Hub { options }) => {
            setup.protocol = Some(Protocol::Hub);
            setup.options.extend(options);
            return serve(common, &setup, BufReader::new(io::stdin()));
        }
        _ if !setup.options.is_empty() => bail!("--option is for the engine, not for a subcommand"),
        Some(Command::Variants) => list_variants(&common.registry)?,
        Some(Command::Bench(arguments)) => bench::run(&common, &arguments)?,
        Some(Command::Match(arguments)) => matches::run(&common, &arguments)?,
        Some(Command::Report(arguments)) => report::run(&common, &arguments)?,
        Some(Command::Play(arguments)) => play::run(&common, &arguments)?,
        Some(Command::Analyse(arguments)) => analyse::run(&common, &arguments)?,
        Some(Command::Tablebase(arguments)) => tablebase::run(&common, &arguments)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "quadriga", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn serve(common: Common, setup: &Setup, input: impl BufRead + Send + 'static) -> Result<ExitCode> {
    let ending = protocol::serve(common.registry, setup, input, io::stdout().lock())?;
    Ok(if ending == Ending::Clean { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn list_variants(registry: &Registry) -> io::Result<()> {
    registry.variants().iter().try_for_each(|variant| {
        let aliases: String =
            variant.aliases().iter().map(|alias| format!(" (also {alias})")).collect();
        writeln!(
            io::stdout(),
            "{:<14} {:<9} {}{aliases}",
            variant.name(),
            variant.family,
            variant.summary()
        )
    })
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("the form is NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn vector_level(name: &str) -> Result<Level, String> {
    let (names, levels): (Vec<_>, Vec<_>) = vector::available().into_iter().unzip();
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    index.map(|index| levels[index]).ok_or_else(|| format!("this CPU runs {}", names.join(", ")))
}
