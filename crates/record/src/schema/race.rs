//! A race between whole programs.

use serde::{Deserialize, Serialize};

use super::WorkloadRecord;

/// Programs that were checked on one problem, and the times of those that passed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceRecord {
    /// The problem's name on the command line.
    pub problem: String,
    /// Its full title.
    pub title: String,
    /// The programs, in the order in which they were entered. No two have the same name.
    pub programs: Vec<ProgramRecord>,
    /// The times, if any were taken.
    pub timing: Option<RaceTiming>,
}

/// Whole-process times. On each input, `strategies` has a row for every accepted program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RaceTiming {
    /// On a tiny input, where starting the process is all the work.
    pub start_up: WorkloadRecord,
    /// On one case of each workload.
    pub workloads: Vec<WorkloadRecord>,
    /// The geometric mean over the workloads, pass by pass.
    #[serde(default)]
    pub overall: WorkloadRecord,
}

/// One program of a race, and how it fared in the checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramRecord {
    /// The name of its file, its command or its strategy.
    pub name: String,
    /// How it was entered.
    pub kind: ProgramKind,
    /// Its language, which a command lacks.
    pub language: Option<String>,
    /// The version of its compiler or interpreter.
    pub compiler: Option<String>,
    /// The command that compiled it, without any path.
    pub compile_command: Option<String>,
    /// The command that ran it, without any path.
    pub run_command: Option<String>,
    /// The text of its file.
    pub source: Option<String>,
    /// Whether it passed.
    pub verdict: Judgement,
    /// How many cases it passed.
    pub passed: usize,
    /// What went wrong, as a clause.
    pub reason: Option<String>,
    /// Sentences about failures that don't count against it.
    pub notes: Vec<String>,
    /// How many runs each of its samples is the median of.
    pub rounds: usize,
    /// The time of its slowest run.
    pub slowest_ns: u64,
    /// The most resident memory that any run held.
    pub peak_memory_bytes: u64,
    /// The time that the judge allowed a program in its language, where that is known.
    pub judge_time_ns: Option<u64>,
    /// The same for memory.
    pub judge_memory_bytes: Option<u64>,
}

/// How a program came into a race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProgramKind {
    /// As a source file.
    #[default]
    Source,
    /// As a command.
    Command,
    /// It is `solve` with a named strategy.
    Strategy,
    /// It is plain `solve`, which every timed race includes.
    Baseline,
}

/// Whether a program passed, and if not, how it failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// It printed the answer and exited with code 0.
    #[default]
    Accepted,
    /// It printed something else.
    Wrong,
    /// It ended in another way, or held too much memory.
    Crash,
    /// It was still running at the time limit.
    Timeout,
}
