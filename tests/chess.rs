//! Chess rules and text, with cozy-chess as a second opinion.

use std::collections::BTreeSet;

use quadriga::engine::{Board, Error, Registry, Settings, Start, State};
use quadriga::game::{Player, Reason, seed};
use rand::RngExt;

fn open(variant: &str, fen: &str) -> Result<Board, Error> {
    Registry::default().find(variant)?.open(Start::Text(fen), &Settings::default())
}

fn after(fen: &str, moves: &str) -> Board {
    let mut board = open("chess", fen).unwrap();
    board.play(moves).unwrap();
    board
}

const START: &str = quadriga::games::chess::START;

#[test]
fn random_games_agree_with_cozy_chess() {
    let variant = Registry::default().find("chess960").unwrap().clone();
    for seed in 0..400 {
        let mut random = seed::random(seed);
        let start = if seed % 2 == 0 { Start::Usual } else { Start::Varied(seed) };
        let mut ours = variant.open(start, &Settings::default()).unwrap();
        let mut theirs = cozy_chess::Board::from_fen(&ours.position_text(), true).unwrap();
        while ours.status().state == State::Ongoing {
            let mut expected = BTreeSet::new();
            theirs.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|mv| mv.to_string()));
                false
            });
            assert_eq!(BTreeSet::from_iter(ours.move_texts()), expected, "{ours:?}");
            let text = ours.move_text(random.random_range(0..ours.move_count()));
            ours.play(&text).unwrap();
            theirs.play(text.parse().unwrap());
            assert_eq!(ours.check().is_some(), !theirs.checkers().is_empty());
            // They also name an en passant square that nothing can capture on.
            let expected = open("chess960", &format!("{theirs:#}")).unwrap();
            assert_eq!(ours.position_text(), expected.position_text());
        }
        let mated = theirs.status() == cozy_chess::GameStatus::Won;
        assert_eq!(ours.status().reason == Some(Reason::Checkmate), mated);
    }
}

#[test]
fn every_way_to_end_is_recognised() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ";
    for (fen, moves, reason) in [
        (START, "f2f3 e7e5 g2g4 d8h4", Some(Reason::Checkmate)),
        ("7k/8/6K1/5Q2/8/8/8/8 w - -", "f5f7", Some(Reason::Stalemate)),
        (START, shuffle, None),
        (START, &shuffle.repeat(2), Some(Reason::Repetition)),
        // The first of these three positions had castling rights.
        ("r3k3/8/8/8/8/8/8/4K2R w Kq -", "h1h2 a8a7 h2h1 a7a8 h1h2 a8a7 h2h1 a7a8", None),
        ("7k/8/8/8/8/8/8/KR6 w - - 98 80", "b1b2", None),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2", Some(Reason::MoveCount)),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "b1b8", Some(Reason::Checkmate)),
        ("7k/8/8/8/8/8/8/KN6 w - -", "", Some(Reason::Material)),
        ("6bk/8/8/8/8/8/8/KB6 w - -", "", Some(Reason::Material)),
        ("5b1k/8/8/8/8/8/8/KB6 w - -", "", None),
        ("7k/8/8/8/8/8/8/KNN5 w - -", "", None),
    ] {
        assert_eq!(after(fen, moves).status().reason, reason, "{fen} {moves}");
    }
    assert_eq!(after(START, "f2f3 e7e5 g2g4 d8h4").status().state, State::Won(Player::Two));
}

#[test]
fn an_en_passant_square_counts_only_if_the_capture_is_legal() {
    let pinned = after("8/8/8/8/k2p3R/8/4P3/4K3 w - -", "e2e4");
    assert_eq!(pinned.position_text(), "8/8/8/8/k2pP2R/8/8/4K3 b - - 0 1");
    assert_eq!(open("chess", "8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1").unwrap().key(), pinned.key());
    let free = after("8/8/8/k7/3p3R/8/4P3/4K3 w - -", "e2e4");
    assert!(free.position_text().contains(" e3 ") && free.find_move("d4e3").is_ok());
}

#[test]
fn fen_is_read_as_people_write_it() {
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for rest in [" w KQkq -", "  W\tkqKQ  - 0 1 ", " w HAha - 0 0", " w KQkq", " w KQkq - - -"] {
        assert_eq!(open("chess", &format!("{board}{rest}")).unwrap().position_text(), START);
    }
    let inner_rook = open("chess960", "4k3/8/8/8/8/8/8/RR2K1RR w KB -").unwrap();
    assert_eq!(inner_rook.position_text(), "4k3/8/8/8/8/8/8/RR2K1RR w HB - 0 1");
}

#[test]
fn a_bad_fen_names_its_fault() {
    for (fen, cause) in [
        ("", "empty"),
        ("blah", "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w - -", "rank 1"),
        ("4k3/8/8/8/8/8/99999999999999999999999/4K3 w - -", "rank 2"),
        ("4k3/8/8/8/8/8/8/4K3", "side to move"),
        ("4k3/8/8/8/8/8/8/4K2é w - -", "not a chess piece"),
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has 0 kings"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2 kings"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check"),
        ("8/8/8/8/8/8/8/Kk6 b - -", "White is in check"),
        ("4k2P/8/8/8/8/8/8/4K3 w - -", "pawn"),
        ("4k3/8/8/8/8/8/8/4K3 w K -", "no king and rook"),
        ("4k3/8/8/8/8/8/8/4K1R1 w K -", "UCI_Chess960"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH -", "second"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "stepped over"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x 1", "halfmove clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e4", "follows"),
    ] {
        let message = open("chess", fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn moves_are_read_as_people_write_them() {
    let board = open("chess", "1n2k3/P7/8/8/8/8/8/R3K2R w KQ -").unwrap();
    for (text, meant) in
        [("E1G1", "e1g1"), ("e1h1", "e1g1"), ("e1-a1", "e1c1"), ("a7xb8=Q", "a7b8q")]
    {
        assert_eq!(board.move_text(board.find_move(text).unwrap()), meant);
    }
    for (text, cause) in [
        ("a7a8", "a7a8q or"),
        ("e2e4", "no piece on e2"),
        ("e8e7", "White is to move"),
        ("e1", "two squares"),
    ] {
        assert!(board.find_move(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_castling_king_that_moves_one_square_is_not_a_king_step() {
    let board = open("chess960", "4k3/8/8/8/8/8/8/5K1R w H -").unwrap();
    let result = |text: &str| {
        let mut board = board.clone();
        board.play(text).unwrap();
        board.position_text()
    };
    assert!(result("f1g1").contains("/6KR b"));
    assert!(result("f1h1").contains("/5RK1 b"));
}
