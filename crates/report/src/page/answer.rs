//! A headline question with its answer and its small chart.

use maud::{Markup, html};
use triathlon_record::verdict::{NOT_SEPARATED, Verdict};
use triathlon_record::{ProblemRecord, Record};

use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use super::steps;
use crate::chart::{Chart, ChartRow, Mark, NARROW, RowChart, Scale, share_scale};
use crate::findings::answer::answer;
use crate::findings::crossovers::describe_swaps;
use crate::findings::{passes_noun, sentence};
use crate::units;

pub fn caption(record: &Record) -> String {
    let mut caption = format!(
        "Solving time of the slower over the faster, with its 95% interval. A ring in place of a bar: {NOT_SEPARATED}."
    );
    if !record.passes.is_empty() {
        caption += &format!(" The line under a bar is its range over the {}.", passes_noun(record));
    }
    caption
}

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let chart = Some(chart(run, problem)).filter(|chart| !chart.rows.is_empty())?;
    let [first, second] = &problem.headline_pair;
    let body = html! {
        p.question { (prose(&problem.question)) }
        (text(run.record, problem))
        (limits(run.record, problem))
        (figure(responsive(&chart, &problem.question), &caption(run.record), &run.record.scope.command))
        (workloads(problem))
        p.more {
            @if let Some(link) = steps::pair_link(run, problem) { a href=(link) { "Why? The two side by side" } " " }
            span { "Source: " (run.strategy_link(problem, first)) ", " (run.strategy_link(problem, second)) }
        }
    };
    Some(Section { id: "question", title: "The answer", body })
}

/// An answer that stands beside others.
pub struct Card<'a> {
    pub run: &'a RunPages<'a>,
    pub problem: &'a ProblemRecord,
    pub heading: Markup,
    pub footer: Markup,
}

/// The cards, with their charts on one scale.
pub fn cards(cards: &[Card]) -> Markup {
    let charts = share_scale(cards.iter().map(|card| chart(card.run, card.problem)));
    html! {
        div.cards.answers { @for (Card { run, problem, heading, footer }, chart) in cards.iter().zip(charts) {
            article {
                (heading)
                (text(run.record, problem))
                div { @if !chart.rows.is_empty() { (chart.inline(NARROW, &problem.question)) } }
                div { (limits(run.record, problem)) (footer) }
            }
        } }
    }
}

fn text(record: &Record, problem: &ProblemRecord) -> Markup {
    let answer = answer(record, problem);
    html! { p { strong { (prose(&answer.verdict)) } " " (prose(&answer.evidence)) " " } }
}

/// Where the answer stops being true.
fn limits(record: &Record, problem: &ProblemRecord) -> Markup {
    let limits = [answer(record, problem).reversals, describe_swaps(record, problem)].concat();
    html! { @if !limits.is_empty() { ul.limits { @for limit in &limits { li { (prose(limit)) " " } } } } }
}

/// What each workload is.
pub fn workloads(problem: &ProblemRecord) -> Markup {
    let workloads = problem.workloads.iter().filter(|workload| !workload.summary.is_empty());
    html! {
        dl.glossary { @for workload in workloads {
            dt { code { (workload.name) } " " } dd { (prose(&sentence(&workload.summary))) " " }
        } }
    }
}

/// A bar per workload, which points to the faster of the pair.
fn chart(run: &RunPages, problem: &ProblemRecord) -> RowChart {
    let [first, second] = &problem.headline_pair;
    let rows = answer(run.record, problem).gaps.into_iter().map(|(workload, gap)| {
        let pen = run.palette.pen(if gap.verdict == Verdict::Faster { first } else { second });
        // The first one's time over the second one's, so the bar points left where the first is ahead.
        let ratio = gap.speedup.inverse();
        let place = |lead: f64| if gap.speedup.value < 1.0 { lead } else { lead.recip() };
        let mut marks = vec![Mark::of_gap(gap, 1.0, ratio.value, pen), Mark::Interval(ratio)];
        marks.extend(gap.range.map(|range| Mark::Underline(place(range.least), place(range.most))));
        ChartRow::new(
            workload,
            marks,
            if gap.is_separated() { units::ratio(gap.ratio()) } else { gap.brief() },
        )
    });
    let rule = Some((1.0, [format!("← {first} faster"), format!("{second} faster →")]));
    RowChart { rule, ..RowChart::new(Scale::Balance, rows) }
}
