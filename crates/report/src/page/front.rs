//! The front page: the answers first, then how far each problem can be taken, then the setting.

use maud::{Markup, html};

use super::layout::{banner, run_page};
use super::parts::{blank, cell, keyed, prose, reproduce, scrolling};
use super::{answer, setting};
use crate::chart::{Chart, Mark, NARROW, Pen, Row, Rows, Scale};
use crate::findings::leaders::{Span, spans};
use crate::findings::runs::{compiler, day};
use crate::findings::{distinct, gap, ranked};
use crate::site::{INDEX, Run};
use crate::units;
use triathlon_record::ProblemRecord;

pub const HEADLINE_TITLE: &str = "Each strategy’s speed over the plainest one’s, on a logarithmic axis";

pub fn front(run: &Run) -> String {
    let record = run.record;
    let timed = record.problems.iter().map(|problem| {
        distinct(problem.workloads.iter().flat_map(|workload| &workload.strategies).map(|row| &row.name))
            .len()
    });
    let timed: usize = timed.sum();
    let body = html! {
        header.opening {
            h1 { "Which way is faster?" }
            p.dek {
                (units::several(timed, "solution")) " to " (units::several(record.problems.len(), "judge problem"))
                ", timed on " (record.machine.processor) " with " (compiler(record)) ", "
                span.keyed { (day(record)) "." }
            }
        }
        @if record.problems.is_empty() { p { "Nothing was measured in this run." } }
        div.cards.answers { @for (problem, page) in run.problems() { (question(run, problem, page)) } }
        @if timed > 0 {
            p.caption { (answer::CAPTION) (reproduce(&record.scope.command)) }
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
    run_page(run, INDEX, "Which way is faster? · triathlon", body)
}

fn question(run: &Run, problem: &ProblemRecord, page: &str) -> Markup {
    let link = html! { a href=(page) { span.eyebrow { (problem.name) } " " (prose(&problem.question)) } };
    answer::card(html! { h2 { (link) } }, problem, run.palette)
}

fn fastest(run: &Run) -> Markup {
    let cards =
        run.problems().filter_map(|(problem, page)| Some(ends(run, problem, page, &spans(problem).next()?)));
    html! {
        h2 { "How fast can it go?" }
        p {
            "Each problem’s page climbs from the plainest strategy to the fastest, one change at a time. \
            These are the two ends. The floor is the time merely to read the input’s text."
        }
        div.cards { @for card in cards { (card) } }
        p.caption { "Time per case, on logarithmic axes." (reproduce(&run.record.scope.command)) }
        (scrolling("The two ends on every workload", table(run)))
    }
}

fn ends(run: &Run, problem: &ProblemRecord, page: &str, span: &Span) -> Markup {
    let strategies = distinct([span.plainest, span.fastest]);
    let strategies =
        strategies.iter().map(|row| Row::timed(&row.name, row.time_ns, run.palette.pen(&row.name)));
    let total = span.total_ns().map(|time| {
        Row::new(
            "with parsing",
            [Mark::Stem(time, Pen::STRONG), Mark::Dot(time, Pen::STRONG)],
            units::time(time),
        )
    });
    let floor = span.workload.floor_ns.map(|time| Row::timed("floor", time, Pen::NEUTRAL));
    let chart = Rows::new(Scale::Time, strategies.chain(total).chain(floor));
    html! {
        article {
            h3 { a href={ (page) "#climb" } { span.eyebrow { (problem.name) } " " (problem.title) } }
            p { (prose(&span.describe_gain())) " " (prose(&span.describe_floor().unwrap_or_default())) }
            (chart.inline(NARROW, "The plainest and the fastest strategy, and the floor"))
        }
    }
}

fn table(run: &Run) -> Markup {
    let time = |time: Option<f64>| time.map_or_else(blank, |time| cell(time, &units::time(time), ""));
    html! {
        table.sortable.roomy {
            thead { tr {
                th { "Workload" }
                th.text { "Fastest" } th { "Its time" } th { "Plainest’s time" } th { "Gain" }
                th { "With parsing" } th { "Floor" } th { "Over the floor" }
            } }
            tbody {
                @for problem in &run.record.problems { @for span in spans(problem) {
                    tr {
                        th scope="row" { (problem.name) " " code { (span.workload.name) } }
                        td.text { (keyed(run.palette.pen(&span.fastest.name), &span.fastest.name)) }
                        (time(Some(span.fastest.time_ns.value)))
                        (time(Some(span.plainest.time_ns.value)))
                        (span.gain.map_or_else(blank, |gain| cell(gain.speedup.value, &span.gain_text(), "")))
                        (time(span.total_ns()))
                        (time(span.workload.floor_ns.map(|floor| floor.value)))
                        (span.over_floor().map_or_else(blank, |ratio| cell(ratio, &units::times(ratio), "")))
                    }
                } }
            }
        }
    }
}

/// Every strategy against its problem's plainest, on the first workload.
pub fn headline_chart(run: &Run) -> Rows {
    let mut rows = Vec::new();
    for (problem, span) in
        run.record.problems.iter().filter_map(|problem| Some((problem, spans(problem).next()?)))
    {
        rows.push(Row {
            label: format!("{}, {} workload", problem.name, span.workload.name),
            ..Row::default()
        });
        for row in ranked(&span.workload.strategies).into_iter().rev() {
            let speedup =
                gap(span.workload, &row.name, &span.plainest.name).map_or(1.0, |gap| gap.speedup.value);
            let figure = format!("{} · {}", units::time(row.time_ns.value), units::times(speedup));
            rows.push(Row::new(&row.name, [Mark::Bar(1.0, speedup, run.palette.pen(&row.name))], figure));
        }
    }
    Rows {
        rule: Some((1.0, [String::new(), "faster than the plainest →".into()])),
        ..Rows::new(Scale::Ratio, rows)
    }
}
