//! Reading and writing `results.json`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;

use crate::{Estimate, Record, VERSION};

const JSON: &str = "results.json";

/// Why a text is not a record that this build can use.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The file could not be read.
    #[error("can't read the record: {0}")]
    Unreadable(io::Error),
    /// It is cut short, is not a record, or holds impossible figures.
    #[error("the record is damaged: {0}; `cargo bench` or `triathlon study` makes a new one")]
    Damaged(String),
    /// A later version of the program wrote it.
    #[error("the record has format version {0}, newer than this program's {VERSION}; update triathlon")]
    Newer(u64),
}

/// A [`RecordError`] and the file that it is about.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct LoadError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: RecordError,
}

impl Record {
    /// Reads a `results.json`, or the one in a folder.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        let path = if path.is_dir() { path.join(JSON) } else { path.to_owned() };
        let json = fs::read_to_string(&path).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => RecordError::Damaged("it is not UTF-8 text".into()),
            _ => RecordError::Unreadable(error),
        });
        json.and_then(|json| Self::from_json(&json)).map_err(|fault| LoadError { path, fault })
    }

    /// Reads the text of a `results.json`.
    pub fn from_json(json: &str) -> Result<Self, RecordError> {
        #[derive(Deserialize)]
        #[serde(expecting = "an object with a `version`")]
        struct Versioned {
            version: u64,
        }
        let json = json.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| RecordError::Damaged(error.to_string());
        // The version comes first: a newer record need not have today's shape.
        match serde_json::from_str::<Versioned>(json).map_err(damaged)?.version {
            0 => return Err(RecordError::Damaged("there is no format version 0".into())),
            version if version > VERSION.into() => return Err(RecordError::Newer(version)),
            _ => {}
        }
        let mut record: Self = serde_json::from_str(json).map_err(damaged)?;
        record.check_samples().map_err(RecordError::Damaged)?;
        record.derive();
        record.check_figures().map_err(RecordError::Damaged)?;
        Ok(record)
    }

    /// The text of `results.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a record has no map with unusual keys") + "\n"
    }

    /// Writes `results.json` and `results.csv` into a folder that exists, replacing any there.
    /// Each appears whole or not at all.
    pub fn save(&self, dir: &Path) -> io::Result<()> {
        for (name, text) in [(JSON, self.to_json()), ("results.csv", self.to_csv())] {
            // Made by hand, since a temporary file is otherwise readable by its owner alone.
            let mut draft = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_all()?;
            draft.persist(dir.join(name))?;
        }
        Ok(())
    }

    /// Samples are paired by their place, and divided by each other.
    fn check_samples(&self) -> Result<(), String> {
        let is_sound = |samples: &[f64]| {
            samples.len() == self.passes.len() && samples.iter().all(|sample| (1e-9..1e18).contains(sample))
        };
        let fault = || format!("a figure lacks a time above zero for each of {} passes", self.passes.len());
        self.samples().all(is_sound).then_some(()).ok_or_else(fault)
    }

    /// Readers divide by times and take their logarithms, so every one must be above zero.
    fn check_figures(&self) -> Result<(), String> {
        let positive = |&Estimate { value, low, high }: &Estimate| value.min(low) > 0.0 && low <= high;
        for problem in &self.problems {
            let require = |sound: bool, place: &str| {
                let fault = || format!("an impossible figure under {:?}, {place:?}", problem.name);
                sound.then_some(()).ok_or_else(fault)
            };
            for workload in &problem.workloads {
                let rows = || workload.rows().map(|(_, row)| row);
                let timings = rows().flat_map(|row| row.single_case.iter().chain(&row.first_call));
                let mut estimates = (rows().flat_map(|row| [&row.time_ns, &row.ratio]))
                    .chain(rows().flat_map(|row| &row.criterion).map(|criterion| &criterion.time_ns))
                    .chain(timings.flat_map(|timing| [&timing.time_ns, &timing.ratio]))
                    .chain(workload.pairs.iter().map(|pair| &pair.ratio))
                    .chain(workload.control.iter().map(|control| &control.ratio))
                    .chain(workload.replays.iter().flat_map(|r| [&r.replayed_ns, &r.rotated_ns, &r.ratio]))
                    .chain(&workload.floor_ns);
                require(estimates.all(positive), &workload.name)?;
                for counts in rows().flat_map(|row| &row.counts) {
                    let misses = counts.branch_misses.min(counts.cache_misses);
                    require(counts.instructions > 0.0 && misses >= 0.0, &workload.name)?;
                }
            }
            for sweep in &problem.sweeps {
                let mut points = sweep.curves.iter().flat_map(|curve| &curve.points);
                require(points.all(|point| point.x > 0 && positive(&point.time_ns)), &sweep.name)?;
            }
        }
        Ok(())
    }
}
