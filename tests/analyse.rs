//! `quadriga analyse`.

mod common;

use quadriga::record::{self, Context, Format};
use serde_json::{Value, json};

const SCHOLAR: &str = "[White \"One\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n";

fn analyse(name: &str, text: &str, arguments: &[&str]) -> (Vec<String>, i32) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    common::pipe(&[&["analyse", path.to_str().unwrap(), "--depth", "4"], arguments].concat(), "")
}

fn parsed(lines: &[String]) -> Vec<Value> {
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_table_marks_a_blunder() {
    let (lines, status) = analyse("game.pgn", SCHOLAR, &[]);
    assert_eq!((lines[0].as_str(), status), ("Game 1: 'One' against Black, chess", 0));
    assert_eq!(lines[7].split_whitespace().take(3).collect::<Vec<_>>(), ["3...", "Nf6??", "#1"]);
    assert!(lines.iter().any(|line| line.starts_with("Black: blunders 1,")));
}

#[test]
fn a_bad_game_is_reported_and_the_rest_are_reviewed_in_order() {
    let text = format!("{SCHOLAR}[White \"Two\"]\n\n1. e4 Ke7 *\n\n1. e4 e5 2. Qh5 Nc6 3. Qxe5+ *");
    let (lines, status) = analyse("games.pgn", &text, &["--json"]);
    let games = parsed(&lines);
    assert_eq!((games.len(), status), (3, 1));
    assert_eq!(games[0]["moves"][6]["score"], json!({"mate": 1}));
    assert!(games[1]["error"].as_str().unwrap().starts_with("line 7: illegal move 'Ke7'"));
    let last = &games[2]["moves"][4];
    assert_eq!((&last["text"], &last["mark"]), (&json!("h5e5"), &json!("??")));
    let [best, score] = ["best_score", "score"].map(|name| last[name]["cp"].as_i64().unwrap());
    assert!(score < -300 && last["loss"] == best - score);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let text = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7\n".repeat(3);
    let run = |threads| analyse("games.transcript", &text, &["--json", "--concurrency", threads]);
    let (lines, status) = run("1");
    assert_eq!((lines.len(), status), (3, 0));
    assert_eq!(run("3").0, lines);
}

#[test]
fn a_suite_counts_what_is_solved() {
    let position = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let text = format!(
        "{position} bm Ra8#; id \"mate\";\n{position} bm Ra7;\n{position} am Ra8#;\n{position}\n\
         R5k1/5ppp/8/8/8/8/8/4K3 b - -\n"
    );
    let (lines, status) = analyse("suite.epd", &text, &[]);
    assert!(lines[0].contains("solved  id 'mate'") && lines[1].contains("missed"));
    assert!(lines[4].ends_with("White wins by checkmate."));
    assert_eq!((lines[5].as_str(), status), ("Positions: 5. Solved 1 of 3.", 0));
    assert!(analyse("suite.epd", &text, &["--annotate"]).0[0].contains("pm Ra8#;"));
}

#[test]
fn an_annotated_game_of_any_family_loads_again() {
    let filler = "[Variant \"filler\"]\n[FEN \"0123/2345/4501 1\"]\n\n1. 2 5 2. 3 *";
    for (name, text, format, plies) in [
        ("game.pgn", SCHOLAR, Format::Pgn, 7),
        ("game.pgn", "[Variant \"capablanca\"]\n\n1. e4 e5 *", Format::Pgn, 2),
        ("game.pdn", "1. 32-28 19-23 2. 28x19 *", Format::Pdn, 3),
        ("game.transcript", "f5d6c3", Format::Text, 3),
        ("game.txt", filler, Format::Text, 3),
    ] {
        let written = analyse(name, text, &["--annotate"]).0.join("\n");
        let game = record::parse(&written, format, &Context::default()).unwrap();
        assert_eq!((game.board.played().len(), written.matches('{').count()), (plies, plies));
        assert!(text != SCHOLAR || written.contains("Nf6 $4"));
    }
}

#[test]
fn an_empty_file_is_an_error() {
    assert_eq!(analyse("none.pgn", "\n", &[]), (Vec::new(), 1));
}
