//! What each strategy says of itself, and its source.

use maud::{Markup, html};

use super::parts::{Section, keyed, prose};
use super::run_pages::RunPages;
use super::source;
use crate::findings::{row, sentence};
use crate::names::slugs;
use triathlon_record::{ProblemRecord, StrategyRecord};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let slugs = slugs(problem.strategies.iter().map(|strategy| &*strategy.name));
    let body = html! {
        @for (strategy, slug) in problem.strategies.iter().zip(slugs) {
            article.strategy id={ "strategy-" (slug) } { (entry(run, problem, strategy)) }
        }
    };
    (!problem.strategies.is_empty()).then_some(Section { id: "strategies", title: "The strategies", body })
}

fn entry(run: &RunPages, problem: &ProblemRecord, strategy: &StrategyRecord) -> Markup {
    let tags = [
        (strategy.usual, "how people usually write it"),
        (strategy.vector, "vector"),
        (strategy.threaded, "threads"),
    ];
    let pages = problem.workloads.iter().filter_map(|workload| {
        Some((&workload.name, run.criterion_link(row(&workload.strategies, &strategy.name)?)?))
    });
    let pages: Vec<_> = pages.collect();
    html! {
        h3 {
            (keyed(run.palette.pen(&strategy.name), &strategy.name))
            @for (_, tag) in tags.iter().filter(|tag| tag.0) { " " span.tag { (tag) } }
        }
        p { (prose(&sentence(&strategy.summary))) " " (prose(&sentence(&strategy.explanation))) }
        @if !strategy.choose_when.is_empty() {
            p { strong { "When to choose it:" } " " (prose(&sentence(&strategy.choose_when))) }
        }
        @if !pages.is_empty() {
            p.caption {
                "Criterion’s pages: "
                @for (index, (workload, link)) in pages.iter().enumerate() {
                    @if index > 0 { ", " } a href=(link) { (workload) }
                }
            }
        }
        (source::listing(run, problem, strategy))
    }
}
