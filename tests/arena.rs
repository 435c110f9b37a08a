//! `quadriga match`: schedules, limits, openings, adjudication and what is refused.

mod arena_common;
mod common;

use std::collections::HashSet;
use std::fs;

use arena_common::{Folder, TWO, texts};
use quadriga::engine::{Registry, Settings, Start};
use serde_json::{Value, json};

#[test]
fn every_variant_is_played_in_pairs_and_logged_truly() {
    for variant in Registry::default().variants() {
        let folder = Folder::new();
        let (name, random) = (variant.name(), "--option Strategy=random --option Hash=1");
        let summary = folder.play(&format!("--variant {name} {TWO} {random} --depth 1 --games 4"));
        assert_eq!((&summary["games"], &summary["repeats"]), (&json!(4), &json!(0)), "{name}");
        let games = folder.games();
        assert_eq!(texts(&games, "p1"), ["a", "b", "a", "b"]);
        let openings: Vec<_> = games.iter().map(opening).collect();
        assert!(openings[0] == openings[1] && openings[1] != openings[2], "{name}");
        for game in &games {
            let start = Start::Text(game["start"].as_str().unwrap());
            let mut board = variant.open(start, &Settings::default()).unwrap();
            board.play(&moves(game).join(" ")).unwrap();
            assert_eq!(game["result"], board.status().state.to_string(), "{name}");
            assert_eq!(game["reason"], board.status().reason.unwrap().to_string(), "{name}");
        }
    }
}

fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

fn opening(game: &Value) -> String {
    let plies = game["opening_plies"].as_u64().unwrap() as usize;
    [&[game["start"].as_str().unwrap()], &moves(game)[..plies]].concat().join(" ")
}

#[test]
fn a_seed_fixes_the_games_at_any_concurrency() {
    let games = |rest: &str| {
        let folder = Folder::new();
        let random = "--variant warcaby6 --startpos --option Strategy=random --depth 1";
        let summary = folder.play(&format!("{random} {TWO} --games 20 {rest}"));
        let games = folder.games();
        let wins = texts(&games, "result").iter().filter(|&&result| result == "p1win").count();
        assert_eq!(summary["first_player"]["wins"], wins);
        let plies: usize = games.iter().map(|game| moves(game).len()).sum();
        assert_eq!(summary["mean_plies"], plies as f64 / 20.0);
        assert!(games.iter().all(|game| game["opening_plies"] == 0));
        games.iter().map(|game| moves(game).concat()).collect::<Vec<_>>()
    };
    let first = games("--seed 5");
    assert_eq!(first.iter().collect::<HashSet<_>>().len(), 20);
    assert_eq!(first, games("--seed 5 --concurrency 3"));
    assert!(games("--seed 6").iter().all(|game| !first.contains(game)));
}

#[test]
fn the_referee_follows_options_that_shape_the_board() {
    let folder = Folder::new();
    let shape =
        "--option FillerWidth=5 --engine option.fillerheight=3 --engine option.FillerColours=4";
    folder.play(&format!("--variant filler {shape} --depth 1 --games 4"));
    let games = folder.games();
    let starts = texts(&games, "start");
    assert!(starts[0] == starts[1] && starts[1] != starts[2]);
    for start in starts {
        let words: Vec<_> = start.split(' ').collect();
        assert_eq!(words[0].split('/').map(str::len).collect::<Vec<_>>(), [5; 3]);
        assert_eq!(words[2], "4");
    }
}

#[test]
fn a_variant_from_a_file_is_refereed_and_exported() {
    let folder = Folder::new();
    let rules = "[tiny:gardner]\nstartFen = k4/ppp2/5/2PPP/4K w - - 0 1\n";
    fs::write(folder.path("mine.ini"), rules).unwrap();
    fs::create_dir(folder.path("elsewhere")).unwrap();
    let engines = "--engine --engine dir=elsewhere --option VariantPath=mine.ini";
    let summary = folder.play(&format!("--variant tiny {engines} --startpos --depth 1 --games 2"));
    assert_eq!(summary["engines"][1]["forfeits"], 0);
    assert_eq!(folder.games()[0]["start"], "k4/ppp2/5/2PPP/4K w - - 0 1");
    arena_common::summary(&mut folder.command("report games.jsonl --json --export games.pgn"));
    assert_eq!(fs::read_to_string(folder.path("games.pgn")).unwrap().matches("[Event ").count(), 2);
}

#[test]
fn openings_of_a_small_game_lead_to_different_games() {
    let quick = "--variant warcaby6 --depth 1 --max-moves 1 --option Hash=1";
    let folder = Folder::new();
    folder.play(&format!("{TWO} {quick} --games 300"));
    let openings: Vec<_> = folder.games().iter().step_by(2).map(opening).collect();
    for opening in &openings {
        let shorter = opening.rsplit_once(' ').unwrap().0;
        assert_eq!(
            openings.iter().filter(|&other| other == opening || other == shorter).count(),
            1
        );
    }
}

#[test]
fn repeated_games_are_pointed_out() {
    let summary = Folder::new().play(&format!("{TWO} --startpos --depth 1 --games 6"));
    assert_eq!(summary["repeats"], 4);
}

#[test]
fn tournaments_meet_the_right_opponents() {
    let eight = "--engine ".repeat(8);
    let meetings = |rest: &str| -> Vec<Vec<u64>> {
        let quick = "--depth 1 --max-moves 1 --option Hash=1";
        let summary = Folder::new().play(&format!("{eight} {quick} {rest}"));
        assert_eq!(summary["engines"][7]["name"], "quadriga-8");
        let draws = |row: &Value| {
            row["against"]
                .as_array()
                .unwrap()
                .iter()
                .map(|one| one["draws"].as_u64().unwrap())
                .collect()
        };
        summary["engines"].as_array().unwrap().iter().map(draws).collect()
    };
    let table = |games: fn(usize, usize) -> u64| -> Vec<Vec<u64>> {
        (0..8).map(|row| (0..8).map(|column| games(row, column)).collect()).collect()
    };
    assert_eq!(meetings("--games 2"), table(|a, b| 2 * u64::from(a != b)));
    assert_eq!(meetings("--games 3 --gauntlet"), table(|a, b| 3 * u64::from((a == 0) != (b == 0))));
}

#[test]
fn each_engine_is_told_its_own_limit() {
    let first_requests = |rest: &str| {
        let folder = Folder::new();
        let short = "--startpos --games 1 --max-moves 1 --margin 60000 --debug-log talk.txt";
        folder.play(&format!("{short} {rest}"));
        let talk = fs::read_to_string(folder.path("talk.txt")).unwrap();
        let requests = talk.lines().filter_map(|line| line.split_once("< go "));
        requests.map(|(_, request)| request.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(first_requests("--depth 2 --engine --engine nodes=9"), ["depth 2", "nodes 9"]);
    assert_eq!(
        first_requests("--tc 40/0:01+0.01 --depth 1 --engine --engine movetime=3"),
        ["wtime 1000 btime 1000 winc 10 binc 10 movestogo 40 depth 1", "movetime 3"]
    );
    let unequal = "--variant checkers --engine tc=1 depth=1 --engine tc=2+1 depth=1";
    assert_eq!(first_requests(unequal)[0], "wtime 2000 btime 1000 winc 1000 binc 0 depth 1");
    let ugi = unequal.replace("--engine", "--engine proto=UGI");
    assert_eq!(first_requests(&ugi)[0], "p1time 1000 p2time 2000 p1inc 0 p2inc 1000 depth 1");
}

#[test]
fn openings_come_from_a_file() {
    let folder = Folder::new();
    fs::write(folder.path("book.pgn"), "1. e4 e5 2. Nf3 *\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n")
        .unwrap();
    let command = format!("{TWO} --depth 1 --max-moves 1 --games 6 --openings book.pgn");
    folder.refuses(&command, "book.pgn: line 3: the game is already over");
    folder.play(&format!("{command} --opening-plies 2"));
    let mut lines: Vec<_> = folder.games().iter().map(|game| moves(game)[..2].join(" ")).collect();
    assert_eq!(lines[..2], lines[4..]);
    lines[..4].sort();
    assert_eq!(lines[..4], ["e2e4 e7e5", "e2e4 e7e5", "f2f3 e7e5", "f2f3 e7e5"]);
}

#[test]
fn games_are_adjudicated() {
    let ending = |position: &str, rule: &str| {
        let folder = Folder::new();
        fs::write(folder.path("book.fen"), position).unwrap();
        folder.play(&format!("{TWO} --depth 2 --games 1 --openings book.fen {rule}"));
        let game = &folder.games()[0];
        json!([game["result"], game["reason"], moves(game).len()])
    };
    let ahead = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NB1KBN1 w kq - 0 1";
    let level = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1";
    assert_eq!(ending(ahead, "--resign 500 2 --draw 200 1 0"), json!(["p2win", "adjudication", 4]));
    assert_eq!(ending(level, "--resign 500 1 --draw 200 2 3"), json!(["draw", "adjudication", 6]));
    assert_eq!(ending(ahead, "--max-moves 3"), json!(["draw", "max-moves", 6]));
}

#[test]
fn an_sprt_ends_the_match_for_good() {
    let folder = Folder::new();
    let engines = "--engine --engine option.Strategy=random";
    let command = format!("--variant checkers {engines} --depth 2 --sprt -50 100 --concurrency 2");
    let summary = folder.play(&command);
    assert_eq!(summary["sprt"]["decision"], "h1");
    assert!(summary["games"].as_u64().unwrap() < 100);
    assert_eq!(folder.play(&command), summary);
}

#[test]
fn what_cannot_work_is_refused_before_any_game() {
    let folder = Folder::new();
    fs::write(folder.path("empty.epd"), "\n").unwrap();
    fs::write(folder.path("bad.epd"), "\n8/8/8 w - -\n").unwrap();
    fs::write(folder.path("other.pdn"), "1. 32-28 *\n").unwrap();
    for (rest, message) in [
        ("--engine name=c cmd=./missing", "engine 'c' cannot start"),
        ("--engine name=c dir=missing", "missing is not a folder"),
        ("--engine name=c arg=--bad", "engine 'c' ended"),
        ("--engine name=c option.Colour=red", "engine 'c' has no option 'Colour'"),
        ("--engine option.hash=0", "for 'Hash', not '0'"),
        ("--engine option.Strategy=best", "takes search or greedy or random"),
        ("--engine option.SyzygyPath=a\nquit", "control character"),
        ("--engine name=a", "two engines are named 'a'"),
        ("--engine speed=3", "an engine has no 'speed'"),
        ("--engine stockfish", "not of the form"),
        ("--engine proto=xboard", "proto is one of uci, ugi"),
        ("--engine depth=0", "depth is from 1"),
        ("--engine option.FillerWidth=5 --option FillerWidth=6", "must agree on FillerWidth"),
        ("--engine --sprt 0 5", "two engines"),
        ("--sprt 5 0", "ELO0 below ELO1"),
        ("--sprt 0 nan", "ELO0 below ELO1"),
        ("--tc 0+0", "a time control is"),
        ("--tc 1e99", "a time control is"),
        ("--timeout 0", "above 0"),
        ("--shard 0/2", "I from 1 to N"),
        ("--variant go", "unknown variant 'go'"),
        ("--openings missing.epd", "cannot read 'missing.epd'"),
        ("--openings empty.epd", "holds no opening"),
        ("--openings bad.epd", "bad.epd: line 2"),
        ("--openings other.pdn", "international, not chess"),
        ("--export games.pdn", "use .pgn"),
        ("--export games.fen", "holds no moves"),
    ] {
        folder.refuses(&format!("{TWO} --depth 1 --concurrency 2 {rest}"), message);
        assert!(folder.games().is_empty(), "{rest}");
    }
    folder.refuses(TWO, "engine 'a' has no limit");
    folder.refuses("--engine --depth 1", "a match takes 2");
}
