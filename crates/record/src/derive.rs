//! Every time, ratio, crossover and verdict of a record, worked out from its samples.

use std::mem;

use crate::verdict::Gap;
use crate::{Estimate, Pair, Record, Row, SweepKind, SweepRecord, Timing, WorkloadRecord};
use crate::{crossover, disturbance, stats};

impl Record {
    /// Fills in all that follows from the samples, of which each figure must have one per pass.
    /// A record without passes, as in format version 1, keeps the figures that it has.
    pub fn derive(&mut self) {
        if self.passes.is_empty() {
            return;
        }
        for problem in &mut self.problems {
            problem.workloads.iter_mut().for_each(WorkloadRecord::derive);
            problem.sweeps.iter_mut().for_each(|sweep| sweep.derive(&problem.headline_pair));
        }
        self.race.iter_mut().flat_map(|race| &mut race.timing).for_each(|timing| timing.derive());
        for notice in disturbance::notices(self) {
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }

    /// Every series of samples.
    pub(crate) fn samples(&self) -> impl Iterator<Item = &[f64]> {
        let workloads = self.problems.iter().flat_map(|problem| &problem.workloads);
        let workloads = workloads.chain(self.race.iter().flat_map(|race| race.measured()));
        let rows = workloads.clone().flat_map(WorkloadRecord::rows).map(|(_, row)| row);
        let of_rows = rows.flat_map(|row| {
            let timings = row.single_case.iter().chain(&row.first_call);
            timings.map(|timing| &timing.samples_ns).chain([&row.samples_ns])
        });
        let of_workloads = workloads.flat_map(|workload| {
            (workload.replays.iter().map(|replay| &replay.samples_ns))
                .chain(workload.control.iter().map(|control| &control.samples_ns))
                .chain(workload.floor_ns.map(|_| &workload.floor_samples_ns))
        });
        let curves = self.problems.iter().flat_map(|problem| &problem.sweeps).flat_map(|sweep| &sweep.curves);
        let of_points = curves.flat_map(|curve| &curve.points).map(|point| &point.samples_ns);
        of_rows.chain(of_workloads).chain(of_points).map(Vec::as_slice)
    }
}

impl WorkloadRecord {
    pub(crate) fn derive(&mut self) {
        rank(&mut self.strategies, &mut self.strategy_levels);
        rank(&mut self.parsers, &mut self.parser_levels);
        rank_timings(self.strategies.iter_mut().flat_map(|row| &mut row.single_case).collect());
        rank_timings(self.strategies.iter_mut().flat_map(|row| &mut row.first_call).collect());
        self.pairs = pairs(&self.strategies);
        self.floor_ns = (!self.floor_samples_ns.is_empty()).then(|| median(&self.floor_samples_ns));

        let row = |name: &str| self.strategies.iter().find(|row| row.name == name);
        if let Some(control) = &mut self.control
            && let Some(original) = row(&control.strategy)
        {
            let gap = Gap::paired(&original.samples_ns, &control.samples_ns);
            (control.ratio, control.noisy) = (gap.speedup, disturbance::is_noisy_control(gap));
        }
        for replay in &mut self.replays {
            let Some(rotated) = row(&replay.strategy) else { continue };
            let gap = Gap::paired(&replay.samples_ns, &rotated.samples_ns);
            (replay.replayed_ns, replay.rotated_ns) = (median(&replay.samples_ns), rotated.time_ns);
            (replay.ratio, replay.separated) = (gap.speedup, gap.is_separated());
        }
    }
}

impl SweepRecord {
    fn derive(&mut self, headline_pair: &[String; 2]) {
        for point in self.curves.iter_mut().flat_map(|curve| &mut curve.points) {
            point.time_ns = median(&point.samples_ns);
        }
        self.crossovers = match (self.kind, &self.curves[..]) {
            (SweepKind::Strategies, curves) => crossover::crossovers(curves, headline_pair),
            (SweepKind::ThreadPayoff, [one, all]) => crossover::payoff(one, all).into_iter().collect(),
            _ => Vec::new(),
        };
    }
}

fn median(samples: &[f64]) -> Estimate {
    stats::median(samples.iter().copied())
}

/// Sorts the rows, and gives each of them and of the lower levels its ratio over the fastest.
fn rank(rows: &mut Vec<Row>, lower_levels: &mut [Row]) {
    // From an order of their own, so that ranking twice settles ties in the same way.
    rows.sort_by(|one, other| one.name.cmp(&other.name));
    let order = stats::lowest_first(&rows.iter().map(|row| &*row.samples_ns).collect::<Vec<_>>());
    *rows = order.into_iter().map(|place| mem::take(&mut rows[place])).collect();
    let Some(fastest) = rows.first().map(|row| row.samples_ns.clone()) else { return };
    for row in rows.iter_mut().chain(lower_levels) {
        row.time_ns = median(&row.samples_ns);
        row.ratio = Gap::paired(&fastest, &row.samples_ns).speedup;
        if let Some(criterion) = &mut row.criterion {
            criterion.disagrees = disturbance::disagrees(criterion.time_ns.value, &row.samples_ns);
        }
    }
}

fn rank_timings(timings: Vec<&mut Timing>) {
    let order = stats::lowest_first(&timings.iter().map(|timing| &*timing.samples_ns).collect::<Vec<_>>());
    let Some(fastest) = order.first().map(|&place| timings[place].samples_ns.clone()) else { return };
    for timing in timings {
        timing.time_ns = median(&timing.samples_ns);
        timing.ratio = Gap::paired(&fastest, &timing.samples_ns).speedup;
    }
}

fn pairs(ranked: &[Row]) -> Vec<Pair> {
    let pair = |one: &Row, other: &Row| {
        let gap = Gap::paired(&one.samples_ns, &other.samples_ns);
        let (faster, slower) = if gap.speedup.value < 1.0 { (other, one) } else { (one, other) };
        Pair {
            faster: faster.name.clone(),
            slower: slower.name.clone(),
            ratio: gap.ratio(),
            separated: gap.is_separated(),
            range: gap.range,
        }
    };
    let later = |(place, one)| ranked[place + 1..].iter().map(move |other| pair(one, other));
    ranked.iter().enumerate().flat_map(later).collect()
}
