//! Several runs side by side.

use maud::{Markup, html};

use super::answer::{self, Card};
use super::layout::{Frame, Link, downloads, site_links, wrong_banner};
use super::parts::{prose, scrolling};
use super::run_pages::RunPages;
use super::setting;
use super::standings::standings;
use crate::chart::Palette;
use crate::findings::caveats::caveats;
use crate::findings::runs::{SharedPair, WorkloadRuns, describe_disagreement, workload_runs};
use crate::findings::{distinct, labels, list};
use crate::names::INDEX;
use crate::units;
use triathlon_record::Record;

pub fn runs(records: &[Record], runs: &[RunPages], palette: &Palette, links: &[Link]) -> String {
    let problems = distinct(records.iter().flat_map(|record| &record.problems).map(|problem| &*problem.name));
    let workloads: Vec<_> = problems.iter().map(|name| workload_runs(records, name)).collect();
    let title = format!("{}, side by side", units::several(records.len(), "run"));
    let program = list(distinct(records.iter().map(|record| record.program().to_owned())));
    let body = html! {
        @for run in runs { (wrong_banner(run)) }
        header.opening {
            h1 { (title) }
            p.dek { (prose(&summary(&problems, &workloads))) }
            ol.runs { @for run in runs {
                li {
                    a href=(run.path(INDEX)) { (run.name()) } " " (run.label) " "
                    @let caveats = caveats(run.record);
                    @if !caveats.is_empty() { p.banner { (prose(&caveats.join(" "))) } }
                }
            } }
        }
        @for (problem, workloads) in problems.iter().zip(&workloads) {
            section {
                (answers(runs, problem))
                @for workload in workloads { (standings(runs, workload, palette)) }
            }
        }
        section #run { h2 { "The runs" } (scrolling("The runs", facts(runs))) }
    };
    let navigation = html! {
        a.home href=(INDEX) aria-current="page" { (program) }
        @for run in runs { a href=(run.path(INDEX)) { (run.full_name()) } }
        (site_links(links, "", ""))
    };
    let footer = html! { p { @for run in runs { (run.full_name()) ", as " (downloads(run.record, &run.path(""))) ". " } } };
    let settings = runs.iter().map(|run| format!("{}: {}", run.name(), labels::setting(run.record)));
    let ids: String = records.iter().map(Record::id).collect();
    let frame = Frame {
        title: format!("{title} · {program}"),
        setting: settings.collect::<Vec<_>>().join("; "),
        file_stem: format!("{program}-runs-{:08x}", xxhash_rust::xxh3::xxh3_64(ids.as_bytes()) as u32),
    };
    frame.around(navigation, body, footer)
}

fn summary(problems: &[&str], workloads: &[Vec<WorkloadRuns>]) -> String {
    let all = problems
        .iter()
        .zip(workloads)
        .flat_map(|(problem, workloads)| workloads.iter().map(move |workload| (problem, workload)));
    let shared: Vec<_> = all.filter(|(_, workload)| workload.runs.iter().flatten().count() > 1).collect();
    let changed = shared.iter().filter(|(_, workload)| !workload.reversals().is_empty());
    let changed: Vec<_> =
        changed.map(|(problem, workload)| format!("{problem} `{}`", workload.name)).collect();
    let of = units::several(shared.len(), "shared workload");
    let pairs: Vec<_> = shared.iter().flat_map(|(_, workload)| workload.shared_pairs()).collect();
    let disagreement = describe_disagreement(&pairs);
    let ranking = match changed.len() {
        _ if shared.is_empty() => "These runs have no workload in common.".into(),
        _ if pairs.is_empty() => "These runs have no two strategies in common.".into(),
        0 => format!(
            "The ranking holds{}: over {of}, no strategy is faster than another in one run and slower in another.",
            if disagreement.is_some() { ", but not every ratio does" } else { "" }
        ),
        count => format!("The ranking changes on {count} of {of}: {}.", list(changed)),
    };
    let moved = shared.iter().flat_map(|(problem, workload)| {
        let pairs = workload.shared_pairs().into_iter().filter(|pair| pair.disagrees());
        pairs.map(move |pair| (problem, workload.name, pair))
    });
    match disagreement.zip(moved.max_by(|one, other| one.2.movement().total_cmp(&other.2.movement()))) {
        Some((disagreement, (problem, workload, SharedPair { pair: [first, second], gaps }))) => {
            let ratios = gaps.iter().enumerate().filter_map(|(index, gap)| {
                Some(format!("{} in run {}", units::times(gap.as_ref()?.speedup), index + 1))
            });
            format!(
                "{ranking} Between the runs, {disagreement}, with intervals that don’t overlap. The one that moves \
                most is the time of `{second}` over that of `{first}` on {problem} `{workload}`: {}.",
                list(ratios)
            )
        }
        None => ranking,
    }
}

/// The headline question, as each run answers it.
fn answers(runs: &[RunPages], problem_name: &str) -> Markup {
    let found = runs.iter().filter_map(|run| {
        let (problem, page) = run.problems().find(|(problem, _)| problem.name == problem_name)?;
        let heading =
            html! { h3 { a href=(run.path(&page)) { span.eyebrow { (run.label) } " " (run.name()) } } };
        Some(Card { run, problem, heading, footer: html! {} })
    });
    let found: Vec<_> = found.collect();
    html! {
        @if let Some(Card { problem, .. }) = found.first() {
            h2 { span.eyebrow { (problem.name) } " " (prose(&problem.question)) }
        }
        (answer::cards(&found))
    }
}

fn facts(runs: &[RunPages]) -> Markup {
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
