//! Each benchmark's figures from run to run: which may be joined by a line, and where they really moved.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::{History, RowSummary, RunSummary, WorkloadSummary};
use crate::Estimate;

/// Figures must be further apart than this factor to make a step.
const LEAST_STEP: f64 = 1.02;
/// Times move from day to day, so a ratio by itself needs this many runs on each side of a step.
const LEAST_RUNS: usize = 2;
/// Up to this many on each side must agree.
const MOST_RUNS: usize = 3;

/// A history, by benchmark.
pub struct Timeline<'a> {
    /// The first run at each place along the axis. Runs of one commit on different machines share a place.
    pub places: Vec<&'a RunSummary>,
    /// The benchmarks, in the order of the latest run that has them.
    pub tracks: Vec<Track<'a>>,
}

/// One benchmark. Each of its figures is in segments, within which nothing but the source changed.
pub struct Track<'a> {
    /// `PROBLEM/WORKLOAD`.
    pub workload: &'a str,
    /// Its name within the workload.
    pub name: &'a str,
    /// Its instructions per case.
    pub instructions: Vec<Vec<Reading<'a>>>,
    /// Its time over the plainest strategy's.
    pub ratios: Vec<Vec<Reading<'a>>>,
}

/// One figure of one run.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    /// The run.
    pub run: &'a RunSummary,
    /// The workload, as it was in that run.
    pub workload: &'a WorkloadSummary,
    /// The run's place along the axis.
    pub place: usize,
    /// The figure. A count is exact, so its interval is a point.
    pub figure: Estimate,
    /// How it moved from the reading before, if it really did.
    pub step: Option<Step<'a>>,
}

/// A figure's move from one reading to the next.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// The earlier run.
    pub since: &'a RunSummary,
    /// The later figure over the earlier.
    pub factor: f64,
}

impl History {
    /// The runs, by benchmark.
    pub fn timeline(&self) -> Timeline<'_> {
        let place_of = places(&self.runs);
        let (mut names, mut readings) = (Vec::new(), HashMap::<_, [Vec<Reading>; 2]>::new());
        for (run, &place) in self.runs.iter().zip(&place_of).rev() {
            for workload in &run.workloads {
                for RowSummary(name, count, ratio) in &workload.rows {
                    let key = (&*workload.name, &**name);
                    let [counts, ratios] = readings.entry(key).or_insert_with(|| {
                        names.push(key);
                        Default::default()
                    });
                    let reading = |figures: [f32; 3]| {
                        let [value, low, high] = figures.map(f64::from);
                        Reading { run, workload, place, figure: Estimate { value, low, high }, step: None }
                    };
                    counts.extend(count.map(|count| reading([count; 3])));
                    ratios.extend(ratio.map(reading));
                }
            }
        }
        let track = |key @ (workload, name)| {
            let both = readings.remove(&key).expect("each name has its readings");
            let [instructions, ratios] = both.map(|latest_first| segments(latest_first.into_iter().rev()));
            Track { workload, name, instructions, ratios }
        };
        let mut tracks: Vec<_> = names.into_iter().map(track).collect();
        mark_steps(&mut tracks);
        let mut places: Vec<_> = place_of.into_iter().zip(&self.runs).collect();
        places.dedup_by_key(|(place, _)| *place);
        Timeline { places: places.into_iter().map(|(_, run)| run).collect(), tracks }
    }
}

fn places(runs: &[RunSummary]) -> Vec<usize> {
    let (mut place, mut machines) = (0, HashSet::new());
    let place_of = |(index, run): (usize, &RunSummary)| {
        let is_new_source = index > 0 && !run.has_source_of(&runs[index - 1]);
        if is_new_source || machines.contains(&*run.machine) {
            place += 1;
            machines.clear();
        }
        machines.insert(run.machine.clone());
        place
    };
    runs.iter().enumerate().map(place_of).collect()
}

/// A reading joins the one at the place before, if machine, compiler and input are the same.
fn segments<'a>(readings: impl Iterator<Item = Reading<'a>>) -> Vec<Vec<Reading<'a>>> {
    let mut segments: Vec<Vec<Reading>> = Vec::new();
    let (mut place, mut before, mut here) = (0, HashMap::new(), HashMap::new());
    for reading in readings {
        if reading.place != place {
            (place, before) = (reading.place, mem::take(&mut here));
        }
        let Reading { run, workload, .. } = reading;
        let setting = [&run.machine, &run.compiler, &workload.input_hash, &workload.plainest];
        let segment = before.remove(&setting).unwrap_or_else(|| {
            segments.push(Vec::new());
            segments.len() - 1
        });
        segments[segment].push(reading);
        here.insert(setting, segment);
    }
    segments
}

fn mark_steps(tracks: &mut [Track]) {
    let mut recounted = HashSet::new();
    for track in tracks.iter_mut() {
        for segment in &mut track.instructions {
            mark(segment, |_| true);
            let stepped = segment.iter().filter(|reading| reading.step.is_some());
            recounted.extend(stepped.map(|reading| (&*reading.run.id, track.workload, track.name)));
        }
    }
    for Track { workload, name, ratios, .. } in tracks {
        let is_recounted = |Reading { run, workload: summary, .. }: &Reading| {
            [*name, &summary.plainest].iter().any(|name| recounted.contains(&(&*run.id, *workload, *name)))
        };
        ratios.iter_mut().for_each(|segment| mark(segment, is_recounted));
    }
}

/// Where a count `is_witness` to the change, one run on each side is enough.
fn mark(segment: &mut [Reading], is_witness: impl Fn(&Reading) -> bool) {
    for index in 1..segment.len() {
        let (before, after) = segment.split_at(index);
        let (last, next) = (before[index - 1], after[0]);
        let (before, after) =
            (&before[index.saturating_sub(MOST_RUNS)..], &after[..after.len().min(MOST_RUNS)]);
        let has_moved = match is_witness(&next) {
            true => are_apart(&[last], &[next]),
            false => before.len().min(after.len()) >= LEAST_RUNS && are_apart(before, after),
        };
        if has_moved && !next.run.has_source_of(last.run) {
            segment[index].step =
                Some(Step { since: last.run, factor: next.figure.value / last.figure.value });
        }
    }
}

fn are_apart(one: &[Reading], other: &[Reading]) -> bool {
    let is_below = |lower: &[Reading], upper: &[Reading]| {
        lower.iter().all(|low| upper.iter().all(|high| low.figure.high * LEAST_STEP < high.figure.low))
    };
    is_below(one, other) || is_below(other, one)
}
