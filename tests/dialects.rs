//! Choosing a dialect, and matches in each.

mod common;

use std::fs;
use std::process::Command;

use common::{BINARY, pipe};
use quadriga::engine::{Family, Registry};
use quadriga::protocol::Protocol;

/// Runs the binary, and returns whether it succeeded and what it wrote to standard error.
fn run(arguments: &[&str]) -> (bool, String) {
    let output = Command::new(BINARY).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

/// The moves of each game of a match between two engines that speak `protocol`.
fn games(variant: &str, protocol: &str, more: &[&str]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let (log, protocol) = (folder.path().join("log"), format!("proto={protocol}"));
    let engines = ["--engine", "name=a", &protocol, "--engine", "name=b", &protocol];
    let rest = ["--variant", variant, "--games", "2", "--log", log.to_str().unwrap()];
    let (succeeded, errors) = run(&[&["match"], &rest[..], more, &engines].concat());
    assert!(succeeded, "{errors}");
    let text = fs::read_to_string(log).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let games: Vec<_> = lines.filter(|line| line.get("moves").is_some()).collect();
    let by_the_rules = ["no-moves", "full-board", "repetition", "move-count"];
    assert!(games.iter().all(|game| by_the_rules.contains(&game["reason"].as_str().unwrap())));
    assert_eq!(games.len(), 2);
    games.iter().map(|game| game["moves"].to_string()).collect()
}

#[test]
fn the_first_line_picks_the_dialect() {
    for (protocol, lines) in [
        (Protocol::Uci, &["uci", "play e2e4", "play b2b4", "undo", "quit", "go", "17", ""][..]),
        (Protocol::Ugi, &["ugi"]),
        (Protocol::Hub, &["hub", "HUB"]),
        (Protocol::Nboard, &["nboard 2", "nboard\t2"]),
        (Protocol::Gtp, &["protocol_version", "1 name", "play B F5", "boardsize 8 # x", "2 quit"]),
    ] {
        for line in lines {
            assert_eq!(Protocol::detect(line), protocol, "{line}");
        }
    }
    assert_eq!(pipe(&[], "\r\n\nhub\r\n").0.last().unwrap(), "wait");
    assert_eq!(pipe(&["--protocol", "GTP"], "undo").0, ["? cannot undo", ""]);
}

#[test]
fn a_dialect_has_a_default_variant_and_refuses_other_families() {
    let variant = |arguments| pipe(arguments, "hub").0.swap_remove(1);
    assert!(variant(&[]).contains("value=normal "));
    assert!(variant(&["hub", "--variant", "russian"]).contains("value=russian "));
    for first_line in ["hub ", "nboard 2", "name"] {
        let (succeeded, errors) = run(&["--variant", "chess", first_line]);
        assert!(!succeeded && errors.ends_with(", not chess\n"), "{errors}");
    }
}

#[test]
fn options_can_be_arguments() {
    let lines = pipe(&["--option", "Skill Level=0"], "nboard 2\nset depth 5\ngo").0;
    assert!(lines[lines.len() - 3].ends_with(" 0 1"), "{lines:?}");
    let lines = pipe(&["hub", "--option=skill-level=0"], "level depth=5\ngo think").0;
    assert!(lines[lines.len() - 2].starts_with("info depth=1 "), "{lines:?}");
    let (succeeded, errors) = run(&["--option", "skill=0", "name"]);
    assert!(!succeeded && errors.contains("unknown option 'skill'"), "{errors}");
}

#[test]
fn a_line_that_is_not_text_gets_each_dialects_error() {
    for (protocol, line, error) in [
        ("hub", "pos pos=", "error message=\"the line is not UTF-8"),
        ("nboard", "set game ", "status error: the line is not UTF-8"),
        ("gtp", "3 play b ", "?3 the line is not UTF-8"),
    ] {
        let (lines, status) = pipe(&["--protocol", protocol], [line.as_bytes(), b"\xff"].concat());
        assert!(lines[0].starts_with(error) && status == 1, "{lines:?}");
    }
}

#[test]
fn a_match_over_hub_is_the_same_as_over_uci() {
    let registry = Registry::default();
    for variant in registry.variants().iter().filter(|it| it.family == Family::Draughts) {
        let games = |protocol| games(variant.name(), protocol, &["--depth", "2"]);
        assert_eq!(games("hub"), games("uci"), "{}", variant.name());
    }
}

#[test]
fn a_match_over_nboard_or_gtp_is_the_same_as_over_uci() {
    let play = |protocol, more: &[&str]| games("reversi", protocol, more);
    assert_eq!(play("nboard", &["--depth", "2"]), play("uci", &["--depth", "2"]));

    // GTP has to find the moves that lead to this.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings.obf");
    let position = "------------OO------OO-X---OXOX----XXX-------------------------- X;\n";
    fs::write(&path, position).unwrap();
    let random = ["--depth=1", "--option=Strategy=random", "--openings", path.to_str().unwrap()];
    assert_eq!(play("gtp", &random), play("uci", &random));
}

#[test]
fn a_match_on_the_clock_is_played_in_every_dialect() {
    for (variant, protocol) in [("russian", "hub"), ("reversi", "nboard"), ("reversi", "gtp")] {
        games(variant, protocol, &["--tc", "100+0.5", "--depth", "2"]);
    }
}

#[test]
fn a_match_refuses_what_a_dialect_cannot_say() {
    for (variant, engine, cause) in [
        ("chess", "proto=hub depth=1", "Hub is for draughts, not chess"),
        ("reversi", "proto=nboard nodes=9", "give it depth= or tc="),
        ("russian", "proto=hub option.Style=wild", "has no option 'Style'"),
        ("reversi", "proto=gtp option.Threads=0", "from 1 to"),
    ] {
        let line = format!("match --variant {variant} --depth 1 --engine name=a --engine {engine}");
        let (succeeded, errors) = run(&line.split(' ').collect::<Vec<_>>());
        assert!(!succeeded && errors.contains(cause), "{errors}");
    }
}
