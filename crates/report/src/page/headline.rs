//! The one chart that stands for a whole run, in a file of its own.

use triathlon_record::Row;

use super::run_pages::RunPages;
use crate::chart::{ChartRow, Mark, RowChart, Scale};
use crate::findings::leaders::{Span, spans};
use crate::units;

pub const HEADLINE_TITLE: &str = "Each strategy’s speed over the plainest one’s, on a logarithmic axis";

/// Every strategy against its problem's plainest, on the first workload.
pub fn headline_chart(run: &RunPages) -> RowChart {
    let mut rows = Vec::new();
    for problem in &run.record.problems {
        let Some(span) = spans(problem).next() else { continue };
        rows.push(ChartRow {
            label: format!("{}, {} workload", problem.name, span.workload.name),
            ..ChartRow::default()
        });
        let ranking = &span.workload.strategies;
        rows.extend(
            (0..ranking.len()).rev().map(|place| row(run, &span, &ranking[place], ranking.get(place + 1))),
        );
    }
    RowChart {
        rule: Some((1.0, [String::new(), run.record.isolation.qualify("faster than the plainest") + " →"])),
        ..RowChart::new(Scale::Ratio, rows)
    }
}

/// `above` is the row before this one. A longer bar would look like a win over it, so a tie is named.
fn row(run: &RunPages, span: &Span, row: &Row, above: Option<&Row>) -> ChartRow {
    let (time, pen) = (units::time(row.time_ns), run.palette.pen(&row.name));
    let gap = |other: &Row| span.workload.gap(&row.name, &other.name);
    let (marks, ratio) = match gap(span.plainest) {
        Some(gap) => (
            vec![Mark::of_gap(gap, 1.0, gap.speedup.value, pen), Mark::Interval(gap.speedup)],
            if gap.is_separated() { gap.brief() } else { format!("tied with {}", span.plainest.name) },
        ),
        None => (vec![Mark::Dot(1.0, pen)], "the plainest".into()),
    };
    let is_tie = |other: &Row| gap(other).is_some_and(|gap| !gap.is_separated());
    let tie = above.filter(|above| is_tie(above) && !is_tie(span.plainest) && gap(span.plainest).is_some());
    let tie = tie.map(|above| format!(", tied with {}", above.name));
    ChartRow::new(&row.name, marks, format!("{time} · {ratio}{}", tie.unwrap_or_default()))
}
