//! What can go wrong when a site is written.

use std::io;
use std::path::{Path, PathBuf};

use triathlon_record::LoadError;

use crate::names::{README_END, README_START};

/// Why a site, a record or a README could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the site would replace someone else's.
    #[error("{} is in the way: this program did not write it, or it has changed since; \
        move it, or choose another folder", .0.display())]
    NotOurs(PathBuf),
    /// The site would replace the record of another run, which was measured into this folder.
    #[error("{} holds another run, and may be its only copy; move it, or choose another folder", .0.display())]
    OtherRun(PathBuf),
    /// The site would replace a record that this program can't load.
    #[error("{} is in the way, and can't be loaded ({}); move it, or choose another folder",
        .0.path.display(), .0.fault)]
    Unloadable(LoadError),
    /// Another process holds the lock of a folder or a README.
    #[error("{} is in use: another study or report is writing to it; wait until that one ends", .0.display())]
    InUse(PathBuf),
    /// A README has no place for the headline figures.
    #[error("{} needs the line `{README_START}` and, after it, `{README_END}`", .0.display())]
    NoMarkers(PathBuf),
    /// A README can't link to the site.
    #[error("{} can only link to a site in its own folder or below", .0.display())]
    SiteOutside(PathBuf),
    /// The record has a notice of noise, which is given here, so a README may not show its figures.
    #[error("a disturbed run can't supply a README's figures: {0}")]
    Noisy(String),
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
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io { path: path.into(), reason }
    }
}
