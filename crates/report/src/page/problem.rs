//! A problem's page. A section that the record has nothing for is left out.

use maud::{Markup, html};

use super::layout::{banner, run_page};
use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use super::{
    answer, climb, first_call, heat_map, illustration, levels, parsing, replay, strategies, sweeps, workloads,
};
use crate::findings::answer::answer;
use crate::findings::names;
use crate::findings::scaling::describe_swaps;
use crate::names::INDEX;
use triathlon_record::ProblemRecord;

pub fn problem(run: &RunPages, problem: &ProblemRecord, file: &str) -> String {
    let sections = [
        question,
        heat_map::section,
        climb::section,
        first_call::section,
        workloads::section,
        parsing::section,
        levels::section,
        sweeps::by_input,
        sweeps::by_threads,
        replay::section,
        strategies::section,
    ];
    let sections: Vec<_> = sections.iter().filter_map(|section| section(run, problem)).collect();
    let body = html! {
        div.study {
            header.opening {
                p.eyebrow {
                    (problem.name)
                    @if let Some(number) = problem.judge_number { " · Baekjoon Online Judge " (number) }
                }
                h1 { (problem.title) }
                p { (prose(&problem.summary)) " " (usual(problem)) }
                (illustration::picture(run.record.program(), problem))
                (banner(run, INDEX))
            }
            nav.contents aria-label="Contents" {
                ol { @for Section { id, title, .. } in &sections { li { a href={ "#" (id) } { (title) } } } }
            }
            div.sections {
                @for Section { id, title, body } in &sections { section id=(id) { h2 { (title) } (body) } }
            }
        }
    };
    run_page(run, file, &problem.title, body)
}

fn question(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let answer = answer(run.record, problem);
    let chart = responsive(&answer::chart(problem, &answer, run.palette)?, &problem.question);
    let body = html! {
        p {
            (prose(&problem.question)) " " (answer::text(&answer)) " "
            (prose(&describe_swaps(run.record, problem)))
        }
        @if let Some(ranges) = answer.describe_ranges(run.record) { p { (prose(&ranges)) } }
        (figure(chart, &answer::caption(run.record), &run.record.scope.command))
    };
    Some(Section { id: "question", title: "The question", body })
}

fn usual(problem: &ProblemRecord) -> Markup {
    let usual = problem.strategies.iter().filter(|strategy| strategy.usual);
    let usual = names(usual.map(|strategy| &*strategy.name)).replace("` and `", "` or `");
    html! { @if !usual.is_empty() { "People usually write it as " (prose(&usual)) "." } }
}
