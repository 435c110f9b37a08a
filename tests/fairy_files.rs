//! Files of fairy variants, through the library and the `VariantPath` option.

mod common;

use std::fs;

use quadriga::engine::{Registry, State};
use quadriga::game::{Game, Notation, Player, seed};
use quadriga::games::fairy::{Catalog, CatalogError, LONGEST_FILE, MOST_SECTIONS, WIDE};
use quadriga::record::{self, Context, Format, Record};
use rand::seq::IndexedRandom;

fn read(text: &str) -> Result<Catalog, CatalogError> {
    Catalog::read(text, |name| name == "gothic")
}

#[test]
fn untidy_files_read_as_the_clean_one() {
    let describe = |text: &str| {
        let catalog = read(text).unwrap();
        let (game, start) = catalog.find("mine").unwrap().open::<WIDE>(None, false).unwrap();
        (game.position_text(&start), game.legal_moves(&start).len())
    };
    let clean = "[mine:chess]\ncustomPiece1 = n:NW\ndoubleStep = false\n";
    assert_eq!(describe(clean).1, 12);
    for text in [
        &clean.replace('\n', "\r\n"),
        &clean.replace('\n', "\r"),
        &format!("\u{feff}{clean}"),
        "  [ Mine : Chess ]  # why not\n\n\tDOUBLESTEP=False ; short\n  custompiece1 = N : NW",
        "[mine:chess]\ndoubleStep = true\ncustomPiece1 = n:NW\ndoubleStep = false\npocketSize = 2",
    ] {
        assert_eq!(describe(text), describe(clean), "{text:?}");
    }
}

#[test]
fn a_refused_section_names_its_fault_and_the_others_load() {
    let long = format!("[bad:chess]\ncustomPiece1 = x:{}", "N".repeat(65));
    for (section, cause) in [
        ("[bad:chess]\npieceDrops = true\nmustCapture = true", "'mustCapture', 'pieceDrops'"),
        ("[bad:crazyhouse]", "'pieceDrops', inherited from 'crazyhouse'"),
        ("[bad:nothing]", "parent 'nothing'"),
        ("[bad:bad]", "parent 'bad'"),
        ("[gothic:chess]", "another variant has that name"),
        ("[two words:chess]", "one word"),
        ("[bad:chess]\nmaxRank = 13", "maxRank: expected a rank from 1 to 12, not '13'"),
        ("[bad:chess]\nmaxFile = j", "startFen"),
        ("[bad:chess]\ncastling = maybe", "true or false"),
        ("[bad:chess]\nnFoldValue = loss", "'nFoldValue'"),
        ("[bad:chess]\ncustomPiece26 = x:N", "'customPiece26'"),
        ("[bad:chess]\ncustomPiece1 = x:afsW", "modifier 'a'"),
        ("[bad:chess]\ncustomPiece1 = x:NX", "'X' is no atom"),
        ("[bad:chess]\ncustomPiece1 = x:Nf", "no atom"),
        ("[bad:chess]\ncustomPiece1 = x:pN", "need a rider"),
        ("[bad:chess]\ncustomPiece1 = x:R99999", "range"),
        (&long, "at most 64"),
        ("[bad:chess]\nfers = x\nwazir = x", "two pieces have the letter 'X'"),
        ("[bad:chess]\npromotionPieceTypes = qx", "no piece has the letter 'x'"),
        ("[bad:chess]\npromotionPieceTypes = qk", "promotion to a king"),
        ("[bad:chess]\npromotionRegionWhite = z9", "'z9'"),
        ("[bad:chess]\nstartFen = k6*/8/8/8/8/8/8/K7 w", "walls"),
    ] {
        let catalog = read(&format!("[before:chess]\n{section}\n[after:before]")).unwrap();
        assert_eq!((catalog.sections.len(), catalog.refusals.len()), (2, 1), "{section}");
        assert!(catalog.refusals[0].why.contains(cause), "{}", catalog.refusals[0]);
    }
}

#[test]
fn text_that_is_no_file_of_variants_is_refused_whole() {
    for (text, line) in
        [("[a:chess]\r\n\r\ncastling\r\nmaxRank = 8", 3), ("pawn = p", 1), ("#\n[a:chess", 2)]
    {
        assert!(
            matches!(read(text), Err(CatalogError::Line { line: found, .. }) if found == line),
            "{text}"
        );
    }
    assert_eq!(read("# nothing").unwrap_err(), CatalogError::Empty);
    assert_eq!(read(&"[a]\n".repeat(MOST_SECTIONS + 1)).unwrap_err(), CatalogError::TooLarge);
    assert_eq!(read(&" ".repeat(LONGEST_FILE + 1)).unwrap_err(), CatalogError::TooLarge);
}

#[test]
fn every_embedded_parent_can_be_played() {
    let headers = include_str!("../src/games/fairy/parents.ini")
        .lines()
        .filter_map(|line| line.strip_prefix('['));
    let child =
        |header: &str| format!("[like-{0}:{0}]\n", header.split([':', ']']).next().unwrap());
    let catalog = read(&headers.map(child).collect::<String>()).unwrap();
    assert_eq!(catalog.refusals, []);
    assert_eq!(Catalog::built_in().refusals, []);
}

#[test]
fn any_mixture_of_keys_is_refused_or_plays_and_reads_its_own_fen() {
    let keys = [
        "maxFile = 1\nmaxRank = 12\nstartFen = k/r/p/1/1/1/1/1/1/P/R/K w KQkq",
        "maxFile = l\nmaxRank = 1\nstartFen = RKN6nkr w KQ",
        "maxFile = 2\nmaxRank = 2\nstartFen = Pp/pP",
        "startFen = r3k2r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq",
        "castlingKingsideFile = a",
        "castlingQueensideFile = h",
        "castlingQueensideFile = g",
        "castlingRank = 12",
        "castlingKingPiece = r",
        "castlingRookPieces = *",
        "commoner = k\ncastlingKingPiece = k",
        "king = k:RimnA",
        "customPiece1 = p:mWcFifmR3imnA\npawnTypes = p",
        "enPassantTypes = *",
        "promotionPieceTypes = p",
        "promotionPieceTypes = -",
        "promotionPawnTypes = rn",
        "promotionRegion = **",
        "mandatoryPawnPromotion = false",
        "doubleStepRegion = **",
        "extinctionValue = win\nextinctionPieceTypes = r",
        "extinctionPseudoRoyal = true\nextinctionPieceTypes = rq",
    ];
    let (mut random, mut played) = (seed::random(1), 0);
    for _ in 0..250 {
        let chosen: Vec<&str> = keys.sample(&mut random, 4).copied().collect();
        let text = format!("[mixed:chess]\n{}", chosen.join("\n"));
        let Some(section) = read(&text).unwrap().sections.pop() else { continue };
        let (game, mut position) = section.open::<WIDE>(None, false).unwrap();
        for _ in 0..80 {
            let (fen, moves) = (game.position_text(&position), game.legal_moves(&position));
            assert_eq!(
                section.open::<WIDE>(Some(&fen), false).map(|opened| opened.1),
                Ok(position),
                "{text}\n{fen}"
            );
            let Some(&mv) = moves.choose(&mut random) else { break };
            assert_eq!(
                game.read_move(&position, &moves, &game.move_text(&position, mv)),
                Ok(mv),
                "{text}\n{fen}"
            );
            position = game.after(&position, mv);
        }
        played += 1;
    }
    assert!(played > 150);
}

#[test]
fn variant_path_adds_variants_and_reports_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let (path, missing) =
        (folder.path().join("my variants.ini"), folder.path().join("missing.ini"));
    fs::write(&path, "[slow:chess]\ndoubleStep = false\n[house:chess]\npieceDrops = true").unwrap();
    let set =
        |path: &std::path::Path| format!("setoption name VariantPath value {}", path.display());
    let mut client = common::Client::start(&[]);
    let refusal = "variant 'house' is refused: no support for 'pieceDrops'";
    client.send(&format!("{}\nsetoption name UCI_Variant value house", set(&path)));
    assert_eq!(client.line(), format!("info string {refusal}"));
    assert_eq!(client.line(), format!("info string error: {refusal}"));

    client.send(&format!("{}\nsetoption name UCI_Variant value slow\ngo perft 1", set(&missing)));
    assert!(client.line().starts_with("info string error: option VariantPath"));
    assert_eq!(client.until("Nodes").pop().unwrap(), "Nodes searched: 12");

    fs::write(&path, "[slow:chess]\ndoubleStep = false\nimmobile = n").unwrap();
    client.send(&format!("{}\ngo perft 1", set(&path)));
    assert_eq!(client.until("Nodes").pop().unwrap(), "Nodes searched: 8");
}

#[test]
fn white_keeps_its_clock_and_its_place_in_pgn_when_black_begins() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("variants.ini");
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1";
    fs::write(&path, format!("[second:chess]\nstartFen = {start}")).unwrap();

    let context = Context { registry: Registry::with_file(&path).unwrap(), ..Context::default() };
    let mut board = context.registry.start("second").unwrap();
    board.play("f7f6 e2e4 g7g5 d1h5").unwrap();
    assert_eq!(board.white(), Player::Two);
    let text = Record::new(board).to_text(Format::Pgn).unwrap();
    assert!(text.contains("[Result \"1-0\"]"), "{text}");
    assert!(text.contains("1... f6 2. e4 g5 3. Qh5# 1-0"), "{text}");
    let resigned = record::parse("[Variant \"second\"] 1... f6 1-0", Format::Pgn, &context);
    assert_eq!(resigned.unwrap().result, State::Won(Player::Two));

    // With the wrong clock, this would think for hours.
    let option = format!("VariantPath={}", path.display());
    let arguments = ["--variant", "second", "--option", &option];
    let (lines, _) = common::pipe(&arguments, "go btime 1 wtime 999999999");
    assert!(lines.last().unwrap().starts_with("bestmove "));
}
