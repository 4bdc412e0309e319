//! Where a running study saves its record and draws its site.

use std::path::PathBuf;
use std::slice;

use triathlon_record::Record;
use triathlon_record::history::History;

use crate::error::Error;
use crate::names::{CHART, CSV, HISTORY, INDEX, JSON, page_names};
use crate::site::Site;
use crate::store::{Archive, File, Folder, SavedRecord};

/// The folders that a study writes to.
#[derive(Clone, Debug)]
pub struct RunFolders {
    /// The record and its pages.
    pub site: PathBuf,
    /// Every finished record, each in a folder named after its date.
    pub runs: PathBuf,
    /// The last finished record before the one in `site`. With this folder, `site` shows the last
    /// run even if it is unfinished. Without it, only a finished record replaces a finished one.
    pub previous: Option<PathBuf>,
}

/// The folders of one run, locked against other studies and reports until this is dropped.
pub struct Destination {
    site: Folder,
    archive: Archive,
    previous_dir: Option<PathBuf>,
    /// The folder at `previous_dir`, once it exists.
    previous: Option<Folder>,
    /// Whether the records of earlier runs have been archived.
    started: bool,
    /// Whether `site` holds a finished record that an unfinished one must not replace.
    site_is_protected: bool,
    /// This run's folder in the archive, and what was last saved there.
    archived: Option<(PathBuf, SavedRecord)>,
}

impl Destination {
    /// Locks the folders for a run of these problems, before anything is measured.
    ///
    /// Fails if another study or report is using them, or if a file is in the way. It creates
    /// `site` if that is missing, and changes nothing that exists.
    pub fn claim(folders: RunFolders, problems: &[&str]) -> Result<Self, Error> {
        let site = Folder::open(&folders.site)?;
        let pages = page_names(problems.iter().copied());
        let mut names =
            [JSON, CSV, INDEX, CHART, HISTORY].into_iter().chain(pages.iter().map(String::as_str));
        names.try_for_each(|name| site.check(name))?;
        let archive = Archive::new(folders.runs);
        archive.check()?;
        let mut destination = Self {
            site,
            archive,
            previous_dir: folders.previous,
            previous: None,
            started: false,
            site_is_protected: false,
            archived: None,
        };
        destination.open_previous(false)?;
        Ok(destination)
    }

    /// Saves the run's record as it now stands, draws its site, and returns the front page's path.
    ///
    /// While an earlier finished record is protected in `site`, an unfinished one goes to its
    /// folder under `runs` instead, and the front page still shows the earlier run.
    pub fn save(&mut self, record: &Record) -> Result<PathBuf, Error> {
        if !self.started {
            self.keep_earlier_runs()?;
            self.started = true;
        }
        // The archive comes first, so that a finished record is safe even if the site can't be written.
        if record.scope.finished || self.site_is_protected {
            self.save_in_archive(SavedRecord::new(record))?;
        }
        if record.scope.finished || !self.site_is_protected {
            let history = self.history(record);
            let files =
                Site { records: slice::from_ref(record), history: history.as_ref() }.files(self.site.dir());
            self.site.write_run(&files, &self.archive)?;
        }
        Ok(self.site.dir().join(INDEX))
    }

    /// A finished study shows the kept runs, once there are two. One that can't be read is no reason to fail.
    fn history(&self, record: &Record) -> Option<History> {
        let (history, _) =
            (record.scope.finished && record.is_study()).then(|| History::load(self.archive.dir()))?.ok()?;
        (history.runs().len() > 1).then_some(history)
    }

    /// Locks and checks `previous`, if it exists or is `needed` now.
    fn open_previous(&mut self, needed: bool) -> Result<(), Error> {
        if let (None, Some(dir)) = (&self.previous, &self.previous_dir)
            && (needed || dir.symlink_metadata().is_ok())
        {
            let mut folder = Folder::open(dir)?;
            // Earlier releases wrote this folder without a list of their files.
            folder.assume_measured();
            [JSON, CSV].into_iter().try_for_each(|name| folder.check(name))?;
            self.previous = Some(folder);
        }
        Ok(())
    }

    /// Archives the records in `site` and `previous`, and copies a finished one from the first to the second.
    fn keep_earlier_runs(&mut self) -> Result<(), Error> {
        let last = self.site.record()?;
        // The only record that is given up is one that an interrupted run left in `site`.
        if let Some(last) =
            last.as_ref().filter(|last| last.record.scope.finished || !self.site.is_measured())
        {
            self.archive.keep(last)?;
        }
        let finished = last.filter(|last| last.record.scope.finished);
        self.site_is_protected = finished.is_some() && self.previous_dir.is_none();
        self.open_previous(finished.is_some())?;
        let Some(previous) = &mut self.previous else { return Ok(()) };
        if let Some(older) = previous.record()? {
            self.archive.keep(&older)?;
        }
        let Some(finished) = finished else { return Ok(()) };
        previous
            .write_run(&finished.files().map(|(name, text)| File { name: name.into(), text }), &self.archive)
    }

    fn save_in_archive(&mut self, saved: SavedRecord) -> Result<(), Error> {
        let folder = match &self.archived {
            // If someone has edited or moved the files meanwhile, the run takes a new folder.
            Some((folder, last)) if last.is_in(folder) => {
                self.archive.update(folder, &saved)?;
                folder.clone()
            }
            _ if saved.record.scope.finished && self.archive.has(&saved) => return Ok(()),
            _ => self.archive.add(&saved)?,
        };
        self.archived = Some((folder, saved));
        Ok(())
    }
}
