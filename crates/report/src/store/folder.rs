//! An output folder, which may also hold other people's files.
//!
//! A file is replaced or removed only if this program wrote it and nobody has changed it since.

use std::path::{Path, PathBuf};
use std::{fs, io};

use triathlon_record::Record;

use super::archive::{Archive, SavedRecord};
use super::atomic::{self, DRAFT};
use super::list::List;
use super::lock::Lock;
use crate::error::Error;
use crate::names::{CSV, JSON};

/// A file of the site.
pub struct File {
    /// Its path within the site, with `/` between the parts.
    pub name: String,
    pub text: String,
}

/// A folder that no other process writes to while this value lives.
pub struct Folder {
    dir: PathBuf,
    list: List,
    _lock: Lock,
}

impl Folder {
    /// Creates the folder if need be, and locks it.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        fs::create_dir_all(dir).map_err(Error::io(dir))?;
        let lock = Lock::folder(dir)?;
        Ok(Self { dir: dir.into(), list: List::load(dir)?, _lock: lock })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The record at the top of the folder, if there is one.
    pub fn record(&self) -> Result<Option<SavedRecord>, Error> {
        SavedRecord::load(&self.dir.join(JSON))
    }

    /// Whether a run wrote that record here, as opposed to a report that copied it here.
    pub fn is_measured(&self) -> bool {
        self.list.is_measured(JSON)
    }

    /// Takes that record for a run's own, although the list may not name it. Nothing is written.
    pub fn assume_measured(&mut self) {
        self.list.set_measured(true);
    }

    /// Fails unless the file is absent or may be replaced.
    pub fn check(&self, name: &str) -> Result<(), Error> {
        let path = self.dir.join(name);
        // Writing through a link would reach a file somewhere else.
        let mut inside = path.ancestors().take_while(|&path| path != self.dir);
        if let Some(link) = inside.find(|path| path.is_symlink()) {
            return Err(Error::NotOurs(link.into()));
        }
        let is_ours = match fs::read(&path) {
            Err(error) => error.kind() == io::ErrorKind::NotFound,
            Ok(bytes) if path.ends_with(JSON) => {
                (self.list.has(name, &bytes) || self.list.is_measured(name))
                    && SavedRecord::load(&path)?.is_some()
            }
            Ok(bytes) => self.list.has(name, &bytes) || name == CSV && self.is_measured_csv(&bytes),
        };
        if is_ours { Ok(()) } else { Err(Error::NotOurs(path)) }
    }

    /// Writes the files of a run that is being measured. The caller has archived the record that
    /// they replace, if it is to be kept.
    pub fn write_run(&mut self, files: &[File], archive: &Archive) -> Result<(), Error> {
        let changed = self.changed(files)?;
        self.list.set_measured(true);
        self.write(&changed)?;
        self.remove_stale(files, &[], archive)
    }

    /// Writes the files of a report on `records`, or none if one is in the way.
    pub fn write_report(
        &mut self,
        files: &[File],
        records: &[Record],
        archive: &Archive,
    ) -> Result<(), Error> {
        let changed = self.changed(files)?;
        if changed.iter().any(|file| file.name == JSON) {
            if self.is_measured() && self.record()?.is_some() {
                return Err(Error::OtherRun(self.dir.join(JSON)));
            }
            self.list.set_measured(false);
        }
        changed.iter().try_for_each(|file| self.archive(&file.name, records, archive))?;
        self.write(&changed)?;
        self.remove_stale(files, records, archive)
    }

    /// Earlier releases listed no hash for the CSV of a run, so it is compared with the record beside it.
    fn is_measured_csv(&self, bytes: &[u8]) -> bool {
        self.is_measured() && Record::load(&self.dir).is_ok_and(|record| record.has_csv(bytes))
    }

    /// The files that differ from those in the folder. Fails if one of those may not be replaced.
    fn changed<'a>(&self, files: &'a [File]) -> Result<Vec<&'a File>, Error> {
        let is_there = |file: &File| {
            let path = self.dir.join(&file.name);
            // The same record counts as there, however its JSON is laid out.
            fs::read(&path).is_ok_and(|old| old == file.text.as_bytes())
                || path.ends_with(JSON) && Record::load(&path).is_ok_and(|old| old.to_json() == file.text)
        };
        let changed: Vec<_> = files.iter().filter(|file| !is_there(file)).collect();
        changed.iter().try_for_each(|file| self.check(&file.name))?;
        Ok(changed)
    }

    /// If the file is a record, archives it, unless one of `successors` is the same run further on.
    fn archive(&self, name: &str, successors: &[Record], archive: &Archive) -> Result<(), Error> {
        let path = self.dir.join(name);
        let is_superseded =
            |old: &Record| !old.scope.finished && successors.iter().any(|new| new.date == old.date);
        if path.ends_with(JSON)
            && let Some(old) = SavedRecord::load(&path)?
            && !is_superseded(&old.record)
        {
            archive.keep(&old)?;
        }
        Ok(())
    }

    fn write(&mut self, files: &[&File]) -> Result<(), Error> {
        // With both old and new hashes listed first, every file is recognised after an interruption.
        for File { name, text } in files {
            if let Ok(old) = fs::read(self.dir.join(name)) {
                self.list.add(name, &old);
            }
            self.list.add(name, text.as_bytes());
        }
        self.list.save()?;
        for File { name, text } in files {
            let path = self.dir.join(name);
            let parent = path.parent().expect("a file in the folder has a parent");
            fs::create_dir_all(parent).map_err(Error::io(parent))?;
            atomic::replace(&path, text, &self.dir.join(DRAFT))?;
        }
        Ok(())
    }

    /// Removes the files of an earlier site that are no part of this one.
    fn remove_stale(&mut self, files: &[File], sources: &[Record], archive: &Archive) -> Result<(), Error> {
        for name in self.list.names() {
            let path = self.dir.join(&name);
            let is_stale = files.iter().all(|file| file.name != name) && path.exists();
            if is_stale && !self.is_of_lasting_record(&name, sources) && self.check(&name).is_ok() {
                self.archive(&name, sources, archive)?;
                fs::remove_file(&path).map_err(Error::io(&path))?;
                // This succeeds only once the folder of a run is empty.
                let _ = path.parent().map(fs::remove_dir);
            }
        }
        self.list.prune();
        self.list.save()
    }

    /// Whether the file belongs to a record that stays where it is: one that was measured here, one
    /// that can't be loaded, or one that the report may have been read from.
    fn is_of_lasting_record(&self, name: &str, sources: &[Record]) -> bool {
        let Some(folder) = name.strip_suffix(JSON).or(name.strip_suffix(CSV)) else { return false };
        let json = format!("{folder}{JSON}");
        match SavedRecord::load(&self.dir.join(&json)) {
            Ok(found) => {
                found.is_some_and(|found| self.list.is_measured(&json) || sources.contains(&found.record))
            }
            Err(_) => true,
        }
    }
}
