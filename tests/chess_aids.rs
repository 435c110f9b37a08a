//! Opening books and tablebases. `tools/clients` checks their values against python-chess.

mod common;

use std::fs;

use common::{pipe, public_data};
use quadriga::game::seed;
use rand::RngExt;

/// The start position's key, from the Polyglot specification.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

#[test]
fn a_book_is_played_by_weight_and_only_when_asked() {
    let entry = |from: u16, to: u16, weight: u16| {
        [
            &START_KEY.to_be_bytes()[..],
            &(from << 6 | to).to_be_bytes(),
            &weight.to_be_bytes(),
            &[0; 4],
        ]
        .concat()
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    // a2a3 and h2h3, b2b3 with no weight, and an illegal e1e8.
    fs::write(
        &path,
        [entry(8, 16, 3), entry(15, 23, 1), entry(9, 17, 0), entry(4, 60, 99)].concat(),
    )
    .unwrap();
    let book = format!("setoption name BookFile value {}\n", path.display());
    let count = |script: String, mv: &str| {
        pipe(&[], script)
            .0
            .iter()
            .filter(|line| line.starts_with(&format!("bestmove {mv}")))
            .count()
    };

    let script = format!("{book}setoption name OwnBook value true\n{}", "go depth 6\n".repeat(100));
    let (common, rare) = (count(script.clone(), "a2a3"), count(script, "h2h3"));
    assert!(common + rare == 100 && (10..40).contains(&rare), "{common} {rare}");
    assert_eq!(count(format!("{book}go depth 6\n"), "a2a3"), 0);

    fs::write(&path, "this is no book, whatever its name").unwrap();
    assert!(pipe(&[], book).0[0].contains("not a Polyglot book"));
}

#[test]
fn tablebases_answer_at_the_root_and_in_the_search() {
    let Some(data) = public_data("tablebases") else { return };
    let last_info = |fen: &str| {
        let script = format!(
            "setoption name SyzygyPath value {}\nposition fen {fen}\ngo depth 6\n",
            data.join("syzygy").display()
        );
        let mut lines = pipe(&[], script).0;
        lines.swap_remove(lines.len() - 2)
    };
    assert!(last_info("8/8/8/4k3/8/8/8/KBN5 w - - 0 1").contains("score cp 20000 "));
    // The same, with too few moves left before the fifty-move rule.
    assert!(last_info("8/8/8/4k3/8/8/8/KBN5 w - - 80 1").contains("score cp 0 "));
    // The wrong bishop for a rook's pawn.
    assert!(last_info("7k/8/8/7P/8/8/8/KB6 w - - 0 1").contains("score cp 0 "));
    // Five pieces, and one capture into a won four.
    let line = last_info("8/8/8/4k3/8/1p6/8/KBN5 w - - 0 1");
    assert!(line.contains("score cp 1999") && !line.contains("tbhits 0 "), "{line}");
}

#[test]
fn a_damaged_tablebase_never_crashes_the_engine() {
    let Some(data) = public_data("damaged tablebases") else { return };
    let (folder, mut random) = (tempfile::tempdir().unwrap(), seed::random(1));
    let script = format!(
        "setoption name SyzygyPath value {}\nposition fen 8/8/8/4k3/8/8/1P6/K7 w - -\ngo depth 4\n",
        folder.path().display()
    );
    assert!(pipe(&[], &script).0[0].contains("no Syzygy table"));
    for round in 0..120 {
        for name in ["KPvK.rtbw", "KPvK.rtbz"] {
            let mut bytes = fs::read(data.join("syzygy").join(name)).unwrap();
            let reach = [64, 1000, bytes.len()][round % 3];
            match round {
                0 => bytes.clear(),
                1 => bytes.truncate(bytes.len() - 64),
                2 => bytes[0] ^= 1,
                _ => (0..=reach / 100)
                    .for_each(|_| bytes[random.random_range(0..reach)] = random.random()),
            }
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let (lines, _) = pipe(&[], &script);
        assert!(
            round > 2 || lines[0].contains("KPvK.rtb") && lines[0].contains("damaged"),
            "{lines:?}"
        );
        assert!(lines.last().unwrap().starts_with("bestmove"));
    }
}
