//! The `state` command.

mod common;

use quadriga::engine::Registry;
use serde_json::{Value, json};

fn states(commands: &str) -> Vec<Value> {
    let (lines, status) = common::pipe(&[], commands);
    assert_eq!(status, 0, "{lines:?}");
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn state(variant: &str, position: &str) -> Value {
    states(&format!("setoption name UCI_Variant value {variant}\nposition {position}\nstate\n"))
        .remove(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn find<'a>(state: &'a Value, text: &str) -> &'a Value {
    list(&state["moves"]).iter().find(|its| its["text"] == text).unwrap()
}

#[test]
fn every_variant_shows_the_cells_that_its_moves_change() {
    for variant in Registry::default().variants() {
        let mut board = Registry::default().start(variant.name()).unwrap();
        let mut commands = format!("setoption name UCI_Variant value {}\nstate\n", variant.name());
        let mut legal = vec![board.move_texts()];
        while board.played().len() < 40 && board.move_count() > 0 {
            let index = board.key() as usize % board.move_count();
            commands += &format!("play {}\nstate\n", board.move_text(index));
            board.play_move(index);
            legal.push(board.move_texts());
        }
        let states = states(&commands);
        for (state, legal) in states.iter().zip(&legal) {
            assert_eq!(state["variant"], variant.name());
            assert_eq!(list(&state["cells"]).len(), board.size().0 * board.size().1);
            let texts: Vec<_> = list(&state["moves"]).iter().map(|its| &its["text"]).collect();
            assert_eq!(json!(texts), json!(legal));
        }
        for pair in states.windows(2) {
            let played = list(&pair[1]["history"]).last().unwrap();
            assert_eq!(find(&pair[0], played["text"].as_str().unwrap()), played);
            let named = [list(&played["squares"]), list(&played["taken"])].concat();
            for (cell, before) in list(&pair[0]["cells"]).iter().enumerate() {
                let is_kept = before["owner"] == pair[1]["cells"][cell]["owner"];
                assert!(is_kept || named.contains(&json!(cell)) || played["kind"] == "castle");
            }
        }
    }
}

#[test]
fn chess_has_check_captures_castling_and_promotion() {
    let mated = state("chess", "startpos moves e2e4 e7e5 d1h5 b8c6 f1c4 g8f6 h5f7");
    assert_eq!((&mated["result"], &mated["reason"]), (&json!("p1win"), &json!("checkmate")));
    assert_eq!(mated["check"], 4);
    assert_eq!(mated["captured"]["p1"], json!([{"owner": "p2", "symbol": "P", "piece": "pawn"}]));
    assert_eq!(mated["history"][6]["label"], "Qxf7#");

    let rich = state("chess", "fen 6k1/P7/8/3pP3/8/8/8/4K2R w K d6");
    assert_eq!(find(&rich, "e1g1")["squares"], json!([60, 62]));
    assert_eq!(find(&rich, "e1g1")["rook"], 63);
    assert_eq!(find(&rich, "e5d6")["taken"], json!([27]));
    assert_eq!(find(&rich, "a7a8n")["promotion"]["piece"], "knight");
}

#[test]
fn an_invented_piece_has_a_letter_and_no_name() {
    assert_eq!(state("capablanca", "startpos")["cells"][2]["piece"], "archbishop");
    let rider = json!({"name": "b8", "owner": "p2", "symbol": "N"});
    assert_eq!(state("nightrider", "startpos")["cells"][1], rider);
}

#[test]
fn draughts_says_when_a_capture_is_compulsory() {
    assert_eq!(state("checkers", "startpos")["compulsory"], false);
    let forced = state("checkers", "startpos moves 11-15 22-18");
    assert_eq!((&forced["compulsory"], &forced["bottom"]), (&json!(true), &json!("p2")));
    assert_eq!(forced["counts"], json!({"p1": 12, "p2": 12}));
}

#[test]
fn a_forced_pass_and_a_colour_are_moves_without_squares() {
    let stuck = state("reversi", &format!("fen OX{} X", "-".repeat(62)));
    assert_eq!(find(&stuck, "pass")["kind"], "pass");
    let filler = state("filler", "fen 0123/2345/4501 1 7");
    assert_eq!(filler["colours"], 7);
    assert_eq!(find(&filler, "2")["taken"], json!([4]));
}

#[test]
fn a_random_start_follows_the_seed() {
    let deal = |seed| format!("setoption name Seed value {seed}\nposition random\nstate\n");
    let commands = "setoption name UCI_Variant value chess960\n".to_owned();
    let dealt = states(&(commands + &[1, 2, 1].map(deal).concat()));
    assert_ne!(dealt[0]["start"], dealt[1]["start"]);
    assert_eq!(dealt[0], dealt[2]);
}
