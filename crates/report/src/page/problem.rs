//! A problem's pages. A section that the record has nothing for is left out, and so is a page without sections.

use maud::{Markup, html};
use triathlon_record::ProblemRecord;

use super::layout::{banner, run_page};
use super::parts::{Section, prose};
use super::run_pages::RunPages;
use super::{
    answer, choice, climb, first_call, heat_map, illustration, levels, parsing, replay, steps, strategies,
    sweeps, workloads,
};
use crate::findings::names;
use crate::names::{INDEX, Topic};

type Draw = fn(&RunPages, &ProblemRecord) -> Option<Section>;

fn sections(topic: Topic) -> &'static [Draw] {
    match topic {
        Topic::Overview => &[answer::section, climb::section, choice::section],
        Topic::Steps => &[steps::headline_pair, steps::section],
        Topic::Workloads => &[
            heat_map::section,
            workloads::section,
            first_call::section,
            parsing::section,
            levels::section,
            replay::section,
            illustration::section,
        ],
        Topic::Sweeps => &[sweeps::by_input, sweeps::by_threads],
        Topic::Source => &[strategies::section],
    }
}

/// Each page's name and text.
pub fn problem(run: &RunPages, problem: &ProblemRecord) -> Vec<(String, String)> {
    let draw =
        |topic| (topic, sections(topic).iter().filter_map(|draw| draw(run, problem)).collect::<Vec<_>>());
    let mut pages = Vec::from(Topic::ALL.map(draw));
    pages.retain(|(topic, sections)| *topic == Topic::Overview || !sections.is_empty());
    let page = |(topic, sections): &(Topic, Vec<Section>)| {
        let body = html! {
            div.study {
                header.opening { (opening(problem, *topic)) (banner(run, INDEX)) }
                nav.contents aria-label="Contents" { (contents(run, problem, &pages, *topic)) }
                div.sections {
                    @for Section { id, title, body } in sections { section id=(id) { h2 { (title) } (body) } }
                }
            }
        };
        let title = match topic {
            Topic::Overview => problem.title.clone(),
            _ => format!("{} · {}", topic.title(), problem.title),
        };
        (run.page(problem, *topic), run_page(run, &run.page(problem, Topic::Overview), &title, body))
    };
    pages.iter().map(page).collect()
}

fn opening(problem: &ProblemRecord, topic: Topic) -> Markup {
    let usual = problem.strategies.iter().filter(|strategy| strategy.usual);
    let usual = names(usual.map(|strategy| &*strategy.name)).replace("` and `", "` or `");
    html! {
        p.eyebrow {
            (problem.name)
            @if let Some(number) = problem.judge_number { " · Baekjoon Online Judge " (number) }
        }
        h1 { (problem.title) }
        @if topic == Topic::Overview {
            p { (prose(&problem.summary)) @if !usual.is_empty() { " People usually write it as " (prose(&usual)) "." } }
        }
    }
}

/// All of the problem's pages, with the sections of each that has several.
fn contents(
    run: &RunPages,
    problem: &ProblemRecord,
    pages: &[(Topic, Vec<Section>)],
    current: Topic,
) -> Markup {
    html! {
        ol { @for (topic, sections) in pages {
            @let page = run.page(problem, *topic);
            li {
                a href=(page) aria-current=[(*topic == current).then_some("page")] { (topic.title()) } " "
                @if sections.len() > 1 {
                    ol { @for Section { id, title, .. } in sections { li { a href={ (page) "#" (id) } { (title) } " " } } }
                }
            }
        } }
    }
}
