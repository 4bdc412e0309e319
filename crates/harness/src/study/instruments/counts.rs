//! Instructions and simulated misses, counted by callgrind through iai-callgrind.
//!
//! ```text
//! study -> worker -> iai-callgrind's runner -> valgrind -> the worker again, which makes the counted call
//! ```

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use triathlon_core::catalog::fingerprint;
use triathlon_record::{Counts, Notice, WorkloadRecord};

pub use super::iai_runner::{has_valgrind, no_valgrind};
use super::{Remedy, iai_runner, measure_rows, skipped};
use crate::study::experiment::Experiment;
use crate::study::plan::Contender;
use crate::study::workload::rows;
use crate::study::{Instrument, Session};
use crate::timing::Job;
use crate::worker::{Excerpt, Task, TaskError, Workers};

const UNKNOWN_INSTRUCTION: &str =
    "Valgrind can't run every instruction: build without `target-cpu`, or update valgrind.";
const NOT_FOUND: &str = "callgrind did not find the counted function";

pub(super) const REMEDIES: &[Remedy] = &[
    ("unhandled instruction", UNKNOWN_INSTRUCTION),
    ("Unrecognised instruction", UNKNOWN_INSTRUCTION),
    ("SIGILL", UNKNOWN_INSTRUCTION),
    (
        "debuginfo reader",
        "Valgrind can't read this build's debug information: update it, or build without that.",
    ),
    (NOT_FOUND, "Callgrind needs the program's symbols: build without `strip`."),
];

pub struct InstructionCounts {
    /// A `PATH` that leads to iai-callgrind's runner.
    search_path: OsString,
    /// The bench target, which is the only kind of program that the runner accepts.
    program: PathBuf,
    package_dir: PathBuf,
    /// Whether only each problem's first workload is counted.
    pub first_workloads_only: bool,
}

impl InstructionCounts {
    pub fn new(
        session: &Session,
        program: PathBuf,
        package_dir: PathBuf,
        target_dir: &Path,
    ) -> Result<Self, Notice> {
        let search_path = iai_runner::search_path(session, target_dir)?;
        Ok(Self { search_path, program, package_dir, first_workloads_only: false })
    }

    /// The counts of each of an experiment's rows, or why there are none.
    pub fn of_rows(
        &self,
        session: &Session,
        experiment: &Experiment,
    ) -> Result<Result<Vec<(Contender, Counts)>, Notice>> {
        let workers = &session.workers;
        match measure_rows(experiment, |cases, job| self.count(workers, experiment, cases, job))? {
            Ok(counted) => Ok(Ok(counted)),
            Err(failure) => skipped(session, "Instruction counts", experiment, failure, REMEDIES).map(Err),
        }
    }

    fn count(
        &self,
        workers: &Workers,
        experiment: &Experiment,
        cases: Excerpt,
        job: Job,
    ) -> Result<Result<Counts, TaskError>> {
        let all = experiment.input.cases();
        let warm_up = experiment.input.slice(all - cases.cases()..all);
        let (count, input_hash) = (cases.cases(), fingerprint(&workers.text(&cases)?));
        let prepare = |command: &mut Command, folder: &Path| {
            // The runner takes settings from these, and some would change what is counted.
            for (name, _) in
                env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("IAI_CALLGRIND_"))
            {
                command.env_remove(name);
            }
            // Without the first, the runner calls `setarch`, which Docker refuses. Valgrind lays out
            // the address space itself, so the counts repeat all the same.
            command.args(["--allow-aslr=true", "--output-format=json", "--home"]).arg(folder);
            command.env("PATH", &self.search_path).current_dir(&self.package_dir);
        };
        let task = Task::Count { job, warm_up };
        let (level, summary) = workers.ask_with(&self.program, experiment.problem, cases, task, prepare)?;
        Ok(level.and_then(|level| {
            let counts =
                read_summary(&summary, count).map_err(|error| TaskError::Other(error.to_string()))?;
            Ok(Counts { vector_level: Some(level), input_hash, ..counts })
        }))
    }
}

fn read_summary(summary: &[u8], cases: usize) -> Result<Counts> {
    let summary: Value = serde_json::from_slice(summary)?;
    let events = &summary["profiles"][0]["summaries"]["total"]["summary"]["Callgrind"];
    let per_case = |names: &[&str]| {
        let total =
            names.iter().map(|name| events[name]["metrics"]["Left"]["Int"].as_f64()).sum::<Option<f64>>();
        total.map(|total| total / cases as f64).context("the runner's summary lacks a count")
    };
    Ok(Counts {
        instructions: Some(per_case(&["Ir"])?).filter(|&count| count > 0.0).context(NOT_FOUND)?,
        branch_misses: per_case(&["Bcm", "Bim"])?,
        cache_misses: per_case(&["D1mr", "D1mw"])?,
        ..Counts::default()
    })
}

impl Instrument for InstructionCounts {
    fn name(&self) -> &'static str {
        "counting instructions"
    }

    fn measure(
        &self,
        session: &Session,
        experiment: &Experiment,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>> {
        if self.first_workloads_only && record.name != experiment.problem.workloads()[0].name {
            let message = "Instructions were counted on one workload per problem.";
            return Ok(Some(Notice::skipped(
                message,
                "Leave out --quick, or give a filter, to count others.",
            )));
        }
        let counted = match self.of_rows(session, experiment)? {
            Ok(counted) => counted,
            Err(notice) => return Ok(Some(notice)),
        };
        for (contender, mut counts) in counted {
            counts.vector_level.take_if(|_| !contender.is_vector());
            // Valgrind may offer a lower level than the run's. The row timed at that level gets them too.
            let (at_run_level, at_lower_levels) = rows(record, &contender);
            let at_counted_level =
                at_lower_levels.iter_mut().filter(|row| row.vector_level == counts.vector_level);
            for row in
                at_run_level.iter_mut().chain(at_counted_level).filter(|row| row.name == contender.name())
            {
                row.counts = Some(counts.clone());
            }
        }
        Ok(None)
    }
}
