//! The study as a static site, made from records and nothing else.
//!
//! `findings` turns a record into sentences, `chart` draws, `page` lays both out, `site` names the
//! files, and `folder` writes them without harm to anyone else's.

mod chart;
mod findings;
mod folder;
mod page;
mod readme;
mod site;
mod units;

use std::io;
use std::path::{Path, PathBuf};

pub use readme::update_readme;

use folder::Folder;
use site::{CHART, CSV, INDEX, JSON};
use triathlon_record::Record;

/// Why a site could not be written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file of the site would replace someone else's.
    #[error("{} is in the way: triathlon did not write it, or it has changed since; \
        move it, or choose another folder", .0.display())]
    NotOurs(PathBuf),
    /// The site would replace the record of another run, which was measured into this folder.
    #[error("{} holds another run, and may be its only copy; move it, or choose another folder", .0.display())]
    OtherRun(PathBuf),
    /// A README has no place for the headline figures.
    #[error("{} needs the line `{}` and, after it, `{}`", .0.display(), readme::START, readme::END)]
    NoMarkers(PathBuf),
    /// A README can't link to the site.
    #[error("{} can only link to a site in its own folder or below", .0.display())]
    SiteOutside(PathBuf),
    /// The file system refused.
    #[error("{}: {reason}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        reason: io::Error,
    },
}

impl Error {
    fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { path: path.into(), reason }
    }
}

/// Creates `dir` and sets `results.json` and `results.csv` in it aside for a run that is about to
/// begin. Fails, before any time is spent, if a file of the site would replace someone else's.
pub fn claim(dir: &Path, problems: &[&str]) -> Result<(), Error> {
    let folder = Folder::open(dir)?;
    let pages = site::page_names(problems.iter().copied());
    pages.iter().map(String::as_str).chain([INDEX, CHART]).try_for_each(|name| folder.check(name))?;
    folder.reserve(&[JSON, CSV])
}

/// Writes the site and its downloads into `dir`, and returns the path of its front page.
///
/// With several records, that page sets them side by side, and each has its own site below it.
/// Nothing is written if a file that is not the report's own is in the way.
pub fn write_site(records: &[Record], dir: &Path) -> Result<PathBuf, Error> {
    let folder = Folder::open(dir)?;
    let json = dir.join(JSON);
    if let [record] = records
        && folder.was_measured(JSON)
        && Record::load(&json).is_ok_and(|measured| measured.date != record.date)
    {
        return Err(Error::OtherRun(json));
    }
    // A file that holds one of the records may be where it came from.
    let is_source =
        |path: &Path| path.ends_with(JSON) && Record::load(path).is_ok_and(|found| records.contains(&found));
    folder.publish(&site::files(records, dir), is_source)?;
    Ok(dir.join(INDEX))
}
