//! Every format: round trips, files as people write them, and bad files.

use std::path::Path;
use std::time::Duration;

use quadriga::engine::{Board, MAX_PLIES, Registry, Settings, Start, State};
use quadriga::game::{Player, seed};
use quadriga::record::{
    self, Context, Error, Format, MAX_LINE_BYTES, MAX_NESTING, MAX_TAGS, MAX_WORD_BYTES, Mark,
    Note, Reader, Record, Writer, san,
};
use rand::RngExt;

use Format::{Epd, Fen, Ggf, Obf, Pdn, Pgn, Text, Toml, Transcript};

const FORMATS: [Format; 9] = [Fen, Epd, Pgn, Pdn, Ggf, Transcript, Obf, Toml, Text];
const REVERSI: &str = "---------------------------OX------XO--------------------------- X";

fn within(variant: &str) -> Context {
    let registry = Registry::default();
    Context::new(&registry, registry.find(variant).unwrap(), &Settings::default())
}

fn open(variant: &str, position: &str) -> Board {
    let variant = within(variant).variant.unwrap();
    variant.open(Start::Text(position), &Settings::default()).unwrap()
}

fn parse(text: &str, format: Format) -> Record {
    record::parse(text, format, &Context::default())
        .unwrap_or_else(|error| panic!("{error}: {text}"))
}

/// Each record's moves, or its error.
fn outline(text: impl AsRef<[u8]>, format: Format) -> Vec<String> {
    let describe = |record: Result<Record, Error>| match record {
        Ok(record) => record.board.played_texts().join(" "),
        Err(error) => error.to_string(),
    };
    Reader::new(text.as_ref(), format, &Context::default()).map(describe).collect()
}

#[track_caller]
fn assert_refused(text: &str, format: Format, start: &str) {
    let error = record::parse(text, format, &Context::default()).unwrap_err().to_string();
    assert!(error.starts_with(start), "{error}");
}

fn play_on(board: &mut Board, plies: usize, seed: u64) {
    let mut random = seed::random(seed);
    for _ in 0..plies {
        if board.move_count() > 0 {
            let index = random.random_range(0..board.move_count());
            board.play_move(index);
        }
    }
}

/// Games of many lengths, half of them from a position in the middle of another.
fn random_games(context: &Context) -> Vec<Record> {
    let variant = context.variant.as_ref().unwrap();
    let game = |seed: u64| {
        let mut board = variant.open(Start::Varied(seed), &context.settings).unwrap();
        if seed % 2 == 1 {
            play_on(&mut board, 6 + seed as usize / 2, seed);
            board = variant.open(Start::Text(&board.position_text()), &context.settings).unwrap();
        }
        play_on(&mut board, [0, 1, 30, 200, 200][seed as usize % 5], seed);
        Record::new(board)
    };
    (0..20).map(game).collect()
}

#[test]
fn every_variant_comes_back_from_every_format_that_suits_it() {
    for variant in Registry::default().variants() {
        let own = within(variant.name());
        let games = random_games(&own);
        for format in FORMATS.into_iter().filter(|format| format.suits(variant)) {
            let games = &games[if format == Toml { 2..3 } else { 0..games.len() }];
            let mut writer = Writer::new(Vec::new(), format);
            games.iter().for_each(|game| writer.write(game).unwrap());
            let bytes = writer.into_inner();
            // A game names its variant, and a position does not.
            let context = if format.holds_moves() { &within("warcaby8") } else { &own };
            let read: Vec<_> = Reader::new(&bytes[..], format, context).collect();
            assert_eq!(read.len(), games.len(), "{variant:?} {format}");
            for (game, back) in games.iter().zip(read) {
                let text = game.to_text(format).unwrap();
                let back = back.unwrap_or_else(|error| panic!("{error}: {text}"));
                assert_eq!(format!("{:?}", back.board), format!("{:?}", game.board), "{text}");
                if format.holds_moves() {
                    assert_eq!(back.board.played(), game.board.played(), "{text}");
                    assert_eq!(back.result, game.result, "{text}");
                }
            }
        }
    }
}

#[test]
fn san_names_each_legal_move_apart() {
    for variant in Registry::default().variants().iter().filter(|variant| Pgn.suits(variant)) {
        for game in random_games(&within(variant.name())) {
            let mut board = open(variant.name(), &game.board.position_text());
            for index in 0..board.move_count() {
                let text = san::play(&mut board, index);
                board.undo();
                assert_eq!(san::read(&board, &text), Ok(index), "{text} in {board:?}");
                assert_eq!(san::read(&board, &board.move_text(index)), Ok(index), "{board:?}");
            }
        }
    }
}

#[test]
fn san_is_written_by_the_standard() {
    let queens = "6k1/8/8/8/Q2Q4/8/8/Q3K3 w - - 0 1";
    let castles = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1";
    for (variant, position, coordinates, expected) in [
        ("chess", queens, "a4d1", "Qa4d1"),
        ("chess", queens, "a1d1", "Q1d1"),
        ("chess", queens, "d4d1", "Qdd1"),
        ("chess", castles, "e5d6", "exd6"),
        ("chess", castles, "b7a8q", "bxa8=Q+"),
        ("chess", castles, "e1c1", "O-O-O"),
        ("chess", "4k3/4r3/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"),
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8#"),
        ("chess960", "k7/8/8/8/8/8/8/5K1R w H - 0 1", "f1h1", "O-O"),
        ("chess960", "k7/8/8/8/8/8/8/5K1R w H - 0 1", "f1g1", "Kg1"),
        ("chess960", "k7/8/8/8/8/8/8/6KR w H - 0 1", "g1h1", "O-O"),
        ("capablanca", "k9/9P/10/10/10/10/10/5K3R w K - 0 1", "j7j8c", "j8=C+"),
        ("capablanca", "k9/9P/10/10/10/10/10/5K3R w K - 0 1", "f1i1", "O-O"),
        ("shako", "10/k8P/10/10/10/10/10/10/5K4/10 w - - 0 1", "j9j10e", "j10=E"),
    ] {
        let board = open(variant, position);
        let index = board.find_move(coordinates).unwrap();
        assert_eq!(san::write(&board, index), expected);
        assert_eq!(san::read(&board, expected), Ok(index));
    }
}

#[test]
fn san_is_read_as_people_write_it() {
    let board = open("chess", "r3k3/1P6/8/3pP3/8/2n2N2/1P1B4/RN2K2R w KQq d6 0 1");
    let read = |text: &str| san::read(&board, text).map(|index| board.move_text(index));
    for (expected, spellings) in [
        ("f3d4", "Nd4 nd4 ND4 ♘d4 Nfd4 Nf3-d4 f3d4 F3D4 Nd4!? Nd4+"),
        ("e5d6", "exd6 ed6 exd6e.p. e:d6 EXD6 e5xd6"),
        ("b7b8q", "b8=Q b8Q b8q b8/Q b7b8q b8=Q+"),
        ("e1g1", "O-O 0-0 o-o OO e1g1 e1h1 Kg1"),
        ("b2c3", "bxc3"),
        ("d2c3", "Bxc3"),
        ("d2e3", "be3"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(read(text).as_deref(), Ok(expected), "{text}");
        }
    }
    for text in ["b8", "BXC3"] {
        assert!(read(text).unwrap_err().to_string().starts_with("ambiguous"), "{text}");
    }
    for text in ["d6", "Qd4", "O-O-O", "e6=Q", "Nd0", "Nd99", "", "x", "é4", "--"] {
        assert!(read(text).unwrap_err().to_string().starts_with("illegal"), "{text}");
    }
}

#[test]
fn annotations_and_layout_change_nothing() {
    for text in [
        "1. e4 e5 2. Nf3 1-0",
        "e4 e5 Nf3",
        "1 e4 e5 2 Nf3",
        "Club games, 2024 (round 1)\n-----\n\n[Event \"a\"]\n1. e4 e5 2. Nf3",
        "\u{feff}[Event \"a\"]\r\n\r\n1.e4\te5\r\n2.Nf3\r\n\u{1a}",
        "[Event \"a\"]\r1.e4 ; not d4 {\re5\u{a0}2.Nf3\r",
        "% escape\n[white \"O\"Neil\\\"][Black \"]\"] 1. e4!? $1 1... e5 +- 2. Nf3$14 ½-½ {end}",
        "{first} 1. e4 {a ( ; \n\n[%clk 1:00] 1-0} (1. d4 {)} d5 (1... Nf6 0-1) *) 1. ... e5 2. Nf3 *",
    ] {
        assert_eq!(outline(text, Pgn), ["e2e4 e7e5 g1f3"], "{text}");
    }
    for text in [
        "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 2-0",
        "01.32-28 19 - 23 02.28:19! 14x 23(?) 3.37-32* -+ (3. 1-0) 10-14 4.41-37 05-10 *",
        "/FEN \"W:W31-50:B1-20.\"/ 32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-\n10 1-1",
    ] {
        assert_eq!(
            outline(text, Pdn),
            ["32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-10"],
            "{text}"
        );
    }
    for text in [
        "f5d6c3d3c4",
        "F5 D6 C3 D3 C4 ; a remark",
        "f5, d6, c3, d3, c4 33-31",
        "1. f5 d6\n2. c3 d3\n3. c4\n",
        "f5\nd6\nc3\nd3\nc4\n",
        &format!("{REVERSI}\nf5d6c3d3c4"),
    ] {
        assert_eq!(outline(text, Transcript), ["f5 d6 c3 d3 c4"], "{text}");
    }
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_next_is_read() {
    for (bad, expected) in [
        ("1. e4\nKe7 2. d4 *", "line 6: illegal move 'Ke7': Black has no such move"),
        ("1. e4 (1. d4", "line 5: a variation's ( is never closed"),
        ("1. e4 { and", "line 5: a comment's { is never closed"),
        ("1. e4 ) e5", "line 5: a ) closes nothing"),
        ("1. e4 -- 2. d4", "line 5: illegal move '--': a game cannot have a null move"),
        ("[White Tal]\n1. e4", "line 5: '[White Tal]' is not a tag"),
        ("[FEN \"8/8 w\"]\n1. e4", "line 5: bad position"),
        ("[Variant \"Atomic\"]\n1. e4", "line 5: unknown variant 'Atomic'"),
        ("[Variant \"reversi\"]\n1. e4", "line 5: a .pgn file cannot hold reversi"),
    ] {
        let text = format!("[Event \"1\"]\n1. d4\n\n[Event \"2\"]\n{bad}\n\n[Event \"3\"]\n1. c4");
        let games = outline(text, Pgn);
        assert_eq!([&games[0], &games[2][..], &games.len().to_string()], ["d2d4", "c2c4", "3"]);
        assert!(games[1].starts_with(expected), "{games:?}");
    }
    assert_eq!(
        outline("1 (;GM[Othello]B[f5]\n(;B[f5]B[d6];)(;TY[10];)\n(;TY[8a];)\n2 (;B[d3];)", Ggf),
        [
            "line 1: the game's (; is never closed by ;)",
            "line 2: 'd6' is out of turn: White is to move",
            "line 2: 'TY[10]' is not reversi on 8x8",
            "line 3: 'TY[8a]' is not reversi on 8x8",
            "d3",
        ]
    );
    assert_eq!(
        outline("f5d6\nf5a1\n\nd3c3", Text),
        ["f5 d6", "line 2: illegal move 'a1': it turns no disc", "d3 c3"]
    );
}

#[test]
fn games_part_without_results_or_moves() {
    let text = "[Event \"a\"]\n\n[Event \"b\"]\n[Event \"c\"]\n1. e4\n[White \"d\"] 1. d4 * 1. c4";
    assert_eq!(outline(text, Pgn), ["", "", "e2e4", "d2d4", "c2c4"]);
    assert_refused("My game 1. e4\n[Event \"a\"] 1. d4", Pgn, "line 1: illegal move 'My'");
    let reader = || Reader::new(text.as_bytes(), Pgn, &Context::default());
    assert_eq!(reader().count(), 5);
    assert_eq!(reader().nth(2).unwrap().unwrap().line, 4);
}

#[test]
fn limits_are_enforced() {
    let nested = |depth: usize| format!("1. e4 {}{} e5", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(outline(nested(MAX_NESTING), Pgn), ["e2e4 e7e5"]);
    assert_refused(&nested(MAX_NESTING + 1), Pgn, "line 1: variations are limited");
    let longest = "Nf3 Nf6 Ng1 Ng8\n".repeat(MAX_PLIES / 4);
    assert_eq!(parse(&longest, Pgn).board.played().len(), MAX_PLIES);
    assert_refused(&(longest + "e4"), Pgn, "line 25001: a game is limited");
    let tags: String = (0..=MAX_TAGS).map(|number| format!("[T{number} \"\"]")).collect();
    assert_refused(&tags, Pgn, "line 1: tags are limited");
    assert!(outline("e".repeat(MAX_WORD_BYTES + 1), Pgn)[0].contains("limit of 255 bytes"));
    for format in FORMATS {
        let endless = std::io::BufReader::new(std::io::repeat(b'x'));
        let results: Vec<_> = Reader::new(endless, format, &Context::default()).collect();
        let [Err(error)] = &results[..] else { panic!("{results:?}") };
        assert_eq!(
            error.to_string(),
            format!("line 1: a line is limited to {MAX_LINE_BYTES} bytes")
        );
        assert_refused("1\0.\0", format, "line 1: this is not UTF-8");
        assert_refused(" \n", format, "it holds no");
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut random = seed::random(1);
    let noise =
        ["é", "\"", "\\", "[", "]", "(;", ")", "{", "/", ";", ":", "\n", " ", "0", "x", "…"];
    for variant in ["chess", "shako", "russian", "reversi", "filler8x7"] {
        let context = within(variant);
        let mut game = random_games(&context).swap_remove(7);
        game.set_tag("Black", "name");
        for (format, text) in FORMATS.iter().filter_map(|&its| Some((its, game.to_text(its).ok()?)))
        {
            let mut refused = 0;
            for _ in 0..300 {
                let mut text = text.clone();
                for _ in 0..random.random_range(1..4) {
                    let start = text.floor_char_boundary(random.random_range(0..text.len()));
                    let end = text.ceil_char_boundary(start + random.random_range(0..3));
                    text.replace_range(start..end, noise[random.random_range(0..noise.len())]);
                }
                refused +=
                    Reader::new(text.as_bytes(), format, &context).filter(Result::is_err).count();
            }
            assert!(refused > 0, "{variant} {format}");
        }
    }
}

#[test]
fn a_file_is_read_in_its_own_variant_or_the_current_or_the_usual() {
    let fen = "4k3/8/8/8/8/8/8/4K3 w";
    for (current, format, text, expected) in [
        ("reversi", Pgn, "1. e4", "chess"),
        ("gothic", Pgn, "1. e4", "gothic"),
        ("gothic", Pgn, "[Variant \"From Position\"] 1. e4", "chess"),
        ("chess", Pgn, "[Variant \"Fischer Random\"] 1. e4", "chess960"),
        ("chess", Pgn, "[Variant \"Los Alamos Chess\"] 1. e3", "losalamos"),
        ("chess", Pdn, "1. 32-28", "international"),
        ("czech", Pdn, "1. c3-d4", "czech"),
        ("czech", Pdn, "[GameType \"21,B,8,8,N1,0\"] 1. 11-15", "checkers"),
        ("reversi", Epd, fen, "chess"),
        ("chess960", Fen, fen, "chess960"),
        ("chess", Fen, "W:W31:B1.", "international"),
        ("pool", Fen, "[FEN \"W:W31:B1\"]", "pool"),
        ("chess", Fen, REVERSI, "reversi"),
        ("chess", Text, "f5d6", "reversi"),
        ("chess", Text, "c4 e6", "chess"),
        ("reversi", Text, "f5 d6", "reversi"),
        ("pool", Text, "B:W31:B1", "pool"),
        ("filler", Text, "0123/2345/4501 1", "filler"),
    ] {
        let record = record::parse(text, format, &within(current)).unwrap();
        assert_eq!(record.board.variant().name(), expected, "{text}");
    }
    for game_type in ["40", "20,W,12,12,N2,0", "23,W,8,8,A0,0"] {
        assert_refused(&format!("[GameType \"{game_type}\"] *"), Pdn, "line 1: GameType");
    }
    assert_refused("[Format \"Quadriga 2\"] *", Text, "line 1: the format is 'Quadriga 2'");
}

#[test]
fn the_chess960_option_does_not_show_in_a_file() {
    let settings = Settings { chess960: true, ..Settings::default() };
    let chess = within("chess").variant.unwrap();
    let text = |start| Record::new(chess.open(start, &settings).unwrap()).to_text(Pgn).unwrap();
    assert!(text(Start::Usual).ends_with("[Variant \"Standard\"]\n\n*\n\n"));
    assert!(text(Start::Text("k7/8/8/8/8/8/8/6KR w K -")).contains("[Variant \"Chess960\"]"));
}

#[test]
fn pdn_has_the_standard_s_types_results_and_captures() {
    let written = |variant: &str, position: &str, moves: &str| {
        let mut board = open(variant, position);
        board.play(moves).unwrap();
        let text = Record::new(board).to_text(Pdn).unwrap();
        text[text.find("[Result").unwrap()..].split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let forked = "W:WK16:B13,27,28,44";
    for capture in open("international", forked).move_texts() {
        let expected = if capture.ends_with("x8") { capture.clone() } else { continue };
        assert!(written("international", forked, &capture).ends_with(&format!("1. {expected} *")));
    }
    assert_refused(&format!("[FEN \"{forked}\"]\n1. 16x8"), Pdn, "line 2: ambiguous move '16x8'");
    assert_eq!(
        written("international", "W:W32:B27,17", "32x12"),
        r#"[Result "2-0"] [GameType "20"] [FEN "W:W32:B17,27"] 1. 32x12 *"#
    );
    assert_eq!(
        written("russian", "W:WKc3:Bd4", "c3xe5"),
        r#"[Result "1-0"] [GameType "25"] [FEN "W:WKc3:Bd4"] 1. c3xe5 *"#
    );
    assert_eq!(
        written("checkers", "B:W15:B11", "11x18"),
        r#"[Result "1-0"] [GameType "21"] [FEN "B:W15:B11"] 1... 11x18 *"#
    );
}

#[test]
fn names_and_comments_stay_text() {
    let name = "a \"b\" \\] [Result \"0-1\"] ;) B[a1]; Żółć\\";
    for (variant, format) in [("chess", Pgn), ("checkers", Pdn), ("reversi", Ggf), ("filler", Text)]
    {
        let mut game = random_games(&within(variant)).swap_remove(2);
        game.set_player(Player::One, name);
        game.set_player(Player::Two, "two\nlines");
        game.set_tag("Bad \"] name", "value");
        game.result = State::Won(Player::Two);
        let comment = format!("}} 1-0\n\n[Event \"x\"] {}", "% ".repeat(60));
        game.notes = vec![Note { mark: Some(Mark::Dubious), comment, time: None }; 3];
        let text = game.to_text(format).unwrap();
        assert_eq!(outline(&text, format), [game.board.played_texts().join(" ")], "{text}");
        let back = parse(&text, format);
        assert_eq!(Player::BOTH.map(|player| back.player(player)), [Some(name), Some("two lines")]);
        assert_eq!(back.result, game.result);
    }
}

#[test]
fn notes_follow_their_moves() {
    let mut game = parse("[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 30\"] Kh8 Kd2 Kg8 Ra8", Pgn);
    let note = |mark, comment: &str| Note { mark, comment: comment.into(), time: None };
    game.notes = vec![note(Some(Mark::Blunder), ""), note(None, "Ra8 mates")];
    let text = game.to_text(Pgn).unwrap();
    assert!(
        text.ends_with("\n30... Kh8 $4 31. Kd2 {Ra8 mates} 31... Kg8 32. Ra8# 1-0\n\n"),
        "{text}"
    );
}

#[test]
fn epd_keeps_its_operations() {
    let line =
        "4k3/8/8/8/8/8/8/R3K3 w Q - hmvc 3; fmvn 9; bm O-O-O Ra8+; am Kf1; id \"a; \\\"b\\\"\";\n";
    let record = parse(&format!("# a suite\n\n{line}"), Epd);
    let texts = |moves: Vec<usize>| moves.into_iter().map(|index| record.board.move_text(index));
    assert!(texts(record.best_moves().unwrap()).eq(["e1c1", "a1a8"]));
    assert!(texts(record.avoided_moves().unwrap()).eq(["e1f1"]));
    assert_eq!((record.tag("id"), record.line), (Some("a; \"b\""), 3));
    assert_eq!(record.board.position_text(), "4k3/8/8/8/8/8/8/R3K3 w Q - 3 9");
    assert_eq!(record.to_text(Epd).unwrap(), line);
    assert_eq!(parse("4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 ;D1 16 ;D2 71", Epd).tag("D2"), Some("71"));
    assert!(parse("4k3/8/8/8/8/8/8/R3K3 w - - bm Qa8", Epd).best_moves().is_err());
}

#[test]
fn obf_s_best_scores_are_its_answers() {
    let line = format!("{REVERSI}; D3:+2; F5:+2; C4:-4;\n");
    let record = parse(&line, Obf);
    assert_eq!(record.tag("bm"), Some("d3 f5"));
    assert_eq!(record.best_moves().unwrap().len(), 2);
    assert_eq!(record.to_text(Obf).unwrap(), line);
}

#[test]
fn ggf_takes_passes_given_or_left_out() {
    let start = format!("(;GM[Othello]PB[b]RE[-64.00:r]BO[8\n{}]", REVERSI.replace('X', "*"));
    let moves = "B[D3/1.5/1:02.5]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]";
    for ending in ["B[PA]W[e3];)", "W[e3];)"] {
        let game = parse(&format!("{start}{moves}{ending}"), Ggf);
        assert_eq!(game.board.played_texts()[7..], ["c1", "pass", "e3"]);
        assert_eq!((game.player(Player::One), game.result), (Some("b"), State::Won(Player::Two)));
        assert_eq!(game.notes[0].time, Some(Duration::from_millis(62_500)));
        assert!(game.to_text(Ggf).unwrap().ends_with("W[c1]B[PA]W[e3];)\n"));
        assert_eq!(game.to_text(Transcript).unwrap(), "d3c3b3b2f5a3a1c1e3\n");
    }
}

#[test]
fn the_reversi_app_s_files_load_and_save_alike() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/reversi-toml");
    for row in include_str!("data/reversi-toml/expected.tsv").lines().skip(1) {
        let [name, position, moves] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let record = record::load(&folder.join(name), 1, &Context::default()).unwrap();
        let mut legal = record.board.move_texts();
        legal.sort();
        assert_eq!([record.board.position_text(), legal.join(" ")], [position, moves]);
        let text = std::fs::read_to_string(folder.join(name)).unwrap();
        assert!(record.to_text(Toml).unwrap().lines().eq(text.lines()));
        assert_eq!(parse(&text.replace('0', "3"), Toml).board.position_text(), position);
        assert_refused(&text.replacen("0]", "4]", 1), Toml, "line 3: a row is 8 numbers");
        assert_refused(&text.replace("\"\n", "ish\"\n"), Toml, "line 1: player is");
    }
}
