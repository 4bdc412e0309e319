//! The study as a static site, made from records and nothing else.

mod folder;

use std::io;
use std::path::{Path, PathBuf};

use crate::record::Record;
use folder::{File, Folder};

const INDEX: &str = "index.html";
const JSON: &str = "results.json";
const CSV: &str = "results.csv";

/// Why a site could not be written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file of the site would replace someone else's.
    #[error("{} is in the way: triathlon did not write it, or it has changed since. Move it, or choose another folder", .0.display())]
    NotOurs(PathBuf),
    /// The site's download would replace the record of another run, measured into this folder.
    #[error("{} holds another run, and may be its only copy. Move it, or choose another folder", .0.display())]
    OtherRun(PathBuf),
    /// The file system refused.
    #[error("cannot write to {}: {reason}", path.display())]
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
pub fn claim(dir: &Path) -> Result<(), Error> {
    let folder = Folder::open(dir)?;
    folder.check(INDEX)?;
    folder.reserve(&[JSON, CSV])
}

/// Writes the site and its downloads into `dir`, and returns the path of its front page.
pub fn write_site(records: &[Record], dir: &Path) -> Result<PathBuf, Error> {
    let folder = Folder::open(dir)?;
    let page = maud::html! {
        (maud::DOCTYPE) meta charset="utf-8"; title { "triathlon" }
        @for problem in records.iter().flat_map(|record| &record.problems) {
            @for workload in &problem.workloads {
                h2 { (problem.name) " " (workload.name) }
                ol { @for row in &workload.strategies { li { (row.name) ": " (row.time_ns.value) " ns" } } }
            }
        }
    };
    let mut files = vec![File { name: INDEX.into(), text: page.into_string() }];
    if let ([record], false) = (records, folder.was_measured(JSON)) {
        let text = serde_json::to_string(record).expect("a record is plain data");
        files.push(File { name: JSON.into(), text });
    }
    folder.publish(&files, |_| false)?;
    Ok(dir.join(INDEX))
}
