//! The worker's half of a count: one call, inside iai-callgrind's benchmark.

use std::cell::Cell;
use std::{env, process};

use anyhow::Result;
use serde_json::Value;

use crate::timing::{Job, Runner};
use crate::worker::{Assignment, Excerpt, FOLDER};

thread_local! {
    /// iai-callgrind's functions take no arguments from their caller, so the job reaches them here.
    static COUNTED: Cell<Option<&'static Runner<'static>>> = const { Cell::new(None) };
}

/// `iai_main` is the `main` that iai-callgrind's macro made in the bench target.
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
