//! Replays the manual's example dialogues against the binary.
//!
//! In a `dialogue` block, `> ` marks a line to send. In a reply, `...` stands for any text, and
//! alone on a line for any lines.

mod common;

use std::fs;
use std::path::Path;

use common::Client;

fn fits(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once("...") else { return pattern == line };
    line.strip_prefix(head).is_some_and(|rest| {
        (0..=rest.len()).any(|skip| rest.get(skip..).is_some_and(|rest| fits(tail, rest)))
    })
}

fn replay(dialogue: &str) {
    let (mut client, mut skipping) = (Client::start(&[]), false);
    for expected in dialogue.lines().filter(|line| !line.is_empty()) {
        if let Some(command) = expected.strip_prefix("> ") {
            client.send(command);
        } else if expected == "..." {
            skipping = true;
        } else {
            let mut line = client.line();
            while line.is_empty() || skipping && !fits(expected, line.trim_end()) {
                line = client.line();
            }
            assert!(
                fits(expected, line.trim_end()),
                "expected {expected:?}, not {line:?}, in\n{dialogue}"
            );
            skipping = false;
        }
    }
    let (rest, _) = client.finish();
    assert!(skipping || rest.iter().all(String::is_empty), "{rest:?} follows\n{dialogue}");
}

#[test]
fn every_dialogue_in_the_manual_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "protocol.md"].map(|name| root.join(name)));
    let mut dialogues = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        for block in fs::read_to_string(page).unwrap().split("```dialogue").skip(1) {
            replay(block.split("```").next().unwrap());
            dialogues += 1;
        }
    }
    assert!(dialogues >= 10);
}

#[test]
fn every_option_and_variant_is_in_the_manual() {
    let manual = include_str!("../protocol.md");
    let options = common::pipe(&[], "uci").0;
    let options = options
        .iter()
        .filter_map(|line| Some(line.strip_prefix("option name ")?.split_once(" type ")?.0));
    let variants = common::pipe(&["variants"], "").0;
    for name in options.chain(variants.iter().filter_map(|line| line.split(' ').next())) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
