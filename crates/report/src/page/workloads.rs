//! Each workload's ranking.

use maud::{Markup, html};

use super::pairs::pairs;
use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use super::table;
use crate::chart::{ChartRow, RowChart, Scale, share_scale};
use crate::findings::files::{describe_file, describe_learnable, is_learnable};
use crate::findings::leaders::describe_workload;
use crate::findings::sentence;
use crate::units;
use triathlon_record::{ProblemRecord, WorkloadRecord};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let workloads: Vec<_> =
        problem.workloads.iter().filter(|workload| !workload.strategies.is_empty()).collect();
    let key = table::key(workloads.iter().flat_map(|workload| &workload.strategies));
    let charts = share_scale(workloads.iter().map(|workload| {
        let rows = workload.strategies.iter();
        RowChart::new(
            Scale::Time,
            rows.map(|row| ChartRow::timed(&row.name, row.time_ns, run.palette.pen(&row.name))),
        )
    }));
    let body = html! {
        p.caption { "The charts share one scale. " (key) }
        @for (workload, chart) in workloads.iter().zip(&charts) { (ranking(run, problem, workload, chart)) }
    };
    (!workloads.is_empty()).then_some(Section { id: "workloads", title: "Workload by workload", body })
}

fn ranking(run: &RunPages, problem: &ProblemRecord, workload: &WorkloadRecord, chart: &RowChart) -> Markup {
    let chart = responsive(chart, &format!("Strategies ranked on {}", workload.name));
    let input = match &workload.file {
        Some(file) => describe_file(workload, file),
        None => format!(
            "{} in rotation ({}: {}), {} of text in all.",
            units::several(workload.cases, "distinct case"),
            problem.size_unit,
            units::whole(workload.size),
            units::bytes(workload.bytes as f64),
        ),
    };
    let caption = format!("Time per case with its 95% interval, on a logarithmic axis. {input}");
    html! {
        h3 { "The " code { (workload.name) } " workload" @if is_learnable(workload) { " " span.tag { "small input" } } }
        p { (prose(&sentence(&workload.summary))) " " (prose(&describe_workload(run.record, workload))) }
        @if is_learnable(workload) {
            p.banner { strong { "Small input." } " " (prose(&describe_learnable(workload))) }
        }
        @if let Some(control) = workload.control.as_ref().filter(|control| control.noisy) {
            p.banner {
                strong { "Noise." } " These times were disturbed, so doubt any small gap. Against itself, "
                code { (control.strategy) } " came out at "
                (prose(&units::ratio(control.ratio))) "."
            }
        }
        (figure(chart, &caption, &workload.command))
        @let rows = [&*workload.strategies, &workload.strategy_levels];
        (table::table(run, problem, "Strategy", workload, rows, |name| run.strategy_link(problem, name)))
        (pairs(run.record, workload))
    }
}
