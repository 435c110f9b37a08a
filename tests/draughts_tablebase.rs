//! Endgame databases: their values, their use in play, and their files.

mod common;

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use quadriga::game::seed::{self, Random};
use quadriga::game::{Game, Notation, Verdict};
use quadriga::games::draughts::{Draughts, Position, Rules, Tablebase, TablebaseError};
use rand::RngExt;

/// The tables, and how many bytes had to be built.
fn build(rules: &'static Rules, folder: &Path, pieces: u32) -> (Tablebase, usize) {
    let (built, threads) = (AtomicUsize::new(0), NonZeroUsize::new(2).unwrap());
    let report = |progress: quadriga::games::draughts::Progress| {
        assert!(progress.done <= progress.total);
        built.fetch_max(progress.done, Relaxed);
    };
    (Tablebase::build(rules, folder, pieces, threads, &report).unwrap(), built.into_inner())
}

fn sample(game: &Draughts, pieces: u32, random: &mut Random) -> Position {
    loop {
        let mut lists = [String::new(), String::new()];
        for piece in 0..pieces as usize {
            let side = if piece < 2 { piece } else { random.random_range(0..2) };
            let crown = if random.random() { "K" } else { "" };
            lists[side] +=
                &format!("{crown}{},", random.random_range(1..=game.rules().square_count()));
        }
        let turn = if random.random() { 'W' } else { 'B' };
        if let Ok(position) = game.read_position(&format!("{turn}:W{}:B{}", lists[0], lists[1])) {
            return position;
        }
    }
}

/// Plain minimax to the end of the game, which the draw counts guarantee: 1, 0 or -1.
fn minimax(game: &Draughts, position: &Position, known: &mut HashMap<(u64, usize), i32>) -> i32 {
    let moves = game.legal_moves(position);
    if moves.is_empty() || game.draw(position).is_some() {
        return -i32::from(moves.is_empty());
    }
    let key = (game.key(position), game.reversible_plies(position));
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let mut best = -1;
    for mv in moves {
        if best < 1 {
            best = best.max(-minimax(game, &game.after(position, mv), known));
        }
    }
    known.insert(key, best);
    best
}

fn sign(verdict: Option<Verdict>) -> i32 {
    [Verdict::Loss, Verdict::Draw, Verdict::Win].iter().position(|&v| Some(v) == verdict).unwrap()
        as i32
        - 1
}

#[test]
fn values_equal_those_of_a_forward_search() {
    for (rules, pieces) in [(&Rules::WARCABY6, 3), (&Rules::CHECKERS, 2)] {
        let folder = tempfile::tempdir().unwrap();
        let (game, tables) = (Draughts::of(rules), build(rules, folder.path(), pieces).0);
        let (mut random, mut known) = (seed::random(1), HashMap::new());
        for _ in 0..100 {
            let position = sample(&game, pieces, &mut random);
            let text = game.position_text(&position);
            assert_eq!(
                sign(tables.verdict(&position)),
                minimax(&game, &position, &mut known),
                "{text}"
            );
        }
    }
}

/// Each value is the best of its successors', and every win is brought home against the longest
/// defence before a draw count ends. Together those prove the values along the way.
fn check_by_play(game: &Draughts, tables: &Tablebase, mut position: Position) {
    let text = game.position_text(&position);
    let mut expected = sign(tables.verdict(&position));
    loop {
        let mut moves = game.legal_moves(&position).to_vec();
        if moves.is_empty() || game.draw(&position).is_some() {
            return assert_eq!(expected, -i32::from(moves.is_empty()), "{text}");
        }
        let values = moves.iter().map(|&mv| -sign(tables.verdict(&game.after(&position, mv))));
        assert_eq!(values.max(), Some(expected), "{text}");
        tables.keep_best(&position, &mut moves);
        (position, expected) = (game.after(&position, moves[0]), -expected);
    }
}

#[test]
fn best_play_reaches_the_value_within_the_draw_rules() {
    for rules in Rules::ALL {
        let pieces = if rules.size == 6 { 4 } else { 3 };
        let folder = tempfile::tempdir().unwrap();
        let (game, tables) = (Draughts::of(rules), build(rules, folder.path(), pieces).0);
        let mut random = seed::random(2);
        for _ in 0..200 {
            check_by_play(&game, &tables, sample(&game, pieces, &mut random));
        }
    }
}

#[test]
fn the_tables_in_a_named_folder_hold_up_in_play() {
    let Some(folder) = std::env::var_os("QUADRIGA_TABLEBASE") else {
        // Written past the test harness's capture, so that it is seen.
        return writeln!(std::io::stderr(), "skipped large tables: QUADRIGA_TABLEBASE is not set")
            .unwrap();
    };
    for rules in Rules::ALL {
        let (game, tables) =
            (Draughts::of(rules), Tablebase::open(rules, folder.as_ref()).unwrap());
        let mut random = seed::random(3);
        for pieces in (2..=tables.pieces()).flat_map(|pieces| [pieces; 2000]) {
            check_by_play(&game, &tables, sample(&game, pieces, &mut random));
        }
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    let folder = tempfile::tempdir().unwrap();
    let (game, tables) =
        (Draughts::of(&Rules::CHECKERS), build(&Rules::CHECKERS, folder.path(), 3).0);
    let verdict = |text| tables.verdict(&game.read_position(text).unwrap());
    assert_eq!(verdict("W:WK29,K30:BK1"), Some(Verdict::Win));
    assert_eq!(verdict("W:WK29,K30:BK1:H70"), Some(Verdict::Draw));
    assert_eq!(verdict("W:WK29,K30,K31:BK1"), None);
}

#[test]
fn a_damaged_table_is_refused_and_built_again() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), &Rules::CHECKERS);
    let open = || Tablebase::open(rules, folder.path());
    assert_eq!(open().unwrap().pieces(), 0);
    build(rules, folder.path(), 3);
    assert_eq!((open().unwrap().pieces(), build(rules, folder.path(), 3).1), (3, 0));

    let path = folder.path().join("checkers-km-k.qtb");
    let whole = fs::read(&path).unwrap();
    let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
    let other = fs::read(folder.path().join("checkers-k-km.qtb")).unwrap();
    for bytes in
        [changed(0), changed(5000), whole[..9].to_vec(), whole[..99].to_vec(), vec![], other]
    {
        fs::write(&path, bytes).unwrap();
        assert!(matches!(open(), Err(TablebaseError::Damaged(_))));
        assert_eq!(build(rules, folder.path(), 3).1, 2 * (whole.len() - 16));
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
    fs::write(&path, changed(8)).unwrap();
    assert!(matches!(open(), Err(TablebaseError::Version(_, 3))));
    assert!(Tablebase::open(rules, &folder.path().join("absent")).is_err());
}

#[test]
fn the_binary_builds_tables_and_plays_from_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_str().unwrap();
    let build = |variant, pieces| {
        common::pipe(&["tablebase", "--variant", variant, "--pieces", pieces, path], "").1
    };
    let search = || {
        let input = format!(
            "setoption name TablebasePath value {path}\nposition fen W:WK29,K30:BK1\ngo depth 2\n"
        );
        common::pipe(&["--variant", "checkers"], input).0
    };
    let is_proven = |lines: Vec<String>| {
        let score = lines[lines.len() - 2].split(" score cp ").nth(1).unwrap();
        score.split(' ').next().unwrap().parse::<i32>().unwrap() > 5000
    };
    assert_eq!([build("chess", "3"), build("checkers", "7"), build("checkers", "1")], [1; 3]);
    assert!(search()[0].contains("no tables") && !is_proven(search()));
    assert_eq!(build("checkers", "3"), 0);
    assert!(is_proven(search()));
    fs::write(folder.path().join("checkers-k-k.qtb"), "").unwrap();
    assert!(search()[0].contains("checkers-k-k.qtb is damaged"));
}
