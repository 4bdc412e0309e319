//! The climb: a chart of the steps, then each step with its counts.

use maud::{Markup, html};

use super::parts::{Section, figure, keyed, prose, responsive};
use super::run_pages::RunPages;
use crate::chart::{ChartRow, Mark, RowChart, Scale};
use crate::findings::climb::{Step, steps};
use crate::findings::leaders::spans;
use crate::findings::{counts, row};
use crate::units;
use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{ProblemRecord, WorkloadRecord};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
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
            (prose(&span.describe_gain(run.record)))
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

fn chart(run: &RunPages, problem: &ProblemRecord, workload: &WorkloadRecord) -> RowChart {
    let rows = problem.strategies.iter().filter_map(|strategy| {
        let (name, pen) = (&strategy.name, run.palette.pen(&strategy.name));
        let time = row(&workload.strategies, name)?.time_ns;
        let from = strategy.step.as_ref().and_then(|step| row(&workload.strategies, &step.from));
        Some(match from.and_then(|from| Some((from, workload.gap(name, &from.name)?))) {
            Some((from, gap)) => ChartRow {
                detail: format!("from {}", from.name),
                ..ChartRow::new(
                    name,
                    [Mark::Trail(from.time_ns.value, time.value, pen), Mark::Dot(time.value, pen)],
                    gap.brief(),
                )
            },
            None => ChartRow::new(name, [Mark::Dot(time.value, pen)], units::time(time)),
        })
    });
    RowChart::new(Scale::Time, rows)
}

fn item(run: &RunPages, step: &Step) -> Markup {
    let from = &step.step.from;
    let best_counted = step.highlights().into_iter().max_by_key(|(workload, _)| step.changes(workload).len());
    html! {
        li {
            h3 { (prose(&step.step.change)) }
            p.route { (keyed(run.palette.pen(from), from)) " → " (keyed(run.palette.pen(step.to), step.to)) }
            p { (prose(&step.describe(run.record))) }
            @if step.results.len() > 1 {
                ul.results {
                    @for (workload, gap) in &step.results {
                        li {
                            (workload.name) " " (verdict(*gap))
                            @if let Some(gap) = step.first_call(run.record, workload) {
                                " " small { "first call " (verdict(gap)) }
                            }
                        }
                    }
                }
            }
            @if let Some((workload, _)) = best_counted { (changes(step, workload)) }
        }
    }
}

fn verdict(gap: Gap) -> Markup {
    let class = match gap.verdict {
        Verdict::Faster => "won",
        Verdict::Slower => "lost",
        Verdict::NotSeparated => "tied",
    };
    html! { b class=(class) { (gap.brief()) } @if let Some(exceptions) = gap.exceptions() { " (" (exceptions) ")" } }
}

fn changes(step: &Step, workload: &WorkloadRecord) -> Markup {
    let changes = step.changes(workload);
    let lower = step.counted_level(workload).zip(step.rows_at_counted_level(workload));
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
                    (units::time(before.time_ns)) " to " (units::time(after.time_ns))
                }
                "."
            }
        }
    }
}
