//! Two strategies side by side, for the headline pair and for each step: their times, counts and profiles.

use maud::{Markup, html};
use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{Count, ProblemRecord, WorkloadRecord};

use super::parts::{Section, blank, figure, prose, scrolling};
use super::profile;
use super::run_pages::RunPages;
use crate::findings::climb::{Step, steps};
use crate::findings::counts::{self, COUNTED};
use crate::names::Topic;
use crate::units;

const PAIR: &str = "pair";

/// Where the step at this place in [`steps`] is.
pub fn link(run: &RunPages, problem: &ProblemRecord, index: usize) -> String {
    format!("{}#step-{}", run.page(problem, Topic::Steps), index + 1)
}

/// Where the headline pair stand side by side, if anywhere.
pub fn pair_link(run: &RunPages, problem: &ProblemRecord) -> Option<String> {
    let own_section =
        || headline_pair(run, problem).map(|_| format!("{}#{PAIR}", run.page(problem, Topic::Steps)));
    step_of_pair(problem).map(|index| link(run, problem, index)).or_else(own_section)
}

/// The strategies that this one stands beside, each with a link to there.
pub fn comparisons<'a>(run: &RunPages, problem: &'a ProblemRecord, name: &str) -> Vec<(&'a str, String)> {
    let steps = steps(problem).into_iter().enumerate();
    let steps = steps.map(|(index, step)| ([&*step.step.from, step.to], link(run, problem, index)));
    let pair = pair_link(run, problem).filter(|_| step_of_pair(problem).is_none());
    let pair = pair.map(|link| (problem.headline_pair.each_ref().map(String::as_str), link));
    let other = |([first, second], link): ([&'a str; 2], _)| {
        [first, second].contains(&name).then_some((if first == name { second } else { first }, link))
    };
    steps.chain(pair).filter_map(other).collect()
}

fn step_of_pair(problem: &ProblemRecord) -> Option<usize> {
    let is_of_pair = |name: &str| problem.headline_pair.iter().any(|other| other == name);
    steps(problem).iter().position(|step| is_of_pair(step.to) && is_of_pair(&step.step.from))
}

/// The headline pair's profiles, unless a step has them already.
pub fn headline_pair(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    if step_of_pair(problem).is_some() {
        return None;
    }
    let [first, second] = &problem.headline_pair;
    let body = profile::pair(run, problem, first, second);
    (!body.0.is_empty()).then_some(Section { id: PAIR, title: "The two of the question", body })
}

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let steps = steps(problem);
    let body = html! {
        @for (index, step) in steps.iter().enumerate() {
            article.step id={ "step-" (index + 1) } {
                h3 { (index + 1) ". " (prose(&step.step.change)) }
                p.route { (route(run, problem, step)) }
                @for paragraph in step.describe(run.record) { p { (prose(&paragraph)) } }
                (results(run, step))
                (profile::pair(run, problem, &step.step.from, step.to))
            }
        }
    };
    (!steps.is_empty()).then_some(Section { id: "steps", title: "Step by step", body })
}

pub fn route(run: &RunPages, problem: &ProblemRecord, step: &Step) -> Markup {
    html! { span { (run.strategy_link(problem, &step.step.from)) " → " (run.strategy_link(problem, step.to)) } }
}

/// What the step does to the times and the counts on each workload.
fn results(run: &RunPages, step: &Step) -> Markup {
    let workloads = || step.results.iter().map(|&(workload, _)| workload);
    let has_first_call = workloads().any(|workload| step.first_call(run.record, workload).is_some());
    let kinds = COUNTED.into_iter().chain([Count::Memory]);
    let kinds: Vec<_> =
        kinds.filter(|&kind| workloads().any(|workload| step.change(workload, kind).is_some())).collect();
    let table = html! {
        table.results {
            thead { tr {
                th { "Workload" } th { "Warm" } @if has_first_call { th { "First call" } }
                @for &kind in &kinds { th { (counts::label(kind)) } }
            } }
            tbody { @for &(workload, gap) in &step.results {
                tr {
                    th scope="row" { code { (workload.name) } }
                    (verdict(gap))
                    @if has_first_call { (step.first_call(run.record, workload).map_or_else(blank, verdict)) }
                    @for &kind in &kinds {
                        @match step.change(workload, kind) {
                            Some([before, after]) => td { (counts::format(kind, before)) " → " (counts::format(kind, after)) },
                            None => (blank()),
                        }
                    }
                }
            } }
        }
    };
    let (to, from) = (step.to, &step.step.from);
    let lower: String = workloads().filter_map(|workload| lower_level(step, workload)).collect();
    let key = if kinds.is_empty() {
        ""
    } else {
        " Counts are per case, and memory is peak heap plus stack for one call."
    };
    let caption =
        format!("{}.{key}{lower}", run.record.isolation.qualify(&format!("`{to}` against `{from}`")));
    figure(scrolling(&format!("From {from} to {to}"), table), &caption, &run.record.scope.command)
}

fn verdict(gap: Gap) -> Markup {
    let class = match gap.verdict {
        Verdict::Faster => "won",
        Verdict::Slower => "lost",
        Verdict::NotSeparated => "tied",
    };
    html! { td { b class=(class) { (gap.brief()) } @if let Some(exceptions) = gap.exceptions() { " " small { (exceptions) } } } }
}

/// The times that go with the counts, if those were taken below the run's vector level.
fn lower_level(step: &Step, workload: &WorkloadRecord) -> Option<String> {
    let [before, after] = step.rows_at_counted_level(workload)?.map(|row| units::time(row.time_ns));
    let (name, level) = (&workload.name, step.counted_level(workload)?);
    Some(format!(" The counts on `{name}` are at `{level}`, where the time goes from {before} to {after}."))
}
