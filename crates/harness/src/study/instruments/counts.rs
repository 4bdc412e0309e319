//! Instructions and simulated misses, counted by callgrind through iai-callgrind.
//!
//! ```text
//! study -> worker -> iai-callgrind's runner -> valgrind -> the worker again, which makes the counted call
//! ```

use std::cell::Cell;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use anyhow::{Context, Result};
use serde_json::Value;
use triathlon_core::catalog::fingerprint;
use triathlon_record::{Counts, Notice, WorkloadRecord};

use super::{Remedy, iai_runner, measure_rows, skipped};
use crate::app::Checkout;
use crate::study::experiment::Experiment;
use crate::study::workload::rows;
use crate::study::{Instrument, Session};
use crate::timing::{Job, Runner};
use crate::worker::{Assignment, Excerpt, FOLDER, Task, TaskError, Workers};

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
    package_dir: PathBuf,
    /// Whether only each problem's first workload is counted.
    first_workloads_only: bool,
}

impl InstructionCounts {
    pub fn new(session: &Session, checkout: &Checkout, first_workloads_only: bool) -> Result<Self, Notice> {
        let search_path = iai_runner::search_path(session, checkout.target_dir())?;
        Ok(Self { search_path, package_dir: checkout.package_dir.clone(), first_workloads_only })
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
        let (level, summary) =
            workers.ask_with(&workers.program, experiment.problem, cases, task, prepare)?;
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
        let workers = &session.workers;
        let counted =
            match measure_rows(experiment, |cases, job| self.count(workers, experiment, cases, job))? {
                Ok(counted) => counted,
                Err(failure) => {
                    return skipped(session, "Instruction counts", experiment, failure, REMEDIES).map(Some);
                }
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

thread_local! {
    /// iai-callgrind's functions take no arguments from their caller, so the job reaches them here.
    static COUNTED: Cell<Option<&'static Runner<'static>>> = const { Cell::new(None) };
}

/// The worker's half. `iai_main` is the `main` that iai-callgrind's macro made in the bench target.
pub fn perform(
    assignment: &Assignment<'static>,
    job: &Job,
    warm_up: &Excerpt,
    iai_main: fn(),
) -> Result<Value> {
    if env::args().nth(1).as_deref() != Some("--iai-run") {
        // This has the runner start this program under valgrind, and that process writes the reply.
        iai_main();
        process::exit(0);
    }
    // Callgrind counts only this thread, so even a strategy that calls rayon itself must stay on it.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let (job, input) =
        (Box::leak(Box::new(job.clone())), Box::leak(Box::new(assignment.load(&assignment.input)?)));
    let runner: &Runner = Box::leak(Box::new(input.runner(job)?));
    // Tables that are built once per process are set-up, here as in the timed loops.
    assignment.load(warm_up)?.runner(job)?.run_range(0..warm_up.cases());
    COUNTED.set(Some(runner));
    iai_main();
    Ok(runner.level.name().into())
}

/// What the `bench!` macro hands to iai-callgrind's `main!`.
#[allow(missing_docs, reason = "iai-callgrind's macros make public items")]
pub mod iai {
    use iai_callgrind::{Callgrind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group};

    use super::{COUNTED, FOLDER};

    #[library_benchmark]
    fn call() {
        let runner = COUNTED.get().expect("the worker has prepared a job");
        runner.run_range(0..runner.cases);
    }

    library_benchmark_group!(name = counted; benchmarks = call);

    pub fn config() -> LibraryBenchmarkConfig {
        let mut config = LibraryBenchmarkConfig::default();
        config.pass_through_env(FOLDER).tool(Callgrind::with_args(["--branch-sim=yes"]));
        config
    }
}
