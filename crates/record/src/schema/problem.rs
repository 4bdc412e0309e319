//! A problem and its strategies.

use serde::{Deserialize, Serialize};

use super::{SourceFile, SweepRecord, WorkloadRecord};
use triathlon_core::problem::{Count, Illustration};

/// A problem: what it says of itself, and what was measured on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProblemRecord {
    /// The name on the command line.
    pub name: String,
    /// Its number at the Baekjoon Online Judge, if it is from there.
    pub judge_number: Option<u32>,
    /// Its full title.
    pub title: String,
    /// The problem in a paragraph.
    pub summary: String,
    /// What a workload's size counts.
    pub size_unit: String,
    /// The front page's question.
    pub question: String,
    /// The two strategies that the question is about.
    pub headline_pair: [String; 2],
    /// A picture of the first case of the first workload.
    pub illustration: Option<Illustration>,
    /// Every strategy, plainest first.
    pub strategies: Vec<StrategyRecord>,
    /// The files that the strategies' work is in, each once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<SourceFile>,
    /// The named workloads.
    pub workloads: Vec<WorkloadRecord>,
    /// The scaling experiments, those on threads included.
    pub sweeps: Vec<SweepRecord>,
}

/// What a strategy says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StrategyRecord {
    /// The name on the command line.
    pub name: String,
    /// What it is, in a line.
    pub summary: String,
    /// How it works.
    pub explanation: String,
    /// When to choose it.
    pub choose_when: String,
    /// The one change that leads to it.
    pub step: Option<StepRecord>,
    /// The one of the headline pair whose answer to the question it shares, if it is a variant of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// Whether this is how people usually write the solution.
    pub usual: bool,
    /// Whether it depends on the vector level.
    pub vector: bool,
    /// Whether it spreads one case over threads.
    pub threaded: bool,
    /// The text of its file.
    pub source: String,
    /// The paths of the problem's `files` that its work is in, its own first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
}

/// One step of the climb.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepRecord {
    /// The strategy that it starts from.
    pub from: String,
    /// What changes, as an instruction.
    pub change: String,
    /// The count that the change should lower.
    pub saves: Option<Count>,
    /// Why, as a clause that can follow "because". True only where that count and the time fell.
    pub because: Option<String>,
    /// The count that the change may raise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub costs: Option<Count>,
    /// Why, as a clause that can follow "because". True only where that count and the time rose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loses_because: Option<String>,
}
