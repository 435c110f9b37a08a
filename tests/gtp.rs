//! GTP, through the binary.

mod common;

use common::{Client, pipe};

/// Black must pass after these.
const BEFORE_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
/// Black takes every disc.
const WIPEOUT: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";

/// The replies to `script`, after `moves` have been played.
fn after(moves: &str, script: &str) -> Vec<String> {
    let plays = moves.split_whitespace().zip(["B", "W"].iter().cycle());
    let opening: String = plays.map(|(mv, side)| format!("play {side} {mv}\n")).collect();
    let text = pipe(&[], format!("quadriga-limit depth 2\n{opening}{script}")).0.join("\n") + "\n";
    assert!(text.ends_with("\n\n"), "{text:?}");
    let mut replies: Vec<_> =
        text.split_terminator("\n\n").map(|it| it.trim().to_owned()).collect();
    let rest = replies.split_off(1 + opening.lines().count());
    assert!(replies.iter().all(|reply| reply == "="), "{replies:?}");
    rest
}

#[test]
fn ids_comments_and_untidy_lines_are_read() {
    let script =
        "7 protocol_version # which?\r\n\r\n# nothing\n  8\tPLAY  Black\tF5\u{1}\r\n9 frob\n10";
    assert_eq!(after("", script), ["=7 2", "=8", "?9 unknown command", "?10 unknown command"]);
}

#[test]
fn every_listed_command_is_known() {
    for name in after("", "list_commands")[0][2..].lines() {
        let replies = after("", &format!("known_command {name}\n{name}"));
        assert_eq!(replies[0], "= true");
        assert_ne!(replies[1], "? unknown command");
    }
    assert_eq!(after("", "known_command loadsgf"), ["= false"]);
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    for script in ["play B PASS\nplay W E3", "genmove black\nplay white e3", "play white e3"] {
        let replies = after(BEFORE_PASS, &format!("{script}\ngogui-rules_board"));
        assert!(replies.iter().all(|reply| reply.starts_with('=')), "{replies:?}");
        assert!(replies.last().unwrap().contains("OOOOO..."), "{replies:?}");
    }
    assert_eq!(after(BEFORE_PASS, "genmove b"), ["= pass"]);
    assert!(["= E3", "= F6"].contains(&after(BEFORE_PASS, "genmove white")[0].as_str()));
}

#[test]
fn undo_takes_back_one_command_with_the_pass_that_it_implied() {
    for script in ["play w e3\nundo", "genmove w\nundo", "reg_genmove w", "play w a8"] {
        let replies = after(BEFORE_PASS, &format!("{script}\ngogui-rules_legal_moves"));
        assert_eq!(replies.last().unwrap(), "= pass", "{script}");
    }
    assert_eq!(after("f5", "undo\nundo"), ["=", "? cannot undo"]);
}

#[test]
fn a_finished_game_takes_passes_and_has_a_score() {
    let script = "genmove w\nplay b pass\nfinal_score\ngogui-rules_final_result\n\
                  gogui-rules_legal_moves\nundo\nundo\nundo\nfinal_score";
    assert_eq!(
        after(WIPEOUT, script),
        [
            "= pass",
            "=",
            "= B+64",
            "= Black wins by 64 discs.",
            "=",
            "=",
            "=",
            "=",
            "? cannot score"
        ]
    );
}

#[test]
fn gogui_gets_the_board_with_row_one_at_the_bottom() {
    let replies =
        after("f5", "gogui-rules_board\ngogui-rules_legal_moves\ngogui-rules_side_to_move");
    assert_eq!(replies[0].lines().collect::<Vec<_>>()[3..5], ["...XXX..", "...OX..."]);
    assert_eq!(replies[1..], ["= F4 D6 F6", "= white"]);
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    for (line, refusal) in [
        ("play w d6", "illegal move 'd6': it is black's turn"),
        ("genmove w", "it is black's turn"),
        ("play b pass", "illegal move 'pass': a side that can place a disc may not pass"),
        ("play b j9", "illegal move 'j9': a move is a square from a1 to h8, or pass"),
        ("play red f5", "syntax error: 'red' is not black or white"),
        ("play b", "syntax error: the form is: play COLOUR MOVE"),
        ("boardsize 19", "unacceptable size"),
        ("set_game Go", "unsupported game"),
        ("time_left b soon 0", "the time cannot be 'soon'"),
        ("quadriga-limit depth", "depth needs a number"),
        ("quadriga-option UCI_Variant chess", "unknown option 'UCI_Variant'"),
    ] {
        let replies = after("f5 d6", &format!("{line}\nplay b c3"));
        assert_eq!(replies, [format!("? {refusal}"), "=".to_owned()]);
    }
}

#[test]
fn a_new_game_forgets_the_side_to_move_of_an_edited_board() {
    let edit =
        "quadriga-position ---------------------------OX------XO--------------------------- O";
    for new_game in ["clear_board", "boardsize 8", "set_game Othello"] {
        let turn = "gogui-rules_side_to_move";
        let replies = after("", &format!("{edit}\n{turn}\n{new_game}\n{turn}"));
        assert_eq!(replies, ["=", "= white", "=", "= black"]);
    }
}

#[test]
fn a_hint_says_how_far_it_can_be_trusted() {
    assert!(after("", "quadriga-hint")[0].contains(" depth 2 pv "));
    let row = include_str!("data/reversi-solved.tsv").lines().nth(1).unwrap();
    let [position, _, score, best] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
    let script = format!("quadriga-position {position}\nquadriga-limit depth 60\nquadriga-hint");
    let hint = after("", &script).pop().unwrap();
    assert!(
        hint.starts_with(&format!("= {} score {score}.00 exact", best.to_uppercase())),
        "{hint}"
    );
}

#[test]
fn any_clock_limits_a_search() {
    // At depth 60, only a clock can end these.
    for clock in
        ["time_settings 1 0 0", "time_settings 0 1 50", "time_left b 0 0", "time_left b 1 40"]
    {
        let replies = after("", &format!("quadriga-limit depth 60\n{clock}\ngenmove b"));
        assert_eq!(replies[2].len(), "= F5".len(), "{replies:?}");
    }
}

#[test]
fn quit_waits_its_turn_but_an_interrupt_does_not() {
    let replies = after("", "quadriga-limit depth 9\nquadriga-hint\nquit\nname");
    assert!(replies[1].contains(" depth 9 ") && replies[2..] == ["="], "{replies:?}");

    let mut client = Client::start(&[]);
    client.send("quadriga-limit depth 60\n1 genmove b\n# interrupt");
    assert_eq!(client.until("=1").pop().unwrap().len(), "=1 F5".len());
}
