//! Rounds of self-play, through the command line.

use std::fs;
use std::path::Path;
use std::process::Command;

/// The last round's weights, or the error.
fn train(data: &Path, arguments: &str) -> Result<Vec<u8>, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadriga-train"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../src/games/draughts/weights"));
    let output = command.args(arguments.split(' ')).arg("--data").arg(data).output().unwrap();
    let paths = String::from_utf8(output.stdout).unwrap();
    match output.status.success() {
        true => Ok(fs::read(paths.lines().last().unwrap()).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

#[test]
fn a_run_that_is_extended_or_shared_among_threads_gives_the_same_weights() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str, more: &str| {
        let task = format!("draughts --variant warcaby6 --from czech.weights --epochs 1 {more}");
        train(&folder.path().join(name), &task).unwrap()
    };
    let first = run("parts", "--rounds 1:80:2");
    let second = run("parts", "--rounds 1:80:2x2");
    assert!(first != second);
    assert!(run("whole", "--rounds 1:80:2,1:80:2 --threads 2") == second);
}

#[test]
fn a_bad_round_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (round, cause) in
        [("3:40", "DEPTH:HINDSIGHT:SHARDS"), ("0:50:2", "depth"), ("3:101:2", "hindsight")]
    {
        let error = train(folder.path(), &format!("fairy --rounds {round}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
