//! A headline question with its answer and its small chart.

use maud::{Markup, html};

use super::parts::prose;
use crate::chart::{Chart, Mark, NARROW, Palette, Pen, Row, Rows, Scale};
use crate::findings::answer::{Answer, answer};
use crate::findings::{Outcome, inverse};
use crate::units;
use triathlon_record::ProblemRecord;

pub const CAPTION: &str =
    "Solving time of the slower over the faster, with its 95% interval. Grey: not separated.";

/// The answer and its chart, under a heading.
pub fn card(heading: Markup, problem: &ProblemRecord, palette: &Palette) -> Markup {
    let answer = answer(problem);
    let chart = chart(problem, &answer, palette).map(|chart| chart.inline(NARROW, &problem.question));
    html! { article { (heading) p { (text(&answer)) } (chart.unwrap_or_default()) } }
}

pub fn text(answer: &Answer) -> Markup {
    html! { strong { (prose(&answer.verdict)) } " " (prose(&answer.evidence)) }
}

/// A bar per workload, which points to the faster of the pair.
pub fn chart(problem: &ProblemRecord, answer: &Answer, palette: &Palette) -> Option<Rows> {
    let [first, second] = &problem.headline_pair;
    let rows = answer.gaps.iter().map(|(workload, gap)| {
        let pen = match gap.outcome {
            Outcome::Faster => palette.pen(first),
            Outcome::Slower => palette.pen(second),
            Outcome::NotSeparated => Pen::NEUTRAL,
        };
        let lean = inverse(gap.speedup);
        Row::new(workload, [Mark::Bar(1.0, lean.value, pen), Mark::Interval(lean)], units::ratio(gap.ratio))
    });
    let rule = Some((1.0, [format!("← {first} faster"), format!("{second} faster →")]));
    (!answer.gaps.is_empty()).then(|| Rows { rule, ..Rows::new(Scale::Balance, rows) })
}
