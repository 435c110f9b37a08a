//! Hub 2, through the binary.

mod common;

use common::{Client, pipe};

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";
const SMALL_START: &str = "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

fn replies(script: impl AsRef<[u8]>) -> Vec<String> {
    pipe(&["hub"], script).0
}

/// A position with White to move, from its pieces' letters and squares.
fn position(squares: usize, pieces: &[(char, usize)]) -> String {
    let letter = |square| pieces.iter().find(|piece| piece.1 == square).map_or('e', |it| it.0);
    ['W'].into_iter().chain((1..=squares).map(letter)).collect()
}

/// The value of a field that has no spaces.
fn field<'a>(line: &'a str, key: &str) -> &'a str {
    let value = line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {key} in {line}"))
}

fn last_info(lines: &[String]) -> &str {
    lines.iter().rfind(|line| line.starts_with("info ")).unwrap()
}

#[test]
fn every_declared_parameter_takes_its_value() {
    let greeting = replies("hub");
    assert_eq!(greeting.last().unwrap(), "wait");
    let declared = greeting.iter().filter(|line| line.starts_with("param "));
    let script: String = declared
        .map(|it| format!("set-param name={} value={}\n", field(it, "name"), field(it, "value")))
        .collect();
    for name in ["variant", "tt-size", "threads", "skill-level", "tablebase-path"] {
        assert!(script.contains(name), "{name}");
    }
    assert_eq!(pipe(&["hub"], script + "init"), (vec!["ready".to_owned()], 0));
}

#[test]
fn small_boards_are_numbered_as_pydraughts_numbers_them() {
    // In each, the last move must be answered by one capture.
    for (variant, numbering, moves, capture) in [
        ("english", "usual", "11-15 22-18", "15x22x18"),
        ("russian", "usual", "10-14 23-19", "14x23x19"),
        ("brazilian", "usual", "10-14 23-19", "14x23x19"),
        ("italian", "usual", "22-19 11-14", ""),
        ("russian", "position", "22-18 11-15", "18x11x15"),
        ("english", "position", "22-18 11-15", "18x11x15"),
    ] {
        let lines = replies(format!(
            "set-param name=variant value={variant}\nset-param name=numbering value={numbering}\n\
             pos pos={SMALL_START} moves=\"{moves}\"\nlevel depth=2\ngo think"
        ));
        assert!(lines[0].starts_with("info "), "{variant}: {lines:?}");
        assert!(field(lines.last().unwrap(), "move").starts_with(capture), "{variant}: {lines:?}");
    }
}

#[test]
fn a_capture_is_known_by_its_victims() {
    let fork = position(50, &[('W', 16), ('b', 13), ('b', 27), ('b', 28), ('b', 44)]);
    let after = |moves: &str| replies(format!("pos pos={fork} moves={moves}"));
    let ambiguous = &after("16x8")[0];
    assert!(ambiguous.contains("ambiguous move '16x8'"), "{ambiguous}");
    assert!(ambiguous.contains("16x8x13x27x28") && ambiguous.contains("16x8x13x27x44"));
    assert!(after("16x8x44x27x13").is_empty());
    for wrong in ["16x8x44", "16x49x35x8", "16-11"] {
        assert!(after(wrong)[0].contains("a capture is compulsory"), "{wrong}");
    }
}

#[test]
fn a_win_is_scored_by_its_distance_and_a_lost_game_has_no_move() {
    let last_man = position(50, &[('w', 32), ('b', 27)]);
    let lines = replies(format!("pos pos={last_man}\nlevel depth=3\ngo think"));
    assert_eq!(field(last_info(&lines), "score"), "99.99");
    assert_eq!(lines.last().unwrap(), "done move=32x21x27");
    assert_eq!(replies(format!("pos pos={last_man} moves=32x21\ngo think")), ["done"]);
}

#[test]
fn every_kind_of_level_gives_a_move() {
    for level in ["nodes=500", "move-time=1e-2", "time=-1.5 inc=1", "time=0", "moves=9 time=0.1"] {
        let lines = replies(format!("pos pos={START}\nlevel {level}\ngo think"));
        assert!(lines[0].starts_with("info "), "{level}");
        assert!(lines.last().unwrap().starts_with("done move="), "{level}");
    }
}

#[test]
fn levels_add_up_and_last_until_they_are_replaced() {
    let depth = |script: &str| field(last_info(&replies(script)), "depth").parse::<u32>().unwrap();
    assert_eq!(depth("level depth=3\nlevel time=1000\ngo think"), 3);
    assert_eq!(depth("level depth=3\ngo think\npos start\ngo analyze"), 3);
    assert!(depth("level depth=1\ngo think\nlevel nodes=5000\ngo think") > 1);
}

#[test]
fn pondering_and_analysis_go_on_until_released() {
    for (start, release) in
        [("level depth=2\ngo ponder", "ponder-hit"), ("level infinite\ngo analyze", "stop")]
    {
        let mut client = Client::start(&["hub"]);
        client.send(start);
        client.until("info depth=2");
        client.send("ping");
        assert!(!client.until("pong").iter().any(|line| line.starts_with("done")));
        // The search keeps to the position that it began in.
        client.send("pos start moves=32-28");
        client.send(release);
        let done = client.until("done").pop().unwrap();
        assert!(field(&done, "move").starts_with('3'), "{done}");
        assert_eq!(client.finish(), (vec![], 0));
    }
}

#[test]
fn untidy_and_unknown_input_changes_nothing() {
    let clean = replies(format!("pos pos={START} moves=\"32-28 19-23\"\nlevel depth=4\ngo think"));
    let untidy = replies(format!(
        "\u{feff}POS\tflag  pos = \"{START}\" Moves=\" 32-28\t19-23 \"\r\n\r\nchat text=\"a=b\"\r\n\
         level  depth=4 style=wild\r\nstop\r\nponder-hit\r\nGo Think\r\n"
    ));
    assert_eq!((untidy.len(), untidy.last()), (clean.len(), clean.last()));
}

#[test]
fn a_malformed_line_is_one_error_and_the_engine_goes_on() {
    for (line, cause) in [
        ("level depth=x", "depth cannot be 'x'"),
        ("level time=NaN", "time cannot be 'NaN'"),
        ("level move-time=1e99", "move-time cannot be"),
        ("level", "level needs"),
        ("set-param name=threads", "the form is"),
        ("set-param name=treads value=2", "unknown option 'treads'"),
        ("set-param name=tt-size value=99", "16 to 36"),
        ("set-param name=a\"b value=\"2", "no closing quote"),
    ] {
        let (lines, status) = pipe(&["hub"], format!("{line}\nping"));
        assert!(lines[0].starts_with("error message=\"") && lines[0].contains(cause), "{lines:?}");
        assert_eq!(
            (lines[0].matches('"').count(), &lines[1..], status),
            (2, &["pong".into()][..], 1)
        );
    }
}

#[test]
fn after_a_refused_position_or_variant_nothing_is_searched() {
    for (line, cause) in [
        (format!("pos pos={SMALL_START}"), "32 squares, but the variant is international"),
        (format!("pos pos={}", START.replace('e', "x")), "'x' is not w, b, W, B or e"),
        (format!("pos pos={START} moves=\"32-28 32-28\""), "at move 2"),
        (format!("pos pos={START} moves=32-28 19-23"), "needs quotes"),
        (format!("pos pos={START} moves=\"32-28"), "no closing quote"),
        ("pos".to_owned(), "the form is"),
        ("set-param name=variant value=frisian".to_owned(), "unknown variant 'frisian'"),
        ("set-param name=variant value=chess".to_owned(), "Hub is for draughts"),
    ] {
        let lines = replies(format!("{line}\nnew-game\ngo think"));
        assert!(lines[0].contains(cause) && lines[1].contains(cause), "{lines:?}");
        assert_eq!(lines[2..], ["done"]);
    }
}

#[test]
fn a_skill_level_weakens_play_but_not_analysis() {
    let depth = |mode: &str| {
        let script = format!("set-param name=skill-level value=0\nlevel depth=5\ngo {mode}");
        field(last_info(&replies(script)), "depth").to_owned()
    };
    assert_eq!([depth("think"), depth("analyze"), depth("analyze\ngo think")], ["1", "5", "1"]);
}
