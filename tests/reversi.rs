//! Reversi's rules and text.

use fearless_simd::dispatch;
use quadriga::game::{Bits, Game, Notation, Player, Verdict, seed, vector};
use quadriga::games::reversi::{Board, Move, Network, Position, Reversi};
use rand::RngExt;

const START: &str = "---------------------------OX------XO--------------------------- X";

fn read(text: &str) -> Position {
    Reversi::new(Some(text)).unwrap().1
}

/// The rule as it is told, a square at a time.
fn plain_flips(board: Board, square: usize) -> u64 {
    let mut flips = 0;
    for (right, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let line = (1..).map(|n| (square as i32 % 8 + n * right, square as i32 / 8 + n * down));
        let mut run = 0;
        for (file, row) in line.take_while(|&(file, row)| (file | row) & !7 == 0) {
            let bit = 1 << (8 * row + file);
            if board.waiter & bit == 0 {
                flips |= if board.mover & bit != 0 { run } else { 0 };
                break;
            }
            run |= bit;
        }
    }
    flips
}

#[test]
fn every_vector_level_follows_the_plain_rule() {
    let mut random = seed::random(1);
    for _ in 0..5000 {
        let [a, b, c, d] = random.random::<[u64; 4]>();
        let board = Board { mover: (a | b) & c & d, waiter: (a | b) & !(c & d) };
        for (name, level) in vector::available() {
            let mut targets = 0;
            for square in Bits(board.empty()) {
                let flips = plain_flips(board, square);
                assert_eq!(dispatch!(level, simd => board.flips(simd, square)), flips, "{name}");
                targets |= u64::from(flips != 0) << square;
            }
            assert_eq!(dispatch!(level, simd => board.targets(simd)), targets, "{name}");
        }
    }
}

#[test]
fn a_quarter_turn_of_the_board_leaves_the_evaluation_alone() {
    let turned = |discs: u64| Bits(discs).map(|at| 1 << (8 * (at % 8) + 7 - at / 8)).sum();
    let value = |board| Network::embedded().value(&Position::new(board, Player::One));
    let mut random = seed::random(2);
    for _ in 0..1000 {
        let [a, b, c] = random.random::<[u64; 3]>();
        let (mover, waiter) = (a & b & c, a & !(b & c));
        let other = Board { mover: turned(mover), waiter: turned(waiter) };
        assert_eq!(value(Board { mover, waiter }), value(other));
    }
}

#[test]
fn every_spelling_of_a_position_reads_the_same() {
    let start = Reversi::new(None).unwrap().1;
    assert_eq!(Reversi.position_text(&start), START);
    for text in [
        START.to_lowercase(),
        START.replace('X', "*").replace('-', "."),
        START.replace(' ', ""),
        START.replace("XO", " XO\t"),
        format!("  {START}; F5:+0; anything\r\n"),
    ] {
        assert_eq!(read(&text), start, "{text}");
    }
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, fault) in [
        (String::new(), "found 0 characters"),
        (START[..64].to_owned(), "found 64 characters"),
        (format!("-{START}"), "found 66 characters"),
        (START.replace(" X", " -"), "side to move"),
        (START.replace('O', "é"), "'é' is not"),
    ] {
        let error = Reversi::new(Some(&text)).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn moves_may_run_together() {
    for (token, first, rest) in [
        ("f5d6c3", "f5", "d6c3"),
        ("F5", "F5", ""),
        ("PAa1", "PA", "a1"),
        ("passa1", "pass", "a1"),
        ("a10000b2", "a1", "0000b2"),
        ("a10", "a10", ""),
        ("é5", "é5", ""),
    ] {
        assert_eq!(Reversi.split_moves(token), (first, rest));
    }
}

#[test]
fn a_bad_move_names_its_fault() {
    let start = read(START);
    let legal = Reversi.legal_moves(&start);
    for (text, fault) in
        [("d4", "taken"), ("a1", "turns no disc"), ("pass", "may not pass"), ("i9", "a1 to h8")]
    {
        let error = Reversi.read_move(&start, &legal, text).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn a_side_with_no_move_passes_and_the_winner_takes_the_empty_squares() {
    let stuck = read(&format!("XO{} O", "-".repeat(62)));
    let legal = Reversi.legal_moves(&stuck);
    for text in ["pass", "PA", "0000"] {
        assert_eq!(Reversi.read_move(&stuck, &legal, text), Ok(Move::PASS));
    }
    let end = Reversi.after(&Reversi.after(&stuck, Move::PASS), Move::place(2));
    assert!(Reversi.legal_moves(&end).is_empty());
    assert_eq!(Reversi.ending(&end).verdict, Verdict::Margin(-64));
}
