//! `quadriga play`.

use anyhow::{Result, bail};

use super::Common;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Common, _: &Arguments) -> Result<()> {
    bail!("not built yet")
}
