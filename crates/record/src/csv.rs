//! `results.csv`: every time in a record, one to a line.

use std::iter;

use serde::Serialize;

use crate::{Estimate, ProblemRecord, Record, Row, Timing, WorkloadRecord};

#[derive(Default, Serialize)]
struct Line {
    problem: String,
    input: String,
    kind: &'static str,
    name: String,
    vector_level: Option<String>,
    threads: Option<usize>,
    x: Option<u64>,
    time_ns: f64,
    time_low_ns: f64,
    time_high_ns: f64,
    ratio: Option<f64>,
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
    criterion_ns: Option<f64>,
    counts_vector_level: Option<String>,
    instructions: Option<f64>,
    branch_misses: Option<f64>,
    cache_misses: Option<f64>,
    peak_heap_bytes: Option<u64>,
    stack_bytes: Option<u64>,
    allocations: Option<u64>,
    page_faults: Option<u64>,
}

impl Record {
    /// The text of `results.csv`. No cell can be taken for a formula by a spreadsheet.
    pub fn to_csv(&self) -> String {
        let mut lines = self.problems.iter().flat_map(problem_lines).peekable();
        let empty = lines.peek().is_none();
        let mut writer = csv::Writer::from_writer(Vec::new());
        // The header is written with the first line, so an empty record borrows one.
        for line in lines.chain(empty.then(Line::default)) {
            writer.serialize(line).expect("a line is flat");
        }
        let text = String::from_utf8(writer.into_inner().expect("memory takes any write"));
        let text = text.expect("every cell is text");
        if empty { text.split_inclusive('\n').take(1).collect() } else { text }
    }
}

fn problem_lines(problem: &ProblemRecord) -> impl Iterator<Item = Line> {
    let points = problem.sweeps.iter().flat_map(|sweep| {
        sweep.curves.iter().flat_map(move |curve| {
            curve.points.iter().map(move |point| Line {
                input: inert(&sweep.name),
                x: Some(point.x),
                ..timed("sweep", &curve.name, point.time_ns)
            })
        })
    });
    let lines = problem.workloads.iter().flat_map(workload_lines).chain(points);
    lines.map(|line| Line { problem: inert(&problem.name), ..line })
}

fn workload_lines(workload: &WorkloadRecord) -> impl Iterator<Item = Line> {
    let rows = workload.rows().map(|(kind, row)| row_line(kind, row));
    let timings = workload.strategies.iter().flat_map(|row| {
        let timings = [("single_case", &row.single_case), ("first_call", &row.first_call)];
        timings.into_iter().filter_map(|(kind, timing)| {
            let Timing { time_ns, ratio, .. } = *timing.as_ref()?;
            Some(ranked(kind, row, time_ns, ratio))
        })
    });
    let floor = workload.floor_ns.map(|time| timed("floor", "read", time));
    let replays = workload.replays.iter().flat_map(|replay| {
        iter::zip(["replayed", "rotated"], [replay.replayed_ns, replay.rotated_ns])
            .map(|(kind, time)| timed(kind, &replay.strategy, time))
    });
    rows.chain(timings).chain(floor).chain(replays).map(|line| Line { input: inert(&workload.name), ..line })
}

fn row_line(kind: &'static str, row: &Row) -> Line {
    let (counts, memory) = (row.counts.as_ref(), row.memory);
    Line {
        criterion_ns: row.criterion.as_ref().map(|criterion| criterion.time_ns.value),
        counts_vector_level: counts.and_then(|counts| counts.vector_level.as_deref()).map(inert),
        instructions: counts.map(|counts| counts.instructions),
        branch_misses: counts.map(|counts| counts.branch_misses),
        cache_misses: counts.map(|counts| counts.cache_misses),
        peak_heap_bytes: memory.map(|memory| memory.peak_heap_bytes),
        stack_bytes: memory.and_then(|memory| memory.stack_bytes),
        allocations: memory.map(|memory| memory.allocations),
        page_faults: memory.and_then(|memory| memory.page_faults),
        ..ranked(kind, row, row.time_ns, row.ratio)
    }
}

fn ranked(kind: &'static str, row: &Row, time: Estimate, ratio: Estimate) -> Line {
    Line {
        vector_level: row.vector_level.as_deref().map(inert),
        threads: Some(row.threads),
        ratio: Some(ratio.value),
        ratio_low: Some(ratio.low),
        ratio_high: Some(ratio.high),
        ..timed(kind, &row.name, time)
    }
}

fn timed(kind: &'static str, name: &str, time: Estimate) -> Line {
    let Estimate { value: time_ns, low: time_low_ns, high: time_high_ns } = time;
    Line { kind, name: inert(name), time_ns, time_low_ns, time_high_ns, ..Line::default() }
}

/// A leading apostrophe makes a spreadsheet keep as text what it would otherwise evaluate.
fn inert(text: &str) -> String {
    let risky = text.starts_with(|first: char| "=+-@".contains(first) || first.is_whitespace());
    if risky { format!("'{text}") } else { text.to_owned() }
}
