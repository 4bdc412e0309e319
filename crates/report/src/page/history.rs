//! Each benchmark from commit to commit.

use std::cmp::Reverse;

use maud::{Markup, html};
use triathlon_record::history::{History, Reading, RunSummary, Step, Timeline, Track};
use triathlon_record::units::growth;

use super::layout::{Frame, Link, site_links};
use super::parts::{legend, scrolling};
use crate::chart::{Chart, Line, Lines, NARROW, Pen, Scale};
use crate::findings::labels::day;
use crate::findings::{distinct, list};
use crate::names::{HISTORY, INDEX};
use crate::units;

/// How many of the latest steps and breaks are listed. The charts show them all.
const LISTED: usize = 60;
/// With more places than this, only a point that has no line gets a dot.
const DOTTED_PLACES: usize = 30;

/// The page has one chart of each of these for each benchmark.
struct Quantity {
    name: &'static str,
    axis: &'static str,
    scale: Scale,
    segments: for<'t, 'a> fn(&'t Track<'a>) -> &'t [Vec<Reading<'a>>],
}

static QUANTITIES: [Quantity; 2] = [
    Quantity {
        name: "instructions",
        axis: "instructions per case",
        scale: Scale::Count,
        segments: |track| &track.instructions,
    },
    Quantity {
        name: "ratio",
        axis: "time over the plainest strategy’s",
        scale: Scale::Ratio,
        segments: |track| &track.ratios,
    },
];

pub fn history(history: &History, links: &[Link]) -> String {
    let (runs, timeline) = (history.runs(), history.timeline());
    let machines = distinct(runs.iter().map(|run| &*run.machine));
    let days = distinct(runs.first().into_iter().chain(runs.last()).map(|run| day(&run.date))).join(" to ");
    let workloads = distinct(timeline.tracks.iter().map(|track| track.workload));
    let body = html! {
        header.opening {
            h1 { "History" }
            p.dek { (units::several(runs.len(), "run")) ", " (days) "." }
        }
        section #steps { h2 { "Steps" } (steps(&timeline)) }
        section #benchmarks {
            h2 { "Benchmark by benchmark" }
            p {
                "Runs go from left to right, and lower is better. A dashed upright line marks a step, and a solid \
                one is a 95% interval. A line breaks where the machine, the compiler, its options or the input changed."
            }
            @for (index, &workload) in workloads.iter().enumerate() {
                details open[index == 0] {
                    summary { code { (workload) } }
                    @for track in timeline.tracks.iter().filter(|track| track.workload == workload) {
                        (charts(&timeline, track, &machines))
                    }
                }
            }
        }
        (breaks(&timeline))
    };
    let program = runs.last().map_or("", |run| &run.program);
    let frame = Frame {
        title: format!("History · {program}"),
        setting: format!("{}; {days}", machines.join("; ")),
        file_stem: format!("{program}-history-{}", runs.last().map_or("", |run| &run.id)),
    };
    frame.around(html! { a.home href=(INDEX) { (program) } (site_links(links, "", HISTORY)) }, body, html! {})
}

fn name(run: &RunSummary) -> String {
    let label = run.label.iter().map(|label| format!(", {label}"));
    format!("{}, {}{}", run.revision, day(&run.date), label.collect::<String>())
}

fn steps(timeline: &Timeline) -> Markup {
    let mut steps: Vec<(&Track, &Quantity, &Reading, Step)> = Vec::new();
    for (track, quantity) in
        timeline.tracks.iter().flat_map(|track| QUANTITIES.iter().map(move |it| (track, it)))
    {
        let readings = (quantity.segments)(track).iter().flatten();
        steps.extend(readings.filter_map(|reading| Some((track, quantity, reading, reading.step?))));
    }
    steps.sort_by_key(|(_, _, reading, _)| Reverse(reading.place));
    let table = html! {
        table {
            thead { tr { th { "Benchmark" } th.text { "Of" } th { "Change" } th.text { "At" } th.text { "Since" } } }
            tbody { @for (track, quantity, reading, step) in steps.iter().take(LISTED) {
                tr {
                    th scope="row" { code { (track.workload) "/" (track.name) } }
                    td.text { (quantity.name) } td { (growth(step.factor)) }
                    td.text { (name(reading.run)) } td.text { (name(step.since)) }
                }
            } }
        }
    };
    html! {
        p {
            @match steps.len() {
                0 => "No figure takes a step.",
                count @ ..=LISTED => { "The figures take " (units::several(count, "step")) "." }
                count => { "The figures take " (units::several(count, "step")) ". These are the latest " (LISTED) "." }
            }
            " A step needs a change of source, and a gap of over 2% between two counts, or between the intervals of two \
            ratios. A ratio also needs a step in the instructions, or at least two runs on each side that agree."
        }
        @if !steps.is_empty() { (scrolling("Steps", table)) }
    }
}

fn charts(timeline: &Timeline, track: &Track, machines: &[&str]) -> Markup {
    let short = |run: &&RunSummary| {
        run.revision.replace(" with changes", "+").rsplit(' ').next().unwrap_or_default().to_owned()
    };
    let drawn = QUANTITIES.iter().filter(|quantity| !(quantity.segments)(track).is_empty());
    html! {
        @for (index, quantity) in drawn.enumerate() {
            @if index == 0 { h3 { code { (track.name) } } }
            @let segments = (quantity.segments)(track);
            @let stepped = segments.iter().flatten().filter(|reading| reading.step.is_some());
            @let x = (Scale::Names(timeline.places.iter().map(short).collect()), "");
            @let lines = machines.iter().enumerate().filter_map(|(index, machine)| {
                let line = line(machine, Pen::picture(index), segments)?;
                Some(Line { dotted: timeline.places.len() <= DOTTED_PLACES, ..line })
            });
            @let chart = Lines {
                steps: stepped.map(|reading| reading.place as f64).collect(),
                panel: true,
                ..Lines::new(x, (quantity.scale.clone(), quantity.axis), lines)
            };
            div.panel {
                (chart.inline(NARROW, &format!("{}/{}: {}", track.workload, track.name, quantity.name)))
                @if machines.len() > 1 { (legend(chart.lines.iter().map(|line| (line.pen, &*line.name)))) }
            }
        }
    }
}

/// One machine's readings, if it has any.
fn line(machine: &str, pen: Pen, segments: &[Vec<Reading>]) -> Option<Line> {
    let mut line = Line::new(machine, pen, []);
    for segment in segments.iter().filter(|segment| segment[0].run.machine == machine) {
        line.breaks.push(line.points.len());
        line.points.extend(segment.iter().map(|reading| (reading.place as f64, reading.figure)));
    }
    (!line.points.is_empty()).then_some(line)
}

/// The runs at which a line begins anew, and why.
fn breaks(timeline: &Timeline) -> Markup {
    let mut causes: Vec<(usize, &RunSummary, String)> = Vec::new();
    for segments in timeline.tracks.iter().flat_map(|track| [&track.instructions, &track.ratios]) {
        for (index, start) in segments.iter().map(|segment| segment[0]).enumerate().skip(1) {
            // Where machines share a place, each is set against its own last reading.
            let ends = segments[index.saturating_sub(8)..index].iter().filter_map(|segment| segment.last());
            let ends = ends.filter(|end| end.place < start.place);
            let Some(end) = ends.max_by_key(|end| (end.place, end.run.machine == start.run.machine)) else {
                continue;
            };
            causes.push((start.place, start.run, cause(end, &start)));
        }
    }
    causes.sort_by(|one, other| (other.0, &other.1.id, &one.2).cmp(&(one.0, &one.1.id, &other.2)));
    causes.dedup_by(|one, other| (&one.1.id, &one.2) == (&other.1.id, &other.2));
    let by_run = causes.chunk_by(|one, other| one.1.id == other.1.id);
    html! {
        @if !causes.is_empty() {
            section #breaks {
                h2 { "Where lines break" }
                @if by_run.clone().count() > LISTED { p { "These are the latest " (LISTED) "." } }
                ul { @for causes in by_run.take(LISTED) {
                    li { "At " (name(causes[0].1)) ": " (list(causes.iter().map(|cause| cause.2.clone()))) "." }
                } }
            }
        }
    }
}

fn cause(before: &Reading, after: &Reading) -> String {
    if before.run.machine != after.run.machine {
        format!("the machine is {}", after.run.machine)
    } else if before.run.compiler != after.run.compiler {
        format!("the compiler is {}", after.run.compiler)
    } else if before.workload.input_hash != after.workload.input_hash {
        format!("{} has another input", after.workload.name)
    } else {
        format!("the plainest strategy is {}", after.workload.plainest)
    }
}
