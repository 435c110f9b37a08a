//! `quadriga match`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Error, Result, ensure};
use clap::{ArgAction, ArgMatches, Command, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use quadriga::arena::{
    self, Adjudication, DrawRule, Entrant, Limit, Match, Plan, ResignRule, Setting, Shard, Source,
    Sprt, Standings, TimeControl,
};
use quadriga::game::Player;
use quadriga::record::log::Entry;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Common;
use super::report::Results;

const GAMES: u64 = 100;
const GAMES_WITH_SPRT: u64 = 100_000;
const MOST_GAMES: u64 = 10_000_000;

const EXAMPLES: &str = "\
Examples:
  quadriga match --variant filler --games 200 --movetime 10 --log games.jsonl \\
      --engine name=search --engine name=greedy option.Strategy=greedy
  quadriga match --tc 10+0.1 --sprt 0 5 --concurrency 4 \\
      --engine name=new --engine name=old cmd=./old-quadriga";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    engines: Engines,
    /// An option for every engine
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Setting>,
    /// The games between each two engines [default: 100, or with --sprt 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// Let only the first engine meet the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Take openings from a file of positions or games [default: generate them]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Take only the first N plies of each game in that file
    #[arg(long, value_name = "N", requires = "openings")]
    opening_plies: Option<usize>,
    /// Begin every game at the variant's usual start, with no opening
    #[arg(long, conflicts_with = "openings")]
    startpos: bool,
    /// Fixes the openings and Quadriga's random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Play only part I of N; `quadriga report` merges the parts' logs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Append each game to this file, and go on from the games that it holds
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// See `arena::KEEPER_ARGUMENTS`.
    #[arg(long, hide = true, exclusive = true)]
    keeper: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    endings: Endings,
    #[command(flatten)]
    results: Results,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct Limits {
    /// A clock: [MOVES/]SECONDS[+INCREMENT], such as 10+0.1
    #[arg(long, value_name = "CLOCK")]
    tc: Option<TimeControl>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies for each move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds by which an engine may overstep its time
    #[arg(long, value_name = "MS", default_value_t = 250)]
    margin: u32,
    /// Seconds that an engine may take to get ready, or over a move with no time limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = arena::seconds)]
    timeout: Duration,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct Endings {
    /// End a game once both engines see a lead of SCORE hundredths for MOVES moves each
    #[arg(long, num_args = 2, value_names = ["SCORE", "MOVES"], action = ArgAction::Set)]
    resign: Option<Vec<u32>>,
    /// Draw a game, from move AFTER on, once both see a lead within SCORE for MOVES moves each
    #[arg(long, num_args = 3, value_names = ["SCORE", "MOVES", "AFTER"], action = ArgAction::Set)]
    draw: Option<Vec<u32>>,
    /// Draw a game after this many moves each
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
}

/// The words after each `--engine`. The derive would run them all together.
struct Engines(Vec<Vec<String>>);

impl clap::Args for Engines {
    fn augment_args(command: Command) -> Command {
        let help = "An engine: name=, cmd= (this program if left out), arg=, dir=, proto=, \
                    option.NAME=, and a limit of its own with tc=, movetime=, nodes= or depth=";
        let engine = clap::Arg::new("engine").long("engine").value_name("KEY=VALUE").help(help);
        command.arg(engine.num_args(0..).action(ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Engines {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|engines| *self = engines)
    }
}

impl Arguments {
    fn plan(&self, common: &Common) -> Result<Plan> {
        let (Self { limits, endings, .. }, sprt) = (self, self.results.sprt()?);
        let milliseconds = |count: u32| Duration::from_millis(count.into());
        let entrants = self.engines.0.iter().map(Entrant::parse);
        Ok(Plan {
            variant: common.variant.clone().unwrap_or("chess".to_owned()),
            entrants: entrants.collect::<Result<_, _>>().map_err(Error::msg)?,
            options: self.options.clone(),
            limit: Limit {
                clock: limits.tc,
                move_time: limits.movetime.map(milliseconds),
                nodes: limits.nodes,
                depth: limits.depth,
            },
            games: self.games.unwrap_or(if sprt.is_some() { GAMES_WITH_SPRT } else { GAMES }),
            gauntlet: self.gauntlet,
            openings: match &self.openings {
                Some(path) => Source::File { path: path.clone(), plies: self.opening_plies },
                None if self.startpos => Source::Usual,
                None => Source::Generated,
            },
            seed: self.seed,
            adjudication: Adjudication {
                resign: endings
                    .resign
                    .as_ref()
                    .map(|rule| ResignRule { score: rule[0], moves: rule[1] }),
                draw: endings.draw.as_ref().map(|rule| DrawRule {
                    score: rule[0],
                    moves: rule[1],
                    after: rule[2],
                }),
                most_moves: endings.max_moves,
            },
            margin: milliseconds(limits.margin),
            timeout: limits.timeout,
            concurrency: self.concurrency.into(),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            sprt,
        })
    }
}

pub fn run(common: &Common, arguments: &Arguments) -> Result<()> {
    if arguments.keeper {
        arena::keep();
        return Ok(());
    }
    let (stop, interrupted) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    let mut contest = Match::new(arguments.plan(common)?, &common.registry, stop.clone())?;
    arguments.log.iter().try_for_each(|path| contest.keep_log(path))?;
    let mut export =
        arguments.results.export(common, contest.standings(), arguments.log.as_slice())?;
    // A hang-up is left alone, so that `nohup` works.
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, interrupted.clone())?;
        signal_hook::flag::register(signal, stop.clone())?;
    }

    let progress = Progress::new(&contest, arguments.results.sprt()?);
    let outcome = contest.play(|entry, standings| {
        progress.show(entry, standings);
        export.iter_mut().try_for_each(|export| export.append(entry))
    });
    progress.bar.finish_and_clear();
    if contest.standings().games() > 0 {
        arguments.results.print(contest.standings())?;
    }
    outcome?;
    let advice = if arguments.log.is_some() { "; the same command goes on with it" } else { "" };
    ensure!(!interrupted.load(Relaxed), "the match was interrupted{advice}");
    Ok(())
}

/// News on standard error: a bar on a terminal, and elsewhere a line for each game.
struct Progress {
    bar: ProgressBar,
    total: u64,
    sprt: Option<Sprt>,
    on_terminal: bool,
}

impl Progress {
    fn new(contest: &Match, sprt: Option<Sprt>) -> Self {
        let played = contest.standings().games();
        let total = played + contest.remaining();
        if played > 0 {
            writeln!(io::stderr(), "The log holds {played} of {total} games.").ok();
        }
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3} {wide_msg}");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
        let bar = bar.with_position(played);
        bar.reset_eta();
        bar.tick();
        Self { bar, total, sprt, on_terminal: io::stderr().is_terminal() }
    }

    fn show(&self, entry: &Entry, standings: &Standings) {
        let row = standings.row(0);
        let mut score = format!("{} {}", row.name, row.record);
        score.extend(row.elo.map(|elo| format!(", Elo {elo:.0}")));
        score.extend(self.sprt.map(|sprt| format!(", LLR {:.2}", sprt.test(row.pentanomial).llr)));
        if !self.on_terminal || entry.fault.is_some() {
            let (count, total) = (standings.games(), self.total);
            let line = format!("[{count}/{total}] {}; {score}\n", describe(entry));
            self.bar.suspend(|| io::stderr().write_all(line.as_bytes()).ok());
        }
        self.bar.set_message(score);
        self.bar.inc(1);
    }
}

fn describe(Entry { game, p1, p2, result, reason, fault, .. }: &Entry) -> String {
    let (score, loser) = match result.winner() {
        Some(Player::One) => ("1-0", p2),
        Some(Player::Two) => ("0-1", p1),
        None => ("1/2-1/2", p1),
    };
    let fault = fault.as_ref().map(|fault| format!(": {loser} {fault}")).unwrap_or_default();
    format!("game {game}, {p1} vs {p2}: {score} ({reason}{fault})")
}
