//! A browser board for Quadriga. It knows no rules: all that it shows comes from an engine process,
//! over the line protocol. `docs/board.md` is its manual.

mod api;
mod engine;
mod http;

use std::io::{self, BufReader};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Result, anyhow};
use clap::Parser;
use quadriga::engine::Registry;
use quadriga::protocol::{self, Setup};
use quadriga::search::STACK_BYTES;

use self::api::Api;
use self::engine::{Launch, Pool};

/// Play chess, fairy chess, draughts, reversi and Filler in a browser.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The port to listen on, or 0 for any free one
    #[arg(long, default_value_t = 8064)]
    port: u16,
    /// A file of your own fairy variants
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// The `quadriga` binary to play with [default: the engine built into this one]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Be the engine. The board starts itself this way, so that it needs no file beside it.
    #[arg(long, hide = true, exclusive = true)]
    as_engine: bool,
}

fn main() -> Result<()> {
    let Arguments { port, variants, engine, as_engine } = Arguments::parse();
    if as_engine {
        return be_engine();
    }
    let launch = match engine {
        Some(program) => Launch { program, arguments: &[], variants },
        None => Launch { program: env::current_exe()?, arguments: &["--as-engine"], variants },
    };
    let api = Arc::new(Api::new(Pool::new(launch))?);
    let server = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot listen on port {port}: {error}; choose one with --port")
    })?;
    let port = server.server_addr().to_ip().map_or(port, |address| address.port());
    println!("The board is at http://127.0.0.1:{port}/ until you press Ctrl-C.");
    loop {
        let (request, api) = (server.recv()?, api.clone());
        // A request that gets no thread is dropped, which answers it with an error.
        thread::Builder::new().spawn(move || http::answer(request, &api, port)).ok();
    }
}

fn be_engine() -> Result<()> {
    let serve = || {
        let input = BufReader::new(io::stdin());
        protocol::serve(Registry::default(), &Setup::default(), input, io::stdout())
    };
    thread::Builder::new().stack_size(STACK_BYTES).spawn(serve)?.join().expect("no panic")?;
    Ok(())
}
