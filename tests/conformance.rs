//! What every registered variant must do. A new game is tested by registering it.

mod common;

use std::collections::HashSet;

use quadriga::engine::{
    Board, Openings, Registry, Report, Settings, Start, State, Strategy, Value, Variant,
};
use quadriga::game::{MoveKind, Verdict, seed, vector};
use quadriga::search::{Bound, Control, Limits, Memory};
use rand::RngExt;

fn variants() -> Vec<Variant> {
    Registry::default().variants().to_vec()
}

/// Every position of a seeded random game, each with the moves that led to it.
fn random_game(variant: &Variant, seed: u64, mut visit: impl FnMut(&Board)) -> Board {
    let mut random = seed::random(seed);
    let mut board = variant.open(Start::Varied(seed), &Settings::default()).unwrap();
    loop {
        visit(&board);
        if board.status().state != State::Ongoing {
            return board;
        }
        assert!(board.played().len() < 20_000, "{board:?} does not end");
        let index = random.random_range(0..board.move_count());
        board.play_move(index);
    }
}

/// Positions with a move, spread over some random games and including their last.
fn samples(variant: &Variant, games: u64, each: usize) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..games {
        let end = random_game(variant, seed, |_| ());
        let last = end.played().len() - 1;
        for plies in (0..each).map(|step| last - last * step * step / (each * each)) {
            boards.push(end.clone());
            boards.last_mut().unwrap().rewind(plies);
        }
    }
    boards
}

fn search(
    board: &Board,
    settings: &Settings,
    limits: Limits,
    mut check: impl FnMut(&Report),
) -> Report {
    let mut memory = Memory::new(1).unwrap();
    board.search(settings, &limits.into(), &mut memory, &Control::new(false), &mut check).unwrap()
}

#[test]
fn text_round_trips_and_keys_equal_fresh_ones() {
    for variant in variants() {
        for seed in 0..4 {
            random_game(&variant, seed, |board| {
                let text = board.position_text();
                let fresh = variant.open(Start::Text(&text), &Settings::default()).expect(&text);
                assert_eq!(fresh.position_text(), text);
                assert_eq!(fresh.key(), board.key(), "{board:?}");
                assert_eq!(fresh.move_texts(), board.move_texts(), "{board:?}");
                for (index, text) in board.move_texts().iter().enumerate() {
                    assert!(!text.contains(char::is_whitespace));
                    assert_eq!(board.find_move(text), Ok(index), "{text} in {board:?}");
                    assert_eq!(
                        board.find_move(&text.to_uppercase()),
                        Ok(index),
                        "{text} in {board:?}"
                    );
                }
            });
        }
    }
}

#[test]
fn random_games_end_replay_and_undo() {
    for variant in variants() {
        for seed in 0..20 {
            let mut keys = Vec::new();
            let mut board = random_game(&variant, seed, |board| keys.push(board.key()));
            let mut again = variant.open(Start::Varied(seed), &Settings::default()).unwrap();
            again.play(&board.played_texts().join(" ")).unwrap();
            assert_eq!((again.key(), again.status()), (board.key(), board.status()));
            while let Some(key) = keys.pop() {
                assert_eq!(board.key(), key);
                assert_eq!(board.undo(), !keys.is_empty());
            }
        }
    }
}

#[test]
fn a_moves_shape_covers_every_cell_that_changes_hands() {
    for variant in variants() {
        for board in samples(&variant, 4, 8) {
            let (width, height) = board.size();
            for index in 0..board.move_count() {
                let (shape, mut next) = (board.move_shape(index), board.clone());
                next.play_move(index);
                assert_eq!(next.turn(), !board.turn());
                let changed = (0..width * height)
                    .filter(|&cell| board.cell(cell).owner != next.cell(cell).owner);
                let unexplained = changed
                    .filter(|cell| !shape.path.contains(cell) && !shape.taken.contains(cell));
                let rook_cells = if matches!(shape.kind, MoveKind::Castle { .. }) { 2 } else { 0 };
                assert!(
                    unexplained.count() <= rook_cells,
                    "{} in {board:?}",
                    board.move_text(index)
                );
            }
        }
    }
}

#[test]
fn every_variation_is_legal_and_ends_with_the_game() {
    for variant in variants() {
        for (number, board) in samples(&variant, 3, 4).iter().enumerate() {
            let settings =
                Settings { lines: 1 + number % 3, threads: 1 + number % 2, ..Settings::default() };
            search(board, &settings, Limits { nodes: Some(8000), ..Limits::default() }, |report| {
                assert_eq!(report.variations.len(), settings.lines.min(board.move_count()));
                let firsts: HashSet<_> =
                    report.variations.iter().map(|line| line.steps[0].index).collect();
                assert_eq!(firsts.len(), report.variations.len());
                for variation in &report.variations {
                    let mut end = board.clone();
                    for step in &variation.steps {
                        assert_eq!(
                            end.status().state,
                            State::Ongoing,
                            "{variation:?} in {board:?}"
                        );
                        end.play(&step.text).unwrap();
                    }
                    if let (Value::Plies(plies), Bound::Exact) = (variation.value, variation.bound)
                    {
                        let winner = if plies > 0 { board.turn() } else { !board.turn() };
                        assert_eq!(
                            end.status().state,
                            State::Won(winner),
                            "{variation:?} in {board:?}"
                        );
                        assert_eq!(
                            variation.steps.len(),
                            plies.unsigned_abs() as usize,
                            "{board:?}"
                        );
                    }
                }
            });
        }
    }
}

fn negamax(board: &mut Board, depth: u32, ply: i32) -> i32 {
    if let Some(outcome) = board.outcome() {
        return match outcome.verdict {
            Verdict::Loss => Value::Plies(-ply).hundredths(),
            Verdict::Draw => 0,
            Verdict::Win => Value::Plies(ply).hundredths(),
            Verdict::Margin(margin) => 100 * margin,
        };
    }
    if depth == 0 {
        return board.evaluate().hundredths();
    }
    let count = board.move_count();
    let value = |index| {
        board.play_move(index);
        let value = -negamax(board, depth - 1, ply + 1);
        board.undo();
        value
    };
    (0..count).map(value).max().unwrap()
}

/// This also shows that each incremental evaluation equals a fresh one, which `negamax` uses.
#[test]
fn with_pruning_off_the_search_is_plain_negamax() {
    let settings = Settings { selective: false, ..Settings::default() };
    let stop = Control::new(false);
    for variant in variants() {
        for mut board in samples(&variant, 2, 5) {
            let leaves = |depth: u32| -> u64 {
                (0..board.move_count())
                    .map(|index| board.perft_after(index, depth - 1, stop.halt_flag()))
                    .sum()
            };
            let depth = (2..=6).take_while(|&depth| leaves(depth) < 15_000).last().unwrap_or(2);
            let report = search(
                &board,
                &settings,
                Limits { depth: Some(depth), ..Limits::default() },
                |_| (),
            );
            let expected = negamax(&mut board, depth, 0);
            assert_eq!(report.best().value.hundredths(), expected, "depth {depth} in {board:?}");
        }
    }
}

#[test]
fn search_beats_greedy_and_random() {
    for variant in variants() {
        let mut openings = Openings::new(&variant, &Settings::default(), 1).unwrap();
        let mut lead = |stronger: Strategy, weaker: Strategy, games: usize| {
            let mut memory = Memory::new(1).unwrap();
            let mut play = |game: usize| {
                let mut board = openings.generate().unwrap();
                let favourite = if game.is_multiple_of(2) { board.turn() } else { !board.turn() };
                while board.status().state == State::Ongoing {
                    let strategy = if board.turn() == favourite { stronger } else { weaker };
                    let mut request = quadriga::engine::Request::from(Limits {
                        nodes: Some(1000),
                        ..Limits::default()
                    });
                    request.seed = board.key() ^ board.played().len() as u64;
                    let settings = Settings { strategy, ..Settings::default() };
                    let report = board.search(
                        &settings,
                        &request,
                        &mut memory,
                        &Control::new(false),
                        &mut |_| (),
                    );
                    board.play_move(report.unwrap().best_move().index);
                }
                match board.status().state {
                    State::Won(winner) if winner == favourite => 1,
                    State::Won(_) => -1,
                    _ => 0,
                }
            };
            (0..games).map(&mut play).sum::<i32>()
        };
        assert!(lead(Strategy::Search, Strategy::Greedy, 6) >= 3, "{variant:?}");
        assert!(lead(Strategy::Search, Strategy::Random, 4) >= 3, "{variant:?}");
    }
}

#[test]
fn the_bench_is_the_same_at_every_vector_level() {
    let mut families = HashSet::new();
    for variant in variants().into_iter().filter(|variant| families.insert(variant.family)) {
        let nodes = |(level, _): (&str, _)| {
            let (lines, _) = common::pipe(
                &["bench", "--depth", "4", "--variant", variant.name(), "--vector", level],
                "",
            );
            lines.last().unwrap().split_once(" nodes ").unwrap().0.to_owned()
        };
        let counts: HashSet<String> = vector::available().into_iter().map(nodes).collect();
        assert_eq!(counts.len(), 1, "{variant:?}");
    }
}
