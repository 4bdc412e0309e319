//! The front page: the answers first, then how far each problem can be taken, then the setting.

use maud::{Markup, html};

use super::answer::{self, Card};
use super::layout::{banner, run_page};
use super::parts::{blank, cell, prose, reproduce, scrolling, time_cell};
use super::run_pages::RunPages;
use super::setting;
use crate::chart::{Chart, ChartRow, NARROW, Pen, RowChart, Scale, share_scale};
use crate::findings::distinct;
use crate::findings::labels::day;
use crate::findings::leaders::{Span, spans};
use crate::findings::runs::compiler;
use crate::names::INDEX;
use crate::units;
use triathlon_record::ProblemRecord;
use triathlon_record::verdict::Gap;

pub fn front(run: &RunPages) -> String {
    let record = run.record;
    let timed = record.problems.iter().map(|problem| {
        distinct(problem.workloads.iter().flat_map(|workload| &workload.strategies).map(|row| &row.name))
            .len()
    });
    let timed: usize = timed.sum();
    let is_judged = |problem: &ProblemRecord| problem.judge_number.is_some();
    let all_judged = !record.problems.is_empty() && record.problems.iter().all(is_judged);
    let noun = if all_judged { "judge problem" } else { "problem" };
    let body = html! {
        header.opening {
            h1 { "Which way is faster?" }
            p.dek {
                (units::several(timed, "solution")) " to " (units::several(record.problems.len(), noun))
                ", timed on " (record.machine.processor) " with " (compiler(record)) ", "
                span.keyed { (day(&record.date)) "." }
            }
        }
        @if record.problems.is_empty() { p { "Nothing was measured in this run." } }
        (answer::cards(&run.problems().map(|(problem, page)| question(run, problem, &page)).collect::<Vec<_>>()))
        @if timed > 0 {
            p.caption { (answer::caption(record)) " The charts share one scale." (reproduce(&record.scope.command)) }
        }
        (banner(run, ""))
        @if timed > 0 { section #fastest { (fastest(run)) } }
        div.columns {
            section #run {
                h2 { "This run" }
                dl { @for (name, value) in setting::facts(record) { dt { (name) } dd { (prose(&value)) } } }
                (setting::notices(record))
            }
            section #method { h2 { "How to read it" } (setting::how_to_read(record)) }
        }
    };
    run_page(run, INDEX, "Which way is faster?", body)
}

fn question<'a>(run: &'a RunPages, problem: &'a ProblemRecord, page: &str) -> Card<'a> {
    let link = html! { a href=(page) { span.eyebrow { (problem.name) } " " (prose(&problem.question)) } };
    Card { run, problem, heading: html! { h2 { (link) } }, footer: answer::workloads(problem) }
}

fn fastest(run: &RunPages) -> Markup {
    let firsts: Vec<_> =
        run.problems().filter_map(|(problem, page)| Some((problem, page, spans(problem).next()?))).collect();
    let charts = share_scale(firsts.iter().map(|(_, _, span)| ends(run, span)));
    html! {
        h2 { "How fast can it go?" }
        p {
            "Each problem’s page climbs from the plainest strategy to the fastest, one change at a time. \
            These are the two ends, on one thread."
        }
        div.cards { @for ((problem, page, span), chart) in firsts.iter().zip(charts) {
            article {
                h3 { a href={ (page) "#climb" } { span.eyebrow { (problem.name) } " " (problem.title) } }
                p { (prose(&span.describe_gain(run.record))) " " (prose(&span.describe_total(run.record).unwrap_or_default())) }
                (chart.inline(NARROW, "The plainest and the fastest strategy"))
            }
        } }
        p.caption { "Time per case, on one logarithmic scale." (reproduce(&run.record.scope.command)) }
        (scrolling("The two ends on every workload", table(run)))
    }
}

fn ends(run: &RunPages, span: &Span) -> RowChart {
    let strategies = distinct([span.plainest, span.fastest]);
    let strategies =
        strategies.iter().map(|row| ChartRow::timed(&row.name, row.time_ns, run.palette.pen(&row.name)));
    let total = span.total_ns().map(|time| ChartRow::timed("with parsing", time, Pen::STRONG));
    let floor = span.over_floor(run.record).and(span.workload.floor_ns);
    let floor = floor.map(|time| ChartRow::timed("floor", time, Pen::NEUTRAL));
    RowChart::new(Scale::Time, strategies.chain(total).chain(floor))
}

fn table(run: &RunPages) -> Markup {
    let total = |span: &Span| {
        let floor = span.over_floor(run.record).map(|ratio| format!("{} the floor", units::times(ratio)));
        span.total_ns()
            .map_or_else(blank, |time| cell(time.value, &units::time(time), &floor.unwrap_or_default()))
    };
    let gain = |gain: Gap| {
        let text = if gain.is_separated() { units::ratio(gain.speedup) } else { gain.brief() };
        cell(gain.speedup.value, &text, &gain.exceptions().unwrap_or_default())
    };
    html! {
        table.sortable.roomy {
            thead { tr {
                th { "Workload" }
                th.text { "Fastest on one thread" } th { "Its time" } th { "Plainest’s time" } th { "Gain" }
                th { "With parsing" }
            } }
            tbody {
                @for problem in &run.record.problems { @for span in spans(problem) {
                    tr {
                        th scope="row" { (problem.name) " " code { (span.workload.name) } }
                        td.text { (run.strategy_link(problem, &span.fastest.name)) }
                        (time_cell(span.fastest.time_ns))
                        (time_cell(span.plainest.time_ns))
                        (span.gain.map_or_else(blank, gain))
                        (total(&span))
                    }
                } }
            }
        }
    }
}
