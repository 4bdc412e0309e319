//! The tables that rank several programs in a terminal.

use std::iter;

use triathlon_record::race::{Standing, mebibytes};
use triathlon_record::units::{self, format_ratio};
use triathlon_record::verdict::NOT_SEPARATED;
use triathlon_record::{RaceRecord, RaceTiming, Record};

use crate::table::table;

/// The ranking, and the times that it comes from. Returns `None` if nothing was timed.
pub fn ranking(record: &Record, race: &RaceRecord) -> Option<String> {
    let (timing, standings) = (race.timing.as_ref()?, race.ranking());
    Some(format!(
        "Fastest first, by the geometric mean over the workloads:\n{}\n{}\n\
         Times are medians of {} passes, for the whole process, so each includes its start-up.\n\
         Built-in code ran at {}.\n",
        overall(timing, &standings),
        by_input(timing, &standings),
        record.passes.len(),
        record.machine.vector_level,
    ))
}

fn overall(timing: &RaceTiming, standings: &[Standing]) -> String {
    let has_limits = standings.iter().any(|standing| standing.program.against_limits().is_some());
    let limits = if has_limits { "judge's limits" } else { "" };
    let heading = ["program", "language", "time", "ratio (95% interval)", "peak memory", limits, ""];
    let rows = standings.iter().map(|standing| {
        let Standing { program, row, ahead } = *standing;
        let notes = standing.tied_with().map(|ahead| format!("{NOT_SEPARATED} from {ahead}")).into_iter();
        let notes = notes.chain(timing.is_mostly_start_up(row).then(|| "mostly start-up".into()));
        vec![
            program.name.clone(),
            program.language.clone().unwrap_or_default(),
            units::time(row.time_ns),
            if ahead.is_some() { format_ratio(row.ratio) } else { "1x".into() },
            mebibytes(program.peak_memory_bytes),
            program.against_limits().unwrap_or_default().into(),
            notes.collect::<Vec<_>>().join("; "),
        ]
    });
    table(iter::once(heading.map(String::from).to_vec()).chain(rows), &[2, 4])
}

fn by_input(timing: &RaceTiming, standings: &[Standing]) -> String {
    let heading = iter::once("program".into()).chain(timing.measured().map(|input| input.name.clone()));
    let rows = standings.iter().map(|Standing { program, .. }| {
        let rows = timing.measured().filter_map(|input| input.strategy(&program.name));
        iter::once(program.name.clone()).chain(rows.map(|row| units::time(row.time_ns))).collect()
    });
    table(iter::once(heading.collect()).chain(rows), &Vec::from_iter(1..=timing.measured().count()))
}
