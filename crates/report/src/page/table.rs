//! The sortable table of a workload's strategies or parsers.

use maud::{Markup, html};

use super::parts::{blank, cell, marked_cell, scrolling, time_cell};
use super::run_pages::RunPages;
use crate::findings::counts::{self, COUNTED, counted, footprint};
use crate::units;
use triathlon_record::{Counts, Estimate, ProblemRecord, Row, Timing, WorkloadRecord};

/// A line of the table. Counts from a lower vector level get their own line, with the time at that level.
struct Line<'a> {
    name: &'a str,
    row: Option<&'a Row>,
    counts: Option<&'a Counts>,
    /// The level, where it is below the run's.
    lower_level: Option<&'a str>,
}

fn lines<'a>(rows: &'a [Row], levels: &'a [Row]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for row in rows {
        let line = Line { name: &row.name, row: Some(row), counts: None, lower_level: None };
        match counted(rows, levels, &row.name) {
            Some(lower) if lower.counts.vector_level != row.vector_level => {
                let lower_level = Some(lower.counts.vector_level.as_deref().unwrap_or("scalar"));
                lines.extend(
                    [Line { row: lower.timed, counts: Some(lower.counts), lower_level, ..line }, line]
                        .into_iter()
                        .rev(),
                );
            }
            counted => lines.push(Line { counts: counted.map(|counted| counted.counts), ..line }),
        }
    }
    lines
}

/// `rows` are at the run's vector level, and `levels` below it. `name` shows a row's name.
pub fn table(
    run: &RunPages,
    problem: &ProblemRecord,
    heading: &str,
    workload: &WorkloadRecord,
    [rows, levels]: [&[Row]; 2],
    name: impl Fn(&str) -> Markup,
) -> Markup {
    let lines = lines(rows, levels);
    let has_counts = lines.iter().any(|line| line.counts.is_some());
    let has_memory = rows.iter().any(|row| row.memory.is_some());
    let has_criterion = rows.iter().any(|row| row.criterion.is_some());
    let has_single_case = rows.iter().any(|row| row.single_case.is_some());
    let has_first_call = rows.iter().any(|row| row.first_call.is_some());
    let table = html! {
        table.sortable {
            thead { tr {
                th { (heading) } th { "Time" } th { "Ratio" }
                @if has_single_case { th { "Single case" } }
                @if has_first_call { th { "First call" } }
                th { "Throughput" }
                @if has_counts {
                    th { "Instructions" }
                    th { "Branch misses " small { "simulated" } } th { "Cache misses " small { "simulated" } }
                }
                @if has_memory { th { "Memory" } }
                @if has_criterion { th { "Criterion" } }
            } }
            tbody { @for line in &lines {
                tr.lower[line.lower_level.is_some()] {
                    th scope="row" {
                        (name(line.name))
                        @if let Some(level) = line.lower_level { " " small { "at " (level) } }
                        @if let Some(row) = line.row.filter(|row| row.threads > 1) {
                            " " small { (row.threads) " threads" }
                        }
                    }
                    @match line.row {
                        Some(row) => { (time_cell(row.time_ns)) (ratio(row.ratio)) }
                        None => { (blank()) (blank()) }
                    }
                    @if has_single_case { (timing(line.row.and_then(|row| row.single_case.as_ref()))) }
                    @if has_first_call { (timing(line.row.and_then(|row| row.first_call.as_ref()))) }
                    (line.row.map_or_else(blank, |row| throughput(workload, row)))
                    @if has_counts { @for kind in COUNTED {
                        @let count = line.counts.and_then(|all| counts::of(all, kind));
                        (count.map_or_else(blank, |count| cell(count, &units::count(count), "")))
                    } }
                    @if has_memory { (line.row.and_then(memory).unwrap_or_else(blank)) }
                    @if has_criterion { (line.row.and_then(|row| criterion(run, row)).unwrap_or_else(blank)) }
                }
            } }
        }
    };
    let note = iteration_note(problem);
    html! {
        (scrolling(&format!("{heading} times on {}", workload.name), table))
        @if !note.is_empty() && rows.iter().any(|row| run.criterion_link(row).is_some()) {
            p.caption { "The table’s times are per case." (note) }
        }
    }
}

pub fn ratio(ratio: Estimate) -> Markup {
    let interval = if ratio.low < ratio.high { units::interval(ratio) } else { String::new() };
    cell(ratio.value, &units::times(ratio), &interval)
}

pub fn timing(timing: Option<&Timing>) -> Markup {
    timing.map_or_else(blank, |timing| time_and_ratio(timing.time_ns, timing.ratio))
}

pub fn time_and_ratio(time: Estimate, ratio: Estimate) -> Markup {
    cell(time.value, &units::time(time), &units::times(ratio))
}

fn throughput(workload: &WorkloadRecord, row: &Row) -> Markup {
    if workload.bytes == 0 {
        return blank();
    }
    let bytes = workload.bytes as f64 / workload.cases.max(1) as f64;
    cell(bytes / row.time_ns.value, &units::throughput(bytes, row.time_ns), "")
}

fn memory(row: &Row) -> Option<Markup> {
    let memory = row.memory?;
    let allocations = format!("{} alloc.", units::count(memory.allocations as f64));
    Some(cell(footprint(memory), &units::bytes(footprint(memory)), &allocations))
}

fn criterion(run: &RunPages, row: &Row) -> Option<Markup> {
    let criterion = row.criterion.as_ref()?;
    let time = units::time(criterion.time_ns);
    let content =
        html! { @match run.criterion_link(row) { Some(link) => a href=(link) { (time) }, None => (time), } };
    Some(marked_cell(criterion.time_ns.value, content, if criterion.disagrees { "disagrees" } else { "" }))
}

/// Criterion's pages give times per call. Where a call takes a batch, this says so, after a space.
pub fn iteration_note(problem: &ProblemRecord) -> String {
    let mut rows = problem.workloads.iter().flat_map(|workload| &workload.strategies);
    // Memory is weighed on one such call.
    let batch = match rows.clone().find_map(|row| row.memory) {
        Some(memory) => (memory.cases > 1).then(|| units::several(memory.cases, "case")),
        None => rows.any(|row| row.single_case.is_some()).then(|| "a batch of cases".into()),
    };
    batch.map(|batch| format!(" On criterion’s pages, one iteration is {batch}.")).unwrap_or_default()
}

/// What the columns mean, for those that these rows have.
pub fn key<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> String {
    let any = |test: fn(&Row) -> bool, text: &str| {
        if rows.clone().any(test) { text.to_owned() } else { String::new() }
    };
    let memory = rows.clone().find_map(|row| row.memory).map(|memory| {
        format!(
            " Memory is peak heap plus stack, with the number of allocations, for one call on {}.",
            units::several(memory.cases, "case")
        )
    });
    [
        "In these tables, the ratio is over the fastest row, and throughput is in bytes of input text."
            .into(),
        any(|row| row.single_case.is_some(), " A single case is timed warm, but outside a batch."),
        any(
            |row| row.first_call.is_some(),
            " The first call is on one case in a fresh process. Under it is its ratio over the fastest first call.",
        ),
        any(|row| row.counts.is_some(), " Counts are per case."),
        any(
            |row| row.counts.as_ref().is_some_and(|counts| counts.vector_level != row.vector_level),
            " Callgrind ran vector code at a lower level than this machine’s, so those counts \
            have a row of their own, with the time at that level.",
        ),
        memory.unwrap_or_default(),
        any(
            |row| row.criterion.is_some(),
            " Criterion’s time was taken apart from the others, \
            and is marked where it disagrees widely.",
        ),
    ]
    .concat()
}
