//! Parsing beside solving.

use maud::html;

use super::parts::{Section, figure, folded, prose, responsive};
use super::run_pages::RunPages;
use super::table::table;
use crate::chart::{ChartRow, Mark, Pen, RowChart, Scale};
use crate::findings::leaders::{describe_parsing, spans};
use crate::units;
use triathlon_record::ProblemRecord;

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let spans: Vec<_> = spans(problem).filter(|span| span.parser.is_some()).collect();
    let rows = spans.iter().filter_map(|span| {
        let (parse, solve) = (span.parser?.time_ns, span.fastest.time_ns);
        let share = span.parsing_share()?.value;
        let marks =
            [Mark::Bar(0.0, share, Pen::NEUTRAL), Mark::Bar(share, 1.0, run.palette.pen(&span.fastest.name))];
        let figure = format!("{} + {}", units::time(parse), units::time(solve));
        Some(ChartRow {
            detail: span.fastest.name.clone(),
            ..ChartRow::new(&span.workload.name, marks, figure)
        })
    });
    let chart =
        responsive(&RowChart::new(Scale::Share, rows), "Parsing’s share of the time from text to answer");
    let caption = "Parsing, in grey, plus solving with that workload’s fastest strategy on one thread.";
    let parsed: Vec<_> = problem.workloads.iter().filter(|workload| !workload.parsers.is_empty()).collect();
    let body = html! {
        @if !spans.is_empty() {
            p { (prose(&describe_parsing(&spans))) }
            (figure(chart, caption, &run.record.scope.command))
        }
        @for (index, workload) in parsed.iter().enumerate() {
            @let rows = [&*workload.parsers, &workload.parser_levels];
            @let table = table(run, problem, "Parser", workload, rows, |name| html! { code { (name) } });
            @if index == 0 {
                p { "The parsers on " code { (workload.name) } ":" } (table)
            } @else {
                (folded("The same on", &workload.name, table))
            }
        }
    };
    (!parsed.is_empty()).then_some(Section { id: "parsing", title: "Parsing beside solving", body })
}
