//! Filler's solver against known values and plain minimax, and its play on boards of every size.

mod common;

use std::collections::HashMap;
use std::time::Duration;

use quadriga::engine::{Board, Registry, Report, Settings, Start, Strategy};
use quadriga::game::{Player, Reason, seed};
use quadriga::search::{Bound, Certainty, Control, Limits, Memory, Solve};
use rand::RngExt;

fn open(variant: &str, start: Start, (width, height, colours): (usize, usize, usize)) -> Board {
    let settings = Settings {
        filler_width: Some(width),
        filler_height: Some(height),
        filler_colours: Some(colours),
        ..Settings::default()
    };
    Registry::default().find(variant).unwrap().open(start, &settings).unwrap()
}

fn read(variant: &str, text: &str) -> Board {
    open(variant, Start::Text(text), (2, 2, 3))
}

fn search(board: &Board, settings: &Settings, limits: Limits) -> Report {
    let mut memory = Memory::new(8).unwrap();
    board.search(settings, &limits.into(), &mut memory, &Control::new(false), &mut |_| ()).unwrap()
}

fn solve(board: &Board, lines: usize, solve: Solve) -> Report {
    let limits = Limits { solve: Some(solve), ..Limits::default() };
    let report = search(board, &Settings { lines, ..Settings::default() }, limits);
    assert_eq!(report.certainty, Certainty::Exact, "{board:?}");
    report
}

fn lead(board: &Board, player: Player) -> i32 {
    let counts = board.counts().unwrap();
    counts[player.index()] as i32 - counts[(!player).index()] as i32
}

/// Each move's exact margin, having checked that its line ends the game with that margin.
fn margins(board: &Board) -> Vec<i32> {
    let mut margins = vec![i32::MIN; board.move_count()];
    for variation in solve(board, 10, Solve::Margin).variations {
        let mut end = board.clone();
        variation.steps.iter().for_each(|step| end.play_move(step.index));
        assert!(end.outcome().is_some(), "{variation:?} in {board:?}");
        assert_eq!(100 * lead(&end, board.turn()), variation.value.hundredths(), "{board:?}");
        margins[variation.steps[0].index] = lead(&end, board.turn());
    }
    margins
}

/// Each move's margin, by trying everything.
fn minimax(board: &mut Board, known: &mut HashMap<u64, i32>) -> Vec<i32> {
    let count = board.move_count();
    let margin = |index| {
        board.play_move(index);
        let margin = known.get(&board.key()).copied().unwrap_or_else(|| {
            minimax(board, known).into_iter().max().unwrap_or_else(|| lead(board, board.turn()))
        });
        known.insert(board.key(), margin);
        board.undo();
        -margin
    };
    (0..count).map(margin).collect()
}

fn known_boards() -> impl Iterator<Item = (Board, &'static str)> {
    let rows = include_str!("data/filler-solved.tsv").lines().skip(1);
    rows.map(|row| row.split_once('\t').unwrap()).map(|(text, all)| (read("filler8x7", text), all))
}

#[test]
fn every_colour_of_the_known_boards_has_its_known_margin() {
    assert_eq!(known_boards().count(), 30);
    for (board, expected) in known_boards() {
        let named = board.move_texts().into_iter().zip(margins(&board));
        let found: Vec<_> = named.map(|(colour, margin)| format!("{colour}:{margin}")).collect();
        assert_eq!(found.join(" "), expected, "{board:?}");
    }
}

/// Half of the positions are close to the limit of plies without gain, which can change the result.
#[test]
fn tiny_boards_are_solved_as_plain_minimax_solves_them() {
    let mut random = seed::random(9);
    let mut changed_by_the_limit = 0;
    for seed in 0..96 {
        let colours = [3, 4, 4, 4, 5, 5, 6, 8][seed % 8];
        let (width, height) = match colours {
            3 | 4 => (random.random_range(3..=6), 3),
            5 | 6 => (random.random_range(3..=4), 3),
            _ => (3, 2),
        };
        let variant = ["filler", "filler8x7"][seed / 8 % 2];
        let start = open(variant, Start::Varied(seed as u64), (width, height, colours));
        let (mut known, mut results) = (HashMap::new(), Vec::new());
        for idle in [0, random.random_range(13..20)] {
            let text = start.position_text();
            let mut board = read(variant, &format!("{}{idle}", text.strip_suffix('0').unwrap()));
            let expected = minimax(&mut board, &mut known);
            assert_eq!(margins(&board), expected, "{board:?}");

            let best = *expected.iter().max().unwrap();
            let report = solve(&board, 1, Solve::Margin);
            assert_eq!(report.best().value.hundredths(), 100 * best, "{board:?}");
            assert_eq!(expected[report.best_move().index], best, "{board:?}");
            let report = solve(&board, 1, Solve::Outcome);
            assert_eq!(report.best().value.hundredths().signum(), best.signum(), "{board:?}");
            assert_eq!(expected[report.best_move().index].signum(), best.signum(), "{board:?}");
            results.push(expected);
        }
        changed_by_the_limit += usize::from(results[0] != results[1]);
    }
    assert!(changed_by_the_limit >= 4, "{changed_by_the_limit}");
}

#[test]
fn an_ordinary_search_hands_over_to_the_solver() {
    let limits = Limits { move_time: Some(Duration::from_secs(600)), ..Limits::default() };
    let report = search(&known_boards().nth(1).unwrap().0, &Settings::default(), limits);
    assert_eq!((report.certainty, report.best().bound), (Certainty::Exact, Bound::Exact));
    assert_eq!((&*report.best_move().text, report.best().value.hundredths()), ("1", 600));
}

#[test]
fn a_stopped_solve_claims_nothing() {
    let (lines, _) = common::pipe(&["--variant", "filler"], "go solve nodes 20000\n");
    assert!(lines.last().unwrap().starts_with("bestmove "), "{lines:?}");
    assert!(
        !lines.iter().any(|line| line.contains("exact") || line.contains("error")),
        "{lines:?}"
    );
}

#[test]
fn games_against_greedy_are_won_filled_and_ended_exactly_at_every_size() {
    let limits = Limits { nodes: Some(1500), ..Limits::default() };
    let greedy = Settings { strategy: Strategy::Greedy, ..Settings::default() };
    for shape in [(5, 5, 10), (13, 9, 4), (21, 21, 6), (30, 30, 10), (64, 64, 5)] {
        let mut total = 0;
        for favourite in Player::BOTH {
            let mut board = open("filler", Start::Varied(1), shape);
            let mut promised = None;
            while board.outcome().is_none() {
                let searches = board.turn() == favourite;
                let settings = if searches { Settings::default() } else { greedy.clone() };
                let report = search(&board, &settings, limits);
                if searches && report.certainty == Certainty::Exact {
                    let margin = Some(report.best().value.hundredths() / 100);
                    assert!(margin >= promised, "{board:?}");
                    promised = margin;
                }
                board.play_move(report.best_move().index);
            }
            assert_eq!(board.outcome().unwrap().reason, Reason::FullBoard, "{board:?}");
            assert!(lead(&board, favourite) >= promised.unwrap(), "{board:?}");
            total += lead(&board, favourite);
        }
        assert!(total > 0, "{shape:?}");
    }
}

#[test]
fn a_won_game_is_finished_without_waiting() {
    let board = read("filler", "0000000/0123400/0000000/0000055 1");
    let report = solve(&board, 1, Solve::Margin);
    assert_eq!((report.best().value.hundredths(), report.best().steps.len()), (2400, 7));
}
