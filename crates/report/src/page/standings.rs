//! One workload's ranking in each of several runs.

use maud::{Markup, html};

use super::heat;
use super::parts::{figure, keyed, legend, prose, scrolling};
use crate::chart::{Chart, Line, Lines, NARROW, Palette, Scale};
use crate::findings::runs::Contest;
use crate::findings::{distinct, ranked};
use crate::site::Run;

pub fn standings(runs: &[Run], contest: &Contest, palette: &Palette) -> Markup {
    let reversals = contest.reversals();
    let table = html! {
        table.heat {
            thead { tr { th { "Strategy" } @for run in runs { th { (run.name()) } } } }
            tbody { @for strategy in contest.strategies() {
                tr {
                    th scope="row" { (keyed(palette.pen(strategy), strategy)) }
                    @for workload in &contest.runs { (heat::cell(*workload, strategy)) }
                }
            } }
        }
    };
    let command = contest.runs.iter().flatten().next().map_or("", |workload| &workload.command);
    let table = figure(
        scrolling(contest.name, table),
        "Time over the fastest in the same run, and the time itself.",
        command,
    );
    html! {
        details.contest open[!reversals.is_empty()] {
            summary {
                code { (contest.name) } ": "
                @if contest.runs.iter().flatten().count() < 2 { "timed in one run only" }
                @else if reversals.is_empty() { "the ranking holds" }
                @else { strong { "the ranking changes" } }
                @if contest.inputs_differ() { ", on inputs that differ between the runs" }
            }
            div.columns {
                (table)
                @if !reversals.is_empty() {
                    div {
                        @let movers = distinct(reversals.iter().flat_map(|reversal| reversal.pair));
                        @let chart = places(runs, contest, &movers, palette);
                        (chart.inline(NARROW, "Places in the ranking, run by run"))
                        (legend(chart.lines.iter().map(|line| (line.pen, &*line.name))))
                        ul { @for reversal in &reversals { li { (prose(&reversal.description)) } } }
                    }
                }
            }
        }
    }
}

/// The place of each strategy that moves, run by run, with first place at the top.
fn places(runs: &[Run], contest: &Contest, movers: &[&str], palette: &Palette) -> Lines {
    let count = contest.strategies().len();
    let lines = movers.iter().map(|&strategy| {
        let points = contest.runs.iter().enumerate().filter_map(|(index, workload)| {
            let place = ranked(&(*workload)?.strategies).iter().position(|row| row.name == strategy)?;
            Some((index as f64, Line::exact(count.saturating_sub(place + 1) as f64)))
        });
        Line::new(strategy, palette.pen(strategy), points)
    });
    let places = Scale::Names((1..=count).rev().map(|place| place.to_string()).collect());
    Lines::new(
        (Scale::Names(runs.iter().map(Run::name).collect()), ""),
        (places, "place in the ranking"),
        lines,
    )
}
