//! The chess network: symmetric, to scale, able to finish a game, and replaceable.

mod common;

use std::fs;

use common::{Client, pipe};
use fearless_simd::dispatch;
use quadriga::eval::{Evaluator, Layout};
use quadriga::game::{Game, Notation, Player, Reason, Score, vector};
use quadriga::games::chess::evaluation::{Evaluation, inputs::SHAPE};
use quadriga::games::chess::{Chess, Position};

fn afresh(game: &Chess, position: &Position) -> Score {
    dispatch!(vector::level(), simd => Evaluation::new(game).evaluate(simd, game, position, 0))
}

fn value(fen: &str) -> Score {
    let (game, position) = Chess::new(Some(fen), false).unwrap();
    afresh(&game, &position)
}

#[test]
fn colours_and_wings_are_alike() {
    let plain = value("r4rk1/pp3ppp/2n1b3/3p4/3P4/2PB1N2/P4PPP/R3K2R w - - 0 1");
    assert_eq!(value("r3k2r/p4ppp/2pb1n2/3p4/3P4/2N1B3/PP3PPP/R4RK1 b - - 0 1"), plain);
    assert_eq!(value("1kr4r/ppp3pp/3b1n2/4p3/4P3/2N1BP2/PPP4P/R2K3R w - - 0 1"), plain);
}

#[test]
fn a_pawn_is_worth_about_a_hundred() {
    let with =
        |pawns: &str| value(&format!("rnbqkbnr/{pawns}/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"));
    let rows = (0..8).map(|file| format!("{}1{}", "p".repeat(file), "p".repeat(7 - file)));
    let mean = rows.map(|row| with(&row)).sum::<Score>() / 8 - with("pppppppp");
    assert!((70..140).contains(&mean), "{mean}");
}

#[test]
fn a_crowded_board_has_a_score() {
    let queens = "QQQQQQQQ/".repeat(4);
    assert!(value(&format!("kb6/pp6/8/{queens}7K w - - 0 1")) > 500);
}

#[test]
fn won_endings_are_mated() {
    for board in [
        "8/8/8/4k3/8/8/8/KQ6",
        "8/8/8/4k3/8/8/8/KR6",
        "8/8/8/4k3/8/8/8/KBB5",
        "4k3/8/4K3/4P3/8/8/8/8",
        "8/5k2/5p2/8/8/8/1R6/K7",
        "8/8/2n5/4k3/8/8/8/KQ6",
        "6k1/5ppp/8/8/8/8/5PPP/2N3K1",
    ] {
        let fen = format!("{board} w - - 0 1");
        let (game, mut position) = Chess::new(Some(&fen), false).unwrap();
        let (mut client, mut moves) = (Client::start(&[]), String::new());
        while !game.legal_moves(&position).is_empty() {
            assert_eq!(game.draw(&position), None, "{fen} moves{moves}");
            client.send(&format!("position fen {fen} moves{moves}\ngo nodes 15000"));
            let reply = client.until("bestmove").pop().unwrap();
            let text = reply.split(' ').nth(1).unwrap();
            let mut legal = game.legal_moves(&position).into_iter();
            let mv = legal.find(|&mv| game.move_text(&position, mv) == text).unwrap();
            position = game.after(&position, mv);
            moves += &format!(" {text}");
        }
        let end = (game.ending(&position).reason, game.turn(&position));
        assert_eq!(end, (Reason::Checkmate, Player::Two), "{fen} moves{moves}");
    }
}

#[test]
fn eval_file_replaces_the_network_and_a_wrong_file_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let set = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        format!("setoption name EvalFile value {}\n", path.display())
    };
    // Nothing but biases: the mover is always 77 behind, so one ply on, the root is ahead.
    let layout = SHAPE.layout();
    let mut weights = vec![0; layout.count];
    weights[layout.count - SHAPE.buckets..].fill(-77);
    let file = layout.encode(&weights);
    let flat = set("flat net.weights", &file);
    let run = |options: String| {
        pipe(&[], options + "position fen 4k3/p7/8/8/8/8/P7/4K3 w - - 0 1\ngo depth 1\n")
            .0
            .join("\n")
    };
    assert!(run(flat.clone()).contains("score cp 77 "));
    assert!(
        !run(flat.clone() + "setoption name EvalFile value <empty>\n").contains("score cp 77 ")
    );

    let other = Layout { name: "reversi-1", count: 1 }.encode(&[0]);
    let heavy = layout.encode(&vec![128; layout.count]);
    for (bytes, cause) in [
        (&b"some other engine's network"[..], "not a Quadriga weights file"),
        (&file[..file.len() - 1], "damaged"),
        (&other, "for 'reversi-1'"),
        (&heavy, "out of range"),
    ] {
        let reply = run(flat.clone() + &set("wrong", bytes));
        assert!(reply.contains(cause) && reply.contains("score cp 77 "), "{reply}");
    }
}
