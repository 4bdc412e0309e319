//! One workload's ranking in each of several runs.

use maud::{Markup, html};

use super::heat_map;
use super::parts::{blank, figure, keyed, legend, prose, scrolling};
use super::run_pages::RunPages;
use crate::chart::{Chart, Line, Lines, NARROW, Palette, Scale};
use crate::findings::distinct;
use crate::findings::runs::{SharedPair, WorkloadRuns, describe_disagreement};
use crate::units;

pub fn standings(runs: &[RunPages], compared: &WorkloadRuns, palette: &Palette) -> Markup {
    let reversals = compared.reversals();
    let pairs = compared.shared_pairs();
    let disagreement = describe_disagreement(&pairs);
    let table = html! {
        table.heat-map {
            thead { tr { th { "Strategy" } @for run in runs { th { (run.name()) " " small { (run.label) } } } } }
            tbody { @for strategy in compared.strategies() {
                tr {
                    th scope="row" { (keyed(palette.pen(strategy), strategy)) }
                    @for workload in &compared.runs { (heat_map::cell(*workload, strategy)) }
                }
            } }
        }
    };
    let command = compared.runs.iter().flatten().next().map_or("", |workload| &workload.command);
    let table = figure(
        scrolling(compared.name, table),
        "Time over the fastest in the same run, and the time itself.",
        command,
    );
    html! {
        details.standings open[!reversals.is_empty()] {
            summary {
                code { (compared.name) } ": "
                @if compared.runs.iter().flatten().count() < 2 { "timed in one run only" }
                @else if pairs.is_empty() { "no two strategies in common" }
                @else if reversals.is_empty() { "the ranking holds" }
                @else { strong { "the ranking changes" } }
                @if compared.inputs_differ() { ", on inputs that differ between the runs" }
                @if let Some(disagreement) = &disagreement { "; " strong { (disagreement) } }
            }
            div.columns {
                (table)
                @if !reversals.is_empty() {
                    div {
                        @let movers = distinct(reversals.iter().flat_map(|reversal| reversal.pair));
                        @let chart = places(runs, compared, &movers, palette);
                        (chart.inline(NARROW, "Places in the ranking, run by run"))
                        (legend(chart.lines.iter().map(|line| (line.pen, &*line.name))))
                        ul { @for reversal in &reversals { li { (prose(&reversal.description)) } } }
                    }
                }
            }
            @if disagreement.is_some() { (disagreements(runs, &pairs, command)) }
        }
    }
}

/// The pairs whose ratio differs between runs by more than its intervals allow.
fn disagreements(runs: &[RunPages], pairs: &[SharedPair], command: &str) -> Markup {
    let table = html! {
        table.disagree {
            thead { tr { th { "Ratios that disagree" } @for run in runs { th { (run.name()) " " small { (run.label) } } } } }
            tbody { @for SharedPair { pair: [first, second], gaps } in pairs.iter().filter(|pair| pair.disagrees()) {
                tr {
                    th scope="row" { code { (second) } " over " code { (first) } }
                    @for gap in gaps { (gap.map_or_else(blank, |gap| html! { td { (units::ratio(gap.speedup)) } })) }
                }
            } }
        }
    };
    let caption = "One strategy’s time over another’s, where the 95% intervals of two runs don’t overlap.";
    figure(scrolling("Ratios that disagree", table), caption, command)
}

/// The place of each strategy that moves, run by run, with first place at the top.
fn places(runs: &[RunPages], compared: &WorkloadRuns, movers: &[&str], palette: &Palette) -> Lines {
    let count = compared.strategies().len();
    let lines = movers.iter().map(|&strategy| {
        let points = compared.runs.iter().enumerate().filter_map(|(index, workload)| {
            let place = (*workload)?.strategies.iter().position(|row| row.name == strategy)?;
            Some((index as f64, units::exact(count.saturating_sub(place + 1) as f64)))
        });
        Line::new(strategy, palette.pen(strategy), points)
    });
    let places = Scale::Names((1..=count).rev().map(|place| place.to_string()).collect());
    Lines::new(
        (Scale::Names(runs.iter().map(RunPages::name).collect()), ""),
        (places, "place in the ranking"),
        lines,
    )
}
