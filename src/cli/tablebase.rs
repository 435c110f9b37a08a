//! `quadriga tablebase`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use quadriga::games::draughts::{Progress, Rules, Tablebase};

use super::Common;

const EXAMPLES: &str = "\
Examples:
  quadriga tablebase --variant checkers --pieces 5 tables";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where the tables go. Those already there are kept, so a stopped build goes on
    folder: PathBuf,
    /// The most pieces on the board: up to 5 on 10x10 (1.9 GB), and 6 on smaller boards
    #[arg(long, default_value_t = 4)]
    pieces: u32,
    /// How many tables to build at once
    #[arg(long, default_value = "1")]
    threads: NonZeroUsize,
}

pub fn run(common: &Common, arguments: &Arguments) -> Result<()> {
    let Arguments { folder, pieces, threads } = arguments;
    let rules = Rules::named(common.variant()?.name())
        .context("name a draughts variant, such as --variant checkers")?;
    let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}, {eta} left")?;
    let (bar, tenths) = (ProgressBar::no_length().with_style(style), AtomicUsize::new(0));
    let report = |Progress { done, total }| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        // A log gets a few lines in place of the bar.
        let tenth = done / total.div_ceil(10);
        if tenths.fetch_max(tenth, Relaxed) < tenth && !io::stderr().is_terminal() {
            writeln!(io::stderr(), "{}%", 10 * tenth).ok();
        }
    };
    let built = Tablebase::build(rules, folder, *pieces, *threads, &report);
    bar.finish_and_clear();
    let (pieces, folder) = (built?.pieces(), folder.display());
    Ok(writeln!(io::stdout(), "{} tables to {pieces} pieces are in {folder}", rules.name)?)
}
