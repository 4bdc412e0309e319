//! What each strategy says of itself, and its source.

use maud::{Markup, html};

use super::parts::{Section, keyed, prose};
use super::run_pages::{RunPages, strategy_ids};
use super::table::iteration_note;
use super::{source, steps};
use crate::findings::{row, sentence};
use triathlon_record::{ProblemRecord, StrategyRecord};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let body = html! {
        @for (strategy, id) in problem.strategies.iter().zip(strategy_ids(problem)) {
            article.strategy id=(id) { (entry(run, problem, strategy)) }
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
        Some((&*workload.name, run.criterion_link(row(&workload.strategies, &strategy.name)?)?))
    });
    let pages: Vec<_> = pages.collect();
    let comparisons = steps::comparisons(run, problem, &strategy.name);
    html! {
        h3 {
            (keyed(run.palette.pen(&strategy.name), &strategy.name))
            @for (_, tag) in tags.iter().filter(|tag| tag.0) { " " span.tag { (tag) } }
        }
        p { (prose(&sentence(&strategy.summary))) " " (prose(&sentence(&strategy.explanation))) }
        @if !strategy.choose_when.is_empty() {
            p { strong { "When to choose it:" } " " (prose(&sentence(&strategy.choose_when))) }
        }
        @if !comparisons.is_empty() { p.caption { "Side by side with " (links(&comparisons)) "." } }
        @if !pages.is_empty() { p.caption { "Criterion’s pages: " (links(&pages)) "." (iteration_note(problem)) } }
        (source::listing(run, problem, strategy))
    }
}

fn links(links: &[(&str, String)]) -> Markup {
    html! { @for (index, (name, link)) in links.iter().enumerate() { @if index > 0 { ", " } a href=(link) { code { (name) } } } }
}
