//! Instructions and simulated misses, counted by callgrind through iai-callgrind.
//!
//! ```text
//! study -> worker -> iai-callgrind's runner -> valgrind -> the worker again, which makes the counted call
//! ```

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::Value;
use triathlon_core::catalog::fingerprint;
use triathlon_record::{Counts, Notice, WorkloadRecord};
use walkdir::WalkDir;

use super::valgrind::REMEDIES;
use super::{counted_call, iai_runner, measure_rows, skipped};
use crate::profile::{CallGraph, EVENTS, NOT_FOUND, profile};
use crate::strategy_files::Sources;
use crate::study::experiment::Experiment;
use crate::study::plan::Contender;
use crate::study::workload::{own_row, rows};
use crate::study::{Instrument, Session};
use crate::timing::Job;
use crate::worker::{Excerpt, ScratchDir, TaskError, Workers};

pub struct InstructionCounts {
    /// A `PATH` that leads to iai-callgrind's runner.
    search_path: OsString,
    package_dir: PathBuf,
    /// Whether only each problem's first workload is counted.
    pub first_workloads_only: bool,
    /// With these, the strategies are profiled too, on the first generated workload of each problem in the run.
    pub sources: Option<Sources>,
    profiled_problems: Mutex<HashSet<&'static str>>,
}

/// What one worker counted.
struct Counted {
    counts: Counts,
    cases: usize,
    /// Holds callgrind's own files.
    output: ScratchDir,
}

impl InstructionCounts {
    pub fn new(session: &Session, package_dir: PathBuf, target_dir: &Path) -> Result<Self, Notice> {
        let search_path = iai_runner::search_path(session, target_dir)?;
        Ok(Self {
            search_path,
            package_dir,
            first_workloads_only: false,
            sources: None,
            profiled_problems: Mutex::default(),
        })
    }

    /// The counts of each of an experiment's rows, or why there are none.
    fn count_rows(
        &self,
        session: &Session,
        experiment: &Experiment,
    ) -> Result<Result<Vec<(Contender, Counted)>, Notice>> {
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
    ) -> Result<Result<Counted, TaskError>> {
        let output = ScratchDir::new(&env::temp_dir()).context("can't make a temporary folder")?;
        let (count, input_hash) = (cases.cases(), fingerprint(&workers.text(&cases)?));
        let prepare = |command: &mut Command, _: &Path| {
            // The runner takes settings from these, and some would change what is counted.
            for (name, _) in
                env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("IAI_CALLGRIND_"))
            {
                command.env_remove(name);
            }
            // Without the first, the runner calls `setarch`, which Docker refuses. Valgrind lays out
            // the address space itself, so the counts repeat all the same.
            command.args(["--allow-aslr=true", "--output-format=json", "--home"]).arg(output.path());
            command.env("PATH", &self.search_path).current_dir(&self.package_dir);
        };
        let task = counted_call::task(&experiment.input, &cases, job);
        let (level, summary) =
            workers.ask_with(&workers.program, experiment.problem, cases, task, prepare)?;
        Ok(level.and_then(|level| {
            let counts =
                read_summary(&summary, count).map_err(|error| TaskError::Other(error.to_string()))?;
            Ok(Counted {
                counts: Counts { vector_level: Some(level), input_hash, ..counts },
                cases: count,
                output,
            })
        }))
    }

    /// Reads the strategies' profiles from the runs that counted them.
    fn add_profiles(
        &self,
        program: &Path,
        counted: &[(Contender, Counted)],
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>> {
        let mut notice = None;
        for (contender, Counted { cases, output, .. }) in counted {
            let Some((listed, sources)) = contender.strategy().zip(self.sources.as_ref()) else { continue };
            match profile(
                &read_call_graph(output.path())?,
                program,
                &sources.of_strategy(listed.source),
                *cases,
            )? {
                Ok(profile) => own_row(record, contender).profile = Some(profile),
                Err(missing) => {
                    notice = Some(Notice::skipped(
                        format!("Profiles were skipped: {missing}."),
                        missing.next_step(),
                    ))
                }
            }
        }
        Ok(notice)
    }
}

/// The runner leaves a file for each thread, in folders that are named after the benchmark.
fn read_call_graph(folder: &Path) -> Result<CallGraph> {
    let files = WalkDir::new(folder).into_iter().flatten().map(|entry| entry.into_path());
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "out"));
    CallGraph::parse(&files.map(fs::read_to_string).collect::<Result<String, _>>()?)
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
        instructions: Some(per_case(EVENTS[0])?).filter(|&count| count > 0.0).context(NOT_FOUND)?,
        branch_misses: per_case(EVENTS[1])?,
        cache_misses: per_case(EVENTS[2])?,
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
        let counted = match self.count_rows(session, experiment)? {
            Ok(counted) => counted,
            Err(notice) => return Ok(Some(notice)),
        };
        let mut notice = None;
        let problem = experiment.problem.about().name;
        if record.file.is_none() && self.profiled_problems.lock().is_ok_and(|mut done| done.insert(problem)) {
            // The error may name a path, so it stays out of the record.
            notice = self.add_profiles(&session.workers.program, &counted, record).unwrap_or_else(|error| {
                session.progress.suspend(|| eprintln!("warning: {error:#}"));
                Some(Notice::skipped(
                    "Profiles were skipped: they could not be read.",
                    "The error was printed in the terminal.",
                ))
            });
        }
        for (contender, Counted { mut counts, .. }) in counted {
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
        Ok(notice)
    }
}
