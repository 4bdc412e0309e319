//! Every strategy on every workload, at a glance.

use maud::{Markup, html};

use super::parts::{Section, blank, figure, prose, scrolling};
use super::run_pages::RunPages;
use crate::findings::answer::answer;
use crate::findings::files::is_learnable;
use crate::findings::leaders::{describe_problem, leaders, spans};
use crate::findings::row;
use crate::units;
use triathlon_record::verdict::NOT_SEPARATED;
use triathlon_record::{ProblemRecord, WorkloadRecord};

/// The ratio from which a cell takes the next shade.
const SHADES: [f64; 7] = [1.25, 2.0, 4.0, 10.0, 30.0, 100.0, 1000.0];

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let workloads: Vec<_> = spans(problem).map(|span| span.workload).collect();
    let was_timed = |name| workloads.iter().any(|workload| row(&workload.strategies, name).is_some());
    let table = html! {
        table.heat-map {
            thead { tr { th { "Strategy" } @for workload in &workloads { th { (workload.name) @if is_learnable(workload) { " " small { "small input" } } } } } }
            tbody {
                @for strategy in problem.strategies.iter().filter(|strategy| was_timed(&strategy.name)) {
                    tr {
                        th scope="row" { (run.strategy_link(problem, &strategy.name)) }
                        @for workload in &workloads { (cell(Some(workload), &strategy.name)) }
                    }
                }
            }
        }
    };
    let caption = format!(
        "Each strategy’s time over the fastest on that workload, and the time itself. \
        The stronger the shade, the slower. A frame marks the fastest, and any {NOT_SEPARATED} from it."
    );
    let body = html! {
        p { (prose(&describe_problem(run.record, problem))) }
        @if let Some(ranges) = answer(run.record, problem).describe_ranges(run.record, problem) { p { (prose(&ranges)) } }
        (figure(scrolling("Strategies by workload", table), &caption, &run.record.scope.command))
    };
    (!workloads.is_empty()).then_some(Section { id: "overview", title: "Who wins where", body })
}

pub fn cell(workload: Option<&WorkloadRecord>, strategy: &str) -> Markup {
    let Some(row) = workload.and_then(|workload| row(&workload.strategies, strategy)) else { return blank() };
    let leads = workload.is_some_and(|workload| leaders(workload).contains(&strategy));
    let shade = SHADES.iter().filter(|&&from| row.ratio.value >= from).count();
    html! {
        td class={ "shade" (shade) @if leads { " leads" } } {
            (units::times(row.ratio)) " " small { (units::time(row.time_ns)) }
        }
    }
}
