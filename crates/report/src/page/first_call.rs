//! The first call beside the warm time.

use maud::{Markup, html};
use triathlon_record::{ProblemRecord, WorkloadRecord};

use super::parts::{Section, figure, first_and_folded, prose, responsive};
use super::run_pages::RunPages;
use crate::chart::{ChartRow, Mark, RowChart, Scale};
use crate::findings::first_call::describe;
use crate::units;

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let is_timed =
        |workload: &&WorkloadRecord| workload.strategies.iter().any(|row| row.first_call.is_some());
    let workloads: Vec<_> = problem.workloads.iter().filter(is_timed).collect();
    let body = html! {
        p {
            "A program that solves one case and exits never gets warm. The first call is a strategy’s time on \
            one case in a fresh process. It includes page faults, stack growth and thread start-up, and leaves \
            out starting the process and parsing."
        }
        (first_and_folded(&workloads, |workload| chart(run, workload), |workload, chart| comparison(run, problem, workload, chart)))
    };
    (!workloads.is_empty()).then_some(Section { id: "first-call", title: "The first call", body })
}

fn chart(run: &RunPages, workload: &WorkloadRecord) -> RowChart {
    let rows = workload.strategies.iter().filter_map(|row| {
        let (warm, first, pen) = (row.time_ns, row.first_call.as_ref()?.time_ns, run.palette.pen(&row.name));
        let single = row.single_case.as_ref().map(|single| single.time_ns);
        let mut marks = vec![Mark::Trail(warm.value, first.value, pen), Mark::Ring(warm.value, pen)];
        marks.extend(single.map(|single| Mark::Tick(single.value)));
        marks.extend([Mark::Interval(first), Mark::Dot(first.value, pen)]);
        Some(ChartRow {
            detail: single.map(|single| format!("single {}", units::time(single))).unwrap_or_default(),
            ..ChartRow::new(&row.name, marks, format!("{} → {}", units::time(warm), units::time(first)))
        })
    });
    RowChart::new(Scale::Time, rows)
}

fn comparison(
    run: &RunPages,
    problem: &ProblemRecord,
    workload: &WorkloadRecord,
    chart: &RowChart,
) -> Markup {
    let chart = responsive(chart, "The warm time and the first call");
    let mut caption = format!(
        "Time per case on `{}`, on a logarithmic axis. The ring is the warm time, and the solid mark is the first call.",
        workload.name
    );
    if workload.strategies.iter().any(|row| row.single_case.is_some()) {
        caption += " The upright stroke is the warm time of a single case, outside a batch.";
    }
    html! { p { (prose(&describe(run.record, problem, workload))) } (figure(chart, &caption, &workload.command)) }
}
