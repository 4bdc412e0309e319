//! Criterion's folder. Its files are private to it, and this is the only code that reads them.
//!
//! ```text
//! GROUP/FUNCTION/new/       the last run's figures      GROUP/FUNCTION/report/   its pages
//! GROUP/FUNCTION/BASELINE/  saved figures               GROUP/report/, report/   summary pages
//! ```

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io, iter};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use triathlon_record::{CriterionTime, stats, units};
use walkdir::WalkDir;

/// The folder of criterion's pages, beside the record.
pub const PAGES: &str = "criterion";
/// The folders that criterion keeps beside a benchmark's baselines.
const RESERVED: [&str; 4] = ["new", "change", "report", "profile"];
const BASELINE_FILES: [&str; 4] = ["benchmark.json", "estimates.json", "sample.json", "tukey.json"];

pub struct CriterionFiles(pub PathBuf);

#[derive(Deserialize)]
struct Benchmark {
    full_id: String,
    directory_name: String,
}

#[derive(Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

/// A baseline's name becomes a path below each benchmark's folder, and may have several parts.
pub fn baseline_name(name: &str) -> Result<String, String> {
    let mut parts = Path::new(name).components();
    match parts.next() {
        Some(first) if RESERVED.iter().any(|word| first.as_os_str().eq_ignore_ascii_case(word)) => {
            Err(format!(
                "criterion keeps other things under `{}`; choose another name",
                first.as_os_str().display()
            ))
        }
        Some(Component::Normal(_)) if parts.all(|part| matches!(part, Component::Normal(_))) => {
            Ok(name.into())
        }
        _ => Err("expected a name such as `main` or `feature/x`".into()),
    }
}

impl CriterionFiles {
    fn folders_at(&self, depth: usize) -> Vec<PathBuf> {
        let entries = WalkDir::new(&self.0).min_depth(depth).max_depth(depth).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_dir()).map(walkdir::DirEntry::into_path).collect()
    }

    fn page_folders(&self) -> Vec<PathBuf> {
        let parents = [self.0.clone()].into_iter().chain(self.folders_at(1)).chain(self.folders_at(2));
        parents.map(|parent| parent.join("report")).filter(|folder| folder.is_dir()).collect()
    }

    /// Removes the figures and pages of earlier runs, and keeps their baselines.
    pub fn forget(&self) -> io::Result<()> {
        let figures =
            self.folders_at(2).into_iter().flat_map(|folder| ["new", "change"].map(|name| folder.join(name)));
        figures.chain(self.page_folders()).filter(|folder| folder.is_dir()).try_for_each(fs::remove_dir_all)
    }

    /// Removes what is left of a baseline where it is not whole, as after an interruption, or a CI
    /// cache that keeps only folders. Criterion would try to compare with it.
    pub fn remove_broken(&self, baseline: &str) -> Result<()> {
        let folders = self.folders_at(2).into_iter().map(|folder| folder.join(baseline));
        for folder in folders.filter(|folder| folder.is_dir() && !is_whole(folder)) {
            let below = WalkDir::new(&folder).min_depth(2).into_iter().flatten();
            ensure!(
                below.into_iter().all(|entry| entry.file_type().is_dir()),
                "there are baselines named `{baseline}/...`, so none can be named `{baseline}`"
            );
            fs::remove_dir_all(folder)?;
        }
        Ok(())
    }

    /// The folder of each benchmark that has this baseline, by its full name.
    pub fn saved(&self, baseline: &str) -> HashMap<String, String> {
        let folders = self.folders_at(2).into_iter().map(|folder| folder.join(baseline));
        let benchmarks = folders.filter_map(|folder| read::<Benchmark>(&folder.join("benchmark.json")).ok());
        benchmarks.map(|benchmark| (benchmark.full_id, benchmark.directory_name)).collect()
    }

    /// This run's figures for a benchmark whose iteration takes `cases` cases.
    pub fn time(&self, folder: &str, cases: f64) -> Result<CriterionTime> {
        let Samples { iters, times } = read(&self.0.join(folder).join("new/sample.json"))?;
        let mut samples_ns: Vec<f64> =
            iter::zip(times, iters).map(|(time, iters)| time / iters / cases).collect();
        samples_ns.sort_by(f64::total_cmp);
        let page = format!("{folder}/report/index.html");
        Ok(CriterionTime {
            // Criterion's own interval is at whatever `--confidence-level` asks for. A record's is at 95%.
            time_ns: stats::median(samples_ns.iter().copied()),
            samples_ns,
            disagrees: false,
            page: self.0.join(&page).exists().then(|| format!("{PAGES}/{page}")),
        })
    }

    /// Says under the title of a benchmark's page, and of its group's, that an iteration is several cases.
    /// Criterion's times are per iteration, where the report's are per case.
    pub fn explain_iteration(&self, folder: &str, cases: f64, noun: &str) -> io::Result<()> {
        const OPENING: &str = "</h2><p><strong>One iteration is";
        let cases = units::whole(cases.round() as u64);
        if cases == "1" {
            return Ok(());
        }
        let note =
            format!("{OPENING} {cases} {noun}.</strong> Divide a time by {cases} for the time of one.</p>");
        let pages =
            Path::new(folder).ancestors().take(2).map(|folder| self.0.join(folder).join("report/index.html"));
        for page in pages.filter(|page| page.exists()) {
            let text = fs::read_to_string(&page)?;
            if !text.contains(OPENING) {
                fs::write(page, text.replacen("</h2>", &note, 1))?;
            }
        }
        Ok(())
    }

    /// Copies this run's pages to where the record's links lead.
    pub fn publish(&self, site: &Path) -> Result<()> {
        for entry in self.page_folders().into_iter().flat_map(WalkDir::new) {
            let entry = entry?;
            let copy = site.join(PAGES).join(entry.path().strip_prefix(&self.0)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
            } else if !copy.exists() || entry.file_name() == "index.html" {
                fs::copy(entry.path(), copy)?;
            }
        }
        Ok(())
    }
}

fn is_whole(baseline: &Path) -> bool {
    BASELINE_FILES.iter().all(|name| read::<IgnoredAny>(&baseline.join(name)).is_ok())
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_says_once_that_an_iteration_is_a_batch() {
        let home = tempfile::tempdir().unwrap();
        let files = CriterionFiles(home.path().into());
        let pages = ["group/a", "group"].map(|folder| home.path().join(folder).join("report/index.html"));
        for page in &pages {
            fs::create_dir_all(page.parent().unwrap()).unwrap();
            fs::write(page, "<h2>Title</h2>").unwrap();
        }
        for (cases, notes) in [(1.0, 0), (256.0, 1), (256.0, 1)] {
            files.explain_iteration("group/a", cases, "games").unwrap();
            for page in &pages {
                let text = fs::read_to_string(page).unwrap();
                assert_eq!([text.matches("<p>").count(), text.matches("is 256 games").count()], [notes; 2]);
            }
        }
    }
}
