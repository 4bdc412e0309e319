//! Criterion's folder. Its files are private to it, and this is the only code that reads them.
//!
//! ```text
//! GROUP/FUNCTION/new/       the last run's figures      GROUP/FUNCTION/report/   its pages
//! GROUP/FUNCTION/BASELINE/  saved figures               GROUP/report/, report/   summary pages
//! ```

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io, iter};

use anyhow::Result;
use serde::Deserialize;
use triathlon::record::{CriterionTime, Estimate};
use walkdir::WalkDir;

use crate::probe;

/// The folder of criterion's pages, beside the record.
pub const PAGES: &str = "criterion";

pub struct Home(pub PathBuf);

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

#[derive(Deserialize)]
struct Estimates {
    median: Statistic,
}

#[derive(Deserialize)]
struct Statistic {
    point_estimate: f64,
    confidence_interval: Interval,
}

#[derive(Deserialize)]
struct Interval {
    lower_bound: f64,
    upper_bound: f64,
}

impl Home {
    /// A subfolder, because projects can share criterion's own and [`Self::forget`] removes files.
    pub fn new() -> Self {
        let usual = || Path::new(probe::SCRATCH).with_file_name("criterion");
        Self(env::var_os("CRITERION_HOME").map_or_else(usual, PathBuf::from).join(env!("CARGO_PKG_NAME")))
    }

    fn folders_named(&self, name: &str) -> Vec<PathBuf> {
        let entries = WalkDir::new(&self.0).min_depth(1).max_depth(3).into_iter().flatten();
        entries.filter(|entry| entry.file_name() == name).map(walkdir::DirEntry::into_path).collect()
    }

    /// Removes the figures and pages of earlier runs, and keeps their baselines.
    pub fn forget(&self) -> io::Result<()> {
        ["new", "change", "report"]
            .iter()
            .flat_map(|name| self.folders_named(name))
            .try_for_each(fs::remove_dir_all)
    }

    /// The folder of each benchmark that has this baseline, by its full name.
    pub fn saved(&self, baseline: &str) -> HashMap<String, String> {
        let read = |folder: PathBuf| probe::read::<Benchmark>(&folder.join("benchmark.json")).ok();
        self.folders_named(baseline)
            .into_iter()
            .filter_map(read)
            .map(|one| (one.full_id, one.directory_name))
            .collect()
    }

    /// This run's figures for a benchmark whose iteration takes `cases` cases.
    pub fn time(&self, folder: &str, cases: usize) -> Result<CriterionTime> {
        let figures = self.0.join(folder).join("new");
        let Estimates { median } = probe::read(&figures.join("estimates.json"))?;
        let Samples { iters, times } = probe::read(&figures.join("sample.json"))?;
        let cases = cases as f64;
        let mut samples_ns: Vec<f64> =
            iter::zip(times, iters).map(|(time, iters)| time / iters / cases).collect();
        samples_ns.sort_by(f64::total_cmp);
        let Interval { lower_bound, upper_bound } = median.confidence_interval;
        let page = format!("{folder}/report/index.html");
        Ok(CriterionTime {
            time_ns: Estimate {
                value: median.point_estimate / cases,
                low: lower_bound / cases,
                high: upper_bound / cases,
            },
            samples_ns,
            disagrees: false,
            page: self.0.join(&page).exists().then(|| format!("{PAGES}/{page}")),
        })
    }

    /// Copies this run's pages to where the record's links lead.
    pub fn publish(&self, site: &Path) -> Result<()> {
        for entry in self.folders_named("report").into_iter().flat_map(WalkDir::new) {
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
