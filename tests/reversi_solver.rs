//! Reversi's exact solver, through the protocol.

mod common;

use common::{Client, pipe, public_data};
use quadriga::game::{Game, Notation, Player, seed};
use quadriga::games::reversi::{Board, Move, Position, Reversi};
use rand::RngExt;
use rand::seq::IndexedRandom;

const REVERSI: [&str; 2] = ["--variant", "reversi"];
const HARD: &str = "--XOOO----OOO----OOOXOO--OOOOXO--OXOXXX-OOXXXX----X-XX---------- X";

/// A table's rows: position, empty squares, margin and best moves, after `skip` other columns.
fn rows(table: &str, skip: usize) -> Vec<(&str, u32, i32, &str)> {
    let lines = table.lines().filter(|line| !line.starts_with('#'));
    let fields = lines.map(|line| line.split('\t').skip(skip).collect::<Vec<_>>());
    fields.map(|row| (row[0], row[1].parse().unwrap(), row[2].parse().unwrap(), row[3])).collect()
}

fn go(client: &mut Client, position: &str, limits: &str) -> Vec<String> {
    client.send(&format!("position fen {position}\ngo {limits}"));
    client.until("bestmove")
}

fn client(options: &[(&str, usize)]) -> Client {
    let mut client = Client::start(&REVERSI);
    for (name, value) in options {
        client.send(&format!("setoption name {name} value {value}"));
    }
    client
}

fn after<'a>(lines: &'a [String], prefix: &str) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| line.strip_prefix(prefix)?.split(' ').next())
}

/// The margins and moves of the last `count` principal lines.
fn principal_lines(lines: &[String], count: usize) -> Vec<(i32, &str)> {
    let all = lines.iter().filter_map(|line| {
        let score: i32 = line.split_once(" cp ")?.1.split(' ').next()?.parse().ok()?;
        Some((score / 100, line.split_once(" pv ")?.1))
    });
    let all: Vec<_> = all.collect();
    all[all.len() - count..].to_vec()
}

/// Plays a line that must end the game, and returns the first mover's margin.
fn play_out(mut position: Position, line: &str) -> i32 {
    let mut sign = 1;
    for text in line.split(' ') {
        let mv = Reversi.read_move(&position, &Reversi.legal_moves(&position), text).unwrap();
        (position, sign) = (Reversi.after(&position, mv), -sign);
    }
    assert!(Reversi.legal_moves(&position).is_empty(), "{line} stops early");
    sign * position.board().final_margin()
}

fn check_known(rows: &[(&str, u32, i32, &str)], client: &mut Client) {
    assert!(!rows.is_empty());
    for &(text, _, margin, best) in rows {
        let lines = go(client, text, "solve");
        assert_eq!(after(&lines, "info string exact "), Some(&*margin.to_string()), "{text}");
        assert!(best.contains(after(&lines, "bestmove ").unwrap()), "{text}");
        let (_, line) = principal_lines(&lines, 1)[0];
        assert_eq!(play_out(Reversi::new(Some(text)).unwrap().1, line), margin, "{text}");
    }
}

fn solved(empties: std::ops::RangeInclusive<u32>) -> Vec<(&'static str, u32, i32, &'static str)> {
    let mut rows = rows(include_str!("data/reversi-solved.tsv"), 0);
    rows.retain(|row| empties.contains(&row.1));
    rows
}

#[test]
fn known_endings_come_out_right_on_one_thread_and_two() {
    check_known(&solved(0..=18), &mut client(&[]));
    check_known(&solved(0..=18), &mut client(&[("Threads", 2), ("Hash", 1)]));
}

#[test]
#[ignore = "takes about ten seconds in a release build"]
fn long_known_endings_come_out_right() {
    check_known(&solved(19..=64), &mut client(&[("Threads", 2)]));
}

#[test]
fn the_short_ffo_endings_come_out_right() {
    let Some(folder) = public_data("the FFO endings") else { return };
    let table = std::fs::read_to_string(folder.join("reversi-ffo.tsv")).unwrap();
    let mut rows = rows(&table, 1);
    rows.retain(|row| row.1 <= 16);
    check_known(&rows, &mut client(&[]));
}

fn negamax(position: &Position) -> i32 {
    let values = Reversi.legal_moves(position).into_iter().map(|mv| value(position, mv));
    values.max().unwrap_or_else(|| position.board().final_margin())
}

fn value(position: &Position, mv: Move) -> i32 {
    -negamax(&Reversi.after(position, mv))
}

/// Endings of random games, and boards where one side has so few discs that it often passes or is
/// wiped out.
fn seeded_positions() -> Vec<Position> {
    let mut random = seed::random(7);
    let mut positions = Vec::new();
    for number in 0..160 {
        let mut position = Position::start();
        let empties = if number < 6 { 11 } else { number % 9 + 1 };
        while let Some(&mv) = Reversi.legal_moves(&position).choose(&mut random)
            && position.board().empties() > empties
        {
            position = Reversi.after(&position, mv);
        }
        if number % 2 == 1 {
            let discs = !position.board().empty();
            let few = random.random::<[u64; 4]>().into_iter().fold(discs, |few, mask| few & mask);
            let board = Board { mover: few, waiter: discs ^ few };
            position =
                Position::new(if number % 4 == 1 { board } else { board.passed() }, Player::Two);
        }
        positions.push(position);
    }
    positions.retain(|position| !Reversi.legal_moves(position).is_empty());
    positions
}

#[test]
fn every_move_has_the_value_that_negamax_gives() {
    let mut clients = [1, 2].map(|threads| client(&[("MultiPV", 32), ("Threads", threads)]));
    let (mut passes, mut early_ends) = (0, 0);
    for position in seeded_positions() {
        let (text, moves) = (Reversi.position_text(&position), Reversi.legal_moves(&position));
        let named = |&mv: &Move| (value(&position, mv), Reversi.move_text(&position, mv));
        let expected: Vec<_> = moves.iter().map(named).collect();
        for client in &mut clients {
            let lines = go(client, &text, "solve");
            let found = principal_lines(&lines, moves.len());
            assert!(found.is_sorted_by_key(|&(margin, _)| -margin), "{text}");
            for (margin, name) in &expected {
                let &(found, line) = found.iter().find(|line| line.1.starts_with(name)).unwrap();
                assert_eq!((found, play_out(position, line)), (*margin, *margin), "{text} {name}");
                let discs = line.split(' ').filter(|&text| text != "pass").count();
                passes += usize::from(line.contains("pass"));
                early_ends += usize::from(discs < position.board().empties() as usize);
            }
        }
    }
    assert!(passes > 50 && early_ends > 10, "{passes} passes, {early_ends} early ends");
}

#[test]
fn an_outcome_has_the_sign_of_the_margin_and_its_move_keeps_it() {
    let mut client = client(&[]);
    for (text, _, margin, _) in solved(0..=14) {
        let lines = go(&mut client, text, "solve outcome");
        let sign = match after(&lines, "info string outcome ") {
            Some(outcome) => i32::from(outcome == "win") - i32::from(outcome == "loss"),
            None => after(&lines, "info string exact ").unwrap().parse::<i32>().unwrap().signum(),
        };
        assert_eq!(sign, margin.signum(), "{text}");
        let best = after(&lines, "bestmove ").unwrap();
        let lines = go(&mut client, text, &format!("solve searchmoves {best}"));
        let kept: i32 = after(&lines, "info string exact ").unwrap().parse().unwrap();
        assert_eq!(kept.signum(), sign, "{text}");
    }
}

#[test]
fn a_search_that_can_reach_the_end_hands_over_to_the_solver() {
    let (text, _, margin, _) = solved(18..=18)[2];
    for limits in ["depth 18", "movetime 60000", "p1time 900000 p2time 900000"] {
        let lines = go(&mut client(&[]), text, limits);
        assert_eq!(after(&lines, "info string exact "), Some(&*margin.to_string()), "{limits}");
        assert!(after(&lines, "info string selective ").is_some(), "{limits}");
    }
}

#[test]
fn a_solve_that_is_cut_short_claims_nothing() {
    for start in [format!("fen {HARD}"), "startpos".to_owned()] {
        let script =
            format!("setoption name Threads value 2\nposition {start}\ngo solve nodes 200000\n");
        let (lines, _) = pipe(&REVERSI, script);
        assert_eq!(after(&lines, "info string exact "), None);
        assert_eq!(after(&lines, "bestmove ").map(str::len), Some(2));
    }
}
