//! `quadriga play`, through a pipe.

mod common;

fn play(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (lines, status) = common::pipe(&[&["play"], arguments].concat(), input);
    assert_eq!(status, 0, "{lines:?}");
    lines.join("\n")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place:\n{text}")).1
    });
}

#[test]
fn two_people_play_to_mate_in_any_spelling() {
    let text = play(&["--side", "both"], "e4\r\n\nE7 E5\n qh5\nb8-c6\nBc4\nNf6\nQxf7#\na6\n");
    let end = ["White has taken p", "White wins by checkmate.", "error: the game is over"];
    assert_in_order(&text, &["White to move: a3 a4", "Black plays e5.", "White plays Qh5."]);
    assert_in_order(&text, &end);
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_refused_line_is_explained_and_the_game_goes_on() {
    let text = play(&["--side", "both"], b"e2e5\n\xff\nsave\nundo\ne4\nf5\nQh5\na7a6\n");
    let refusals = ["cannot go to e5", "not UTF-8", "save FILE", "no move to take back"];
    assert_in_order(&text, &refusals);
    assert_in_order(&text, &["Black to move, in check: g6", "the king is in check"]);
    let text = play(&["--side", "both", "--variant", "checkers"], "11 15\n22-18\n9-13\n");
    assert_in_order(&text, &["must capture: 15x22", "a capture is compulsory"]);
}

#[test]
fn the_engine_finishes_a_game_in_every_family() {
    for variant in ["chess", "gardner", "warcaby6", "reversi", "filler8x7"] {
        let text =
            play(&["--variant", variant, "--side", "none", "--level", "1", "--seed", "3"], "");
        let last = text.lines().last().unwrap();
        assert!(last.contains(" wins") || last.contains("drawn"), "{variant}: {last}");
    }
}

#[test]
fn a_forced_pass_is_made_for_the_player() {
    let fen = format!("OX{} X", "-".repeat(62));
    let text = play(&["--variant", "reversi", "--fen", &fen], "");
    assert_in_order(&text, &["Black must pass.", "White plays c1.", "White: 3", "White wins"]);
}

#[test]
fn undo_takes_back_the_reply_too_and_black_sits_at_the_bottom() {
    let text = play(&["--side", "black", "--level", "0"], "Nc6\nundo\nundo\nresign\nundo\n");
    assert_in_order(&text, &["White plays", "h g f e d c b a", "Black plays Nc6", "White plays"]);
    assert_in_order(&text, &["Nc6 is taken back", "Black to move", "no move to take back"]);
    assert_in_order(&text, &["Black resigns", "White wins.", "goes on", "Black to move"]);
}

#[test]
fn a_hint_is_at_full_strength() {
    let arguments = ["--level", "0", "--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - -"];
    assert_in_order(&play(&arguments, "hint\nhint\n"), &["Try Ra8# (#1)."; 2]);
}

#[test]
fn a_game_is_saved_and_loaded_and_no_other_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn");
    std::fs::write(&path, "1. d4 *").unwrap();
    let name = path.display();
    let text = play(&["--side", "both"], format!("e4\nsave {name}\nload {name}\n"));
    assert_in_order(&text, &["is there already", "Loaded", "4  . . . P . . . ."]);
    let input = format!("c4\nresign\nsave! {name}\nnew reversi\nload \"{name}\" 1\n");
    let text = play(&["--side", "both"], input);
    assert_in_order(
        &text,
        &["Saved", "A game of reversi", "Loaded a game of chess", "White wins."],
    );
    assert!(std::fs::read_to_string(&path).unwrap().contains("1. c4 1-0"));
}

#[test]
fn a_users_own_variant_is_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ini");
    std::fs::write(&path, "[camels:chess]\ncustomPiece1 = n:C\n").unwrap();
    let option = format!("VariantPath={}", path.display());
    let text = play(&["--variant", "camels", "--option", &option, "--side", "both"], "Nc4\n");
    assert_in_order(&text, &["White plays Nc4."]);
}
