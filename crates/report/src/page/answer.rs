//! A headline question with its answer and its small chart.

use maud::{Markup, html};

use super::parts::prose;
use super::run_pages::RunPages;
use crate::chart::{Chart, ChartRow, Mark, NARROW, Palette, Pen, RowChart, Scale};
use crate::findings::answer::{Answer, answer};
use crate::findings::passes_noun;
use crate::units;
use triathlon_record::verdict::{NOT_SEPARATED, Verdict};
use triathlon_record::{ProblemRecord, Record};

pub fn caption(record: &Record) -> String {
    let mut caption =
        format!("Solving time of the slower over the faster, with its 95% interval. Grey: {NOT_SEPARATED}.");
    if !record.passes.is_empty() {
        caption += &format!(" The line under a bar is its range over the {}.", passes_noun(record));
    }
    caption
}

/// The answer and its chart, under a heading.
pub fn card(run: &RunPages, heading: Markup, problem: &ProblemRecord) -> Markup {
    let answer = answer(run.record, problem);
    let chart = chart(problem, &answer, run.palette).map(|chart| chart.inline(NARROW, &problem.question));
    html! { article { (heading) p { (text(&answer)) } (chart.unwrap_or_default()) } }
}

pub fn text(answer: &Answer) -> Markup {
    html! { strong { (prose(&answer.verdict)) } " " (prose(&answer.evidence)) }
}

/// A bar per workload, which points to the faster of the pair.
pub fn chart(problem: &ProblemRecord, answer: &Answer, palette: &Palette) -> Option<RowChart> {
    let [first, second] = &problem.headline_pair;
    let rows = answer.gaps.iter().map(|(workload, gap)| {
        let pen = match gap.verdict {
            Verdict::Faster => palette.pen(first),
            Verdict::Slower => palette.pen(second),
            Verdict::NotSeparated => Pen::NEUTRAL,
        };
        // The first one's time over the second one's, so the bar points left where the first is ahead.
        let ratio = gap.speedup.inverse();
        let place = |lead: f64| if gap.speedup.value < 1.0 { lead } else { lead.recip() };
        let mut marks = vec![Mark::Bar(1.0, ratio.value, pen), Mark::Interval(ratio)];
        marks.extend(gap.range.map(|range| Mark::Underline(place(range.least), place(range.most))));
        ChartRow::new(workload, marks, units::ratio(gap.ratio()))
    });
    let rule = Some((1.0, [format!("← {first} faster"), format!("{second} faster →")]));
    (!answer.gaps.is_empty()).then(|| RowChart { rule, ..RowChart::new(Scale::Balance, rows) })
}
