//! Engines that misbehave lose, are restarted, and never outlive the runner.

mod arena_common;
mod common;

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command, Stdio};
use std::{env, thread};

use arena_common::{Folder, assert_refused, summary, texts};

/// The arguments that make this test program into [`faulty_engine`].
const AS_ENGINE: [&str; 4] = ["--exact", "faulty_engine", "--ignored", "--nocapture"];

/// Commits the fault that `FAULT` names, as soon as it is asked for a move.
#[test]
#[ignore = "an engine that the other tests start"]
fn faulty_engine() {
    let Ok(fault) = env::var("FAULT") else { return };
    let say = |text: &str| io::stdout().write_all(text.as_bytes()).unwrap();
    File::options().append(true).create(true).open("starts").unwrap().write_all(b".").unwrap();
    for line in io::stdin().lines().map(Result::unwrap) {
        match (line.split(' ').next().unwrap(), fault.as_str()) {
            ("uci", "mute") => {}
            ("uci", _) => say("\nid name Faulty\r\n\tuciok \r\n"),
            ("ucinewgame", "unready") | ("go", "hang") => hang(),
            ("isready", _) => say("readyok\n"),
            ("go", "crash") => {
                eprintln!("out of cheese");
                process::exit(3);
            }
            ("go", "illegal") => say("bestmove a1a1\n"),
            ("go", "empty") => say("bestmove\n"),
            ("go", "bytes") => io::stdout().write_all(b"\xff\xfe\nbestmove \xff\x1b\n").unwrap(),
            ("go", "lines") => loop {
                say(&format!("info string {}\n", "x".repeat(1000)));
            },
            ("go", "endless") => loop {
                say(&"x".repeat(1000));
            },
            ("go", "wrapper") => {
                let mut inner = Command::new(env::current_exe().unwrap());
                let mut inner = inner
                    .args(AS_ENGINE)
                    .env("FAULT", "hang")
                    .stdin(Stdio::piped())
                    .spawn()
                    .unwrap();
                inner.stdin.as_ref().unwrap().write_all(b"go\n").unwrap();
                inner.wait().unwrap();
            }
            _ => {}
        }
    }
}

/// Holds a lock, by which tests see that the process lives, and never reads again.
fn hang() -> ! {
    let file = File::create("alive").unwrap();
    file.lock().unwrap();
    loop {
        thread::park();
    }
}

fn is_alive(folder: &Folder) -> bool {
    File::open(folder.path("alive")).is_ok_and(|file| file.try_lock().is_err())
}

fn against(folder: &Folder, fault: &str, rest: &str) -> Command {
    let mut command = folder.contest(&format!("--games 2 --engine name=sound depth=1 {rest}"));
    command.args(["--engine", "name=faulty"]).env("FAULT", fault);
    command.arg(format!("cmd={}", env::current_exe().unwrap().display()));
    command.args(AS_ENGINE.map(|argument| format!("arg={argument}")));
    command
}

fn assert_forfeits(fault: &str, rest: &str, reason: &str, detail: &str) {
    let folder = Folder::new();
    let summary = summary(&mut against(&folder, fault, rest));
    let games = folder.games();
    assert_eq!(texts(&games, "result"), ["p1win", "p2win"], "{fault}");
    assert_eq!(texts(&games, "reason"), [reason; 2], "{fault}");
    assert!(texts(&games, "fault").iter().all(|text| text.contains(detail)), "{games:?}");
    assert_eq!(summary["engines"][1]["forfeits"], 2);
    assert_eq!(fs::read(folder.path("starts")).unwrap(), b"..", "{fault}");
    assert!(!is_alive(&folder));
}

#[test]
fn a_crash_or_bad_answer_loses() {
    assert_forfeits("crash", "--depth 1", "crash", "'out of cheese'");
    assert_forfeits("illegal", "--depth 1", "illegal-move", "'a1a1'");
    assert_forfeits("empty", "--depth 1", "illegal-move", "''");
    assert_forfeits("bytes", "--depth 1", "illegal-move", "'\u{fffd}?'");
}

#[test]
fn a_flood_loses() {
    assert_forfeits("lines", "--depth 1", "flood", "flooded");
    assert_forfeits("endless", "--depth 1", "flood", "flooded");
}

#[test]
fn overstepping_the_time_loses() {
    assert_forfeits("hang", "--tc 0.05+0.01 --margin 0", "time", "50.0ms");
    assert_forfeits("hang", "--movetime 10 --margin 20", "time", "30.0ms");
}

#[test]
fn a_hang_in_a_search_loses() {
    assert_forfeits("hang", "--depth 1 --timeout 2", "hang", "2.0s");
}

#[test]
fn a_hang_between_games_loses() {
    assert_forfeits("unready", "--tc 1000 --timeout 2", "hang", "2.0s");
}

#[test]
fn an_engine_that_cannot_play_stops_the_match() {
    let folder = Folder::new();
    assert_refused(
        &mut against(&folder, "mute", "--depth 1 --timeout 2"),
        "'faulty' gave no answer",
    );
    for variant in ["checkers", "chess960"] {
        let mut command = against(&folder, "crash", &format!("--depth 1 --variant {variant}"));
        assert_refused(&mut command, &format!("'faulty' does not play {variant}"));
    }
    assert!(folder.games().is_empty());
}

#[test]
#[cfg(unix)]
fn no_descendant_outlives_the_runner_and_no_game_is_charged() {
    use arena_common::eventually;
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let folder = Folder::new();
        let mut runner =
            against(&folder, "wrapper", "--tc 1000").stderr(Stdio::null()).spawn().unwrap();
        eventually(|| is_alive(&folder));
        kill_process(Pid::from_child(&runner), signal).unwrap();
        assert!(!runner.wait().unwrap().success());
        eventually(|| !is_alive(&folder));
        assert!(folder.games().is_empty());
    }
}
