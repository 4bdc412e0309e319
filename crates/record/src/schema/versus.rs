//! Builds that were timed against each other.

use serde::{Deserialize, Serialize};

use super::Build;

/// The same benchmarks, timed in turns on two or more builds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VersusRecord {
    /// What sets the sides apart.
    pub kind: VersusKind,
    /// The builds. Each of the others is set against the first.
    pub sides: Vec<Side>,
    /// What was timed on all of them.
    pub benchmarks: Vec<VersusBenchmark>,
}

/// What sets the sides of a comparison apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VersusKind {
    /// Their source.
    #[default]
    Revisions,
    /// Their build settings.
    Builds,
}

/// One build of a comparison.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Side {
    /// What it is called: `commit 9cc81ea`, or `fat LTO`.
    pub label: String,
    /// How it was built.
    pub build: Build,
    /// The seed of its code layout in each pass.
    pub seeds: Vec<u32>,
}

/// One strategy or parser on one workload, on every side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VersusBenchmark {
    /// The problem's name.
    pub problem: String,
    /// The workload's name.
    pub workload: String,
    /// A strategy's name, or `parse-` and a parser's.
    pub name: String,
    /// The fingerprint of the text that all sides read.
    pub input_hash: String,
    /// Each side's time in the run's first passes. A benchmark stops once its verdicts are settled.
    pub samples_ns: Vec<Vec<f64>>,
    /// Each side's instructions per case, or none if they were not counted.
    pub instructions: Vec<f64>,
}
