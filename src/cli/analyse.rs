//! `quadriga analyse`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quadriga::play::Thinker;
use quadriga::play::review::{Reviewer, Totals};
use quadriga::record::{Context, Reader};
use quadriga::search::{Limits, affordable_threads};

use super::{Common, name_and_value};

/// The nodes of each search, when no limit is given.
const NODES: u64 = 200_000;

const EXAMPLES: &str = "\
Examples:
  quadriga analyse games.pgn
  quadriga analyse games.pdn --variant russian --annotate > reviewed.pdn
  quadriga analyse suite.epd --movetime 1000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Games or positions, in any format that `load` reads
    file: PathBuf,
    /// The nodes of each search [default: 200000, unless another limit is given]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth of each search, in plies
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// The time of each search, in milliseconds
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..))]
    movetime: Option<u64>,
    /// How many searches run at once [default: one for each core]
    #[arg(long, alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
    /// Print a line of JSON for each game or position
    #[arg(long)]
    json: bool,
    /// Print the games or positions with the findings written into them
    #[arg(long, conflicts_with = "json")]
    annotate: bool,
    /// Set an engine option, as in --option Hash=64 or --option VariantPath=mine.ini
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

impl Arguments {
    fn limits(&self) -> Limits {
        let move_time = self.movetime.map(Duration::from_millis);
        let limits =
            Limits { nodes: self.nodes, depth: self.depth, move_time, ..Limits::default() };
        if limits.is_endless() { Limits { nodes: Some(NODES), ..limits } } else { limits }
    }

    fn thinkers(&self, common: &Common) -> Result<Vec<Thinker>> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let count = self.concurrency.map_or_else(cores, usize::from);
        let Limits { nodes, depth, .. } = self.limits();
        // The table is cleared every few moves, which would take longer than small searches do.
        let is_small = nodes.is_some_and(|it| it <= 5000) || depth.is_some_and(|it| it <= 6);
        let table = is_small.then(|| ("Hash".to_owned(), "1".to_owned()));
        let options: Vec<_> = table.into_iter().chain(self.options.iter().cloned()).collect();
        let thinker = |_| Ok(Thinker::new(&common.registry, &options)?);
        (0..affordable_threads(count)).map(thinker).collect()
    }
}

pub fn run(common: &Common, arguments: &Arguments) -> Result<()> {
    let thinkers = arguments.thinkers(common)?;
    let context = thinkers[0].context(common.variant.as_deref())?;
    let reader = Reader::open(&arguments.file, &context)?;
    let mut reviewer = Reviewer::new(reader, thinkers, arguments.limits())?;
    let (bar, mut totals) = (progress_bar(&arguments.file, context), Totals::default());
    while let Some(review) =
        reviewer.review(|done, all| bar.set_message(format!("ply {done} of {all}")))
    {
        totals.add(&review);
        let text = match &review {
            Ok(review) if arguments.json => review.to_json() + "\n",
            Ok(review) if arguments.annotate => review.annotated(reviewer.format())?,
            Ok(review) => review.to_string(),
            Err(failure) => {
                bar.suspend(|| writeln!(io::stderr(), "error: {failure}")).ok();
                if arguments.json { failure.to_json() + "\n" } else { String::new() }
            }
        };
        bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(totals != Totals::default(), "the file holds no game or position");
    match arguments.json || arguments.annotate {
        true => writeln!(io::stderr(), "{totals}")?,
        false => writeln!(io::stdout(), "{totals}")?,
    }
    ensure!(totals.failures == 0, "not all of the file could be read");
    Ok(())
}

/// A bar on standard error, if that is a terminal. The records are counted meanwhile, so that a
/// large file starts at once.
fn progress_bar(path: &Path, context: Context) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} {eta:>3} {wide_msg}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid"));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() && path.is_file() {
        let (bar, path) = (bar.downgrade(), path.to_owned());
        thread::spawn(move || {
            let count = Reader::open(&path, &context).map_or(0, Iterator::count);
            bar.upgrade().inspect(|bar| bar.set_length(count as u64));
        });
    }
    bar
}
