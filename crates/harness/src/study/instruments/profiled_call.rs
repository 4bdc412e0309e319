//! A count without iai-callgrind's runner, which accepts only a bench target. Any program can make it.
//!
//! ```text
//! profile or versus -> valgrind -> worker, which makes the counted call
//! ```

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use triathlon_core::catalog::AnyProblem;
use triathlon_record::Notice;

use super::valgrind::REMEDIES;
use super::{counted_call, measure_rows, remedy, skipped};
use crate::profile::{CallGraph, OPTIONS};
use crate::study::{Experiment, Session};
use crate::timing::Job;
use crate::worker::{Excerpt, ScratchDir, TaskError, Workers};

/// What the runner tells callgrind by default. With the same simulated caches, the counts are the study's.
const SIMULATION: [&str; 4] = ["--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"];

/// Counts a job's first call. Returns the name of the vector level that it ran at, too.
pub fn count(
    workers: &Workers,
    problem: &dyn AnyProblem,
    input: &Excerpt,
    job: Job,
) -> Result<(String, CallGraph)> {
    let label = job.label();
    under_callgrind(workers, problem, input, job, &SIMULATION)?.map_err(|failure| {
        let error = match &failure {
            TaskError::Crash { errors, .. } => {
                format!("under valgrind, {label} {failure}\n{}", errors.trim_end())
            }
            _ => format!("under valgrind, {label} failed: {failure}"),
        };
        match remedy(&error, REMEDIES) {
            Some(next_step) => anyhow!("{error}\n{next_step}"),
            None => anyhow!(error),
        }
    })
}

/// The instructions per case of each of an experiment's rows, or why there are none. Nothing is simulated,
/// which is quicker.
pub fn instructions(session: &Session, experiment: &Experiment) -> Result<Result<Vec<f64>, Notice>> {
    let workers = &session.workers;
    let counted = measure_rows(experiment, |cases, job| {
        let counted =
            under_callgrind(workers, experiment.problem, &experiment.input, job, &["--branch-sim=no"])?;
        Ok(counted.map(|(_, graph)| graph.total().instructions / cases.cases() as f64))
    });
    match counted? {
        Ok(rows) => Ok(Ok(rows.into_iter().map(|(_, instructions)| instructions).collect())),
        Err(failure) => skipped(session, "Instruction counts", experiment, failure, REMEDIES).map(Err),
    }
}

fn under_callgrind(
    workers: &Workers,
    problem: &dyn AnyProblem,
    input: &Excerpt,
    job: Job,
    further_options: &[&str],
) -> Result<Result<(String, CallGraph), TaskError>> {
    let scratch = ScratchDir::new(&env::temp_dir()).context("can't make a temporary folder")?;
    let file = scratch.path().join("callgrind.out");
    let prepare = |command: &mut Command, _: &Path| {
        let mut output = OsString::from("--callgrind-out-file=");
        output.push(&file);
        // The first keeps out the user's own settings for valgrind, some of which change what is counted.
        command.args(["--command-line-only=yes", "--quiet", "--tool=callgrind"]).arg(output);
        command.args(["--compress-strings=no", "--compress-pos=no"]).args(OPTIONS).args(further_options);
        command.arg(counted_call::TOGGLE).arg(&workers.program);
    };
    let cases = input.slice(job.cases_of(0, input.cases()));
    let task = counted_call::task(input, &cases, job);
    let (level, _) = workers.ask_with(Path::new("valgrind"), problem, cases, task, prepare)?;
    let graph = || CallGraph::parse(&fs::read_to_string(&file)?);
    Ok(level.and_then(|level| Ok((level, graph().map_err(|error| TaskError::Other(error.to_string()))?))))
}
