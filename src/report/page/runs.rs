//! Several runs side by side.

use maud::{Markup, html};

use super::layout::document;
use super::parts::{blank, figure, keyed, legend, prose, scrolling};
use super::{answer, heat, setting};
use crate::record::Record;
use crate::report::chart::{Chart, Line, Lines, NARROW, Palette, Scale};
use crate::report::findings::answer::answer;
use crate::report::findings::leaders::leaders;
use crate::report::findings::runs::{self, Contest, contests, labels};
use crate::report::findings::{distinct, list, ranked, row};
use crate::report::site::{CSV, INDEX, JSON, Run};
use crate::report::units;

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
                    a href=(run.path(INDEX)) { (name(run)) } " " (label) " "
                    span.caption { (prose(&setting::caveats(run.record).join(" "))) }
                }
            } }
        }
        @for (problem, contests) in problems.iter().zip(&contests) {
            section {
                (answers(runs, problem))
                @for contest in contests { (standings(runs, contest, palette)) }
            }
        }
        section #run { h2 { "The runs" } (scrolling("The runs", facts(runs))) }
    };
    let navigation = html! {
        a.home href=(INDEX) aria-current="page" { "triathlon" }
        @for run in runs { a href=(run.path(INDEX)) { (name(run)) } }
    };
    let footer = html! {
        p { @for run in runs {
            (name(run)) ": " a href=(run.path(JSON)) download { "JSON" } ", " a href=(run.path(CSV)) download { "CSV" } ". "
        } }
    };
    document(&format!("{title} · triathlon"), navigation, body, footer)
}

fn name(run: &Run) -> String {
    format!("Run {}", run.number.unwrap_or(1))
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
fn answers(runs: &[Run], problem_name: &str) -> Markup {
    let found: Vec<_> =
        runs.iter().filter_map(|run| Some((run, runs::problem(run.record, problem_name)?))).collect();
    html! {
        @if let Some((_, problem)) = found.first() { h2 { span.eyebrow { (problem.name) } " " (prose(&problem.question)) } }
        div.cards { @for (run, problem) in &found {
            @let answer = answer(problem);
            article {
                h3 { (name(run)) }
                p { (answer::text(&answer)) }
                @if let Some(chart) = answer::chart(problem, &answer, run.palette) { (chart.inline(NARROW, &problem.question)) }
            }
        } }
    }
}

fn standings(runs: &[Run], contest: &Contest, palette: &Palette) -> Markup {
    let reversals = contest.reversals();
    let table = html! {
        table.heat {
            thead { tr { th { "Strategy" } @for run in runs { th { (name(run)) } } } }
            tbody { @for strategy in contest.strategies() {
                tr {
                    th scope="row" { (keyed(palette.pen(strategy), strategy)) }
                    @for workload in &contest.runs {
                        (workload.and_then(|workload| {
                            Some(heat::shaded(row(&workload.strategies, strategy)?, leaders(workload).contains(&strategy)))
                        }).unwrap_or_else(blank))
                    }
                }
            } }
        }
    };
    let command = contest.runs.iter().flatten().next().map_or("", |workload| &workload.command);
    let table = figure(
        scrolling(contest.name, table),
        "Time over the fastest in the same run, and the time itself.",
        command,
    );
    html! {
        details.contest open[!reversals.is_empty()] {
            summary {
                code { (contest.name) } ": "
                @if contest.runs.iter().flatten().count() < 2 { "timed in one run only" }
                @else if reversals.is_empty() { "the ranking holds" }
                @else { strong { "the ranking changes" } }
                @if contest.inputs_differ() { ", on inputs that differ between the runs" }
            }
            div.columns {
                (table)
                @if !reversals.is_empty() {
                    div {
                        @let movers = distinct(reversals.iter().flat_map(|reversal| reversal.pair));
                        @let chart = places(runs, contest, &movers, palette);
                        (chart.inline(NARROW, "Places in the ranking, run by run"))
                        (legend(chart.lines.iter().map(|line| (line.pen, &*line.name))))
                        ul { @for reversal in &reversals { li { (prose(&reversal.description)) } } }
                    }
                }
            }
        }
    }
}

/// The place of each strategy that moves, run by run, with first place at the top.
fn places(runs: &[Run], contest: &Contest, movers: &[&str], palette: &Palette) -> Lines {
    let count = contest.strategies().len();
    let lines = movers.iter().map(|&strategy| {
        let points = contest.runs.iter().enumerate().filter_map(|(index, workload)| {
            let place = ranked(&(*workload)?.strategies).iter().position(|row| row.name == strategy)?;
            Some((index as f64, Line::exact(count.saturating_sub(place + 1) as f64)))
        });
        Line::new(strategy, palette.pen(strategy), points)
    });
    let places = Scale::Names((1..=count).rev().map(|place| place.to_string()).collect());
    Lines::new((Scale::Names(runs.iter().map(name).collect()), ""), (places, "place in the ranking"), lines)
}

fn facts(runs: &[Run]) -> Markup {
    let facts: Vec<_> = runs.iter().map(|run| setting::facts(run.record)).collect();
    html! {
        table.facts {
            thead { tr { td {} @for run in runs { th { (name(run)) } } } }
            tbody { @for (index, (heading, _)) in facts.first().into_iter().flatten().enumerate() {
                @let values: Vec<_> = facts.iter().map(|facts| &facts[index].1).collect();
                tr.differs[distinct(&values).len() > 1] { th scope="row" { (heading) } @for value in &values { td { (prose(value)) } } }
            } }
        }
    }
}
