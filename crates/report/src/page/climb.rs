//! The climb: a chart of the steps, then each step with its result and its reason.

use maud::html;

use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use super::steps::{link, route};
use crate::chart::{ChartRow, Mark, Pen, RowChart, Scale};
use crate::findings::climb::steps;
use crate::findings::leaders::spans;
use crate::findings::row;
use crate::units;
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
            ol.steps { @for (index, step) in steps.iter().enumerate() {
                li {
                    h3 { (prose(&step.step.change)) }
                    p.route { (route(run, problem, step)) " " a href=(link(run, problem, index)) { "In detail" } }
                    @for paragraph in step.describe(run.record) { p { (prose(&paragraph)) } }
                }
            } }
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
                    [
                        Mark::Trail(
                            from.time_ns.value,
                            time.value,
                            if gap.is_separated() { pen } else { Pen::NEUTRAL },
                        ),
                        Mark::Dot(time.value, pen),
                    ],
                    gap.brief(),
                )
            },
            None => ChartRow::new(name, [Mark::Dot(time.value, pen)], units::time(time)),
        })
    });
    RowChart::new(Scale::Time, rows)
}
