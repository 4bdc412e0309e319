//! The climb: a chart of the steps, then each step with its counts.

use maud::{Markup, html};

use super::parts::{Section, figure, keyed, prose, responsive};
use crate::chart::{Mark, Row, Rows, Scale};
use crate::findings::climb::{Step, brief, steps};
use crate::findings::leaders::spans;
use crate::findings::{Outcome, counts, gap, row};
use crate::site::Run;
use crate::units;
use triathlon_record::{ProblemRecord, WorkloadRecord};

pub fn section(run: &Run, problem: &ProblemRecord) -> Option<Section> {
    let span = spans(problem).next()?;
    let steps = steps(problem);
    let caption = format!(
        "Time per case on `{}`, on a logarithmic axis. \
        Each bar is a step, and ends in the mark of its new strategy.",
        span.workload.name
    );
    let chart = responsive(&chart(run, problem, span.workload), "The climb, step by step");
    let body = html! {
        p {
            (prose(&span.describe_gain()))
            @if !steps.is_empty() {
                " Each step below makes one change to an earlier strategy. Steps that lose stay in."
            }
        }
        @if !steps.is_empty() {
            (figure(chart, &caption, &span.workload.command))
            ol.steps { @for step in &steps { (item(run, step)) } }
        }
    };
    Some(Section { id: "climb", title: "The climb", body })
}

fn chart(run: &Run, problem: &ProblemRecord, workload: &WorkloadRecord) -> Rows {
    let rows = problem.strategies.iter().filter_map(|strategy| {
        let (name, pen) = (&strategy.name, run.palette.pen(&strategy.name));
        let time = row(&workload.strategies, name)?.time_ns.value;
        let from = strategy.step.as_ref().and_then(|step| row(&workload.strategies, &step.from));
        Some(match from.and_then(|from| Some((from, gap(workload, name, &from.name)?))) {
            Some((from, gap)) => Row {
                detail: format!("from {}", from.name),
                ..Row::new(
                    name,
                    [Mark::Trail(from.time_ns.value, time, pen), Mark::Dot(time, pen)],
                    brief(gap),
                )
            },
            None => Row::new(name, [Mark::Dot(time, pen)], units::time(time)),
        })
    });
    Rows::new(Scale::Time, rows)
}

fn item(run: &Run, step: &Step) -> Markup {
    let class = |outcome| match outcome {
        Outcome::Faster => "won",
        Outcome::Slower => "lost",
        Outcome::NotSeparated => "tied",
    };
    let from = &step.step.from;
    let best_counted = step.highlights().into_iter().max_by_key(|(workload, _)| step.changes(workload).len());
    html! {
        li {
            h3 { (prose(&step.step.change)) }
            p.route { (keyed(run.palette.pen(from), from)) " → " (keyed(run.palette.pen(step.to), step.to)) }
            p { (prose(&step.describe(run.record.layout_floor))) }
            @if step.results.len() > 1 {
                ul.results {
                    @for (workload, gap) in &step.results {
                        li class=(class(gap.outcome)) { (workload.name) " " b { (brief(*gap)) } }
                    }
                }
            }
            @if let Some((workload, _)) = best_counted { (changes(step, workload)) }
        }
    }
}

fn changes(step: &Step, workload: &WorkloadRecord) -> Markup {
    let changes = step.changes(workload);
    let lower = step.counted_level(workload).zip(step.times_at_counted_level(workload));
    html! {
        @if !changes.is_empty() {
            dl.changes {
                @for (kind, [before, after]) in changes {
                    div {
                        dt { (counts::label(kind)) }
                        dd { (counts::format(kind, before)) " → " (counts::format(kind, after)) }
                    }
                }
            }
            p.caption {
                "Counts on " code { (workload.name) }
                @if let Some((level, [before, after])) = lower {
                    ", at " code { (level) } ", where the time goes from "
                    (units::time(before.value)) " to " (units::time(after.value))
                }
                "."
            }
        }
    }
}
