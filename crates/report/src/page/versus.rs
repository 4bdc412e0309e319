//! A comparison of builds: of two revisions, or of several build settings.

use maud::{Markup, html};
use triathlon_record::verdict::{NOT_SEPARATED, Verdict};
use triathlon_record::versus::TimeChange;
use triathlon_record::{ProblemRecord, Record, VersusKind, VersusRecord};

use super::parts::{blank, cell, figure, keyed, prose, responsive, scrolling};
use super::setting;
use super::supplement::Supplement;
use crate::chart::{ChartRow, Mark, Palette, Pen, RowChart, Scale};
use crate::findings::builds::{Headline, describe_movers, movers};
use crate::findings::sentence;
use crate::units;

pub fn supplement<'a>(record: &'a Record, palette: &Palette) -> Option<Supplement<'a>> {
    let versus = record.versus.as_ref()?;
    let (name, title, findings) = match (versus.kind, &versus.sides[..]) {
        (VersusKind::Revisions, [old, new]) => {
            let title = sentence(&format!("{} against {}", new.label, old.label));
            ("versus", title.trim_end_matches('.').into(), revisions(record, versus, palette))
        }
        _ => ("builds", "Does the answer hold under other builds?".into(), builds(record, versus, palette)),
    };
    let body = html! { (findings) section #run { h2 { "This run" } (method(record, versus)) } };
    Some(Supplement { record, name, title, body })
}

fn revisions(record: &Record, versus: &VersusRecord, palette: &Palette) -> Markup {
    let changes = versus.changes_by_size();
    html! {
        p.dek { (record.isolation.qualify(&versus.tally(1))) "." }
        (chart(record, &changes, palette, "The new side’s time over the old side’s"))
        (table(versus, &changes, 1))
    }
}

fn builds(record: &Record, versus: &VersusRecord, palette: &Palette) -> Markup {
    let changes = versus.changes_by_size();
    html! {
        p.dek {
            "The same source, built in " (units::several(versus.sides.len(), "way")) " and timed in turns."
        }
        @for problem in &record.problems { (question(record, versus, problem, palette)) }
        section #settings {
            h2 { "Who gains and who loses?" }
            @for (side, setting) in versus.sides.iter().enumerate().skip(1) {
                @let changes: Vec<_> = changes.iter().copied().filter(|change| change.side == side).collect();
                @let title = format!("Time with {} over time with {}", setting.label, versus.sides[0].label);
                h3 { "With " (setting.label) }
                p { (prose(&describe_movers(record, &changes))) }
                (chart(record, &movers(&changes), palette, &title))
                details { summary { "Every benchmark with " (setting.label) } (table(versus, &changes, side)) }
            }
        }
    }
}

fn question(record: &Record, versus: &VersusRecord, problem: &ProblemRecord, palette: &Palette) -> Markup {
    let Some(headline) = Headline::of(versus, problem) else { return html! {} };
    let table = html! {
        table {
            thead { tr { th { "Build" } @for (workload, _) in &headline.gaps { th { (workload) } } } }
            tbody { @for (side, setting) in versus.sides.iter().enumerate() {
                tr {
                    th scope="row" { (setting.label) }
                    @for (_, gaps) in &headline.gaps {
                        td.changed[gaps[side].verdict != gaps[0].verdict] {
                            @match headline.winner(gaps[side]) {
                                Some(winner) => (keyed(palette.pen(winner), winner)),
                                None => (NOT_SEPARATED),
                            }
                            " " small { (units::ratio(gaps[side].ratio())) }
                        }
                    }
                }
            } }
        }
    };
    let caption = "The faster of the two on each workload, and its lead with the 95% interval. \
        A shaded cell has another verdict than the first row.";
    let (verdict, evidence) = headline.describe(record);
    html! {
        section {
            h2 { span.eyebrow { (problem.name) } " " (prose(&problem.question)) }
            p { strong { (verdict) } " " (prose(&evidence)) }
            (figure(scrolling(&problem.question, table), caption, &record.scope.command))
        }
    }
}

fn chart(record: &Record, changes: &[TimeChange], palette: &Palette, title: &str) -> Markup {
    let row = |change: &TimeChange| {
        let (benchmark, is_tie) = (change.benchmark, change.verdict == Verdict::NotSeparated);
        let (ratio, pen) = (change.ratio.value, palette.get(&benchmark.name).unwrap_or(Pen::STRONG));
        let lead = if is_tie { Mark::Ring(ratio, Pen::NEUTRAL) } else { Mark::Bar(1.0, ratio, pen) };
        let marks = [lead, Mark::Interval(change.ratio)];
        ChartRow {
            detail: format!("{}/{}", benchmark.problem, benchmark.workload),
            ..ChartRow::new(
                &benchmark.name,
                marks,
                if is_tie { change.word().into() } else { units::times(change.ratio) },
            )
        }
    };
    let rule = Some((1.0, ["← faster".into(), "slower →".into()]));
    let chart = RowChart { rule, ..RowChart::new(Scale::Balance, changes.iter().map(row)) };
    let caption = format!("{title}, on a logarithmic axis.");
    html! { @if !changes.is_empty() { (figure(responsive(&chart, title), &caption, &record.scope.command)) } }
}

fn table(versus: &VersusRecord, changes: &[TimeChange], side: usize) -> Markup {
    let is_counted = changes.iter().any(|change| change.instruction_ratio().is_some());
    let table = html! {
        table.sortable {
            thead { tr {
                th { "Benchmark" } th { (versus.sides[0].label) } th { (versus.sides[side].label) }
                th { "Ratio" } th { "Verdict" } @if is_counted { th { "Instructions" } }
            } }
            tbody { @for change in changes {
                @let [name, before, after, ratio, verdict, instructions] = change.cells();
                tr {
                    th scope="row" { code { (name) } }
                    (cell(change.benchmark.time_ns(0).value, &before, ""))
                    (cell(change.benchmark.time_ns(side).value, &after, ""))
                    (cell(change.ratio.value, &ratio, ""))
                    td { (verdict) }
                    @if is_counted {
                        (change.instruction_ratio().map_or_else(blank, |ratio| cell(ratio, &instructions, "")))
                    }
                }
            } }
        }
    };
    scrolling(&format!("Every benchmark with {}", versus.sides[side].label), table)
}

fn method(record: &Record, versus: &VersusRecord) -> Markup {
    let of_each_side = ["Profile", "Commit"];
    html! {
        p {
            "All builds read the same bytes, and their answers were checked. In each pass they take turns. A ratio \
            between builds is the median over a benchmark’s passes, which end once its verdicts are settled. "
            (versus.key()) " Another machine, or this one on another day, may give other figures."
        }
        dl {
            @for (name, value) in setting::facts(record).iter().filter(|(name, _)| !of_each_side.contains(name)) {
                dt { (name) } dd { (prose(value)) }
            }
        }
        h3 { "The builds" }
        dl {
            @for side in &versus.sides {
                dt { (side.label) } dd { (side.build.revision()) "; " (side.build.profile) }
            }
        }
    }
}
