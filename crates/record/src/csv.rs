//! `results.csv`: every time and every pair in a record, one to a line.

use std::iter;

use serde::Serialize;

use crate::verdict::Verdict;
use crate::{Estimate, Pair, ProblemRecord, RaceRecord, Record, Row, Timing, VersusRecord, WorkloadRecord};

const PAIR: &str = "pair";

#[derive(Default, Serialize)]
struct Line {
    problem: String,
    input: String,
    kind: &'static str,
    name: String,
    vector_level: Option<String>,
    threads: Option<usize>,
    x: Option<u64>,
    time_ns: Option<f64>,
    time_low_ns: Option<f64>,
    time_high_ns: Option<f64>,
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
    over: Option<String>,
    separated: Option<bool>,
    side: Option<String>,
}

/// The columns that end every line, so that the lines of several runs can share a sheet.
#[derive(Serialize)]
struct Run {
    run: String,
    label: Option<String>,
    date: String,
    commit: Option<String>,
    modified: bool,
    processor: String,
    compiler: String,
    profile: String,
}

impl Record {
    /// The text of `results.csv`. No cell can be taken for a formula by a spreadsheet.
    pub fn to_csv(&self) -> String {
        let Self { scope, build, machine, .. } = self;
        let run = Run {
            run: self.id(),
            label: scope.label.as_deref().map(inert),
            date: inert(&self.date),
            commit: build.commit.as_deref().map(inert),
            modified: build.modified,
            processor: inert(&machine.processor),
            compiler: inert(&build.compiler),
            profile: inert(&build.profile),
        };
        let of_problems =
            self.problems.iter().flat_map(problem_lines).chain(self.race.iter().flat_map(race_lines));
        let mut lines = of_problems.chain(self.versus.iter().flat_map(versus_lines)).peekable();
        let empty = lines.peek().is_none();
        let mut writer = csv::Writer::from_writer(Vec::new());
        // The header is written with the first line, so an empty record borrows one.
        for line in lines.chain(empty.then(Line::default)) {
            writer.serialize((line, &run)).expect("a line is flat");
        }
        let text = String::from_utf8(writer.into_inner().expect("memory takes any write"));
        let text = text.expect("every cell is text");
        if empty { text.split_inclusive('\n').take(1).collect() } else { text }
    }

    /// Whether a file is this record's `results.csv`, unedited. Format version 1 came with one that
    /// has no pairs, and ends after the column `page_faults`.
    pub fn has_csv(&self, file: &[u8]) -> bool {
        const FIRST_COLUMNS: usize = 22;
        let text = self.to_csv();
        let mut first_form = csv::Writer::from_writer(Vec::new());
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        for line in reader.records().flatten().filter(|line| &line[2] != PAIR) {
            first_form.write_record(line.iter().take(FIRST_COLUMNS)).expect("memory takes any write");
        }
        file == text.as_bytes() || first_form.into_inner().is_ok_and(|bytes| bytes == file)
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

fn race_lines(race: &RaceRecord) -> impl Iterator<Item = Line> {
    race.timing.iter().flat_map(|timing| timing.inputs()).flat_map(move |input| {
        input.strategies.iter().map(move |row| Line {
            problem: inert(&race.problem),
            input: inert(&input.name),
            threads: None,
            ..ranked("race", row, row.time_ns, row.ratio)
        })
    })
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
    let pairs = workload.pairs.iter().map(pair_line);
    rows.chain(timings)
        .chain(floor)
        .chain(replays)
        .chain(pairs)
        .map(|line| Line { input: inert(&workload.name), ..line })
}

fn pair_line(Pair { faster, slower, ratio, separated, .. }: &Pair) -> Line {
    let line = Line { kind: PAIR, name: inert(slower), over: Some(inert(faster)), ..Line::default() };
    Line { separated: Some(*separated), ..line.with_ratio(*ratio) }
}

fn versus_lines(versus: &VersusRecord) -> impl Iterator<Item = Line> {
    versus.changes().flat_map(move |change| {
        let benchmark = change.benchmark;
        let of_side = move |side: usize| Line {
            problem: inert(&benchmark.problem),
            input: inert(&benchmark.workload),
            instructions: benchmark.instructions.get(side).copied(),
            side: Some(inert(&versus.sides[side].label)),
            ..timed("versus", &benchmark.name, benchmark.time_ns(side))
        };
        let separated = Some(change.verdict != Verdict::NotSeparated);
        let over = Some(inert(&versus.sides[0].label));
        let changed = Line { over, separated, ..of_side(change.side).with_ratio(change.ratio) };
        (change.side == 1).then(|| of_side(0)).into_iter().chain([changed])
    })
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
        ..timed(kind, &row.name, time).with_ratio(ratio)
    }
}

impl Line {
    fn with_ratio(self, Estimate { value, low, high }: Estimate) -> Self {
        Self { ratio: Some(value), ratio_low: Some(low), ratio_high: Some(high), ..self }
    }
}

fn timed(kind: &'static str, name: &str, time: Estimate) -> Line {
    let [time_ns, time_low_ns, time_high_ns] = [time.value, time.low, time.high].map(Some);
    Line { kind, name: inert(name), time_ns, time_low_ns, time_high_ns, ..Line::default() }
}

/// A leading apostrophe makes a spreadsheet keep as text what it would otherwise evaluate.
fn inert(text: &str) -> String {
    let risky = text.starts_with(|first: char| "=+-@".contains(first) || first.is_whitespace());
    if risky { format!("'{text}") } else { text.to_owned() }
}
