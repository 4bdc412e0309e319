//! The picture of a played case.

use maud::html;

use super::parts::{Section, figure, legend, responsive};
use super::run_pages::RunPages;
use crate::chart::{Line, Lines, Pen, Scale};
use crate::findings::sentence;
use crate::units;
use triathlon_record::ProblemRecord;
use triathlon_record::{Mark, Panel};

pub fn section(run: &RunPages, problem: &ProblemRecord) -> Option<Section> {
    let (program, picture) = (run.record.program(), problem.illustration.as_ref()?);
    let all_points = picture.panels.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.points);
    let x_end = all_points.map(|point| point.0).max().unwrap_or(0);
    let panels = html! {
        @for (index, panel) in picture.panels.iter().enumerate() {
            @let x_label = if index + 1 == picture.panels.len() { &picture.x_label } else { "" };
            @let chart = chart(panel, x_label, x_end);
            (responsive(&chart, &panel.y_label))
            @if panel.series.len() > 1 { (legend(chart.lines.iter().map(|line| (line.pen, &*line.name)))) }
        }
    };
    let command = problem.workloads.first().filter(|workload| workload.file.is_none()).and_then(|workload| {
        let seed = workload.seed.to_string();
        let generate = [program, "gen", &problem.name, "--workload", &workload.name, "--seed", &seed];
        let solve = [program, "solve", &problem.name, "--trace"];
        Some(format!("{} | {}", shlex::try_join(generate).ok()?, shlex::try_join(solve).ok()?))
    });
    let body = figure(panels, &sentence(&picture.caption), &command.unwrap_or_default());
    Some(Section { id: "case", title: "One case, played", body })
}

fn chart(panel: &Panel, x_label: &str, x_end: u64) -> Lines {
    let lines = panel.series.iter().enumerate().map(|(index, series)| {
        let points = series.points.iter().map(|&(x, y)| (x as f64, units::exact(y as f64)));
        Line {
            name: series.name.clone(),
            pen: if series.mark == Mark::Line { Pen::picture(index).flat() } else { Pen::picture(index) },
            points: points.collect(),
            breaks: Vec::new(),
            joined: series.mark == Mark::Line,
            dotted: series.mark == Mark::Dots,
        }
    });
    let y = if panel.y_names.is_empty() { Scale::Linear(0.0) } else { Scale::Names(panel.y_names.clone()) };
    let chart = Lines::new((Scale::Linear(x_end as f64), x_label), (y, &panel.y_label), lines);
    Lines { panel: true, ..chart }
}
