//! The files of a site.

use std::path::{Path, PathBuf};

use triathlon_record::Record;
use triathlon_record::history::{self, History};

use crate::chart::{Chart, Palette};
use crate::error::Error;
use crate::findings::labels::{labels, setting};
use crate::names::{CHART, CSV, HISTORY, INDEX, JSON, RUNS, slugs};
use crate::page::{self, Link, RunPages, Supplement};
use crate::store::{Archive, File, Folder};

/// What a site shows.
#[derive(Clone, Copy, Default)]
pub struct Site<'a> {
    /// One study gets the front page. Several are set side by side there, each with its own site below.
    ///
    /// A record that is no study, such as a comparison of builds, is a *supplement*. It has one page, in a
    /// folder of its own unless it is all that there is.
    pub records: &'a [Record],
    /// Earlier runs, for a page of their own.
    pub history: Option<&'a History>,
}

/// Writes the [`Site`] of these records into `dir`, and returns the path of its front page.
pub fn write_site(records: &[Record], dir: &Path) -> Result<PathBuf, Error> {
    Site { records, history: None }.write(dir)
}

impl Site<'_> {
    /// Writes the pages and the downloads into `dir`, and returns the path of the front page.
    ///
    /// Nothing is written if a file that is not the report's own is in the way. A record that an
    /// earlier report copied here is moved to `dir/runs`, since its original may be gone by now.
    pub fn write(self, dir: &Path) -> Result<PathBuf, Error> {
        let mut files = self.files(dir);
        files
            .extend(self.history.map(|history| File { name: history::FILE.into(), text: history.to_json() }));
        Folder::open(dir)?.write_report(&files, self.records, &Archive::new(dir.join(RUNS)))?;
        Ok(dir.join(INDEX))
    }

    pub(crate) fn files(self, dir: &Path) -> Vec<File> {
        let studies: Vec<_> = self.records.iter().filter(|record| record.is_study()).cloned().collect();
        let palette = Palette::new(if studies.is_empty() { self.records } else { &studies });
        let supplements: Vec<_> =
            self.records.iter().filter_map(|record| Supplement::of(record, &palette)).collect();
        let folders = slugs(supplements.iter().map(|supplement| supplement.name));
        match (&studies[..], &supplements[..], self.history) {
            ([], [alone], None) => return files_of_supplement(alone, "", &[]),
            ([], [], Some(history)) => {
                return vec![File { name: INDEX.into(), text: page::history(history, &[]) }];
            }
            _ => {}
        }

        let link =
            |folder: &String| Link { text: folder.replace('_', " "), path: format!("{folder}/{INDEX}") };
        let mut links: Vec<_> = folders.iter().map(link).collect();
        links.extend(self.history.map(|_| Link { text: "history".into(), path: HISTORY.into() }));
        let mut files = files_of_studies(&studies, &palette, &links, dir);
        for (supplement, folder) in supplements.iter().zip(&folders) {
            files.extend(files_of_supplement(supplement, &format!("{folder}/"), &links));
        }
        files.extend(
            self.history.map(|history| File { name: HISTORY.into(), text: page::history(history, &links) }),
        );
        files
    }
}

fn files_of_studies(studies: &[Record], palette: &Palette, links: &[Link], dir: &Path) -> Vec<File> {
    let pages = |(index, (record, label))| {
        RunPages::new(record, palette, (studies.len() > 1).then_some(index + 1), label, links, dir)
    };
    let runs: Vec<_> = studies.iter().zip(labels(studies)).enumerate().map(pages).collect();
    let front = match runs.len() {
        0 => Some(page::contents(links)),
        1 => None,
        _ => Some(page::runs(studies, &runs, palette, links)),
    };
    runs.iter().flat_map(files_of_run).chain(front.map(|text| File { name: INDEX.into(), text })).collect()
}

fn files_of_run(run: &RunPages) -> Vec<File> {
    let chart = page::headline_chart(run).standalone(page::HEADLINE_TITLE, &setting(run.record));
    let pages = run.record.problems.iter().flat_map(|problem| page::problem(run, problem));
    let files = downloads(run.record).into_iter().chain([(INDEX, page::front(run)), (CHART, chart)]);
    let files = files.map(|(name, text)| (name.to_owned(), text)).chain(pages);
    files.map(|(name, text)| File { name: run.path(&name), text }).collect()
}

fn files_of_supplement(supplement: &Supplement, folder: &str, links: &[Link]) -> Vec<File> {
    let files = downloads(supplement.record).into_iter().chain([(INDEX, supplement.page(folder, links))]);
    files.map(|(name, text)| File { name: format!("{folder}{name}"), text }).collect()
}

/// These come first, so that the record is saved even if the disk fills up while pages are written.
fn downloads(record: &Record) -> [(&'static str, String); 2] {
    [(JSON, record.to_json()), (CSV, record.to_csv())]
}
