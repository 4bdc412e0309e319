//! Several runs side by side.

use maud::{Markup, html};

use super::layout::document;
use super::parts::{prose, scrolling};
use super::standings::standings;
use super::{answer, setting};
use crate::chart::Palette;
use crate::findings::runs::{Contest, contests, labels};
use crate::findings::{distinct, list};
use crate::site::{CSV, INDEX, JSON, Run};
use crate::units;
use triathlon_record::Record;

pub fn runs(records: &[Record], runs: &[Run], palette: &Palette) -> String {
    let labels = labels(records);
    let problems = distinct(records.iter().flat_map(|record| &record.problems).map(|problem| &*problem.name));
    let contests: Vec<_> = problems.iter().map(|name| contests(records, name)).collect();
    let title = format!("{}, side by side", units::several(records.len(), "run"));
    let body = html! {
        header.opening {
            h1 { (title) }
            p.dek { (prose(&summary(&problems, &contests))) }
            ol.runs { @for (run, label) in runs.iter().zip(&labels) {
                li {
                    a href=(run.path(INDEX)) { (run.name()) } " " (label) " "
                    span.caption { (prose(&setting::caveats(run.record).join(" "))) }
                }
            } }
        }
        @for (problem, contests) in problems.iter().zip(&contests) {
            section {
                (answers(runs, &labels, problem))
                @for contest in contests { (standings(runs, contest, palette)) }
            }
        }
        section #run { h2 { "The runs" } (scrolling("The runs", facts(runs))) }
    };
    let navigation = html! {
        a.home href=(INDEX) aria-current="page" { "triathlon" }
        @for run in runs { a href=(run.path(INDEX)) { (run.name()) } }
    };
    let footer = html! {
        p { @for run in runs {
            (run.name()) ": " a href=(run.path(JSON)) download { "JSON" } ", "
            a href=(run.path(CSV)) download { "CSV" } ". "
        } }
    };
    document(&format!("{title} · triathlon"), navigation, body, footer)
}

fn summary(problems: &[&str], contests: &[Vec<Contest>]) -> String {
    let all = problems
        .iter()
        .zip(contests)
        .flat_map(|(problem, contests)| contests.iter().map(move |contest| (problem, contest)));
    let shared: Vec<_> = all.filter(|(_, contest)| contest.runs.iter().flatten().count() > 1).collect();
    let changed = shared.iter().filter(|(_, contest)| !contest.reversals().is_empty());
    let changed: Vec<_> = changed.map(|(problem, contest)| format!("{problem} `{}`", contest.name)).collect();
    let of = units::several(shared.len(), "shared workload");
    match changed.len() {
        _ if shared.is_empty() => "These runs have no workload in common.".into(),
        0 => format!(
            "The ranking holds: over {of}, no strategy is faster than another in one run and slower in another."
        ),
        count => format!("The ranking changes on {count} of {of}: {}.", list(changed)),
    }
}

/// The headline question, as each run answers it.
fn answers(runs: &[Run], labels: &[String], problem_name: &str) -> Markup {
    let found = runs.iter().zip(labels).filter_map(|(run, label)| {
        let (problem, page) = run.problems().find(|(problem, _)| problem.name == problem_name)?;
        let heading = html! { h3 { a href=(run.path(page)) { span.eyebrow { (label) } " " (run.name()) } } };
        Some((problem, answer::card(heading, problem, run.palette)))
    });
    let found: Vec<_> = found.collect();
    html! {
        @if let Some((problem, _)) = found.first() {
            h2 { span.eyebrow { (problem.name) } " " (prose(&problem.question)) }
        }
        div.cards { @for (_, card) in &found { (card) } }
    }
}

fn facts(runs: &[Run]) -> Markup {
    let facts: Vec<_> = runs.iter().map(|run| setting::facts(run.record)).collect();
    html! {
        table.facts {
            thead { tr { td {} @for run in runs { th { (run.name()) } } } }
            tbody { @for (index, (heading, _)) in facts.first().into_iter().flatten().enumerate() {
                @let values: Vec<_> = facts.iter().map(|facts| &facts[index].1).collect();
                tr.differs[distinct(&values).len() > 1] {
                    th scope="row" { (heading) } @for value in &values { td { (prose(value)) } }
                }
            } }
        }
    }
}
