//! `load` and `save`, on files.

mod common;

use std::fs;
use std::path::Path;

use common::{pipe, public_data};
use quadriga::record::{self, Context, Error, Format, Reader};

/// Runs commands in which `@` stands for a folder.
fn run(folder: &Path, commands: &str) -> Vec<String> {
    pipe(&[], commands.replace('@', folder.to_str().unwrap()) + "\n").0
}

#[test]
fn a_saved_game_loads_in_its_variant_with_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    for (variant, moves, name) in [
        ("chess", "e2e4 e7e5", "my game 2.PGN"),
        ("capablanca", "e2e4 j7j5", "a.pgn"),
        ("checkers", "11-15 22-18", "a.pdn"),
        ("reversi", "f5 d6", "a.ggf"),
        ("warcaby6", "", "a.txt"),
    ] {
        let start =
            format!("setoption name UCI_Variant value {variant}\nposition startpos moves {moves}");
        let saved = run(folder.path(), &format!("{start}\nsave \"@/{name}\"\nfen\nundo\nfen"));
        let other = "setoption name UCI_Variant value gothic";
        assert_eq!(run(folder.path(), &format!("{other}\nload @/{name}\nfen\nundo\nfen")), saved);
    }
}

#[test]
fn a_refused_load_leaves_the_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pdn"), "1. 32-28 *\n1. 32-1 *\n1. 31-26 *").unwrap();
    let before = run(folder.path(), "play e2e4\nfen");
    for (arguments, cause) in [
        ("a.pdn 2", "line 2: illegal move '32-1'"),
        ("a.pdn 4", "there is no game 4: the last is 3"),
        ("a.pdn 0", "numbered from 1"),
        ("a.doc", "must end in one of .fen"),
        ("missing.pgn", "missing.pgn"),
    ] {
        let lines = run(folder.path(), &format!("play e2e4\nload @/{arguments}\nfen"));
        assert!(
            lines[0].starts_with("info string error: cannot load") && lines[0].contains(cause),
            "{lines:?}"
        );
        assert_eq!(lines[1..], before);
    }
    assert!(run(folder.path(), "load @/a.pdn 3\nfen")[0].starts_with("fen B:W26,32"));
}

#[test]
fn save_keeps_the_tags_that_are_still_true() {
    let folder = tempfile::tempdir().unwrap();
    let game = "[White \"Tal\"] [Termination \"resigned\"] 1. e4 e5 1-0";
    fs::write(folder.path().join("a.pgn"), game).unwrap();
    for (change, expected) in [
        ("", [true, true, true]),
        ("play g1f3", [true, false, false]),
        ("undo\nplay c7c5", [false, false, false]),
        ("ucinewgame", [false, false, false]),
    ] {
        run(folder.path(), &format!("load @/a.pgn\n{change}\nsave @/b.pgn"));
        let text = fs::read_to_string(folder.path().join("b.pgn")).unwrap();
        assert_eq!(
            ["Tal", "resigned", "1-0"].map(|word| text.contains(word)),
            expected,
            "{change}"
        );
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let [pgn, pdn] = ["a.pgn", "a.pdn"].map(|name| folder.path().join(name));
    let game = record::parse("1. e4", Format::Pgn, &Context::default()).unwrap();
    [&pgn, &pdn].iter().for_each(|path| fs::write(path, "old").unwrap());
    assert!(
        record::save(&pdn, &game).unwrap_err().to_string().ends_with("cannot hold chess; use .pgn")
    );
    let half_way = record::save_with(&pgn, |writer| {
        writer.write(&game)?;
        writer.flush()?;
        Err(Error::Refused("the disk is full".into()))
    });
    assert!(half_way.is_err());
    assert!(record::save(&folder.path().join("missing/a.pgn"), &game).is_err());
    let mut permissions = fs::metadata(&pgn).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&pgn, permissions).unwrap();
    assert!(record::save(&pgn, &game).is_err());
    assert_eq!([&pgn, &pdn].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn save_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file.pgn", "link.pgn"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert!(run(folder.path(), "play e2e4\nsave @/link.pgn").is_empty());
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("1. e4"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_public_opening_book_is_read_to_its_end() {
    let Some(data) = public_data("a_public_opening_book_is_read_to_its_end") else { return };
    let book = Reader::open(&data.join("openings/UHO_4060_v4_sample.epd"), &Context::default());
    assert_eq!(book.unwrap().map(Result::unwrap).count(), 5035);
}
