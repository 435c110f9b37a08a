//! `quadriga report`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Error, Result, ensure};
use quadriga::arena::{Export, Model, Sprt, Standings};
use quadriga::game::Quoted;

use super::Common;

const EXAMPLES: &str = "\
Examples:
  quadriga report games.jsonl --export games.pgn
  quadriga report --sprt 0 5 shard-1.jsonl shard-2.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The logs of one match, such as those of its shards
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    #[command(flatten)]
    results: Results,
}

/// How results are judged and shown.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct Results {
    /// Test whether the first engine leads the second by ELO1 rather than ELO0
    #[arg(long, num_args = 2, value_names = ["ELO0", "ELO1"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    sprt: Option<Vec<f64>>,
    /// The scale of ELO0 and ELO1
    #[arg(
        long,
        value_name = "MODEL",
        default_value = "normalized",
        ignore_case = true,
        requires = "sprt"
    )]
    sprt_model: Model,
    /// The chance that the test passes an engine that leads by ELO0
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance that the test fails an engine that leads by ELO1
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// Append the games to a .pgn, .pdn, .ggf or .txt file, as suits the variant
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Results {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let new =
            |elo: &Vec<f64>| Sprt::new([elo[0], elo[1]], self.sprt_model, self.alpha, self.beta);
        self.sprt.as_ref().map(new).transpose().map_err(Error::msg)
    }

    /// Opens the file to export to, if any, and adds the games of `logs` that it lacks.
    pub fn export(
        &self,
        common: &Common,
        standings: &Standings,
        logs: &[PathBuf],
    ) -> Result<Option<Export>> {
        let Some(path) = &self.export else { return Ok(None) };
        let is_log = |log: &PathBuf| {
            log.canonicalize().is_ok_and(|log| Some(log) == path.canonicalize().ok())
        };
        ensure!(!logs.iter().any(is_log), "the games cannot be exported to their own log");
        Ok(Some(Export::open(path, &common.registry, standings, logs)?))
    }

    pub fn print(&self, standings: &Standings) -> Result<()> {
        let summary = standings.summary(self.sprt()?);
        ensure!(
            self.sprt.is_none() || summary.engines.len() == 2,
            "an SPRT compares two engines, and no more"
        );
        let text = if self.json { serde_json::to_string(&summary)? } else { summary.to_string() };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

pub fn run(common: &Common, Arguments { logs, results }: &Arguments) -> Result<()> {
    let standings = Standings::read(logs)?;
    if let Some(name) = &common.variant {
        let (found, wanted) = (
            standings.variant(),
            common.registry.find(name).map_or(&**name, |variant| variant.name()),
        );
        ensure!(found == wanted, "the games are of {}, not {wanted}", Quoted(found));
    }
    results.export(common, &standings, logs)?;
    results.print(&standings)
}
