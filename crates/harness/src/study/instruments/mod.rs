//! What is measured apart from the passes: criterion's times, instruction counts, profiles and memory.
//!
//! Each has two halves: an [`Instrument`](super::Instrument) that asks, and the task that a worker does.

#[cfg(feature = "bench")]
pub mod allocator;
pub mod counted_call;
#[cfg(feature = "bench")]
pub mod counts;
#[cfg(feature = "bench")]
pub mod criterion;
#[cfg(feature = "bench")]
mod criterion_files;
#[cfg(feature = "bench")]
mod iai_runner;
#[cfg(feature = "bench")]
pub mod memory;
pub mod profiled_call;
pub mod valgrind;

use anyhow::Result;
use triathlon_core::threads;
use triathlon_record::Notice;

use super::experiment::Experiment;
use super::plan::Contender;
use super::session::Session;
use crate::timing::Job;
use crate::worker::{Excerpt, TaskError};

/// Each copy of valgrind holds over 100 MB, so only this many workers run at once.
const MOST_AT_ONCE: usize = 4;

/// A likely cause of a worker's failure: words in its error, and what to do then.
type Remedy = (&'static str, &'static str);

/// Measures each row of a workload on its first call's cases, on one thread. Nothing is timed, so
/// workers run side by side.
fn measure_rows<R: Send>(
    experiment: &Experiment,
    measure: impl Fn(Excerpt, Job) -> Result<Result<R, TaskError>> + Sync,
) -> Result<Result<Vec<(Contender, R)>, TaskError>> {
    let rows: Vec<_> = experiment.rows().collect();
    let measured = threads::with_count(threads::count().min(MOST_AT_ONCE), || {
        threads::map(&rows, |series| {
            let cases = experiment.input.slice(series.job.cases_of(0, experiment.input.cases()));
            let contender = series.contender.expect("a row is a contender's");
            Ok(measure(cases, Job { threads: 1, ..series.job.clone() })?.map(|figures| (contender, figures)))
        })
    });
    measured.into_iter().collect()
}

/// A worker that fails costs its figures, not the run. Its whole error may name paths, so that goes to
/// the terminal and not into the record.
fn skipped(
    session: &Session,
    what: &str,
    experiment: &Experiment,
    failure: TaskError,
    remedies: &[Remedy],
) -> Result<Notice> {
    if let TaskError::WrongAnswer(_) = failure {
        return Err(experiment.explain(failure));
    }
    let error = experiment.explain(failure).to_string();
    let lines: Vec<_> = error.lines().collect();
    session.progress.suspend(|| eprintln!("warning: {}", lines[..lines.len().min(12)].join("\n    ")));
    Ok(Notice::skipped(
        format!("{what} on {} were skipped: a worker failed.", experiment.name),
        advice(&error, remedies),
    ))
}

fn advice(error: &str, remedies: &[Remedy]) -> &'static str {
    remedy(error, remedies).unwrap_or("Its error was printed in the terminal.")
}

fn remedy(error: &str, remedies: &[Remedy]) -> Option<&'static str> {
    remedies.iter().find(|(sign, _)| error.contains(sign)).map(|&(_, next_step)| next_step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_follows_from_the_error() {
        let about_the_processor = |error| advice(error, valgrind::REMEDIES).contains("target-cpu");
        assert!(about_the_processor("vex amd64->IR: unhandled instruction bytes: 0x62 0xF1"));
        assert!(!about_the_processor(
            "setarch: failed to set personality to x86_64: Operation not permitted"
        ));
    }
}
