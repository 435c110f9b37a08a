//! Runs matches in a scratch folder.
#![allow(dead_code, reason = "each test file uses a part")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::BINARY;

pub const TWO: &str = "--engine name=a --engine name=b";
pub const LOG: &str = "games.jsonl";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The binary, with arguments that spaces part.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(words.split(' ').filter(|word| !word.is_empty())).current_dir(&self.0);
        command
    }

    /// A match that keeps its log here.
    pub fn contest(&self, words: &str) -> Command {
        self.command(&format!("match --json --log {LOG} {words}"))
    }

    /// Plays a match, and returns its summary.
    pub fn play(&self, words: &str) -> Value {
        summary(&mut self.contest(words))
    }

    pub fn refuses(&self, words: &str, message: &str) {
        assert_refused(&mut self.contest(words), message);
    }

    /// The whole lines of the log, by game number.
    pub fn games(&self) -> Vec<Value> {
        let log = fs::read_to_string(self.path(LOG)).unwrap_or_default();
        let lines = log.split_inclusive('\n').filter(|line| line.ends_with("}\n"));
        let mut games: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

pub fn summary(command: &mut Command) -> Value {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    serde_json::from_slice(&stdout).unwrap()
}

pub fn assert_refused(command: &mut Command, message: &str) {
    let Output { status, stderr, .. } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr);
    assert!(
        matches!(status.code(), Some(1 | 2)) && stderr.contains(message),
        "{command:?}: {stderr}"
    );
}

pub fn texts<'a>(games: &'a [Value], field: &str) -> Vec<&'a str> {
    games.iter().map(|game| game[field].as_str().unwrap()).collect()
}

/// Waits for something that only a hang keeps from happening.
pub fn eventually(mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_secs(120));
        thread::sleep(Duration::from_millis(5));
    }
}
