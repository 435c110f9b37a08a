//! Building every table that a folder lacks, lowest stage first.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::{Material, Tablebase, TablebaseError, retrograde};
use crate::games::draughts::Rules;

/// How far a build has come, in bytes of tables.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Those solved so far in this run.
    pub done: usize,
    /// Those that were missing or damaged when it began.
    pub total: usize,
}

impl Tablebase {
    /// Builds the tables with up to `pieces` pieces. Sound ones already in the folder are kept, so
    /// a build that was killed goes on from where it was.
    pub fn build(
        rules: &'static Rules,
        folder: &Path,
        pieces: u32,
        threads: NonZeroUsize,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Self, TablebaseError> {
        if !(2..=Self::piece_limit(rules)).contains(&pieces) {
            return Err(TablebaseError::Pieces(Self::piece_limit(rules)));
        }
        let _lock = lock(rules, folder).map_err(|cause| TablebaseError::io(folder, cause))?;
        let mut tablebase = Self::empty(rules);
        let mut missing = Material::up_to(pieces);
        missing.retain(|&material| material <= material.swapped());
        missing.retain(|&material| !matches!(tablebase.map_pair(folder, material), Ok(true)));
        let total = missing.iter().map(|&material| tablebase.pair_length(material)).sum();
        let done = AtomicUsize::new(0);
        let advance =
            |bytes| report(Progress { done: done.fetch_add(bytes, Relaxed) + bytes, total });
        for stage in missing.chunk_by(|a, b| a.stage() == b.stage()) {
            let next = AtomicUsize::new(0);
            let work = || {
                let mut jobs = std::iter::from_fn(|| stage.get(next.fetch_add(1, Relaxed)));
                jobs.try_for_each(|&material| tablebase.build_pair(folder, material, &advance))
            };
            thread::scope(|scope| {
                let count = threads.get().min(stage.len());
                let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
                workers
                    .into_iter()
                    .try_for_each(|worker| worker.join().expect("solving never panics"))
            })?;
            for &material in stage {
                if !tablebase.map_pair(folder, material)? {
                    return Err(TablebaseError::io(folder, std::io::ErrorKind::NotFound.into()));
                }
            }
        }
        Ok(tablebase)
    }

    fn pair_length(&self, material: Material) -> usize {
        self.indexer.length(material) * pair(material).count()
    }

    /// Maps a pair of tables, and says whether both are there.
    fn map_pair(&mut self, folder: &Path, material: Material) -> Result<bool, TablebaseError> {
        let tables: Option<Vec<_>> = pair(material)
            .map(|material| self.map_table(folder, material))
            .collect::<Result<_, _>>()?;
        let found = tables.is_some();
        pair(material)
            .zip(tables.into_iter().flatten())
            .for_each(|(it, table)| self.insert(it, table));
        Ok(found)
    }

    fn build_pair(
        &self,
        folder: &Path,
        material: Material,
        advance: &dyn Fn(usize),
    ) -> Result<(), TablebaseError> {
        let tables =
            retrograde::solve(self, material, &|done| advance(done * pair(material).count()));
        pair(material)
            .zip(tables)
            .try_for_each(|(it, values)| self.write_table(folder, it, &values))
    }
}

/// Some material with each side to move, or just once if the sides are alike.
fn pair(material: Material) -> impl Iterator<Item = Material> {
    std::iter::once(material).chain(Some(material.swapped()).filter(|&other| other != material))
}

/// Keeps two builds of one variant from writing the same files.
fn lock(rules: &Rules, folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join(rules.name).with_extension("lock"))?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(std::io::Error::other("another build is using it"))
        }
        _ => Ok(file),
    }
}
