//! Criterion's own timing of each row, one after another, to stand beside that of the passes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use criterion::{Criterion, PlottingBackend, SamplingMode, Throughput};
use serde_json::Value;
use triathlon_record::{Notice, WorkloadRecord};

pub use super::criterion_files::baseline_name;
use super::criterion_files::{CriterionFiles, PAGES};
use super::skipped;
use crate::study::experiment::{Experiment, SampleSeries};
use crate::study::workload::own_row;
use crate::study::{Instrument, Plan, Session};
use crate::timing::prepare_process;
use crate::worker::{Assignment, CriterionBenchmark, Task, TaskError};

/// The seconds of sampling that all rows share, and the most that one gets.
const ALL_ROWS_SECONDS: f64 = 75.0;
const MOST_ROW_SECONDS: f64 = 1.0;
const QUICK_ROW_SECONDS: f64 = 0.05;
/// The fewest samples that criterion accepts, and the most that a row gets.
const SAMPLES: (usize, usize) = (10, 30);

/// What the user asked of criterion.
#[derive(Default)]
pub struct CriterionOptions {
    /// The arguments that criterion reads for itself.
    pub arguments: Vec<String>,
    /// Baselines that every benchmark must have.
    pub required_baselines: Vec<String>,
    /// A baseline that is compared with where a benchmark has it.
    pub optional_baseline: Option<String>,
    pub sample_size: Option<usize>,
    pub seconds: Option<f64>,
    pub discards: bool,
    pub shows_text: bool,
}

pub struct CriterionTimes {
    options: CriterionOptions,
    files: CriterionFiles,
    site: PathBuf,
    row_seconds: f64,
}

impl CriterionTimes {
    /// Fails at once if criterion would fail later, for want of a baseline.
    pub fn new(
        options: CriterionOptions,
        plan: &Plan,
        program: &str,
        target_dir: &Path,
        site: PathBuf,
    ) -> Result<Self> {
        // A folder of the program's own, since projects can share criterion's, and files are removed from it.
        let home = env::var_os("CRITERION_HOME").map_or_else(|| target_dir.join("criterion"), PathBuf::from);
        let files = CriterionFiles(home.join(program));
        let rows: Vec<String> = plan.workloads.iter().flat_map(|workload| workload.benchmarks()).collect();
        for baseline in options.required_baselines.iter().chain(&options.optional_baseline) {
            files.remove_broken(baseline)?;
        }
        for baseline in &options.required_baselines {
            let saved = files.saved(baseline);
            if let Some(row) = rows.iter().find(|row| !saved.contains_key(*row)) {
                bail!(
                    "{row} has no baseline `{baseline}`; make one with --save-baseline, or use --baseline-lenient"
                );
            }
        }
        let share = (ALL_ROWS_SECONDS / rows.len() as f64).min(MOST_ROW_SECONDS);
        Ok(Self { options, files, site, row_seconds: if plan.quick { QUICK_ROW_SECONDS } else { share } })
    }

    /// Has a worker run criterion on a workload's rows.
    pub fn sample(&self, session: &Session, experiment: &Experiment) -> Result<Result<(), TaskError>> {
        let benchmark = |series: &SampleSeries| {
            // A sample needs a call, and criterion warns unless there is time for more than one.
            let sample_seconds = 1.2e-9 * experiment.call_ns(series);
            let affordable = ((self.row_seconds / sample_seconds) as usize).clamp(SAMPLES.0, SAMPLES.1);
            let samples = self.options.sample_size.unwrap_or(affordable);
            CriterionBenchmark {
                name: series.contender.expect("a row is a contender's").label(),
                job: series.job.clone(),
                samples,
                seconds: self
                    .options
                    .seconds
                    .unwrap_or(self.row_seconds.max(samples as f64 * sample_seconds)),
            }
        };
        let benchmarks = experiment.rows().map(benchmark).collect();
        let task = Task::Criterion {
            group: experiment.name.clone(),
            benchmarks,
            warm_up_seconds: self.row_seconds / 5.0,
        };
        // Without this variable, criterion runs `cargo metadata`, which may use the network.
        let prepare = |command: &mut Command, _: &Path| {
            command.args(&self.options.arguments).env("CRITERION_HOME", &self.files.0);
        };
        let workers = &session.workers;
        let (result, text) = workers.ask_with(
            &workers.program,
            experiment.problem,
            experiment.input.clone(),
            task,
            prepare,
        )?;
        if self.options.shows_text {
            // A reader that has gone away is no reason to lose the run.
            let _ = session.progress.suspend(|| io::stdout().write_all(&text));
        }
        Ok(result)
    }
}

impl Instrument for CriterionTimes {
    fn name(&self) -> &'static str {
        "criterion"
    }

    fn begin(&self) -> Result<()> {
        let pages = self.site.join(PAGES);
        (if pages.exists() { fs::remove_dir_all(pages) } else { Ok(()) })
            .and_then(|()| self.files.forget())
            .context("can't clear criterion's earlier results")
    }

    fn measure(
        &self,
        session: &Session,
        experiment: &Experiment,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>> {
        if let Err(failure) = self.sample(session, experiment)? {
            return skipped(session, "Criterion's times", experiment, failure, &[]).map(Some);
        }
        if self.options.discards {
            return Ok(Some(Notice::skipped(
                "Criterion's times were discarded.",
                "Leave out --discard-baseline.",
            )));
        }
        let folders = self.files.saved("new");
        for series in experiment.rows() {
            let contender = series.contender.expect("a row is a contender's");
            let benchmark = format!("{}/{}", experiment.name, contender.label());
            let folder = folders.get(&benchmark).with_context(|| {
                format!("criterion left no figures for {benchmark} in {}", self.files.0.display())
            })?;
            let cases = experiment.input.cases() as f64 / series.job.calls(experiment.input.cases()) as f64;
            own_row(record, &contender).criterion = Some(self.files.time(folder, cases)?);
            self.files
                .explain_iteration(folder, cases, experiment.problem.cases_noun())
                .context("can't add to criterion's pages")?;
        }
        self.files.publish(&self.site).context("can't copy criterion's pages")?;
        Ok(None)
    }
}

/// The worker's half. An iteration is one call, on the next cases in rotation.
pub fn perform(
    assignment: &Assignment,
    group: &str,
    benchmarks: &[CriterionBenchmark],
    warm_up_seconds: f64,
) -> Result<Value> {
    prepare_process();
    let input = assignment.load(&assignment.input)?;
    let mut criterion = Criterion::default()
        .plotting_backend(PlottingBackend::Plotters)
        .warm_up_time(Duration::from_secs_f64(warm_up_seconds))
        .nresamples(2000)
        // At criterion's own 1%, unchanged code is often called regressed.
        .noise_threshold(0.05)
        .configure_from_args();
    let mut group = criterion.benchmark_group(group);
    for CriterionBenchmark { name, job, samples, seconds } in benchmarks {
        let runner = input.runner(job)?;
        let (mut calls, mut checked) = ((0..runner.calls()).cycle(), runner.run([0]));
        group.throughput(Throughput::Elements(job.cases_per_call as u64)).sampling_mode(SamplingMode::Flat);
        group.sample_size(*samples).measurement_time(Duration::from_secs_f64(*seconds));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|iterations| {
                let _placement = runner.place_threads();
                let time_ns = runner.time(calls.by_ref().take(iterations as usize));
                Duration::from_nanos(time_ns.map_err(|wrong| checked = Err(wrong)).unwrap_or(1e9) as u64)
            });
        });
        checked?;
    }
    group.finish();
    criterion.final_summary();
    Ok(Value::Null)
}
