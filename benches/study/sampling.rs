//! Criterion's own timing of each row, one after another, to stand beside the interleaved time.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use criterion::{Criterion, PlottingBackend, SamplingMode, Throughput};
use triathlon::measure::{Error, Heat, Instrument, Plan, Subject};
use triathlon::record::{Notice, WorkloadRecord};

use crate::home::Home;
use crate::options::Options;

/// The seconds of sampling that all rows share, and the most that one gets.
const BUDGET: f64 = 75.0;
const MOST_PER_ROW: f64 = 1.0;
const QUICK_PER_ROW: f64 = 0.1;
/// Where one of the two times is more than this many times the other, the row is flagged.
const DISAGREEMENT: f64 = 1.25;

pub struct Sampling<'a> {
    criterion: Criterion,
    pub home: Home,
    options: &'a Options,
    site: &'a Path,
    seconds_per_row: f64,
}

impl<'a> Sampling<'a> {
    pub fn new(plan: &Plan, options: &'a Options, site: &'a Path) -> Result<Self> {
        let home = Home::new();
        let rows =
            || plan.heats.iter().flat_map(|heat| heat.contenders.iter().map(|one| heat.benchmark(one)));
        // Criterion would panic on reaching such a row, with the last report already replaced.
        for baseline in ["baseline", "load-baseline"].into_iter().filter_map(|flag| options.value(flag)) {
            let saved = home.saved(baseline);
            if let Some(row) = rows().find(|row| !saved.contains_key(row)) {
                bail!(
                    "{row} has no baseline `{baseline}`; make one with --save-baseline, or use --baseline-lenient"
                );
            }
        }
        if let Some(name @ ("new" | "change" | "report")) = options.value("save-baseline") {
            bail!("criterion keeps other things under the name `{name}`; choose another for the baseline");
        }
        let share = (BUDGET / rows().count() as f64).min(MOST_PER_ROW);
        let seconds_per_row = if options.has("quick") { QUICK_PER_ROW } else { share };
        let criterion = Criterion::default()
            .output_directory(&home.0)
            .plotting_backend(PlottingBackend::Plotters)
            .warm_up_time(Duration::from_secs_f64(seconds_per_row / 5.0))
            .measurement_time(Duration::from_secs_f64(seconds_per_row))
            .sample_size(30)
            .nresamples(2000)
            // At criterion's own 1%, unchanged code is often called regressed.
            .noise_threshold(0.05)
            .configure_from_args();
        Ok(Self { criterion, home, options, site, seconds_per_row })
    }

    /// Runs criterion on a workload. An iteration is one call, on the next cases of the rotation.
    pub fn sample(&mut self, heat: &Heat, subject: &Subject, record: &mut WorkloadRecord) {
        let (cases, grain) = (subject.cases.count(), subject.grain());
        let by_default = !self.options.has("quick")
            && ["sample-size", "measurement-time"].iter().all(|flag| self.options.value(flag).is_none());
        let mut group = self.criterion.benchmark_group(heat.name());
        group.throughput(Throughput::Elements(grain as u64)).sampling_mode(SamplingMode::Flat);
        for contender in &heat.contenders {
            // Criterion wants two calls in every sample, and ten samples at least.
            if let Some(row) = contender.rows(record).next().filter(|_| by_default) {
                let sample_seconds = 1.5e-9 * row.time_ns.value * grain as f64;
                let samples = ((self.seconds_per_row / sample_seconds) as usize).clamp(10, 30);
                let seconds = self.seconds_per_row.max(samples as f64 * sample_seconds);
                group.sample_size(samples).measurement_time(Duration::from_secs_f64(seconds));
            }
            let job = subject.job(contender);
            let mut calls = (0..cases / grain).map(|call| call * grain..(call + 1) * grain).cycle();
            // Quick mode has no warming up of its own.
            job.run(calls.next());
            group.bench_function(contender.label(), |bencher| {
                bencher.iter_custom(|iterations| {
                    let start = Instant::now();
                    job.run(calls.by_ref().take(iterations as usize));
                    start.elapsed()
                });
            });
        }
    }

    fn collect(&self, heat: &Heat, subject: &Subject, record: &mut WorkloadRecord) -> Result<()> {
        let folders = self.home.saved("new");
        for contender in &heat.contenders {
            let benchmark = heat.benchmark(contender);
            let (Some(folder), Some(row)) = (folders.get(&benchmark), contender.rows(record).next()) else {
                bail!("criterion left no figures for {benchmark} in {}", self.home.0.display());
            };
            let time = row.criterion.insert(self.home.time(folder, subject.grain())?);
            let ratio = time.time_ns.value / row.time_ns.value;
            time.disagrees = ratio.max(ratio.recip()) > DISAGREEMENT;
        }
        self.criterion.final_summary();
        self.home.publish(self.site)
    }
}

impl Instrument for Sampling<'_> {
    fn name(&self) -> &'static str {
        "criterion"
    }

    fn seconds(&self, heat: &Heat) -> Option<f64> {
        Some(heat.contenders.len() as f64 * (1.2 * self.seconds_per_row + 0.15))
    }

    fn prints(&self) -> bool {
        true
    }

    fn measure(
        &mut self,
        heat: &Heat,
        subject: &Subject,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>, Error> {
        self.sample(heat, subject, record);
        if self.options.has("discard-baseline") {
            return Ok(Some(Notice::skipped(
                "Criterion's times were discarded.",
                "Leave out --discard-baseline.",
            )));
        }
        self.collect(heat, subject, record).map_err(|error| Error::Other(error.into()))?;
        Ok(None)
    }
}
