//! The fairy core's rules, text and evaluation.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use quadriga::engine::{Registry, Settings, Start};
use quadriga::game::{Game, MoveKind, Notation, Player, Reason, Verdict, perft, seed, vector};
use quadriga::games::chess::{Chess, shuffled_start};
use quadriga::games::fairy::{Catalog, Fairy, Position, Section, WIDE};
use quadriga::search::Policy;
use rand::seq::IndexedRandom;

fn section(ini: &str) -> Arc<Section> {
    let catalog = Catalog::read(ini, |_| false).unwrap();
    assert_eq!(catalog.refusals, []);
    catalog.sections.last().unwrap().clone()
}

fn open(ini: &str, fen: Option<&str>) -> (Fairy<WIDE>, Position<WIDE>) {
    section(ini).open::<WIDE>(fen, false).unwrap()
}

fn like(parent: &str, fen: &str) -> (Fairy<WIDE>, Position<WIDE>) {
    open(&format!("[test:{parent}]"), Some(fen))
}

fn texts<G: Notation>(game: &G, position: &G::Position) -> Vec<String> {
    let mut texts: Vec<_> =
        game.legal_moves(position).iter().map(|&mv| game.move_text(position, mv)).collect();
    texts.sort();
    texts
}

fn find<G: Notation>(game: &G, position: &G::Position, text: &str) -> G::Move {
    game.read_move(position, &game.legal_moves(position), text).unwrap()
}

fn play<G: Notation>(game: &G, position: &G::Position, moves: &str) -> G::Position {
    moves
        .split(' ')
        .fold(*position, |position, text| game.after(&position, find(game, &position, text)))
}

#[test]
fn chess_and_chess960_agree_with_the_bitboard_core() {
    let catalog = Catalog::read("[mailbox:chess]", |_| false).unwrap();
    let mut endings = Vec::new();
    for number in 0..120 {
        let (mut random, shuffled) = (seed::random(number), number % 2 == 1);
        let start = shuffled.then(|| shuffled_start(number));
        let (chess, mut theirs) = Chess::new(start.as_deref(), shuffled).unwrap();
        let (fairy, mut ours) =
            catalog.sections[0].open::<WIDE>(start.as_deref(), shuffled).unwrap();
        let ending = loop {
            let (fen, moves) = (chess.position_text(&theirs), texts(&chess, &theirs));
            assert_eq!(fairy.position_text(&ours), fen);
            assert_eq!(texts(&fairy, &ours), moves, "{fen}");
            assert_eq!(fairy.check(&ours), chess.check(&theirs), "{fen}");
            let Some(text) = moves.choose(&mut random) else {
                assert_eq!(fairy.ending(&ours), chess.ending(&theirs), "{fen}");
                break fairy.ending(&ours).reason;
            };
            assert_eq!(fairy.draw(&ours), chess.draw(&theirs), "{fen}");
            if let Some(reason) = fairy.draw(&ours) {
                break reason;
            }
            let (our_move, their_move) = (find(&fairy, &ours, text), find(&chess, &theirs, text));
            assert_eq!(fairy.move_shape(&ours, our_move), chess.move_shape(&theirs, their_move));
            (ours, theirs) = (fairy.after(&ours, our_move), chess.after(&theirs, their_move));
        };
        endings.push(ending);
    }
    for reason in [Reason::Checkmate, Reason::Stalemate, Reason::Material, Reason::MoveCount] {
        assert!(endings.contains(&reason), "{reason}");
    }
}

fn worked_example() -> &'static str {
    let manual = include_str!("../docs/fairy.md");
    manual.split("```ini").nth(1).unwrap().split("```").next().unwrap()
}

/// Without a king nothing is filtered, so this is a second opinion on checks and pins.
fn legal_by_trial(free: &Section, fen: &str) -> Vec<String> {
    let (game, position) = free.open::<WIDE>(Some(fen), false).unwrap();
    let takes_king = |position: &Position<WIDE>| {
        let victims = |&mv| game.move_shape(position, mv).taken;
        game.legal_moves(position)
            .iter()
            .flat_map(victims)
            .any(|cell| game.cell(position, cell).symbol == Some('K'))
    };
    texts(&game, &position)
        .into_iter()
        .filter(|text| !takes_king(&play(&game, &position, text)))
        .collect()
}

#[test]
fn checks_and_pins_are_right_for_every_manner_of_piece() {
    let odd = "[odd:chess]\ncustomPiece1 = n:nNgQ\ncustomPiece2 = b:mBcpBDD\ncustomPiece3 = q:NNnZR2\ncastling = false";
    for (ini, name) in [(worked_example(), "dozen"), (odd, "odd")] {
        let royal = format!("{ini}\n[royal:{name}]\ncastling = false\n");
        let free = format!("{royal}[free:royal]\ncommoner = k");
        let (royal, free) = (section(&royal), section(&free));
        let (game, start) = royal.open::<WIDE>(None, false).unwrap();
        let (mut random, mut checks) = (seed::random(5), 0);
        for _ in 0..3 {
            let mut position = start;
            for ply in 0..250 {
                let (fen, in_check) =
                    (game.position_text(&position), game.check(&position).is_some());
                if in_check || ply % 4 == 0 {
                    assert_eq!(texts(&game, &position), legal_by_trial(&free, &fen), "{fen}");
                    assert_eq!(royal.open::<WIDE>(Some(&fen), false).unwrap().1, position, "{fen}");
                }
                checks += usize::from(in_check);
                let Some(&mv) = game.legal_moves(&position).choose(&mut random) else { break };
                position = game.after(&position, mv);
            }
        }
        assert!(checks > 10, "{name}");
    }
}

#[test]
fn the_worked_example_plays_to_the_edges_of_the_largest_board() {
    let (game, start) = open(worked_example(), None);
    play(&game, &start, "f3f5 b11c8");
    let fen = "12/r5k5/11P/12/12/12/12/12/12/12/R5K4R/12 w KQq - 0 1";
    let (game, position) = open(worked_example(), Some(fen));
    let end = play(&game, &position, "g2k2 g11c11 l10l11 c11b12 l11l12w");
    assert_eq!(game.position_text(&end), "1k9W/3r8/12/12/12/12/12/12/12/12/R8RK1/12 b - - 0 3");
    // Two kings in far corners have three moves each.
    let (game, corners) = open(worked_example(), Some("11k/12/12/12/12/12/12/12/12/12/12/K11 w"));
    assert_eq!(perft(&game, &corners, 3, &AtomicBool::new(false)), 3 * 3 * 6);
}

#[test]
fn betza_terms_reach_the_right_squares() {
    for (betza, expected) in [
        ("fN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("fhN", "b5 c6 e6 f5"),
        ("hrN", "b5 c2 e6 f3"),
        ("fsW", "c4 d5 e4"),
        ("frF", "e5"),
        ("bR2rH", "d2 d3 g4"),
        ("fNN", "b8 c6 e6 f8"),
        ("lRlW", "a4 b4 c4"),
        ("fR", "d5 d6 d7"),
        ("fmR", "d5 d6"),
        ("fcR", "d7"),
        ("gQ", "d8"),
        ("vnHfC", "c7 d1 d7 e7"),
        ("", ""),
    ] {
        let ini = format!("[test]\ncustomPiece1 = x:{betza}\nstartFen = 8/3x4/8/8/3X4/8/8/8 w");
        let (game, position) = open(&ini, None);
        assert_eq!(texts(&game, &position).join(" ").replace("d4", ""), expected, "{betza}");
    }
}

#[test]
fn a_short_castling_is_never_confused_with_a_king_step() {
    let (game, position) = like("mini6x6", "3k2/6/6/6/6/R2K1R w KQ - 0 1");
    let after = |text| game.position_text(&play(&game, &position, text));
    assert_eq!(after("d1e1"), "3k2/6/6/6/6/R3KR b - - 1 1");
    assert_eq!(after("d1f1"), "3k2/6/6/6/6/R2RK1 b - - 1 1");
    assert_eq!(after("d1a1"), "3k2/6/6/6/6/2KR1R b - - 1 1");
    assert_eq!(texts(&game, &position).iter().filter(|text| *text == "d1e1").count(), 1);

    let (game, position) = like("capablanca", "5k4/10/10/10/10/10/10/R7KR w KQ - 0 1");
    assert_eq!(
        game.position_text(&play(&game, &position, "i1j1")),
        "5k4/10/10/10/10/10/10/R6RK1 b - - 1 1"
    );
    assert_eq!(find(&game, &position, "i1c1"), find(&game, &position, "i1a1"));

    let (game, position) =
        open("[test:chess]\nking = k:KD", Some("4k3/8/8/8/8/8/8/4K2R w K - 0 1"));
    assert_eq!(game.move_shape(&position, find(&game, &position, "e1g1")).kind, MoveKind::Piece);
    assert!(texts(&game, &position).contains(&"e1h1".to_owned()));
}

#[test]
fn the_chess960_setting_writes_king_takes_rook() {
    let fen = "5k4/10/10/10/10/10/10/R4K3R w KQ - 0 1";
    for (chess960, castling) in [(false, "f1i1"), (true, "f1j1")] {
        let settings = Settings { chess960, ..Settings::default() };
        let board = Registry::default()
            .find("capablanca")
            .unwrap()
            .open(Start::Text(fen), &settings)
            .unwrap();
        let far: Vec<_> = board
            .move_texts()
            .into_iter()
            .filter(|text| ["f1i1", "f1j1"].contains(&&**text))
            .collect();
        assert_eq!(far, [castling]);
    }
}

#[test]
fn a_diagonal_double_step_is_captured_en_passant_and_survives_fen() {
    let (game, position) = like("berolina", "4k3/8/8/8/2Pp4/8/2P5/4K3 w - - 0 1");
    let position = play(&game, &position, "c2e4");
    let fen = game.position_text(&position);
    assert_eq!(fen, "4k3/8/8/8/2PpP3/8/8/4K3 b - d3e4 0 1");
    assert_eq!(like("berolina", &fen).1, position);
    assert_eq!(
        game.position_text(&play(&game, &position, "d4d3")),
        "4k3/8/8/8/2P5/3p4/8/4K3 w - - 0 2"
    );
}

#[test]
fn endings_follow_the_variant() {
    for (parent, fen, verdict, reason) in [
        ("kingcapture", "4Q3/p7/8/8/8/8/8/4K3 b", Verdict::Loss, Reason::Extinction),
        ("kinglet", "4k3/p7/8/8/8/8/8/4K3 b", Verdict::Win, Reason::Extinction),
        ("shatranj", "4k3/8/8/8/8/8/8/R3K3 w", Verdict::Win, Reason::Extinction),
        ("misere", "R3k3/8/4K3/8/8/8/8/8 b", Verdict::Win, Reason::Checkmate),
        ("chaturanga", "k7/P7/K7/8/8/8/8/8 b", Verdict::Loss, Reason::Stalemate),
    ] {
        let (game, position) = like(parent, fen);
        assert_eq!(texts(&game, &position), [""; 0], "{parent}");
        assert_eq!(
            (game.ending(&position).verdict, game.ending(&position).reason),
            (verdict, reason)
        );
    }
}

#[test]
fn a_pseudo_royal_piece_must_get_out_of_check() {
    let (game, position) = like("coregal", "qr5k/ppN5/8/8/8/8/8/2K5 b");
    assert_eq!(texts(&game, &position), [""; 0]);
    assert_eq!(game.ending(&position).reason, Reason::Checkmate);
    let (game, position) = like("coregal", "q6k/ppN5/8/8/8/8/8/1K6 b");
    assert_eq!(texts(&game, &position), ["a8b8", "a8c8", "a8d8", "a8f8", "a8g8"]);
}

#[test]
fn promotion_may_be_limited_and_optional() {
    let ini = "[test:chess]\npromotionLimit = q:1\nmandatoryPawnPromotion = false\npromotionPieceTypesWhite = qr";
    let (game, position) = open(ini, Some("8/P7/7k/8/8/8/8/1Q2K3 w"));
    assert_eq!(texts(&game, &position)[..2], ["a7a8", "a7a8r"]);
}

#[test]
fn player_one_is_whoever_moves_first() {
    let (game, start) = open("[test:chess]\nstartFen = 4k3/p7/8/8/8/8/P7/4K3 b", None);
    assert_eq!((game.turn(&start), game.side_names()), (Player::One, ["Black", "White"]));
}

#[test]
fn impossible_positions_are_refused_with_the_cause() {
    let section = Catalog::built_in().find("capablanca").unwrap();
    for (fen, cause) in [
        ("5k4/10/10/10/10/10/10/10 w", "White has 0 kings"),
        ("5k4/10/10/10/10/10/10/KK8 w", "White has 2 kings"),
        ("5k4/10/10/10/10/10/10/K4C4 w", "Black is in check"),
        ("5k4/10/10/10/10/10/10/K4X4 w", "'X' is not a piece"),
        ("P4k4/10/10/10/10/10/10/K9 w", "pawn on a8"),
        ("5k4/10/10/10/10/10/10/K9 w K", "castling right 'K'"),
        ("5k4/10/10/10/10/10/10/K9 w - e6", "en passant field 'e6'"),
        ("4k3/8/8/8/8/8/8/4K3 w", "10 squares"),
    ] {
        let error = section.open::<WIDE>(Some(fen), false).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn derived_values_fall_in_the_known_order() {
    let (game, _) =
        open("[test:capablanca]\nfers = f\ncannon = o\ncustomPiece1 = u:NN\namazon = z", None);
    let values = game.piece_values();
    let value = |letter| values.iter().find(|&&(other, _)| other == letter).unwrap().1;
    assert!("PFNRACQZ".chars().map(value).is_sorted(), "{values:?}");
    assert!((85..=120).contains(&value('P')) && (value('N') - value('B')).abs() < 60, "{values:?}");
    assert!(value('O') < value('R') && value('U') > value('N') + 100, "{values:?}");
}

#[test]
fn exchanges_see_riders_behind_and_lost_hurdles() {
    for (parent, fen, text, gain) in [
        ("chess", "3r2k1/8/8/3p4/8/8/3R4/6K1 w", "d2d5", "P-R"),
        ("chess", "3r2k1/8/8/3p4/8/8/3R4/3R2K1 w", "d2d5", "P"),
        ("chess", "6k1/8/2p5/3n4/4P3/8/8/6K1 w", "e4d5", "N-P"),
        ("shako", "3c5k/10/3p6/10/3n6/10/10/10/3R6/K9 w", "d2d6", "N-R"),
        ("shako", "3c5k/10/3R6/10/3n6/10/10/10/10/K9 w", "d8d6", "N"),
    ] {
        let (game, position) = like(parent, fen);
        let values = game.piece_values();
        let value =
            |letter| values.iter().find(|(other, _)| other.to_string() == letter).unwrap().1;
        let gain = gain.split('-').map(value).reduce(|won, lost| won - lost).unwrap();
        let mv = find(&game, &position, text);
        let reaches = |threshold| fearless_simd::dispatch!(vector::level(), simd => game.exchange_reaches(simd, &position, mv, threshold));
        assert!(reaches(gain) && !reaches(gain + 1), "{fen}");
    }
}
