//! Plays through every game of a file, names the bad ones, and says how long that took.
//!
//!     cargo run --release --example read_file -- FILE [VARIANT]

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context as _;
use quadriga::record::{Context, Reader};

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let path = PathBuf::from(arguments.next().context("the form is: read_file FILE [VARIANT]")?);
    let mut context = Context::default();
    if let Some(name) = arguments.next() {
        context.variant = Some(context.registry.find(&name)?.clone());
    }
    let (start, mut good, mut bad, mut plies) = (Instant::now(), 0, 0, 0);
    for record in Reader::open(&path, &context)? {
        match record {
            Ok(record) => (good, plies) = (good + 1, plies + record.board.played().len()),
            Err(error) => {
                bad += 1;
                eprintln!("{error}");
            }
        }
    }
    println!("{good} good, {bad} bad, {plies} plies, {:.4} s", start.elapsed().as_secs_f64());
    Ok(())
}
