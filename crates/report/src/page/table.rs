//! The sortable table of a workload's strategies or parsers.

use maud::{Markup, html};

use super::parts::{blank, cell, keyed, scrolling};
use crate::chart::Palette;
use crate::findings::counts::{self, COUNTED, counted, footprint};
use crate::findings::ranked;
use crate::units;
use triathlon_record::{Counts, Row, WorkloadRecord};

/// Counts share a line only with a time at their own vector level.
struct Line<'a> {
    name: &'a str,
    row: Option<&'a Row>,
    counts: Option<&'a Counts>,
    /// The level, where it is below the run's.
    lower_level: Option<&'a str>,
}

fn lines<'a>(rows: &'a [Row], levels: &'a [Row]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for row in ranked(rows) {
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
    let table = html! {
        table.sortable {
            thead { tr {
                th { (heading) } th { "Time" } th { "Ratio" } th { "Throughput" }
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
                        Some(row) => (times(workload, row)),
                        None => { (blank()) (blank()) (blank()) }
                    }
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

fn times(workload: &WorkloadRecord, row: &Row) -> Markup {
    let (time, ratio) = (row.time_ns.value, row.ratio);
    let interval = if ratio.low < ratio.high { units::interval(ratio) } else { String::new() };
    let bytes_per_second = workload.bytes as f64 / workload.cases.max(1) as f64 / time * 1e9;
    html! {
        (cell(time, &units::time(time), ""))
        (cell(ratio.value, &units::times(ratio.value), &interval))
        (cell(bytes_per_second, &format!("{}/s", units::bytes(bytes_per_second)), ""))
    }
}

fn memory(row: &Row) -> Option<Markup> {
    let memory = row.memory?;
    let allocations = format!("{} alloc.", units::count(memory.allocations as f64));
    Some(cell(footprint(memory), &units::bytes(footprint(memory)), &allocations))
}

fn criterion(row: &Row) -> Option<Markup> {
    let criterion = row.criterion.as_ref()?;
    let time = criterion.time_ns.value;
    Some(cell(time, &units::time(time), if criterion.disagrees { "disagrees" } else { "" }))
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
