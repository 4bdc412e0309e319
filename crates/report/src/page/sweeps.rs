//! Times along an axis, with the places where one curve overtakes another.

use maud::{Markup, html};

use super::parts::{Section, figure, prose, responsive};
use super::run_pages::RunPages;
use super::sweep_chart::curves;
use crate::chart::{ChartRow, Mark, RowChart, Scale, share_scale};
use crate::findings::scaling::describe_sweep;
use crate::findings::{crossovers, list, sentence};
use crate::units;
use triathlon_record::{ProblemRecord, SweepKind, SweepRecord};

pub fn by_input(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let body = sweeps(run, problem, |kind| kind == SweepKind::Strategies)?;
    Some(Section { id: "sweeps", title: "As the input changes", body })
}

pub fn by_threads(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let body = sweeps(run, problem, |kind| kind != SweepKind::Strategies)?;
    Some(Section { id: "threads", title: "Threads", body })
}

fn sweeps(run: &RunPages, problem: &ProblemRecord, wanted: fn(SweepKind) -> bool) -> Option<Markup> {
    let has_points = |sweep: &SweepRecord| sweep.curves.iter().any(|curve| !curve.points.is_empty());
    let sweeps: Vec<_> =
        problem.sweeps.iter().filter(|sweep| wanted(sweep.kind) && has_points(sweep)).collect();
    let counts_threads = |sweep: &SweepRecord| sweep.kind == SweepKind::ThreadCount;
    let bars = sweeps.iter().filter(|sweep| counts_threads(sweep)).map(|sweep| speedups(run, sweep));
    let mut bars = share_scale(bars).into_iter();
    (!sweeps.is_empty()).then(|| html! {
        @for sweep in sweeps {
            h3 { (heading(sweep)) }
            p { (prose(&sentence(&sweep.summary))) " " (prose(&describe_sweep(run.record, sweep))) }
            @if !sweep.crossovers.is_empty() {
                ol.crossovers {
                    @for crossover in &sweep.crossovers { li { (prose(&crossovers::describe(run.record, sweep, crossover))) } }
                }
            }
            @if let Some(bars) = counts_threads(sweep).then(|| bars.next()).flatten() {
                @let caption = "Speed over that of the first row, with the time per case.";
                (figure(responsive(&bars, &sweep.summary), caption, &sweep.command))
            } @else {
                (curves(run, sweep))
            }
        }
    })
}

fn heading(sweep: &SweepRecord) -> String {
    match sweep.kind {
        SweepKind::Strategies => format!("By {}: the {} sweep", sweep.axis, sweep.name),
        SweepKind::ThreadCount => {
            format!("What they gain: {}", list(sweep.curves.iter().map(|curve| curve.name.clone())))
        }
        SweepKind::ThreadPayoff => format!("When they pay, by {}", sweep.axis),
    }
}

/// A bar for each number of threads. A curve would have as few as two points.
fn speedups(run: &RunPages, sweep: &SweepRecord) -> RowChart {
    let rows = sweep.curves.iter().flat_map(|curve| {
        curve.points.iter().enumerate().map(|(index, point)| {
            let (time, pen) = (units::time(point.time_ns), run.palette.pen(&curve.name));
            let (mark, figure) = match (index, run.record.gap(point, &curve.points[0])) {
                (0, _) => (Mark::Bar(0.0, 1.0, pen), time),
                (_, gap) => {
                    (Mark::of_gap(gap, 0.0, gap.speedup.value, pen), format!("{time} · {}", gap.brief()))
                }
            };
            ChartRow::new(&units::several(point.x as usize, "thread"), [mark], figure)
        })
    });
    RowChart::new(Scale::Linear(2.0), rows)
}
