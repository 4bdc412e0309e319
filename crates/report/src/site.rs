//! The files of a site.

use std::path::{Path, PathBuf};

use triathlon_record::Record;

use crate::chart::{Chart, Palette};
use crate::error::Error;
use crate::names::{CHART, CSV, INDEX, JSON, RUNS};
use crate::page::{self, RunPages};
use crate::store::{Archive, File, Folder};

/// Writes the site and its downloads into `dir`, and returns the path of its front page.
///
/// With several records, that page sets them side by side, and each has its own site below it.
/// Nothing is written if a file that is not the report's own is in the way. A record that an
/// earlier report copied here is moved to `dir/runs`, since its original may be gone by now.
pub fn write_site(records: &[Record], dir: &Path) -> Result<PathBuf, Error> {
    Folder::open(dir)?.write_report(&files(records, dir), records, &Archive::new(dir.join(RUNS)))?;
    Ok(dir.join(INDEX))
}

pub fn files(records: &[Record], dir: &Path) -> Vec<File> {
    let palette = Palette::new(records);
    let number = |index: usize| (records.len() > 1).then_some(index + 1);
    let runs = records.iter().enumerate();
    let runs: Vec<_> =
        runs.map(|(index, record)| RunPages::new(record, &palette, number(index), dir)).collect();
    let comparison =
        (runs.len() != 1).then(|| File { name: INDEX.into(), text: page::runs(records, &runs, &palette) });
    runs.iter().flat_map(files_of_run).chain(comparison).collect()
}

/// The record comes first, so that it is saved even if the disk fills up while pages are written.
fn files_of_run(run: &RunPages) -> Vec<File> {
    let files = [
        (JSON, run.record.to_json()),
        (CSV, run.record.to_csv()),
        (INDEX, page::front(run)),
        (CHART, page::headline_chart(run).standalone(page::HEADLINE_TITLE)),
    ];
    let pages = run.problems().map(|(problem, name)| (name, page::problem(run, problem, name)));
    files.into_iter().chain(pages).map(|(name, text)| File { name: run.path(name), text }).collect()
}
