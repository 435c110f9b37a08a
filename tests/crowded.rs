//! Positions with about as many moves or pieces as their rules allow.

use quadriga::engine::{Registry, Settings, Start};
use quadriga::record::san;
use quadriga::search::{Control, Limits, Memory};

const AMAZONS: &str = "[amazons:chess]\nmaxFile = l\nmaxRank = 12\ncustomPiece1 = a:QNNCZ\n\
    king = -\ncommoner = k\nstartFen = k11/12/12/12/12/12/12/12/12/12/12/11K w - - 0 1\n";

/// A variant, a position, and the fewest moves that it has.
const POSITIONS: [(&str, &str, usize); 9] = [
    ("chess", "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 218),
    ("chess", "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -", 260),
    ("chess", "krqqqqqq/rrqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQRR/QQQQQQRK w - -", 22),
    ("capablanca", "krQQQQQQQQ/rr7Q/Q8Q/Q8Q/Q8Q/Q8Q/Q8Q/KQQQQQQQQQ w - -", 280),
    (
        "capablanca",
        "krqqqqqqqq/rrqqqqqqqq/qqqqqqqqqq/qqqqqqqqqq/QQQQQQQQQQ/QQQQQQQQQQ/QQQQQQQQRR/QQQQQQQQRK w",
        28,
    ),
    (
        "amazons",
        "AAAAAAAAAAAA/A10A/A10A/A10A/A10A/A10A/A10A/A10A/A10A/A10A/A10A/KAAAAAAAAAAa w - -",
        1000,
    ),
    ("international", "W:WK1-5,K6,K15,K16,K25,K26,K35,K36,K46-50:B45", 100),
    ("international", "W:WK46:B7-10,17-20,27-30,37-40", 1),
    ("reversi", "--------OOOOOOO--OXXOXXO-OX-X-XO--OXXXO--OX-X-XO-OXXOXXO-OOOOOOO X", 15),
];

#[test]
fn every_move_is_listed_written_counted_and_searched() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), AMAZONS).unwrap();
    let registry = Registry::with_file(file.path()).unwrap();
    for (name, text, fewest) in POSITIONS {
        let settings = Settings { lines: 500, threads: 2, ..Settings::default() };
        let board = registry.find(name).unwrap().open(Start::Text(text), &settings).unwrap();
        assert!(board.move_count() >= fewest, "{} in {board:?}", board.move_count());
        let control = Control::new(false);
        for index in 0..board.move_count() {
            assert_eq!(san::read(&board, &san::write(&board, index)), Ok(index), "{board:?}");
            let mut next = board.clone();
            next.play_move(index);
            assert_eq!(board.perft_after(index, 1, control.halt_flag()), next.move_count() as u64);
        }
        let request = Limits { nodes: Some(100_000), depth: Some(6), ..Limits::default() }.into();
        let mut memory = Memory::new(1).unwrap();
        let report = board.search(&settings, &request, &mut memory, &control, &mut |_| ());
        assert!(report.unwrap().best_move().index < board.move_count());
    }
}
