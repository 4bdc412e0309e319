//! The front page: the answers first, then how far each problem can be taken, then the setting.

use maud::{Markup, html};

use super::layout::{banner, run_page};
use super::parts::{blank, cell, keyed, prose, reproduce, scrolling, time_cell};
use super::run_pages::RunPages;
use super::{answer, setting};
use crate::chart::{Chart, ChartRow, Mark, NARROW, Pen, RowChart, Scale};
use crate::findings::distinct;
use crate::findings::labels::day;
use crate::findings::leaders::{Span, spans};
use crate::findings::runs::compiler;
use crate::names::INDEX;
use crate::units;
use triathlon_record::verdict::Gap;
use triathlon_record::{Estimate, ProblemRecord};

pub const HEADLINE_TITLE: &str = "Each strategy’s speed over the plainest one’s, on a logarithmic axis";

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
        div.cards.answers { @for (problem, page) in run.problems() { (question(run, problem, page)) } }
        @if timed > 0 {
            p.caption { (answer::caption(record)) (reproduce(&record.scope.command)) }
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

fn question(run: &RunPages, problem: &ProblemRecord, page: &str) -> Markup {
    let link = html! { a href=(page) { span.eyebrow { (problem.name) } " " (prose(&problem.question)) } };
    answer::card(run, html! { h2 { (link) } }, problem)
}

fn fastest(run: &RunPages) -> Markup {
    let cards =
        run.problems().filter_map(|(problem, page)| Some(ends(run, problem, page, &spans(problem).next()?)));
    html! {
        h2 { "How fast can it go?" }
        p {
            "Each problem’s page climbs from the plainest strategy to the fastest, one change at a time. \
            These are the two ends, on one thread. The floor is the time merely to read the input’s text."
        }
        div.cards { @for card in cards { (card) } }
        p.caption { "Time per case, on logarithmic axes." (reproduce(&run.record.scope.command)) }
        (scrolling("The two ends on every workload", table(run)))
    }
}

fn ends(run: &RunPages, problem: &ProblemRecord, page: &str, span: &Span) -> Markup {
    let strategies = distinct([span.plainest, span.fastest]);
    let strategies =
        strategies.iter().map(|row| ChartRow::timed(&row.name, row.time_ns, run.palette.pen(&row.name)));
    let total = span.total_ns().map(|time| {
        ChartRow::new(
            "with parsing",
            [Mark::Stem(time.value, Pen::STRONG), Mark::Dot(time.value, Pen::STRONG)],
            units::time(time),
        )
    });
    let floor = span.workload.floor_ns.map(|time| ChartRow::timed("floor", time, Pen::NEUTRAL));
    let chart = RowChart::new(Scale::Time, strategies.chain(total).chain(floor));
    html! {
        article {
            h3 { a href={ (page) "#climb" } { span.eyebrow { (problem.name) } " " (problem.title) } }
            p { (prose(&span.describe_gain(run.record))) " " (prose(&span.describe_floor(run.record).unwrap_or_default())) }
            (chart.inline(NARROW, "The plainest and the fastest strategy, and the floor"))
        }
    }
}

fn table(run: &RunPages) -> Markup {
    let time = |time: Option<Estimate>| time.map_or_else(blank, time_cell);
    let ratio = |ratio: Estimate| cell(ratio.value, &units::times(ratio), "");
    let gain = |gain: Gap| {
        let text = if gain.is_separated() { units::ratio(gain.speedup) } else { gain.brief() };
        cell(gain.speedup.value, &text, &gain.exceptions().unwrap_or_default())
    };
    html! {
        table.sortable.roomy {
            thead { tr {
                th { "Workload" }
                th.text { "Fastest on one thread" } th { "Its time" } th { "Plainest’s time" } th { "Gain" }
                th { "With parsing" } th { "Floor" } th { "Over the floor" }
            } }
            tbody {
                @for problem in &run.record.problems { @for span in spans(problem) {
                    tr {
                        th scope="row" { (problem.name) " " code { (span.workload.name) } }
                        td.text { (keyed(run.palette.pen(&span.fastest.name), &span.fastest.name)) }
                        (time(Some(span.fastest.time_ns)))
                        (time(Some(span.plainest.time_ns)))
                        (span.gain.map_or_else(blank, gain))
                        (time(span.total_ns()))
                        (time(span.workload.floor_ns))
                        (span.over_floor(run.record).map_or_else(blank, ratio))
                    }
                } }
            }
        }
    }
}

/// Every strategy against its problem's plainest, on the first workload.
pub fn headline_chart(run: &RunPages) -> RowChart {
    let mut rows = Vec::new();
    for (problem, span) in
        run.record.problems.iter().filter_map(|problem| Some((problem, spans(problem).next()?)))
    {
        rows.push(ChartRow {
            label: format!("{}, {} workload", problem.name, span.workload.name),
            ..ChartRow::default()
        });
        for row in span.workload.strategies.iter().rev() {
            let speedup = span
                .workload
                .gap(&row.name, &span.plainest.name)
                .map_or(units::exact(1.0), |gap| gap.speedup);
            let figure = format!("{} · {}", units::time(row.time_ns), units::times(speedup));
            rows.push(ChartRow::new(
                &row.name,
                [Mark::Bar(1.0, speedup.value, run.palette.pen(&row.name))],
                figure,
            ));
        }
    }
    RowChart {
        rule: Some((1.0, [String::new(), run.record.isolation.qualify("faster than the plainest") + " →"])),
        ..RowChart::new(Scale::Ratio, rows)
    }
}
