//! The match log: one line of JSON for each finished game.
//!
//! Every line stands alone, with the format's version and the settings of its match, so logs can
//! be joined in any order.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::MAX_PLIES;
use crate::game::Player;

/// The version of the format that is written.
pub const VERSION: u32 = 1;
/// The longest line that is read, in bytes.
const LONGEST_LINE: u64 = 128 * MAX_PLIES as u64;
/// How every line that is written begins.
const LINE_START: &[u8] = br#"{"version":"#;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// Player one won.
    P1Win,
    /// Player two won.
    P2Win,
    /// Neither won.
    Draw,
}

impl Ending {
    /// The ending with this winner.
    pub fn won_by(winner: Option<Player>) -> Self {
        winner.map_or(Self::Draw, |player| [Self::P1Win, Self::P2Win][player.index()])
    }

    /// The winner, if there is one.
    pub fn winner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self == Self::won_by(Some(player)))
    }
}

/// One finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The format's version.
    pub version: u32,
    /// The game's place in the schedule, from 1. Each odd number and the next are a pair.
    pub game: u64,
    /// The variant's name.
    pub variant: String,
    /// The name of the engine that was player one.
    pub p1: String,
    /// The name of the engine that was player two.
    pub p2: String,
    /// The result.
    pub result: Ending,
    /// The rule, adjudication or fault that ended the game.
    pub reason: String,
    /// What the loser did wrong, if the game was forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// The position before the first move.
    pub start: String,
    /// How many of the moves came with the opening.
    pub opening_plies: usize,
    /// The moves, passes included.
    pub moves: Vec<String>,
    /// What all games of the match share.
    pub terms: Terms,
}

/// What the games of one match have in common. Games with other terms are never counted together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The engines' names, in the order given.
    pub engines: Vec<String>,
    /// What the variant calls player one and player two.
    pub sides: [String; 2],
    /// Every setting that bears on the games, in words.
    pub settings: BTreeMap<String, String>,
}

impl Terms {
    /// The first way in which `other` differs, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let engines = [self, other].map(|terms| terms.engines.join(", "));
        let differ = |name: &str, [own, other]: [&str; 2]| {
            (own != other).then(|| format!("{name}: {other:?}, not {own:?}"))
        };
        differ("engines", [&engines[0], &engines[1]]).or_else(|| {
            self.settings.keys().chain(other.settings.keys()).find_map(|name| {
                let values = [self, other].map(|terms| terms.settings.get(name));
                differ(name, values.map(|value| value.map_or("none", String::as_str)))
            })
        })
    }
}

/// Why a log cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read or written.
    #[error("cannot use the log {}: {cause}", path.display())]
    File {
        /// The log.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A line was refused.
    #[error("{}, line {line}: {why}", path.display())]
    Line {
        /// The log.
        path: PathBuf,
        /// Counts from 1.
        line: u64,
        /// What is wrong with it.
        why: String,
    },
}

impl Error {
    fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}

/// Passes each game of a log to `visit`, which may refuse it. A torn last line is left out.
pub fn read(path: &Path, visit: impl FnMut(Entry) -> Result<(), String>) -> Result<(), Error> {
    scan(&File::open(path).map_err(Error::file(path))?, path, visit).map(drop)
}

/// A log that is open for more games, and locked against other writers.
#[derive(Debug)]
pub struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Creates a log, or [`read`]s the one that is there. Only if all its games are accepted is
    /// a torn last line cut off.
    pub fn open(
        path: &Path,
        visit: impl FnMut(Entry) -> Result<(), String>,
    ) -> Result<Self, Error> {
        let failed = Error::file(path);
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.map_err(&failed)?;
        if !file.metadata().map_err(&failed)?.is_file() {
            return Err(failed(io::Error::other("it is not a regular file")));
        }
        // Some cluster file systems have no locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(failed(io::Error::other("another match is writing to it")));
        }
        match scan(&file, path, visit)? {
            Tail::Whole => Ok(()),
            Tail::Unended => file.write_all(b"\n"),
            Tail::TornAt(length) => {
                File::options().write(true).open(path).and_then(|file| file.set_len(length))
            }
        }
        .map_err(failed)?;
        Ok(Self { file, path: path.to_owned() })
    }

    /// Adds a game, in one write.
    pub fn append(&mut self, entry: &Entry) -> Result<(), Error> {
        let mut line = serde_json::to_vec(entry).expect("an entry is plain data");
        line.push(b'\n');
        self.file.write_all(&line).map_err(Error::file(&self.path))
    }
}

/// How a log's last line ends.
enum Tail {
    Whole,
    /// It lacks only its line end.
    Unended,
    /// It begins at this offset, and stops short.
    TornAt(u64),
}

fn scan(
    file: &File,
    path: &Path,
    mut visit: impl FnMut(Entry) -> Result<(), String>,
) -> Result<Tail, Error> {
    let (mut input, mut bytes) = (BufReader::new(file), Vec::new());
    let (mut tail, mut offset, mut is_log) = (Tail::Whole, 0, false);
    // A line that stops short is forgiven if only blank lines follow.
    let mut torn = None;
    for line in 1.. {
        bytes.clear();
        let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let length = read.map_err(Error::file(path))? as u64;
        let refused = |why| Error::Line { path: path.to_owned(), line, why };
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        // A power cut may leave zeros where the last writes should be.
        let zeros = text.iter().rev().take_while(|&&byte| byte == 0).count();
        let text = text[..text.len() - zeros].trim_ascii();
        match length {
            0 => break,
            LONGEST_LINE => return Err(refused(format!("it is over {LONGEST_LINE} bytes long"))),
            _ if text.is_empty() && zeros == 0 => {}
            _ => match (torn.take(), parse(text, is_log).map_err(refused)?) {
                (Some(earlier), _) => return Err(earlier),
                (None, Some(entry)) if zeros == 0 => {
                    is_log = true;
                    visit(entry).map_err(refused)?;
                    tail = if bytes.ends_with(b"\n") { Tail::Whole } else { Tail::Unended };
                }
                (None, _) => {
                    (torn, tail) = (Some(refused("it stops short".into())), Tail::TornAt(offset));
                }
            },
        }
        offset += length;
    }
    Ok(tail)
}

/// The game on a line, or `None` if the line is only the beginning of one. Unless the file
/// `is_log` for sure, that must be a beginning as they are written.
fn parse(text: &[u8], is_log: bool) -> Result<Option<Entry>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let error = match serde_json::from_slice::<Entry>(text) {
        Ok(entry) if entry.version == VERSION => return Ok(Some(entry)),
        other => other.err(),
    };
    match (serde_json::from_slice(text), error) {
        (Ok(Versioned { version }), _) if version != VERSION => {
            Err(format!("it is in format version {version}, and this release reads {VERSION}"))
        }
        (Err(error), _) if error.is_eof() && (is_log || begins_like_a_game(text)) => Ok(None),
        (_, error) => {
            let why = error.map(|error| error.to_string()).unwrap_or_default();
            let why = why.rsplit_once(" at line ").map_or(why.as_str(), |(why, _)| why);
            Err(format!("it is not a game of a match log ({why:.100})"))
        }
    }
}

fn begins_like_a_game(text: &[u8]) -> bool {
    let unspaced = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    !text.is_empty() && unspaced.zip(LINE_START).all(|(found, wanted)| found == wanted)
}
