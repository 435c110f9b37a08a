//! `quadriga bench`.

use std::io::{self, Write};

use anyhow::Result;
use quadriga::engine::bench;

use super::Common;

const EXAMPLES: &str = "\
Examples:
  quadriga bench --variant reversi --vector portable";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The depth of each search [default: one that takes a second or two in all]
    #[arg(long)]
    depth: Option<u32>,
}

pub fn run(common: &Common, arguments: &Arguments) -> Result<()> {
    let mut output = io::stdout().lock();
    let total = bench(common.variant()?, arguments.depth, |board, report| {
        let (best, position) = (&report.best_move().text, board.position_text());
        // A closed pipe is noticed at the last line.
        writeln!(output, "{:>9} {best:<8} {position}", report.nodes).ok();
    })?;
    let speed = total.nodes as f64 / total.time.as_secs_f64();
    Ok(writeln!(output, "{} nodes {speed:.0} nps", total.nodes)?)
}
