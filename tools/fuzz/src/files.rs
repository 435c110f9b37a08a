//! The files that users give the engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use quadriga::arena::Standings;
use quadriga::engine::{Registry, Settings, Start};
use quadriga::eval::Layout;
use quadriga::games::chess::{Aids, Syzygy};
use quadriga::record::{self, Context, Format, Reader};
use tempfile::TempDir;

use crate::boards::{exercise, search};
use crate::{REGISTRY, accepted, split_head};

/// A file's name and the current variant on one line, and then the file.
pub fn records(input: &[u8]) {
    let Some((head, file)) = split_head(input) else { return };
    let Some((name, variant)) = head.split_once(' ') else { return };
    let (Ok(format), Ok(variant)) = (Format::of(name.as_ref()), REGISTRY.find(variant)) else {
        return;
    };
    let context = Context::new(&REGISTRY, variant, &Settings::default());
    for record in Reader::new(file, format, &context).take(4).filter_map(accepted) {
        accepted(record.best_moves());
        let Some(text) = accepted(record.to_text(format)) else { continue };
        let context = Context { variant: Some(record.board.variant().clone()), ..context.clone() };
        let again = record::parse(&text, format, &context);
        let again = again.unwrap_or_else(|error| panic!("{text:?}: {error}")).board;
        assert_eq!(again.key(), record.board.key(), "{text:?}");
    }
}

/// A `variants.ini`. Its last variant is played for a few moves.
pub fn variants(input: &[u8]) {
    let (_folder, path) = scratch("variants.ini", input);
    let Some(registry) = accepted(Registry::with_file(&path)) else { return };
    registry.refusals().iter().for_each(|refusal| _ = accepted::<()>(Err(refusal)));
    let Some(variant) = registry.variants()[REGISTRY.variants().len()..].last() else { return };
    let mut board = variant.open(Start::Usual, &Settings::default()).expect("it was accepted");
    for _ in 0..12 {
        if let Some(index) = (board.key() as usize).checked_rem(board.move_count()) {
            board.play_move(index);
        }
    }
    exercise(&board);
}

/// A match log.
pub fn log(input: &[u8]) {
    let (_folder, path) = scratch("log.jsonl", input);
    if let Some(standings) = accepted(Standings::read(&[path])) {
        let text = standings.summary(None).to_string();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    }
}

/// The name of a Syzygy table and a position in it, then changes to its bytes. A weights file gets
/// the same changes.
pub fn tables(input: &[u8]) {
    let Some((head, changes)) = split_head(input) else { return };
    let change = |mut file: Vec<u8>| {
        for &[low, high, byte] in changes.as_chunks().0 {
            let at = usize::from(u16::from_le_bytes([low, high])) % file.len();
            file[at] = byte;
        }
        file
    };
    let (layout, weights) = (Layout { name: "fuzz", count: 8 }, [1, -2, 300, 0, 5, -600, 7, 8]);
    if let Some(read) = accepted(layout.decode(&change(layout.encode(&weights)))) {
        assert_eq!(read, weights);
    }

    let (Some(data), Some((name, fen))) = (std::env::var_os("QUADRIGA_DATA"), head.split_once(' '))
    else {
        return;
    };
    let source = Path::new(&data).join("syzygy");
    let is_name = name.len() < 12 && name.bytes().all(|it| it.is_ascii_alphabetic() || it == b'.');
    let Some(table) = is_name.then(|| fs::read(source.join(name)).ok()).flatten() else { return };
    let (folder, path) = scratch(name, &change(table));
    let outcomes = Path::new(name).with_extension("rtbw");
    if !path.with_extension("rtbw").exists() {
        fs::copy(source.join(&outcomes), folder.path().join(&outcomes))
            .expect("tables are in pairs");
    }
    let Some(tables) = accepted(Syzygy::open(&folder.path().to_string_lossy())) else { return };
    let chess = Aids { syzygy: Some(Arc::new(tables)), ..Aids::default() };
    let settings = Settings { chess, ..Settings::default() };
    let chess = REGISTRY.find("chess").expect("it is built in");
    if let Ok(board) = chess.open(Start::Text(fen), &settings) {
        search(&board, &settings);
    }
}

/// A file in a new folder, which lasts as long as the first value does.
fn scratch(name: &str, bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("there is room for a folder");
    let path = folder.path().join(name);
    fs::write(&path, bytes).expect("there is room for a file");
    (folder, path)
}
