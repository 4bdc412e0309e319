//! A race between whole programs: the ranking, the times behind it, and each program.

use maud::{Markup, html};
use triathlon_record::race::{Standing, mebibytes};
use triathlon_record::verdict::NOT_SEPARATED;
use triathlon_record::{ProgramKind, ProgramRecord, RaceRecord, RaceTiming, Record};

use super::parts::{cell, figure, keyed, prose, responsive, scrolling, time_cell};
use super::supplement::Supplement;
use super::table::ratio;
use super::{race_program, setting};
use crate::chart::{ChartRow, Palette, Pen, RowChart, Scale};
use crate::findings::race::{intervals, summary};
use crate::units;

pub fn supplement<'a>(record: &'a Record, palette: &Palette) -> Option<Supplement<'a>> {
    let race = record.race.as_ref()?;
    let body = html! {
        p { (prose(&summary(race).join(" "))) }
        @if let Some(timing) = &race.timing {
            section #ranking { h2 { "The ranking" } (ranking(record, race, timing, palette)) }
            section #workloads { h2 { "On each workload" } (by_input(race, timing, palette)) }
        }
        section #programs {
            h2 { "The programs" }
            @for program in &race.programs { (race_program::entry(program, pen(program, palette))) }
        }
        section #run {
            h2 { "This run" }
            p {
                "Each program was checked on generated cases within the problem’s limits, up to the largest. "
                @if race.timing.is_some() {
                    "Those that passed took turns, as whole processes, so each time includes start-up and reading the \
                    input. A pass visits every workload and gives one sample of each time. The figures hold for these \
                    builds; another machine, or this one on another day, may give others. "
                }
                "The facts below are those of the machine and of " code { (record.program()) } " itself."
            }
            dl { @for (name, value) in setting::facts(record) { dt { (name) } dd { (prose(&value)) } } }
        }
    };
    Some(Supplement { record, name: "race", title: format!("A race on {}", race.problem), body })
}

/// A built-in strategy keeps the mark that it has in the study.
fn pen(program: &ProgramRecord, palette: &Palette) -> Pen {
    match program.kind {
        ProgramKind::Source | ProgramKind::Command => Pen::STRONG,
        ProgramKind::Strategy => palette.pen(&program.name),
        ProgramKind::Baseline => Pen::NEUTRAL,
    }
}

fn name_cell(program: &ProgramRecord, palette: &Palette) -> Markup {
    html! { th.program scope="row" { (keyed(pen(program, palette), &program.name)) } }
}

fn ranking(record: &Record, race: &RaceRecord, timing: &RaceTiming, palette: &Palette) -> Markup {
    let standings = race.ranking();
    let rows = standings.iter().map(|Standing { program, row, .. }| {
        ChartRow::timed(&program.name, row.time_ns, pen(program, palette))
    });
    let chart = responsive(&RowChart::new(Scale::Time, rows), "Each program’s time");
    let has_limits = standings.iter().any(|standing| standing.program.against_limits().is_some());
    let table = html! {
        table.sortable {
            thead { tr {
                th { "Program" } th { "Time" } th { "Ratio" } th { "Peak memory" }
                @if has_limits { th { "Judge’s limits" } }
                th { "Language" }
            } }
            tbody { @for Standing { program, row, .. } in &standings {
                @let start_up = if timing.is_mostly_start_up(row) { "mostly start-up" } else { "" };
                tr {
                    (name_cell(program, palette))
                    (cell(row.time_ns.value, &units::time(row.time_ns), start_up))
                    (ratio(row.ratio))
                    (cell(program.peak_memory_bytes as f64, &mebibytes(program.peak_memory_bytes), ""))
                    @if has_limits { td { (program.against_limits().unwrap_or_default()) } }
                    td { (program.language.as_deref().unwrap_or("–")) }
                }
            } }
        }
    };
    let ties = standings.iter().filter_map(|standing| {
        Some(format!(" `{}` is {NOT_SEPARATED} from `{}`.", standing.program.name, standing.tied_with()?))
    });
    let caption = format!("Ratios are over the first row. {}{}", intervals(record), String::from_iter(ties));
    html! {
        (figure(chart, "The geometric mean of the times on the workloads, on a logarithmic axis.", ""))
        (figure(scrolling("The ranking", table), &caption, &record.scope.command))
    }
}

fn by_input(race: &RaceRecord, timing: &RaceTiming, palette: &Palette) -> Markup {
    let table = html! {
        table.sortable {
            thead { tr { th { "Program" } @for input in timing.measured() { th { (input.name) } } } }
            tbody { @for Standing { program, .. } in race.ranking() {
                tr {
                    (name_cell(program, palette))
                    @for row in timing.measured().filter_map(|input| input.strategy(&program.name)) {
                        (time_cell(row.time_ns))
                    }
                }
            } }
        }
    };
    let caption = "The time on one case of each workload. Start-up is the time on a tiny input.";
    figure(scrolling("Times on each workload", table), caption, "")
}
