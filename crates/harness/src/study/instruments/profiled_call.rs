//! A count without iai-callgrind's runner, which accepts only a bench target. Any program can make it.
//!
//! ```text
//! profile -> valgrind -> worker, which makes the counted call
//! ```

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, anyhow};
use triathlon_core::catalog::AnyProblem;

use super::counts::REMEDIES;
use super::{counted_call, remedy};
use crate::profile::{CallGraph, OPTIONS};
use crate::timing::Job;
use crate::worker::{Excerpt, ScratchDir, TaskError, Workers};

/// What the runner tells callgrind by default. With the same simulated caches, the counts are the study's.
const RUNNER_OPTIONS: [&str; 6] = [
    "--cache-sim=yes",
    "--I1=32768,8,64",
    "--D1=32768,8,64",
    "--LL=8388608,16,64",
    "--compress-strings=no",
    "--compress-pos=no",
];

/// Counts a job's first call. Returns the name of the vector level that it ran at, too.
pub fn count(
    workers: &Workers,
    problem: &dyn AnyProblem,
    input: &Excerpt,
    job: Job,
) -> Result<(String, CallGraph)> {
    let scratch = ScratchDir::new(&env::temp_dir()).context("can't make a temporary folder")?;
    let file = scratch.path().join("callgrind.out");
    let prepare = |command: &mut Command, _: &Path| {
        let mut output = OsString::from("--callgrind-out-file=");
        output.push(&file);
        // The first keeps out the user's own settings for valgrind, some of which change what is counted.
        command.args(["--command-line-only=yes", "--quiet", "--tool=callgrind"]).arg(output);
        command.args(RUNNER_OPTIONS).args(OPTIONS).arg(counted_call::TOGGLE).arg(&workers.program);
    };
    let cases = input.slice(job.cases_of(0, input.cases()));
    let (label, task) = (job.label(), counted_call::task(input, &cases, job));
    let (level, _) = workers.ask_with(Path::new("valgrind"), problem, cases, task, prepare)?;
    let counted = level.map_err(|failure| match &failure {
        TaskError::Crash { errors, .. } => {
            anyhow!("under valgrind, {label} {failure}\n{}", errors.trim_end())
        }
        _ => anyhow!("under valgrind, {label} failed: {failure}"),
    });
    counted.and_then(|level| Ok((level, CallGraph::parse(&fs::read_to_string(&file)?)?))).map_err(|error| {
        match remedy(&error.to_string(), REMEDIES) {
            Some(next_step) => anyhow!("{error}\n{next_step}"),
            None => error,
        }
    })
}
