//! Checks that a record's figures are possible, so that its readers need not.

use std::collections::HashSet;
use std::ops::Range;

use crate::{Estimate, Profile, Record, VersusBenchmark, VersusRecord};

const POSSIBLE: Range<f64> = 1e-9..1e18;

impl Record {
    /// Samples are paired and divided by each other, so each figure needs one per pass, above zero.
    pub(crate) fn check_samples(&self) -> Result<(), String> {
        self.race.iter().try_for_each(|race| race.check_rows(self.passes.len()))?;
        if self.passes.iter().filter_map(|pass| pass.handover_ns).any(|time| !POSSIBLE.contains(&time)) {
            return Err("a pass has an impossible `handover_ns`".into());
        }
        let is_sound = |samples: &[f64]| {
            samples.len() == self.passes.len() && samples.iter().all(|sample| POSSIBLE.contains(sample))
        };
        let fault = || format!("a figure lacks a time above zero for each of {} passes", self.passes.len());
        // Deriving turns these into a figure even where the file has none.
        let workloads = self.problems.iter().flat_map(|problem| &problem.workloads);
        let floors =
            workloads.map(|workload| &*workload.floor_samples_ns).filter(|samples| !samples.is_empty());
        self.samples().chain(floors).all(is_sound).then_some(()).ok_or_else(fault)
    }

    /// Readers divide by times and take their logarithms, so every one must be above zero.
    pub(crate) fn check_figures(&self) -> Result<(), String> {
        if self.versus.as_ref().is_some_and(|versus| !versus.is_sound(self.passes.len())) {
            return Err("a benchmark lacks a figure above zero for each side".into());
        }
        let positive = |&Estimate { value, low, high }: &Estimate| value.min(low) > 0.0 && low <= high;
        for problem in &self.problems {
            let require = |sound: bool, place: &str| {
                let fault = || format!("an impossible figure under {:?}, {place:?}", problem.name);
                sound.then_some(()).ok_or_else(fault)
            };
            let stored: HashSet<_> = problem.files.iter().map(|file| &file.path).collect();
            let mut named = problem.strategies.iter().flat_map(|strategy| &strategy.files);
            if let Some(path) = named.find(|path| !stored.contains(path)) {
                return Err(format!("the source file {path:?} is missing under {:?}", problem.name));
            }
            for workload in &problem.workloads {
                let rows = || workload.rows().map(|(_, row)| row);
                let timings = rows().flat_map(|row| row.single_case.iter().chain(&row.first_call));
                let mut estimates = (rows().flat_map(|row| [&row.time_ns, &row.ratio]))
                    .chain(rows().flat_map(|row| &row.criterion).map(|criterion| &criterion.time_ns))
                    .chain(timings.flat_map(|timing| [&timing.time_ns, &timing.ratio]))
                    .chain(workload.pairs.iter().map(|pair| &pair.ratio))
                    .chain(workload.control.iter().map(|control| &control.ratio))
                    .chain(workload.replays.iter().flat_map(|r| [&r.replayed_ns, &r.rotated_ns, &r.ratio]))
                    .chain(&workload.floor_ns);
                require(estimates.all(positive), &workload.name)?;
                require(rows().flat_map(|row| &row.profile).all(Profile::is_sound), &workload.name)?;
                for counts in rows().flat_map(|row| &row.counts) {
                    let misses = counts.branch_misses.min(counts.cache_misses);
                    require(counts.instructions > 0.0 && misses >= 0.0, &workload.name)?;
                }
            }
            for sweep in &problem.sweeps {
                let mut points = sweep.curves.iter().flat_map(|curve| &curve.points);
                require(points.all(|point| point.x > 0 && positive(&point.time_ns)), &sweep.name)?;
            }
        }
        Ok(())
    }
}

impl VersusRecord {
    fn is_sound(&self, passes: usize) -> bool {
        let is_sound = |benchmark: &VersusBenchmark| {
            let VersusBenchmark { samples_ns, instructions, .. } = benchmark;
            samples_ns.len() == self.sides.len()
                && [0, self.sides.len()].contains(&instructions.len())
                && (1..=passes).contains(&benchmark.passes())
                && samples_ns.iter().all(|samples| samples.len() == benchmark.passes())
                && samples_ns.iter().flatten().chain(instructions).all(|figure| POSSIBLE.contains(figure))
        };
        self.sides.len() > 1 && self.benchmarks.iter().all(is_sound)
    }
}
