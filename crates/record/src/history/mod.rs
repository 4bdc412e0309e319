//! Many runs, each cut down to a few kilobytes, so that a site can carry them all.

mod summary;
mod timeline;

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use triathlon_core::threads;
use walkdir::WalkDir;

pub use self::summary::{RowSummary, RunSummary, WorkloadSummary};
pub use self::timeline::{Reading, Step, Timeline, Track};
use crate::file::{self, JSON};
use crate::{LoadError, Record, RecordError};

/// The name of the file that holds a [`History`].
pub const FILE: &str = "history.json";
const VERSION: u32 = 1;

/// Summaries of finished studies, the earliest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    version: u32,
    runs: Vec<RunSummary>,
}

impl History {
    /// Puts the runs in order. One that is given twice counts once.
    pub fn new(runs: impl IntoIterator<Item = RunSummary>) -> Self {
        let mut runs: Vec<_> = runs.into_iter().collect();
        runs.sort_by(|one, other| (&one.date, &one.id).cmp(&(&other.date, &other.id)));
        runs.dedup_by(|one, other| one.id == other.id);
        Self { version: VERSION, runs }
    }

    /// Reads every `results.json` and `history.json` under a folder. Also returns those that can't be read.
    pub fn load(dir: &Path) -> io::Result<(Self, Vec<LoadError>)> {
        // The walk would take a missing folder for an empty one.
        fs::read_dir(dir)?;
        let entries = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter().flatten();
        let is_ours = |entry: &walkdir::DirEntry| [JSON, FILE].iter().any(|name| entry.file_name() == *name);
        let files = entries.filter(|entry| entry.file_type().is_file() && is_ours(entry));
        let paths: Vec<PathBuf> = files.map(walkdir::DirEntry::into_path).collect();
        let (mut runs, mut faults) = (Vec::new(), Vec::new());
        for (read, path) in threads::map(&paths, |path| summaries(path)).into_iter().zip(paths) {
            match read {
                Ok(summaries) => runs.extend(summaries),
                Err(fault) => faults.push(LoadError { path, fault }),
            }
        }
        Ok((Self::new(runs), faults))
    }

    /// The runs, the earliest first.
    pub fn runs(&self) -> &[RunSummary] {
        &self.runs
    }

    /// The text of `history.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a history has no map with unusual keys") + "\n"
    }

    fn from_json(json: &str) -> Result<Self, RecordError> {
        let history: Self = serde_json::from_str(json).map_err(file::damaged)?;
        if history.version > VERSION {
            return Err(RecordError::Damaged("a later release wrote this history".into()));
        }
        let is_sound = history.runs.iter().all(RunSummary::is_sound);
        is_sound.then_some(history).ok_or_else(|| RecordError::Damaged("an impossible figure".into()))
    }
}

fn summaries(path: &Path) -> Result<Vec<RunSummary>, RecordError> {
    let json = file::read_whole(path)?;
    if path.ends_with(FILE) {
        return Ok(History::from_json(&json)?.runs);
    }
    let mut record = Record::parse(&json)?;
    // Finding their crossovers is most of the work of loading a record.
    record.problems.iter_mut().for_each(|problem| problem.sweeps.clear());
    Ok(RunSummary::of(&record.checked()?).into_iter().collect())
}
