//! Rankings as a terminal shows them.

use std::fmt::{self, Display};

use super::stats::LAYOUT_FLOOR;
use super::units::three_digits;
use super::{Ranking, format_duration, format_ratio};
use crate::record::{Pair, Record, Row, SweepKind, SweepRecord, WorkloadRecord};

impl Ranking {
    /// The winner against the runner-up.
    pub fn verdict(&self) -> Option<&Pair> {
        self.workload.pairs.first()
    }

    /// Whether a row is separated from the fastest.
    pub fn is_behind(&self, row: &Row) -> bool {
        is_behind(&self.workload, row)
    }
}

fn is_behind(workload: &WorkloadRecord, row: &Row) -> bool {
    let fastest = &workload.strategies[0].name;
    workload.pairs.iter().any(|pair| pair.separated && pair.faster == *fastest && pair.slower == row.name)
}

impl Display for Ranking {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let workload = &self.workload;
        let cases = if workload.cases == 1 { "case" } else { "cases" };
        writeln!(
            out,
            "{}: {} {cases}, every timed answer checked, times per case\n",
            workload.name, workload.cases
        )?;
        let width = workload.strategies.iter().map(|row| row.name.len()).fold("strategy".len(), usize::max);
        writeln!(out, "{:width$}  {:>9}  ratio (95% interval)", "strategy", "solve")?;
        for (place, row) in workload.strategies.iter().enumerate() {
            let ratio = if place == 0 { "1".into() } else { format_ratio(row.ratio) };
            let threads = (row.threads > 1).then(|| format!("{} threads", row.threads));
            let tie = (place > 0 && !self.is_behind(row)).then(|| "not separated".into());
            let notes: Vec<String> = [row.vector_level.clone(), threads, tie].into_iter().flatten().collect();
            let time = format_duration(row.time_ns.value);
            let line = format!("{:width$}  {time:>9}  {ratio:24}  {}", row.name, notes.join(", "));
            writeln!(out, "{}", line.trim_end())?;
        }
        writeln!(out)?;
        if let Some(Pair { faster, slower, ratio, separated }) = self.verdict() {
            let (ratio, floor) = (format_ratio(*ratio), 100.0 * LAYOUT_FLOOR);
            if *separated {
                writeln!(out, "`{faster}` is the fastest: `{slower}` takes {ratio} as long.")?;
            } else {
                writeln!(
                    out,
                    "`{faster}` and `{slower}` are not separated: {ratio}. A gap must be established and over {floor}%."
                )?;
            }
        }
        if let (Some(parser), Some(floor)) = (workload.parsers.first(), workload.floor_ns) {
            let (parse, read) = (format_duration(parser.time_ns.value), format_duration(floor.value));
            writeln!(out, "Parsing adds {parse}; merely reading the text takes {read}.")?;
        }
        if let Some(control) = &workload.control {
            writeln!(
                out,
                "Control, `{}` against itself: {}.",
                control.strategy,
                format_ratio(control.ratio)
            )?;
        }
        Ok(())
    }
}

/// A record in a few lines: the strategies in order on each workload, the crossovers, the notices.
pub fn summary(record: &Record) -> String {
    let (mut rankings, mut sweeps) = (Vec::new(), Vec::new());
    for problem in &record.problems {
        let name = |part: &str| format!("{}/{part}", problem.name);
        rankings
            .extend(problem.workloads.iter().map(|workload| (name(&workload.name), ranking_line(workload))));
        sweeps.extend(
            problem.sweeps.iter().map(|sweep| (name(&format!("sweep/{}", sweep.name)), sweep_line(sweep))),
        );
    }
    let mut text = String::new();
    for (heading, lines) in [("Fastest first, per case", rankings), ("Sweeps", sweeps)] {
        if let Some(width) = lines.iter().map(|(name, _)| name.len()).max() {
            text += &format!("{heading}:\n");
            text.extend(lines.iter().map(|(name, line)| format!("  {name:width$}  {line}\n")));
        }
    }
    text.extend(record.notices.iter().map(|notice| format!("{notice}\n")));
    text
}

fn ranking_line(workload: &WorkloadRecord) -> String {
    let only_parsers = workload.strategies.is_empty();
    let rows = if only_parsers { &workload.parsers } else { &workload.strategies };
    let cell = |(place, row): (usize, &Row)| match place {
        0 => format!("{} {}", row.name, format_duration(row.time_ns.value)),
        _ if only_parsers || is_behind(workload, row) => {
            format!("{} {}x", row.name, three_digits(row.ratio.value))
        }
        _ => format!("{} not separated", row.name),
    };
    rows.iter().enumerate().map(cell).collect::<Vec<_>>().join(", ")
}

fn sweep_line(sweep: &SweepRecord) -> String {
    let points = sweep.curves.first().map_or(&[][..], |curve| &curve.points);
    match (sweep.kind, points) {
        (SweepKind::ThreadCount, [one, .., all]) => {
            format!("{}x on {} threads", three_digits(one.time_ns.value / all.time_ns.value), all.x)
        }
        (SweepKind::ThreadPayoff, _) if sweep.crossovers.is_empty() => "no lasting gain from threads".into(),
        _ if sweep.crossovers.is_empty() => "no crossover".into(),
        _ => {
            let places = sweep
                .crossovers
                .iter()
                .map(|at| format!("{} ahead of {} from {:.0}", at.above, at.below, at.x));
            format!("by {}: {}", sweep.axis, places.collect::<Vec<_>>().join(", "))
        }
    }
}
