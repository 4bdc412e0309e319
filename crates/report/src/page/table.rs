//! The sortable table of a workload's strategies or parsers.

use maud::{Markup, html};

use super::parts::{blank, cell, keyed, scrolling, time_cell};
use crate::chart::Palette;
use crate::findings::counts::{self, COUNTED, counted, footprint};
use crate::units;
use triathlon_record::{Counts, Estimate, Row, Timing, WorkloadRecord};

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

/// `rows` are at the run's vector level, and `levels` below it.
pub fn table(
    heading: &str,
    workload: &WorkloadRecord,
    [rows, levels]: [&[Row]; 2],
    palette: &Palette,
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
                        (keyed(palette.pen(line.name), line.name))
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
                    @if has_criterion { (line.row.and_then(criterion).unwrap_or_else(blank)) }
                }
            } }
        }
    };
    scrolling(&format!("{heading} times on {}", workload.name), table)
}

pub fn ratio(ratio: Estimate) -> Markup {
    let interval = if ratio.low < ratio.high { units::interval(ratio) } else { String::new() };
    cell(ratio.value, &units::times(ratio), &interval)
}

fn timing(timing: Option<&Timing>) -> Markup {
    timing.map_or_else(blank, |Timing { time_ns, ratio, .. }| {
        cell(time_ns.value, &units::time(*time_ns), &units::times(*ratio))
    })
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

fn criterion(row: &Row) -> Option<Markup> {
    let criterion = row.criterion.as_ref()?;
    let time = criterion.time_ns;
    Some(cell(time.value, &units::time(time), if criterion.disagrees { "disagrees" } else { "" }))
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
