//! What a worker is asked, and how it answers.
//!
//! The variable [`FOLDER`] makes a program a worker. It names a folder that holds the request and takes
//! the reply. They are files, not pipes, since a strategy may print and valgrind may stand in between.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use triathlon_core::catalog::AnyProblem;

use super::Check;
use crate::app::BuildFacts;
use crate::timing::{Job, LoadedInput, Rounds};

/// `versus` asks workers of other revisions, so this must grow whenever one of them could misread a request
/// or its reply be misread. Cargo.toml has it too.
#[cfg(feature = "cli")]
pub const PROTOCOL: u64 = 1;
pub const FOLDER: &str = "TRIATHLON_WORKER";
pub const REQUEST: &str = "request.json";
pub const REPLY: &str = "reply.json";
/// The place of the job that a check has begun, for when the worker dies or hangs in it.
pub const CURRENT_JOB: &str = "job.json";

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Replies with a [`Description`].
    Describe,
    Perform {
        problem: String,
        input: Excerpt,
        task: Box<Task>,
    },
}

/// What a program says of itself.
#[derive(Serialize, Deserialize)]
pub struct Description {
    pub facts: BuildFacts,
    /// The names of each problem's strategies.
    pub strategies: BTreeMap<String, Vec<String>>,
}

/// Some cases of a text that the study has stored beside the request's folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub file: String,
    /// Where in the file each case begins, and the last one ends.
    pub bounds: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Replies with a [`Calibration`](crate::timing::Calibration), or gives up after `limit`.
    Calibrate { job: Job, least_step: usize, enough_ns: f64, limit: Option<Duration> },
    /// Replies with a [`Checked`](super::Checked).
    Check(Check),
    /// Replies with a [`RoundsTimed`](crate::timing::RoundsTimed).
    Rounds(Rounds),
    /// Replies with the nanoseconds of the job's first call.
    FirstCall(Job),
    /// Has criterion time each job. Criterion takes its options from the worker's command line.
    Criterion { group: String, benchmarks: Vec<CriterionBenchmark>, warm_up_seconds: f64 },
    /// Makes one call under callgrind, after one on other cases. Replies with the name of the vector level.
    Count { job: Job, warm_up: Excerpt },
    /// Makes one call, and replies with the [`Memory`](triathlon_record::Memory) that it used.
    Memory(Job),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CriterionBenchmark {
    pub name: String,
    pub job: Job,
    pub samples: usize,
    pub seconds: f64,
}

/// Why a task has no result.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub enum TaskError {
    #[error("{0}")]
    WrongAnswer(String),
    #[error("panicked: {0}")]
    Panic(String),
    #[error("took too long")]
    TooSlow { job: Option<usize> },
    /// The worker ended without a reply.
    #[error("ended its process with {status}")]
    Crash { status: String, errors: String, job: Option<usize> },
    #[error("{0}")]
    Other(String),
}

pub type Reply = Result<Value, TaskError>;

impl TaskError {
    /// The place of the job in which a check ended, if it had begun one.
    pub fn job(&self) -> Option<usize> {
        match self {
            Self::TooSlow { job } | Self::Crash { job, .. } => *job,
            _ => None,
        }
    }

    /// The message, and the last line that a crashed worker printed.
    pub fn with_last_words(&self) -> String {
        let Self::Crash { errors, .. } = self else { return self.to_string() };
        errors.lines().last().map_or_else(|| self.to_string(), |line| format!("{self}: {line}"))
    }
}

impl Excerpt {
    pub fn cases(&self) -> usize {
        self.bounds.len() - 1
    }

    #[must_use]
    pub fn slice(&self, cases: std::ops::Range<usize>) -> Self {
        Self { file: self.file.clone(), bounds: self.bounds[cases.start..=cases.end].into() }
    }

    /// Reads the cases from the folder in which the study stores its inputs.
    pub fn load<'a>(&self, folder: &Path, problem: &'a dyn AnyProblem) -> Result<LoadedInput<'a>> {
        let bounds = self.bounds.iter().map(|bound| bound - self.bounds[0]).collect();
        Ok(LoadedInput::new(problem, self.text(folder)?, bounds))
    }

    pub fn text(&self, folder: &Path) -> Result<String> {
        let (start, end) = (self.bounds[0], self.bounds[self.cases()]);
        let mut file = File::open(folder.join(&self.file))?;
        file.seek(SeekFrom::Start(start as u64))?;
        let mut text = String::with_capacity(end - start);
        file.take((end - start) as u64).read_to_string(&mut text)?;
        Ok(text)
    }
}

pub fn read<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

pub fn write(path: &Path, message: &impl Serialize) -> Result<()> {
    Ok(fs::write(path, serde_json::to_vec(message)?)?)
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    #[test]
    fn the_manifest_declares_this_version_of_the_protocol() {
        let declared = format!("worker-protocol = {}", super::PROTOCOL);
        assert!(include_str!("../../Cargo.toml").lines().any(|line| line == declared));
    }
}
