//! Input at and past the stated limits, with the engine's memory capped at 2 GiB.
#![cfg(target_os = "linux")]

mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

/// The replies to `script`, with `filler` times a mebibyte of `x` in place of its `*`.
fn capped(arguments: &[&str], script: &str, filler: usize) -> Vec<String> {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 2097152 && exec "$0" "$@""#, common::BINARY]).args(arguments);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let (before, after) = script.split_once('*').unwrap_or((script, ""));
    let output = thread::scope(|scope| {
        scope.spawn(move || {
            let block = vec![b'x'; 1 << 20];
            input.write_all(before.as_bytes()).unwrap();
            (0..filler).for_each(|_| input.write_all(&block).unwrap());
            input.write_all(after.as_bytes()).unwrap();
        });
        child.wait_with_output().unwrap()
    });
    assert!(output.status.code().is_some(), "{:?}", output.status);
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

fn count(lines: &[String], part: &str) -> usize {
    lines.iter().filter(|line| line.contains(part)).count()
}

#[test]
fn a_line_larger_than_the_memory_is_refused_in_a_few_words() {
    for (arguments, script, answer) in [
        (&[][..], "position *\nisready\n", "readyok"),
        (&["play", "--side", "both"], "*\ne4\n", "White plays e4."),
    ] {
        let lines = capped(arguments, script, 2100);
        assert_eq!((count(&lines, "longer than"), count(&lines, answer)), (1, 1), "{lines:?}");
        assert!(lines.iter().all(|line| line.len() < 200));
    }
}

#[test]
fn every_dialect_refuses_a_long_line_and_goes_on() {
    for (script, answer) in [
        ("hub\npos *\nping\n", "pong"),
        ("nboard 2\nset game *\nping 1\n", "pong 1"),
        ("1 play b *\n2 name\n", "=2 Quadriga"),
    ] {
        let lines = capped(&[], script, 5);
        assert_eq!((count(&lines, "longer than"), count(&lines, answer)), (1, 1), "{lines:?}");
    }
}

#[test]
fn a_hub_line_of_endless_fields_is_refused() {
    let lines = capped(&["hub"], &format!("pos start{}\n", " a".repeat(1 << 20)), 0);
    assert_eq!(count(&lines, "limited to 256 fields"), 1, "{lines:?}");
}

#[test]
fn a_table_that_cannot_be_had_leaves_the_old_one_with_its_contents() {
    let lines = capped(&[], "go depth 9\nsetoption name Hash value 4096\ngo depth 9\n", 0);
    let kept = capped(&[], "go depth 9\ngo depth 9\n", 0);
    assert_eq!(count(&lines, "error: option Hash cannot be '4096'"), 1, "{lines:?}");
    let nodes = |lines: &[String]| lines[lines.len() - 2].split(" nps ").next().unwrap().to_owned();
    assert_eq!(nodes(&lines), nodes(&kept));
}

#[test]
fn more_threads_than_fit_still_play() {
    let ending = "OOOOOO--OOOOO----OOOX---XXOOX---OXXXOXX-OXXXOOOOOXXOXXX-OXXXXXOX X";
    let script = format!(
        "setoption name Threads value 256\ngo nodes 50000\ngo perft 3\n\
         setoption name UCI_Variant value reversi\ngo nodes 50000\nposition fen {ending}\ngo solve\n"
    );
    let lines = capped(&[], &script, 0);
    assert_eq!((count(&lines, "bestmove"), count(&lines, "error")), (3, 0));
    assert_eq!((count(&lines, "Nodes searched: 8902"), count(&lines, "string exact 0")), (1, 1));
}

#[test]
fn an_option_that_names_a_pipe_is_refused_without_waiting() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("KRvK.rtbw");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let files = ["BookFile", "EvalFile", "VariantPath"].map(|name| (name, &*pipe));
    for (name, path) in files.into_iter().chain([("SyzygyPath", folder.path())]) {
        let lines = capped(&[], &format!("setoption name {name} value {}\n", path.display()), 0);
        assert_eq!(count(&lines, "it is not a file"), 1, "{lines:?}");
    }
}
