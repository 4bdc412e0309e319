//! Which strategy to write: what each is for, what it takes to run, and how long it is.

use maud::{Markup, html};
use triathlon_record::{ProblemRecord, StrategyRecord};

use super::parts::{Section, blank, cell, figure, prose, scrolling};
use super::run_pages::RunPages;
use super::table::{time_and_ratio, timing};
use crate::findings::choice::{advice, lines_of_code};
use crate::findings::leaders::spans;
use crate::findings::{row, sentence};
use crate::units;

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let workload = spans(problem).next()?.workload;
    let has_first_call = workload.strategies.iter().any(|row| row.first_call.is_some());
    let timed = problem
        .strategies
        .iter()
        .filter_map(|strategy| Some((strategy, row(&workload.strategies, &strategy.name)?)));
    let table = html! {
        table.sortable.choice {
            thead { tr {
                th { "Strategy, and when to choose it" } th { "Warm" } @if has_first_call { th { "First call" } } th { "Lines" }
            } }
            tbody { @for (strategy, row) in timed {
                tr {
                    th scope="row" {
                        (run.strategy_link(problem, &strategy.name))
                        @if strategy.usual { " " span.tag { "usual" } }
                        @if row.threads > 1 { " " span.tag { (row.threads) " threads" } }
                        " " small { (prose(&sentence(&strategy.choose_when))) }
                    }
                    (time_and_ratio(row.time_ns, row.ratio))
                    @if has_first_call { (timing(row.first_call.as_ref())) }
                    (length(problem, strategy))
                }
            } }
        }
    };
    let caption = format!(
        "Time per case on `{}`, and its ratio over the fastest.{} Lines are those of code in all the files that the strategy uses, \
        shared ones included.",
        workload.name,
        if has_first_call {
            " The first call is on one case in a fresh process, as at a contest."
        } else {
            ""
        },
    );
    let body = html! {
        @for (need, text) in advice(run.record, problem) { p { strong { (need) } " " (prose(&text)) } }
        (figure(scrolling("Which strategy to write", table), &caption, &workload.command))
    };
    Some(Section { id: "choice", title: "Which should I write?", body })
}

fn length(problem: &ProblemRecord, strategy: &StrategyRecord) -> Markup {
    match lines_of_code(problem, strategy) {
        0 => blank(),
        lines => cell(lines as f64, &units::whole(lines as u64), ""),
    }
}
