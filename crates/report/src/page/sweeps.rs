//! Times along an axis, with the places where one curve overtakes another.

use maud::{Markup, html};

use super::parts::{Section, figure, legend, prose, responsive};
use super::run_pages::RunPages;
use crate::chart::{ChartRow, Line, Lines, Mark, Pen, RowChart, Scale};
use crate::findings::scaling::{describe_crossover, describe_sweep};
use crate::findings::{list, sentence};
use crate::units;
use triathlon_record::{Crossover, Point, ProblemRecord, SweepKind, SweepRecord};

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
    (!sweeps.is_empty()).then(|| html! {
        @for sweep in sweeps {
            h3 { (heading(sweep)) }
            p {
                (prose(&sentence(&sweep.summary))) " " (prose(&describe_sweep(run.record, sweep)))
            }
            @if sweep.kind == SweepKind::ThreadCount { (speedups(run, sweep)) } @else { (curves(run, sweep)) }
        }
    })
}

fn heading(sweep: &SweepRecord) -> String {
    match sweep.kind {
        SweepKind::Strategies => format!("By {}", sweep.axis),
        SweepKind::ThreadCount => {
            format!("What they gain: {}", list(sweep.curves.iter().map(|curve| curve.name.clone())))
        }
        SweepKind::ThreadPayoff => format!("When they pay, by {}", sweep.axis),
    }
}

/// A bar for each number of threads. A curve would have as few as two points.
fn speedups(run: &RunPages, sweep: &SweepRecord) -> Markup {
    let rows = sweep.curves.iter().flat_map(|curve| {
        curve.points.iter().map(|point| {
            let (time, pen) = (point.time_ns, run.palette.pen(&curve.name));
            let speedup = if point.x == curve.points[0].x {
                units::exact(1.0)
            } else {
                run.record.gap(point, &curve.points[0]).speedup
            };
            let figure = format!("{} · {}", units::time(time), units::times(speedup));
            ChartRow::new(
                &units::several(point.x as usize, "thread"),
                [Mark::Bar(0.0, speedup.value, pen)],
                figure,
            )
        })
    });
    let chart = responsive(&RowChart::new(Scale::Linear(2.0), rows), &sweep.summary);
    figure(chart, "Speed over that of the first row, with the time per case.", &sweep.command)
}

fn curves(run: &RunPages, sweep: &SweepRecord) -> Markup {
    let mut crossovers: Vec<_> = sweep.crossovers.iter().collect();
    crossovers.sort_by(|a, b| a.x.total_cmp(&b.x));
    let chart = chart(run, sweep, &crossovers);
    let ends = || chart.lines.iter().filter_map(|line| line.points.last()).map(|point| point.0);
    let mut caption =
        String::from("Both axes are logarithmic, and lower is faster. Upright lines are 95% intervals.");
    if ends().reduce(f64::min) < ends().reduce(f64::max) {
        caption += " A curve ends early where a case took too long, or was too large for it.";
    }
    let content = html! {
        (responsive(&chart, &sweep.summary))
        div.phone { (legend(chart.lines.iter().map(|line| (line.pen, &*line.name)))) }
    };
    html! {
        (figure(content, &caption, &sweep.command))
        @if !crossovers.is_empty() {
            ol.crossovers {
                @for crossover in crossovers {
                    li { (prose(&describe_crossover(run.record, sweep, crossover))) }
                }
            }
        }
    }
}

fn chart(run: &RunPages, sweep: &SweepRecord, crossovers: &[&Crossover]) -> Lines {
    let per_unit = grows_with_axis(sweep);
    let place = |point: &Point| {
        let x = point.x as f64;
        (x, units::multiplied(point.time_ns, if per_unit { x.recip() } else { 1.0 }))
    };
    let curves = sweep.curves.iter().filter(|curve| !curve.points.is_empty());
    let lines = curves.enumerate().map(|(index, curve)| {
        let pen = run.palette.get(&curve.name).unwrap_or(Pen::picture(index));
        Line::new(&curve.name, pen, curve.points.iter().map(place))
    });
    let y_label = if per_unit { format!("time per case ÷ {}", sweep.axis) } else { "time per case".into() };
    let mut chart = Lines::new((Scale::Count, &sweep.axis), (Scale::Time, &y_label), lines);
    let height = |crossover: &Crossover| {
        let points = &chart.lines.iter().find(|line| line.name == crossover.below)?.points;
        let &[(left, before), (right, after)] =
            points.array_windows().find(|[_, right]| crossover.x <= right.0)?;
        let along = (crossover.x / left).ln() / (right / left).ln();
        Some(before.value * (after.value / before.value).powf(along))
    };
    chart.crossings =
        crossovers.iter().map(|crossover| (crossover.x, height(crossover).unwrap_or(0.0))).collect();
    chart
}

/// Whether the curves rise with the axis so steeply that they are easier to tell apart once
/// divided by it.
fn grows_with_axis(sweep: &SweepRecord) -> bool {
    let decades = |divide: bool| {
        let points = sweep.curves.iter().flat_map(|curve| &curve.points);
        let heights =
            points.map(|point| (point.time_ns.value / if divide { point.x as f64 } else { 1.0 }).log10());
        heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min)
    };
    decades(true) + 2.0 < decades(false)
}
