//! NBoard 2, through the binary.

mod common;

use common::{Client, pipe};

const START: &str = "---------------------------O*------*O--------------------------- *";
/// Black must pass after these.
const BEFORE_PASS: &str = "B[D3]W[C3]B[B3]W[B2]B[F5]W[A3]B[A1]W[C1]";
/// Black takes every disc.
const WIPEOUT: &str = "B[E6]W[F4]B[E3]W[F6]B[G5]W[D6]B[E7]W[F5]B[C5]";

fn replies(script: &str) -> Vec<String> {
    pipe(&[], format!("nboard 2\n{script}")).0.split_off(1)
}

fn game(clock: &str, start: &str, moves: &str) -> String {
    format!("set game (;GM[Othello]PC[NBoard]PB[a]PW[b]RE[?]TI[{clock}]TY[8]BO[8 {start}]{moves};)")
}

/// Each position with its exact score and best moves.
fn solved() -> impl Iterator<Item = (String, String, String)> {
    let rows = include_str!("data/reversi-solved.tsv").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| row.split('\t').collect::<Vec<_>>()).map(|fields| {
        (fields[0].replace('X', "*"), format!("{}.00", fields[2]), fields[3].to_uppercase())
    })
}

/// The words of each `search` line.
fn searches(lines: &[String]) -> Vec<Vec<&str>> {
    let searches = lines.iter().filter_map(|line| line.strip_prefix("search "));
    searches.map(|line| line.split(' ').collect()).collect()
}

fn chosen(script: &str) -> String {
    let lines = replies(&format!("set depth 3\n{script}\ngo"));
    lines.last().unwrap().strip_prefix("=== ").unwrap_or_else(|| panic!("{lines:?}"))[..2].into()
}

#[test]
fn go_names_a_move_and_does_not_play_it() {
    let white_replies = ["D6", "F4", "F6"];
    assert!(white_replies.contains(&chosen("move F5/0.5/1.2").as_str()));
    assert!(white_replies.contains(&chosen("MOVE\tf5//0.1\r\ngo").as_str()));
}

#[test]
fn a_pass_is_a_move_that_may_be_left_out() {
    let game = |moves: &str| game("15:00", START, &format!("{BEFORE_PASS}{moves}"));
    assert_eq!(chosen(&game("")), "PA");
    for script in [game("B[PA]"), game("") + "\nmove PA"] {
        assert!(["E3", "F6"].contains(&chosen(&script).as_str()));
    }
    assert_eq!(chosen(&game("B[PA]W[E3]")), chosen(&(game("") + "\nmove E3")));
}

#[test]
fn a_hint_gives_that_many_moves_with_no_space_in_their_lines() {
    let lines = replies("set depth 4\nmove F5\nhint 2");
    let last: Vec<_> = searches(&lines).into_iter().filter(|words| words[3] == "4").collect();
    assert_eq!(last.len(), 2);
    assert_ne!(last[0][0][..2], last[1][0][..2]);
    assert!(last[0][1].parse::<f64>().unwrap() >= last[1][1].parse().unwrap());
    assert!(last.iter().all(|words| words.len() == 4 && words[0].len() > 2));
    assert_eq!(lines.last().unwrap(), "status");
}

#[test]
fn a_search_at_full_depth_is_exact_whatever_was_searched_before() {
    for (position, score, best) in solved().take(6) {
        let game = game("0", &position, "");
        let lines = replies(&format!("{game}\nset depth 2\nhint 9\nset depth 60\nhint 1"));
        let searches = searches(&lines);
        let last = searches.last().unwrap();
        assert_eq!((last[1], last[3]), (score.as_str(), "100%"), "{position}");
        assert!(best.contains(&last[0][..2]), "{position}");
        // Whatever claims to be exact must be.
        assert!(searches.iter().all(|words| words[3] != "100%" || words[1] == score));
    }
}

#[test]
fn analysis_values_every_position_for_black_and_keeps_the_game() {
    let lines = replies(&format!("set depth 3\n{}\nanalyze\ngo", game("0", START, WIPEOUT)));
    assert_eq!(lines[..3], ["status Analysing", "analysis 9 64.00", "analysis 8 64.00"]);
    for (line, ply) in lines[1..=10].iter().zip((0..=9).rev()) {
        assert!(line.starts_with(&format!("analysis {ply} ")), "{line}");
    }
    assert_eq!(lines[11..], ["status", "=== PA"]);

    let (position, score, _) = solved().find(|row| row.0.ends_with('O')).unwrap();
    let lines = replies(&format!("set depth 60\n{}\nanalyze", game("0", &position, "")));
    assert_eq!(lines[1], format!("analysis 0 {:.2}", -score.parse::<f64>().unwrap()));
}

#[test]
fn ping_ends_any_search_before_its_pong() {
    for command in ["go", "hint 3", "analyze"] {
        let mut client = Client::start(&[]);
        client.send(&format!("nboard 2\nset depth 60\nmove F5\nmove D6\n{command}\nping 7"));
        let lines = client.until("pong");
        assert!(!lines.iter().any(|line| line.starts_with("analysis")), "{lines:?}");
        client.send("move C3");
        assert_eq!((lines.last().unwrap().as_str(), client.finish()), ("pong 7", (vec![], 0)));
    }
}

#[test]
fn the_clock_in_the_game_limits_go() {
    // At depth 60, only a clock can end these.
    for script in [
        game("0:00.2", START, ""),
        game("1:00:00//2:00", START, "B[F5//3599.9]W[D6/0.1/0]"),
        game("1:00:00", START, "") + "\nmove F5//3599.9\nmove D6",
    ] {
        assert_eq!(chosen(&format!("set depth 60\n{script}")).len(), 2);
    }
}

#[test]
fn unknown_lines_are_ignored_and_malformed_ones_show_in_the_status() {
    let ignored = "remove_tree\nset contempt -100\nset colour red\nset uci_variant chess\nset";
    assert_eq!(
        pipe(&["--protocol", "nboard"], format!("{ignored}\nlearn")),
        (vec!["learned".into()], 0)
    );
    for (line, cause) in [
        ("set depth deep", "the depth cannot be 'deep'"),
        ("hint -1", "hint cannot be '-1'"),
        ("move A1", "it turns no disc"),
        ("move", "the move is missing"),
        ("move F5/0/soon", "the time cannot be 'soon'"),
        ("set skill-level 99", "from 0 to 20"),
    ] {
        let lines = replies(&format!("{line}\nmove F5\nping 1"));
        assert!(lines[0].starts_with("status error: ") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines[1..], ["pong 1"]);
    }
}

#[test]
fn after_a_refused_game_the_old_one_is_never_searched() {
    for bad in
        ["set game".into(), game("0", START, "B[A1]"), game("0", "---", ""), game("x", START, "")]
    {
        let lines = replies(&format!("set depth 2\n{bad}\ngo\nhint 1\nanalyze"));
        assert_eq!(lines.len(), 4, "{lines:?}");
        assert!(lines.iter().all(|line| line.starts_with("status error: ")), "{lines:?}");
    }
}

#[test]
fn a_skill_level_weakens_play_but_not_hints() {
    let depth = |command: &str| {
        let lines = replies(&format!("set skill-level 0\nset depth 5\n{command}"));
        searches(&lines).last().unwrap()[3].to_owned()
    };
    assert_eq!([depth("go"), depth("hint 1")], ["1", "5"]);
}
