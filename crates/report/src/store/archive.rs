//! The folder that keeps records for good, each in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use triathlon_record::Record;

use super::atomic::{self, DRAFT};
use crate::error::Error;
use crate::names::{CSV, JSON};

/// A record with the exact text of its file, which may hold fields that this program doesn't know.
pub struct SavedRecord {
    pub record: Record,
    pub json: String,
}

impl SavedRecord {
    pub fn new(record: &Record) -> Self {
        Self { record: record.clone(), json: record.to_json() }
    }

    /// Reads a `results.json`, if there is one.
    pub fn load(path: &Path) -> Result<Option<Self>, Error> {
        if !path.is_file() {
            return Ok(None);
        }
        let record = Record::load(path).map_err(Error::Unloadable)?;
        Ok(Some(Self { record, json: fs::read_to_string(path).map_err(Error::io(path))? }))
    }

    /// The name and the text of each of its files.
    pub fn files(&self) -> [(&'static str, String); 2] {
        [(JSON, self.json.clone()), (CSV, self.record.to_csv())]
    }

    /// Whether a folder holds both of its files, unchanged.
    pub fn is_in(&self, dir: &Path) -> bool {
        self.files().iter().all(|(name, text)| holds(&dir.join(name), text))
    }
}

pub struct Archive {
    dir: PathBuf,
}

impl Archive {
    pub fn new(dir: PathBuf) -> Self {
        Self { dir }
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Fails if something that is not a folder has the archive's name.
    pub fn check(&self) -> Result<(), Error> {
        let is_in_the_way = self.dir.symlink_metadata().is_ok() && !self.dir.is_dir();
        if is_in_the_way { Err(Error::NotOurs(self.dir.clone())) } else { Ok(()) }
    }

    /// Whether a folder here holds the record, even one that the user has renamed.
    pub fn has(&self, saved: &SavedRecord) -> bool {
        let mut folders = fs::read_dir(&self.dir).into_iter().flatten().flatten();
        folders.any(|folder| folder.file_name() != DRAFT && holds(&folder.path().join(JSON), &saved.json))
    }

    /// Adds the record, unless it is here already.
    pub fn keep(&self, saved: &SavedRecord) -> Result<(), Error> {
        if self.has(saved) { Ok(()) } else { self.add(saved).map(drop) }
    }

    /// Puts the record in a new folder, which appears whole or not at all, and returns that folder.
    pub fn add(&self, saved: &SavedRecord) -> Result<PathBuf, Error> {
        let draft = self.draft(saved)?;
        let name = saved.record.date_slug();
        let mut folder = self.dir.join(&name);
        for number in 2.. {
            if folder.symlink_metadata().is_err() {
                break;
            }
            folder = self.dir.join(format!("{name}-{number}"));
        }
        fs::rename(draft, &folder).map_err(Error::io(&folder))?;
        Ok(folder)
    }

    /// Replaces the record in a folder that [`Self::add`] made with a later state of the same run.
    pub fn update(&self, folder: &Path, saved: &SavedRecord) -> Result<(), Error> {
        let draft = self.draft(saved)?;
        // The JSON goes last, so that a finished record never has an earlier CSV beside it.
        for name in [CSV, JSON] {
            let path = folder.join(name);
            fs::rename(draft.join(name), &path).map_err(Error::io(&path))?;
        }
        atomic::discard(&draft)
    }

    fn draft(&self, saved: &SavedRecord) -> Result<PathBuf, Error> {
        self.check()?;
        let draft = self.dir.join(DRAFT);
        atomic::discard(&draft)?;
        fs::create_dir_all(&draft).map_err(Error::io(&self.dir))?;
        for (name, text) in saved.files() {
            if let Err(reason) = atomic::create(&draft.join(name), &text, None) {
                atomic::discard(&draft)?;
                return Err(Error::io(&self.dir)(reason));
            }
        }
        Ok(draft)
    }
}

/// Compares lengths first, so that looking through many records reads few of them.
fn holds(path: &Path, text: &str) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == text.len() as u64)
        && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}
