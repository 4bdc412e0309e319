//! One case replayed against many rotated.

use maud::{Markup, html};

use super::parts::{Section, figure, first_and_folded, prose, responsive};
use super::run_pages::RunPages;
use crate::chart::{ChartRow, Mark, RowChart, Scale};
use crate::findings::scaling::describe_replays;
use crate::units;
use triathlon_record::verdict::NOT_SEPARATED;
use triathlon_record::{ProblemRecord, WorkloadRecord};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let workloads: Vec<_> =
        problem.workloads.iter().filter(|workload| !workload.replays.is_empty()).collect();
    let body = html! {
        p {
            "A benchmark that repeats one input lets the branch predictor learn it, and keeps it in the cache. \
            This study rotates through distinct cases instead."
        }
        (first_and_folded(&workloads, |workload| chart(run, workload), |workload, chart| experiment(run, workload, chart)))
    };
    (!workloads.is_empty()).then_some(Section { id: "replay", title: "Replayed against rotated", body })
}

fn experiment(run: &RunPages, workload: &WorkloadRecord, chart: &RowChart) -> Markup {
    let caption = format!(
        "Time per case on `{}`, on a logarithmic axis. The ring is one case replayed and the solid mark is {} \
        in rotation. The ratio is rotated over replayed.",
        workload.name,
        units::several(workload.cases, "case"),
    );
    let chart = responsive(chart, "Replayed against rotated input");
    html! {
        p { (prose(&describe_replays(run.record, workload))) }
        (figure(chart, &caption, &run.record.scope.command))
    }
}

fn chart(run: &RunPages, workload: &WorkloadRecord) -> RowChart {
    let rows = workload.replays.iter().map(|replay| {
        let (replayed, rotated, pen) =
            (replay.replayed_ns.value, replay.rotated_ns.value, run.palette.pen(&replay.strategy));
        let marks = [Mark::Trail(replayed, rotated, pen), Mark::Ring(replayed, pen), Mark::Dot(rotated, pen)];
        let figure = if replay.separated { units::ratio(replay.ratio) } else { NOT_SEPARATED.into() };
        ChartRow::new(&replay.strategy, marks, figure)
    });
    RowChart::new(Scale::Time, rows)
}
