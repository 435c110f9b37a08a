//! The match log: going on from it, merging it and exporting it.

mod arena_common;
mod common;

use std::fs::{self, File};
use std::process::Stdio;

use arena_common::{Folder, LOG, assert_refused, eventually, summary};
use quadriga::engine::{Family, Registry};
use quadriga::record::{Context, Format, Reader};

const MATCH: &str =
    "--variant checkers --option Hash=1 --engine name=a --engine name=b depth=1 --depth 2";

/// A folder with a finished match, and the bytes of its log.
fn finished(games: usize) -> (Folder, Vec<u8>) {
    let folder = Folder::new();
    folder.play(&format!("{MATCH} --games {games}"));
    let log = fs::read(folder.path(LOG)).unwrap();
    (folder, log)
}

#[test]
fn a_log_cut_anywhere_is_completed() {
    let (folder, whole) = finished(4);
    let line = whole.iter().position(|&byte| byte == b'\n').unwrap();
    let cuts = [1, 12, line - 1, line, line + 1, line + 2, whole.len() - 1, whole.len()];
    for cut in cuts.into_iter().chain((0..whole.len()).step_by(901)) {
        fs::write(folder.path(LOG), &whole[..cut]).unwrap();
        assert_eq!(folder.play(&format!("{MATCH} --games 4"))["games"], 4);
        assert!(fs::read(folder.path(LOG)).unwrap() == whole, "cut at {cut}");
    }
    for tail in [&b"\0\0\0"[..], b"{\"ver\0\0", b"{\"moves\": [\"11-\r\n\n"] {
        fs::write(folder.path(LOG), [&whole[..=line], tail].concat()).unwrap();
        folder.play(&format!("{MATCH} --games 4"));
        assert!(fs::read(folder.path(LOG)).unwrap() == whole, "{tail:?}");
    }
}

#[test]
fn a_killed_match_goes_on_and_plays_no_game_twice() {
    let (whole, _) = finished(20);
    let (folder, command) = (Folder::new(), format!("{MATCH} --games 20 --concurrency 3"));
    for wanted in [2, 9] {
        let mut contest = folder.contest(&command);
        let mut runner = contest.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually(|| folder.games().len() >= wanted);
        runner.kill().unwrap();
        runner.wait().unwrap();
    }
    folder.play(&command);
    assert_eq!(folder.games(), whole.games());
}

#[test]
fn a_match_can_be_made_longer() {
    let folder = Folder::new();
    assert_eq!(folder.play(&format!("{MATCH} --games 3"))["unpaired"], 1);
    folder.play(&format!("{MATCH} --games 6"));
    assert_eq!(fs::read(folder.path(LOG)).unwrap(), finished(6).1);
}

#[test]
fn a_log_from_other_settings_is_refused_and_kept() {
    let (folder, whole) = finished(2);
    let torn = &whole[..whole.len() - 9];
    fs::write(folder.path(LOG), torn).unwrap();
    for (command, message) in [
        (format!("{MATCH} --seed 2"), r#"seed: "1", not "2""#),
        (format!("{MATCH} --startpos"), "openings"),
        (format!("{MATCH} --max-moves 9"), "adjudication"),
        (format!("{MATCH} --option Threads=2"), "engine a"),
        (MATCH.replace("depth=1", "depth=3"), "engine b"),
        (MATCH.replace("name=b", "name=c"), "engines"),
        (MATCH.replace("checkers", "pool"), "variant"),
    ] {
        folder.refuses(&command, message);
        assert_eq!(fs::read(folder.path(LOG)).unwrap(), torn);
    }
}

#[test]
fn a_file_that_is_no_log_is_refused_and_kept() {
    let (folder, whole) = finished(2);
    let whole = String::from_utf8(whole).unwrap();
    for (text, message) in [
        ("my notes".to_owned(), "line 1: it is not a game"),
        ("{\"notes\": [".to_owned(), "line 1: it is not a game"),
        (format!("{}\n{whole}", &whole[..50]), "line 1: it stops short"),
        (format!("{whole}junk\n"), "line 3: it is not a game"),
        (whole.replace("\"version\":1", "\"version\":2"), "format version 2"),
        (whole.replace("\"game\":2", "\"game\":1"), "game 1 has been played twice"),
        (whole.replace("\"game\":2", "\"game\":0"), "line 2"),
        (whole.replace("\"p1\":\"b\"", "\"p1\":\"c\""), "'c' is not in the match"),
    ] {
        fs::write(folder.path(LOG), &text).unwrap();
        folder.refuses(MATCH, message);
        assert_refused(&mut folder.command(&format!("report {LOG}")), message);
        assert_eq!(fs::read_to_string(folder.path(LOG)).unwrap(), text);
    }
}

#[test]
fn a_log_has_one_writer() {
    let (folder, _) = finished(1);
    let held = File::open(folder.path(LOG)).unwrap();
    held.lock().unwrap();
    folder.refuses(MATCH, "another match is writing");
}

#[test]
fn shards_merge_into_the_whole_match_however_they_were_saved() {
    let folder = Folder::new();
    let whole = folder.play(&format!("{MATCH} --games 10 --sprt 0 5"));
    for shard in 1..=3 {
        let part = format!("match {MATCH} --games 10 --json --shard {shard}/3 --log {shard}.jsonl");
        assert_eq!(summary(&mut folder.command(&part))["games"], [4, 4, 2][shard - 1]);
    }
    let text = fs::read_to_string(folder.path("2.jsonl")).unwrap();
    fs::write(folder.path("2.jsonl"), format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")))
        .unwrap();
    let report = "report --json --sprt 0 5 3.jsonl 1.jsonl 2.jsonl 1.jsonl";
    assert_eq!(summary(&mut folder.command(report)), whole);
}

#[test]
fn an_export_gets_each_game_once_and_keeps_what_it_held() {
    let registry = Registry::default();
    let mut variants = registry.variants().to_vec();
    variants.dedup_by_key(|variant| (variant.family, variant.name() == "chess960"));
    for variant in variants {
        let (folder, format) = (Folder::new(), Format::for_games(&variant));
        let (file, name) = (format!("games{format}"), variant.name());
        let short = if variant.family == Family::Chess { "--max-moves 20" } else { "" };
        let command = format!("--variant {name} --engine name=a\"] --engine --depth 1 {short}");
        summary(
            &mut folder
                .command(&format!("match {command} --json --games 1 --seed 9 --export {file}")),
        );
        folder.play(&format!("{command} --games 1"));
        for games in [2, 4, 4] {
            folder.play(&format!("{command} --games {games} --export {file}"));
        }
        summary(&mut folder.command(&format!("report {LOG} {LOG} --json --export {file}")));

        let records = Reader::open(&folder.path(&file), &Context::default()).unwrap();
        let records: Vec<_> = records.map(Result::unwrap).collect();
        assert_eq!(records.len(), 5, "{name}");
        for (record, game) in records[1..].iter().zip(folder.games()) {
            assert_eq!(record.board.variant().name(), name);
            assert_eq!(game["moves"], serde_json::json!(record.board.played_texts()), "{name}");
            assert_eq!(game["result"], record.result.to_string(), "{name}");
        }
    }
}
