//! The same vector code, held to each level that the machine has.

use maud::html;

use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use crate::chart::{ChartRow, Pen, RowChart, Scale};
use crate::findings::scaling::{describe_level, level};
use triathlon_record::ProblemRecord;

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let workload = problem
        .workloads
        .iter()
        .find(|workload| workload.strategy_levels.len() + workload.parser_levels.len() > 0)?;
    let strategies = workload
        .strategies
        .iter()
        .map(|row| (row, &workload.strategy_levels, "strategy", run.palette.pen(&row.name)));
    let parsers = workload.parsers.iter().map(|row| (row, &workload.parser_levels, "parser", Pen::NEUTRAL));
    let (mut rows, mut sentences) = (Vec::new(), Vec::new());
    for (top, levels, kind, pen) in strategies.chain(parsers) {
        let lower: Vec<_> = levels.iter().filter(|row| row.name == top.name).collect();
        let Some(next) = lower.first() else { continue };
        let subject = format!("the `{}` {kind}", top.name);
        sentences.push(describe_level(run.record, &subject, top, next));
        rows.push(ChartRow { label: format!("{} {kind}", top.name), ..ChartRow::default() });
        rows.extend([top].into_iter().chain(lower).map(|row| ChartRow::timed(level(row), row.time_ns, pen)));
    }
    let caption = format!(
        "Time per case on `{}`, on a logarithmic axis. The downloads have the other workloads that were timed.",
        workload.name
    );
    let chart = responsive(&RowChart::new(Scale::Time, rows), "Time at each vector level");
    let body = html! {
        p {
            "Vector code is written once, and its instruction set is chosen at run time. "
            (prose(&sentences.join(" ")))
        }
        (figure(chart, &caption, &run.record.scope.command))
    };
    (!sentences.is_empty()).then_some(Section { id: "levels", title: "Vector levels", body })
}
