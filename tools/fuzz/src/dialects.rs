//! The command loops.

use std::io::{self, Cursor};

use quadriga::play::{Prompt, Seats, Table, Thinker};
use quadriga::protocol::{self, Protocol, Setup};
use quadriga::search::Limits;

use crate::REGISTRY;

/// Words that would write files, take the machine's memory, or start work that no line can stop.
const BARRED: [&str; 8] = ["save", "log", "debug", "hash", "ttsize", "threads", "genfens", "path"];

/// An input's lines, less those with a word that is `BARRED` or one of `more`.
fn harmless(input: &[u8], more: &[&str]) -> Vec<u8> {
    let is_harmless = |line: &&[u8]| {
        let letters = String::from_utf8_lossy(line).to_lowercase();
        let letters = letters.replace(|c: char| !c.is_ascii_alphabetic(), "");
        !BARRED.iter().chain(more).any(|word| letters.contains(word))
    };
    let lines = input.split(|byte| b"\n\r".contains(byte));
    lines.filter(is_harmless).collect::<Vec<_>>().join(&b'\n')
}

/// A conversation, which then asks for its searches to stop. An input of odd length has two threads.
pub fn converse(protocol: Protocol, input: &[u8]) {
    let threads = (1 + input.len() % 2).to_string();
    let options = vec![("Hash".to_owned(), "1".to_owned()), ("Threads".to_owned(), threads)];
    let setup = Setup { protocol: Some(protocol), variant: None, options };
    let script = match protocol {
        // Its `quit` would wait for a search.
        Protocol::Gtp => [harmless(input, &["quit"]), b"\n# interrupt".into()].concat(),
        _ => [harmless(input, &[]), b"\nquit".into()].concat(),
    };
    let mut output = Vec::new();
    protocol::serve(REGISTRY.clone(), &setup, Cursor::new(script), &mut output)
        .expect("the setup is valid");
    let output = String::from_utf8(output).expect("replies are UTF-8");
    for line in output.lines().filter(|line| line.contains("error") || line.starts_with('?')) {
        assert!(line.len() < 1000 || line.starts_with("pong"), "{line:?}");
    }
}

/// A game in the terminal.
pub fn play(input: &[u8]) {
    let options = [("Hash".to_owned(), "1".to_owned())];
    let thinker = Thinker::new(&REGISTRY, &options).expect("the options are valid");
    let seats = [Seats::Both, Seats::First][input.len() % 2];
    let limits = Limits { depth: Some(1), ..Limits::default() };
    let table = Table::new(thinker, None, None, seats, limits).expect("chess is built in");
    let mut prompt = Prompt::stream(Cursor::new(harmless(input, &[])));
    table.run(&mut prompt, &mut io::sink(), true).expect("memory never fails");
}
