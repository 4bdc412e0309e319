//! The worker's half of a count: one call, inside a function that callgrind is told to watch.

use anyhow::Result;
use serde_json::Value;

use crate::timing::{Job, Runner};
use crate::worker::{Assignment, Excerpt, Task};

/// Has callgrind count [`watched_call`] alone.
pub const TOGGLE: &str = "--toggle-collect=*::counted_call::watched_call";

/// The task of counting a call on some of an input's cases. The warm-up takes as many from its end.
pub fn task(input: &Excerpt, counted: &Excerpt, job: Job) -> Task {
    Task::Count { job, warm_up: input.slice(input.cases() - counted.cases()..input.cases()) }
}

/// For a worker that was started under callgrind, with [`TOGGLE`].
pub fn perform(assignment: &Assignment, job: &Job, warm_up: &Excerpt) -> Result<Value> {
    let runner = warm_runner(assignment, job, warm_up)?;
    watched_call(runner);
    Ok(runner.level.name().into())
}

#[inline(never)]
fn watched_call(runner: &Runner) {
    runner.run_range(0..runner.cases);
}

fn warm_runner<'a>(assignment: &Assignment<'a>, job: &Job, warm_up: &Excerpt) -> Result<&'a Runner<'a>> {
    // Callgrind counts only this thread, so even a strategy that calls rayon itself must stay on it.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let (job, input) =
        (Box::leak(Box::new(job.clone())), Box::leak(Box::new(assignment.load(&assignment.input)?)));
    let runner: &Runner = Box::leak(Box::new(input.runner(job)?));
    // Tables that are built once per process are set-up, here as in the timed loops.
    assignment.load(warm_up)?.runner(job)?.run_range(0..warm_up.cases());
    Ok(runner)
}

/// The same inside iai-callgrind's benchmark, which the `bench!` macro hands to its `main!`.
#[cfg(feature = "bench")]
#[allow(missing_docs, reason = "iai-callgrind's macros make public items")]
pub mod iai {
    use std::cell::Cell;
    use std::{env, process};

    use iai_callgrind::{Callgrind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group};

    use super::{Assignment, Excerpt, Job, Result, Runner, Value, warm_runner};
    use crate::profile::OPTIONS;
    use crate::worker::FOLDER;

    thread_local! {
        /// iai-callgrind's functions take no arguments from their caller, so the job reaches them here.
        static COUNTED: Cell<Option<&'static Runner<'static>>> = const { Cell::new(None) };
    }

    /// `iai_main` is the `main` that iai-callgrind's macro made in the bench target.
    pub(crate) fn perform(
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
        let runner = warm_runner(assignment, job, warm_up)?;
        COUNTED.set(Some(runner));
        iai_main();
        Ok(runner.level.name().into())
    }

    #[library_benchmark]
    fn call() {
        let runner = COUNTED.get().expect("the worker has prepared a job");
        runner.run_range(0..runner.cases);
    }

    library_benchmark_group!(name = counted; benchmarks = call);

    pub fn config() -> LibraryBenchmarkConfig {
        let mut config = LibraryBenchmarkConfig::default();
        config.pass_through_env(FOLDER).tool(Callgrind::with_args(OPTIONS));
        config
    }
}
