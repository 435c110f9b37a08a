//! Files and progress.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

/// Writes a file whole or not at all, so that an interrupted run can be resumed.
pub(crate) fn save(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let draft = path.with_added_extension("partial");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = fs::File::create(&draft)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A bar on a terminal, with lines above it that also reach a log.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(steps: usize) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        Self(ProgressBar::new(steps as u64).with_style(style.expect("the template is valid")))
    }

    pub(crate) fn step(&self) {
        self.0.inc(1);
    }

    pub(crate) fn say(&self, line: &str) {
        let seconds = self.0.elapsed().as_secs();
        self.0.suspend(|| eprintln!("{seconds:>6} s  {line}"));
    }
}
