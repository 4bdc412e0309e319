//! A sweep's curves as a chart, and as the table that `read.js` reads the chart's points from.

use maud::{Markup, html};
use triathlon_record::{Crossover, Curve, Estimate, Point, SweepKind, SweepRecord};

use super::parts::{blank, figure, legend, responsive, scrolling};
use super::run_pages::RunPages;
use crate::chart::{Bracket, Line, Lines, Pen, Scale};
use crate::findings::crossovers::bracket;
use crate::findings::scaling::{at, places};
use crate::units;

/// What the chart and the table both show.
struct Curves<'a> {
    sweep: &'a SweepRecord,
    curves: Vec<(&'a Curve, Pen)>,
    /// Whether each time is drawn divided by its place on the axis.
    is_divided: bool,
}

pub fn curves(run: &RunPages, sweep: &SweepRecord) -> Markup {
    let curves = sweep.curves.iter().filter(|curve| !curve.points.is_empty()).enumerate();
    let curves =
        curves.map(|(index, curve)| (curve, run.palette.get(&curve.name).unwrap_or(Pen::picture(index))));
    let curves = Curves { sweep, curves: curves.collect(), is_divided: grows_with_axis(sweep) };
    let chart = curves.chart();
    let content = html! {
        (responsive(&chart, &sweep.summary))
        div.phone { (legend(chart.lines.iter().map(|line| (line.pen, &*line.name)))) }
    };
    html! {
        div.sweep {
            (figure(content, &curves.caption(), &sweep.command))
            details { summary { "Every point, as a table" } (scrolling(&format!("Time per case, by {}", sweep.axis), curves.table())) }
        }
    }
}

impl Curves<'_> {
    fn height(&self, point: &Point) -> Estimate {
        units::multiplied(point.time_ns, if self.is_divided { (point.x as f64).recip() } else { 1.0 })
    }

    fn chart(&self) -> Lines {
        let sweep = self.sweep;
        let lines = self.curves.iter().map(|&(curve, pen)| {
            Line::new(&curve.name, pen, curve.points.iter().map(|point| (point.x as f64, self.height(point))))
        });
        let brackets = (1..).zip(&sweep.crossovers).map(|(number, crossover)| {
            let (Crossover { between: (low, high), below, above, .. }, bracket) =
                (crossover, bracket(sweep, crossover));
            let event = match sweep.kind {
                SweepKind::ThreadPayoff => "threads first pay".into(),
                _ => format!("{above} overtakes {below}"),
            };
            Bracket {
                ends: [*low as f64, *high as f64],
                label: format!("({number}) {event}: {bracket}"),
                short_label: format!("({number}) {bracket}"),
            }
        });
        let y_label = if self.is_divided {
            format!("time per case, divided by {}", sweep.axis)
        } else {
            "time per case".into()
        };
        Lines {
            brackets: brackets.collect(),
            stops: places(sweep).into_iter().map(|x| x as f64).collect(),
            ..Lines::new((Scale::Count, &sweep.axis), (Scale::Time, &y_label), lines)
        }
    }

    fn caption(&self) -> String {
        let ends = || self.curves.iter().filter_map(|(curve, _)| curve.points.last()).map(|point| point.x);
        let division = format!(
            "Each time is divided by the size on the horizontal axis ({}), so a level curve is a time that grows in \
            proportion to it. ",
            self.sweep.axis
        );
        let parts = [
            (self.is_divided, &*division),
            (true, "Both axes are logarithmic, and lower is faster. Upright lines are 95% intervals. "),
            (
                self.curves.len() > 1,
                "Where curves coincide, their colours alternate and their marks stand side by side. ",
            ),
            (
                ends().min() < ends().max(),
                "A curve ends early where a case took too long, or was too large for it.",
            ),
        ];
        parts
            .into_iter()
            .filter_map(|(applies, text)| applies.then_some(text))
            .collect::<String>()
            .trim_end()
            .into()
    }

    fn table(&self) -> Markup {
        let cell = |point: &Point| {
            html! {
                td { (units::time(point.time_ns)) @if self.is_divided { " " small { (units::time(self.height(point))) " each" } } }
            }
        };
        html! {
            table {
                thead { tr {
                    th { (self.sweep.axis) }
                    @for (curve, pen) in &self.curves { th { span.keyed { (pen.key()) (curve.name) } } }
                } }
                tbody { @for x in places(self.sweep) {
                    tr { th scope="row" { (units::whole(x)) } @for (curve, _) in &self.curves { (at(curve, x).map_or_else(blank, cell)) } }
                } }
            }
        }
    }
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
