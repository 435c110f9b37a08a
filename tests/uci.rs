//! UCI as real clients speak it.

mod common;

use common::{Client, pipe};

const MATE_IN_ONE: &str = "position fen 7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const CASTLING: &str = "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

/// The replies to a script, without the `info` lines of searches.
fn replies(script: &str) -> Vec<String> {
    pipe(&[], script).0.into_iter().filter(|line| !line.starts_with("info depth")).collect()
}

fn best_move(line: &str) -> &str {
    line.strip_prefix("bestmove ").expect(line).split(' ').next().unwrap()
}

fn is_error(line: &str) -> bool {
    line.starts_with("info string error: ")
}

#[test]
fn with_no_time_it_still_scores_and_moves() {
    for go in [
        "go wtime -50 btime 1000",
        "go btime 1000",
        "go wtime 1",
        "go movetime 0",
        "go nodes 0",
        "go depth 0",
    ] {
        let (lines, status) = pipe(&[], format!("moves\n{go}\n"));
        let [moves, .., info, best] = &lines[..] else { panic!("{lines:?}") };
        assert!(info.contains(" score cp ") && moves.contains(best_move(best)), "{lines:?}");
        assert_eq!(status, 0);
    }
}

#[test]
fn an_endless_search_holds_its_move_until_released() {
    for (go, release) in [
        ("go infinite", "stop"),
        ("go ponder wtime 100 btime 100", "ponderhit"),
        ("go ponder depth 1", "stop"),
    ] {
        let mut client = Client::start(&[]);
        client.send(&format!("{MATE_IN_ONE}\n{go}"));
        client.until(if go.contains("depth") { "info depth 1 " } else { "info depth 127 " });
        client.send("isready");
        assert_eq!(client.line(), "readyok");
        client.send(release);
        assert_eq!(client.line(), "bestmove a1a8");
    }
}

#[test]
fn isready_is_answered_while_the_search_goes_on() {
    let mut client = Client::start(&[]);
    client.send("go depth 100\nfen\nisready");
    assert!(
        client.until("readyok").iter().all(|line| line.starts_with("info") || line == "readyok")
    );
    assert!(client.line().starts_with("info depth"));
    client.send("stop");
    client.until("bestmove");
    assert!(client.line().starts_with("fen "));
}

#[test]
fn each_go_gets_exactly_one_bestmove() {
    for (script, count) in [
        ("go ponder wtime 1000 btime 1000\nstop\nstop\n", 1),
        ("go depth 100\ngo infinite\ngo ponder\nstop\n", 3),
        ("go ponder movetime 5\nponderhit\nponderhit\n", 1),
        ("go infinite\ngo depth 2\n", 2),
        ("go depth 100\nquit\ngo depth 1\n", 1),
    ] {
        let lines = replies(script);
        assert!(
            lines.len() == count && lines.iter().all(|line| best_move(line).len() == 4),
            "{lines:?}"
        );
    }
}

#[test]
fn stop_while_idle_does_not_cut_the_next_search_short() {
    let (lines, _) = pipe(&[], "stop\nponderhit\ngo depth 9\n");
    assert!(
        lines[0].starts_with("info depth 1 ")
            && lines[lines.len() - 2].starts_with("info depth 9 ")
    );
}

#[test]
fn options_take_any_case_and_an_empty_value() {
    let script = "setoption name SyzygyPath\nsetoption name syzygypath value\nsetoption name SYZYGYPATH value <empty>\n\
        setoption name move overhead value 30\nsetoption name Threads value 2\nsetoption name hash value 4\n\
        setoption name UCI_ShowWDL value True\nsetoption name Clear Hash\nsetoption name mUlTiPv value 3\ngo depth 1\n";
    let (lines, status) = pipe(&[], script);
    assert_eq!((lines.len(), status), (4, 0), "{lines:?}");
    let chances = lines[2].split_once("multipv 3 ").unwrap().1.split_once(" wdl ").unwrap().1;
    assert_eq!(
        chances.split(' ').take(3).map(|word| word.parse::<u32>().unwrap()).sum::<u32>(),
        1000
    );
}

#[test]
fn every_announced_option_takes_its_default() {
    let defaults = replies("uci\n").into_iter().filter_map(|line| {
        let (name, rest) = line.strip_prefix("option ")?.split_once(" type ")?;
        Some(format!("setoption {name} value {}\n", rest.split(' ').nth(2).unwrap_or("")))
    });
    let script: String = defaults.collect();
    assert!(script.lines().count() > 10);
    assert_eq!(pipe(&[], script), (vec![], 0));
}

#[test]
fn a_four_field_fen_may_be_followed_by_an_empty_move_list() {
    assert_eq!(
        replies("position fen 7k/8/8/8/8/8/8/KR6 b - - moves\nfen\n"),
        ["fen 7k/8/8/8/8/8/8/KR6 b - - 0 1"]
    );
}

#[test]
fn castling_is_read_both_ways_and_written_as_asked() {
    let chess960 = |on: bool| format!("setoption name UCI_Chess960 value {on}\n");
    let variant = "setoption name UCI_Variant value chess960\n";
    for (setup, written, other) in [
        (String::new(), "e1g1", "e1h1"),
        (chess960(true), "e1h1", "e1g1"),
        (chess960(true) + &chess960(false), "e1g1", "e1h1"),
        (variant.to_owned(), "e1h1", "e1g1"),
        (variant.to_owned() + &chess960(false), "e1h1", "e1g1"),
    ] {
        let lines = replies(&format!("{setup}{CASTLING}\nmoves\nplay e1h1\nfen\n"));
        assert!(lines[0].contains(written) && !lines[0].contains(other), "{setup}");
        assert!(lines[1].contains("/R4RK1 b"));
    }
    assert!(replies(&format!("{CASTLING}\n{}moves\n", chess960(true)))[0].contains("e1h1"));
}

#[test]
fn with_no_move_go_says_none() {
    assert_eq!(
        replies(&format!("{MATE_IN_ONE} moves a1a8\ngo depth 3\nmoves\n")),
        ["bestmove (none)", "moves"]
    );
}

#[test]
fn a_draw_on_the_board_is_reported_but_play_goes_on() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
    let lines = replies(&format!(
        "position startpos moves {moves}\nstatus\ngo depth 3\nposition startpos moves {moves} e2e4\nstatus\n"
    ));
    assert!(lines[0].starts_with("status result draw turn p1 reason repetition"));
    assert_eq!(best_move(&lines[1]).len(), 4);
    assert!(lines[2].starts_with("status result ongoing turn p2"));
}

#[test]
fn after_a_refused_position_the_old_one_is_never_searched() {
    let long = format!("position startpos moves {}", "g1f3 ".repeat(1 << 20));
    for position in [
        &b"position fen blah"[..],
        b"position fen 8/8/8/8/8/8/8/4K3 w - - 0 1",
        b"position fen 4k3/8/8/8/8/8/8/K3R3 w - - 0 1",
        b"position startpos moves e2e4 e2e4",
        b"position startpos e2e4",
        b"position",
        b"position startpos moves \xff",
        long.as_bytes(),
    ] {
        let (lines, status) =
            pipe(&[], [position, b"\ngo depth 1\nfen\nposition startpos\ngo depth 1\n"].concat());
        assert!(is_error(&lines[0]) && is_error(&lines[1]) && is_error(&lines[3]), "{lines:?}");
        assert!(lines[0].len() < 300);
        assert_eq!(
            (lines[2].as_str(), best_move(&lines[5]).len(), status),
            ("bestmove (none)", 4, 1)
        );
    }
}

#[test]
fn an_unknown_variant_is_never_played_as_chess() {
    let set = "setoption name UCI_Variant value";
    let lines = replies(&format!(
        "{set} bughouse\nucinewgame\nposition startpos\ngo depth 1\n{set} Othello\nmoves\n"
    ));
    assert!(lines[..4].iter().all(|line| is_error(line) && line.contains("bughouse")), "{lines:?}");
    assert_eq!(lines[4..], ["bestmove (none)", "moves d3 c4 f5 e6"]);
    assert_eq!(pipe(&["--variant", "bughouse"], ""), (vec![], 1));
}

#[test]
fn a_refused_command_is_one_line_and_changes_nothing() {
    for command in [
        "play e7e5 e2e4",
        "setoption name Hash value 0",
        "setoption name Threads value many",
        "setoption name Nonsense value 1",
        "setoption name Strategy value cunning",
        "setoption name FillerWidth value 1",
        "setoption name BookFile value missing.bin",
        "setoption name SyzygyPath value missing",
        "setoption Hash 1",
        "go depth",
        "go depth -1",
        "go dept 3",
        "go perft 500",
        "fen please",
        "xyzzy",
    ] {
        let (lines, status) = pipe(&[], format!("play e2e4\nfen\n{command}\nfen\n"));
        assert!(
            lines.len() == 3 && is_error(&lines[1]) && lines[0] == lines[2],
            "{command}: {lines:?}"
        );
        assert_eq!(status, 1);
    }
    assert_eq!(pipe(&[], "xyzzy\nquit\n").1, 0);
}

#[test]
fn untidy_lines_are_read_as_clean_ones() {
    let clean = replies("position startpos moves e2e4 e7e5\nfen\ngo depth 5\n");
    assert_eq!(
        replies(
            "\u{feff}\r\n  POSITION\tstartpos   Moves e2e4\t E7E5 \r\n\r\n\nfen\r\ngo  depth\t5"
        ),
        clean
    );
}

#[test]
fn a_new_game_starts_afresh() {
    let fresh = pipe(&[], "go depth 8\n").0;
    let again =
        pipe(&[], "position fen 7k/8/8/8/8/8/8/KR6 b - -\ngo depth 8\nucinewgame\ngo depth 8\n").0;
    let nodes = |lines: &[String]| lines[lines.len() - 2].split(" nps ").next().unwrap().to_owned();
    assert_eq!((nodes(&again), again.last()), (nodes(&fresh), fresh.last()));
}

#[test]
fn go_mate_and_searchmoves_are_obeyed() {
    // The key move is quiet, and the mate needs a zugzwang.
    let (lines, _) = pipe(&[], "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -\ngo mate 2\n");
    assert!(lines[lines.len() - 2].contains("score mate 2 "));
    assert_eq!(best_move(lines.last().unwrap()), "a1a6");
    let lines = replies(&format!(
        "{MATE_IN_ONE}\ngo searchmoves a1a2 a1b1 depth 4\ngo searchmoves a1h8\ngo solve\n"
    ));
    assert!(["a1a2", "a1b1"].contains(&best_move(&lines[0])));
    assert!(
        is_error(&lines[1])
            && is_error(&lines[3])
            && lines[2] == "bestmove (none)"
            && lines[2] == lines[4]
    );
}

#[test]
fn wtime_is_whites_clock_in_draughts_and_player_ones_in_reversi() {
    // With the wrong clock, each of these would think for hours.
    for (variant, go) in [
        ("checkers", "go btime 1 wtime 999999999"),
        ("international", "go wtime 1 btime 999999999"),
        ("reversi", "go wtime 1 btime 999999999"),
        ("checkers", "go p1time 1 p2time 999999999"),
    ] {
        let (lines, _) = pipe(&["--variant", variant], go);
        assert_ne!(best_move(lines.last().unwrap()), "(none)");
    }
}

#[test]
fn perft_divides_on_any_number_of_threads_and_can_be_stopped() {
    for threads in [1, 3] {
        let lines = replies(&format!("setoption name Threads value {threads}\ngo perft 3\n"));
        assert!(lines.len() == 21 && lines.contains(&"e2e4: 600".to_owned()));
        assert_eq!(lines[20], "Nodes searched: 8902");
    }
    assert_eq!(replies("go perft 20\nstop\n"), ["info string perft was stopped"]);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    use std::process::{Command, Stdio};
    let mut command = Command::new(common::BINARY);
    let mut child =
        command.arg("go depth 100").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_log_is_a_transcript() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a log.txt");
    let option = "setoption name Debug Log File";
    assert_eq!(
        replies(&format!("{option} value {}\nisready\n{option}\nfen\n", path.display())).len(),
        2
    );
    let log = std::fs::read_to_string(path).unwrap();
    assert!(
        log.contains("< isready") && log.contains("> readyok") && !log.contains("> fen"),
        "{log}"
    );
}

#[test]
fn a_storm_of_commands_gets_one_bestmove_for_each_go() {
    use rand::seq::IndexedRandom;
    let commands = [
        "go depth 5",
        "go infinite",
        "go ponder wtime 30 btime 30",
        "go movetime 2",
        "go nodes 3000",
        "stop",
        "stop",
        "ponderhit",
        "isready",
        "position startpos",
        "position fen blah",
        "ucinewgame",
        "setoption name Hash value 2",
        "setoption name MultiPV value 2",
        "setoption name UCI_Variant value reversi",
        "setoption name UCI_Variant value chess",
        "setoption name UCI_Variant value filler8x7",
        "setoption name UCI_Variant value checkers",
    ];
    let (mut random, mut client) = (quadriga::game::seed::random(1), Client::start(&[]));
    client.send("setoption name Threads value 2");
    let script: Vec<&str> = (0..3000).map(|_| *commands.choose(&mut random).unwrap()).collect();
    for burst in script.chunks(5) {
        client.send(&burst.join("\n"));
        std::thread::sleep(std::time::Duration::from_micros(1500));
    }
    let (lines, _) = client.finish();
    for (sent, reply) in [("go", "bestmove"), ("isready", "readyok")] {
        let replies = lines.iter().filter(|line| line.starts_with(reply)).count();
        assert_eq!(replies, script.iter().filter(|line| line.starts_with(sent)).count());
    }
}

#[test]
fn any_line_end_will_do() {
    for end in ["\n", "\r\n", "\r"] {
        let (lines, status) = pipe(&[], ["play e2e4", "", "undo", "isready"].join(end));
        assert_eq!((lines, status), (vec!["readyok".to_owned()], 0), "{end:?}");
    }
}

#[test]
fn a_rating_limits_the_search_only_when_asked_to() {
    let nodes = |options: &str| -> u64 {
        let lines = pipe(&[], format!("{options}\ngo nodes 60000")).0;
        let last = lines.iter().rev().find_map(|line| line.split_once(" nodes ")).unwrap().1;
        last.split(' ').next().unwrap().parse().unwrap()
    };
    let limited = |rating| {
        nodes(&format!(
            "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {rating}"
        ))
    };
    let (least, most) = quadriga::engine::RATINGS.into_inner();
    let (weak, strong) = (limited(least), limited(most));
    assert!(weak < strong / 4 && strong < 30_000, "{weak}, {strong}");
    assert!(nodes(&format!("setoption name UCI_Elo value {least}")) >= 60_000);
}

#[test]
fn a_deep_search_sees_through_zugzwang() {
    let lines = pipe(&[], "position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo nodes 3000000 depth 40").0;
    assert!(lines[lines.len() - 2].contains("score mate 2 "), "{:?}", &lines[lines.len() - 2..]);
}
