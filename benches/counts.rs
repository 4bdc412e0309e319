//! The probe that counts one row's instructions under callgrind. All use of iai-callgrind's
//! library is in here.

#![allow(missing_docs, reason = "iai-callgrind's macros make public items")]

mod probe;

use iai_callgrind::{Callgrind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group};
use triathlon::measure::{Job, Subject};
use triathlon::{threads, vector};

/// Everything but the counted call. What it makes is leaked, or freeing it would be counted.
fn prepare() -> (&'static Job<'static>, usize) {
    // Callgrind counts only this thread, so even a strategy that calls rayon itself must stay on it.
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool exists yet");
    let task = &*Box::leak(Box::new(probe::task().expect("the study wrote a request")));
    probe::reply(&task.level.name()).expect("the study's folder takes a reply");
    let [warm_up, counted] = [&task.warm_up, &task.input].map(|input| {
        let subject = Box::leak(Box::new(Subject::new(task.problem, input).expect("a workload is valid")));
        let job = vector::with_level(task.level, || threads::with_count(1, || subject.job(&task.contender)));
        (&*Box::leak(Box::new(job)), subject.cases.count())
    });
    // Tables that are built once per process are set-up, here as in the timed loops.
    warm_up.0.run(Some(0..warm_up.1));
    counted
}

#[library_benchmark]
#[bench::requested(setup = prepare)]
fn row((job, cases): (&'static Job<'static>, usize)) -> Option<u64> {
    job.run(Some(0..cases))
}

library_benchmark_group!(name = rows; benchmarks = row);

mod harness {
    use super::*;

    iai_callgrind::main!(
        config = LibraryBenchmarkConfig::default()
            .pass_through_env(probe::FOLDER)
            .tool(Callgrind::with_args(["--branch-sim=yes"]));
        library_benchmark_groups = rows
    );

    pub fn run() {
        main();
    }
}

fn main() {
    if probe::is_requested() {
        harness::run();
    }
}
