//! The shape of `results.json`. Times are nanoseconds per case.

mod problem;
mod sweep;
mod workload;

use serde::{Deserialize, Serialize};

pub use problem::*;
pub use sweep::*;
pub use workload::*;

/// The format version that this build writes.
pub const VERSION: u32 = 1;

/// Everything that one run measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The format version.
    pub version: u32,
    /// When the run began, in RFC 3339 and UTC.
    pub date: String,
    /// How much of the study this is.
    pub scope: Scope,
    /// Where it ran.
    pub machine: Machine,
    /// What ran.
    pub build: Build,
    /// Ratios closer to 1 than this fraction can come from code layout alone.
    pub layout_floor: f64,
    /// Warnings, and what was left out.
    pub notices: Vec<Notice>,
    /// The problems that the run reached.
    pub problems: Vec<ProblemRecord>,
}

/// How much of the study a record holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The command that makes such a record, without any path.
    pub command: String,
    /// Whether this was a `--quick` run.
    pub quick: bool,
    /// The filter on benchmark names, if any.
    pub filter: Option<String>,
    /// False while the run is going, and so after an interruption.
    pub finished: bool,
}

/// The machine, without anything that identifies it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's brand name.
    pub processor: String,
    /// How many threads it can run at once.
    pub threads: usize,
    /// The vector level of the run.
    pub vector_level: String,
    /// The operating system.
    pub system: String,
    /// Installed memory.
    pub memory_bytes: u64,
}

/// The program that was measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// What `rustc --version` printed.
    pub compiler: String,
    /// The target triple.
    pub target: String,
    /// Optimisation level, LTO, codegen units and any extra flags.
    pub profile: String,
    /// The commit, where the source is in a Git checkout.
    pub commit: Option<String>,
    /// Whether the source differed from that commit.
    pub modified: bool,
    /// A hash of the source code.
    pub source_hash: String,
}

/// Something that a reader should know before trusting the figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// What sort of thing it is.
    pub kind: NoticeKind,
    /// What happened, with its likely cause.
    pub message: String,
    /// What to do about it.
    pub next_step: String,
}

/// The sorts of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// Times may be disturbed.
    Noise,
    /// A kind of measurement was left out.
    Skipped,
    /// The input is small enough for the branch predictor to learn.
    Learnable,
}
