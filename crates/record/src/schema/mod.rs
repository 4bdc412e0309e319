//! The shape of `results.json`. Times are nanoseconds per case.
//!
//! A field that is added needs `#[serde(default)]`, so that earlier records still open.

mod problem;
mod profile;
mod race;
mod source;
mod sweep;
mod versus;
mod workload;

use serde::{Deserialize, Serialize};

pub use problem::*;
pub use profile::*;
pub use race::*;
pub use source::*;
pub use sweep::*;
pub use versus::*;
pub use workload::*;

/// The format version that this build writes.
pub const VERSION: u32 = 2;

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
    /// The fraction under which no gap counts. It is zero where there are passes.
    pub layout_floor: f64,
    /// What sets one pass apart from the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub isolation: Isolation,
    /// The passes, in order. Every figure has one sample from each. Format version 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passes: Vec<Pass>,
    /// Warnings, and what was left out.
    pub notices: Vec<Notice>,
    /// The problems that the run reached.
    pub problems: Vec<ProblemRecord>,
    /// The figures of a comparison of builds. Its problems then have none of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub versus: Option<VersusRecord>,
    /// A race between whole programs, in place of a study.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<RaceRecord>,
}

/// How far the passes of a run are independent of each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Isolation {
    /// They share one process.
    #[default]
    OneProcess,
    /// Each has fresh processes of the same program.
    FreshProcesses,
    /// Each has fresh processes of the program, linked again with its code in another order.
    ShuffledLayouts,
}

/// One visit to every benchmark of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// The seed of its code layout, and of the order of its turns.
    pub seed: u32,
    /// The share of its time that the timing thread spent waiting for a processor. Only Linux tells.
    pub waiting_share: f64,
    /// The same for the helper threads, in the turns of threaded strategies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub helper_waiting_share: f64,
    /// The time in which data passed from one processor to another, if anything threaded was timed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handover_ns: Option<f64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// How much of the study a record holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    /// The command that makes such a record, without any path.
    pub command: String,
    /// What the user called the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Whether this was a `--quick` run.
    pub quick: bool,
    /// The regular expression that chose the benchmarks by name, if any.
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
    /// The program's name. Format version 1 has none; see [`Record::program`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// What `rustc --version` printed.
    pub compiler: String,
    /// The target triple.
    pub target: String,
    /// The options that the compiler was given, where they can change the code.
    pub profile: String,
    /// The cargo features of the program's package.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<String>,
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
    /// A strategy or a parser gave a wrong answer or panicked, and was not timed.
    Wrong,
    /// A kind that a later release added.
    #[serde(other)]
    Other,
}
