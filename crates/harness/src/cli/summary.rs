//! The closing lines of a study.

use triathlon_record::verdict::{Gap, NOT_SEPARATED};
use triathlon_record::{Crossover, Record, Row, SweepKind, SweepRecord, WorkloadRecord, units};

use crate::table::table;

/// A record in a few lines: the strategies in order on each workload, the crossovers, and the notices.
pub fn summary(record: &Record) -> String {
    let (mut rankings, mut sweeps) = (Vec::new(), Vec::new());
    for problem in &record.problems {
        let line = |part: &str, text| vec![format!("  {}/{part}", problem.name), text];
        rankings
            .extend(problem.workloads.iter().map(|workload| line(&workload.name, ranking_line(workload))));
        let of_sweep =
            |sweep: &SweepRecord| line(&format!("sweep/{}", sweep.name), sweep_line(record, sweep));
        sweeps.extend(problem.sweeps.iter().map(of_sweep));
    }
    let mut text = format!("{} passes, {}.\n", record.passes.len(), record.isolation);
    for (heading, lines) in [("Fastest first, warm and per case", rankings), ("Sweeps", sweeps)] {
        if !lines.is_empty() {
            text += &format!("{}:\n{}", record.isolation.qualify(heading), table(lines, &[]));
        }
    }
    text.extend(record.notices.iter().map(|notice| format!("{notice}\n")));
    text
}

fn ranking_line(workload: &WorkloadRecord) -> String {
    let rows = if workload.strategies.is_empty() { &workload.parsers } else { &workload.strategies };
    let cell = |(place, row): (usize, &Row)| match Gap::paired(&rows[0].samples_ns, &row.samples_ns) {
        _ if place == 0 => format!("{} {}", row.name, units::time(row.time_ns)),
        gap if gap.is_separated() => {
            let exceptions = gap.exceptions().map_or("", |_| " (not in every pass)");
            format!("{} {}{exceptions}", row.name, units::times(gap.speedup))
        }
        _ => format!("{} {NOT_SEPARATED}", row.name),
    };
    rows.iter().enumerate().map(cell).collect::<Vec<_>>().join(", ")
}

fn sweep_line(record: &Record, sweep: &SweepRecord) -> String {
    let points = sweep.curves.first().map_or(&[][..], |curve| &curve.points);
    match (sweep.kind, points) {
        (SweepKind::ThreadCount, [one, .., all]) => {
            format!("{} threads are {} {}", all.x, record.gap(all, one).against(), one.x)
        }
        (SweepKind::ThreadPayoff, _) if sweep.crossovers.is_empty() => "no lasting gain from threads".into(),
        _ if sweep.crossovers.is_empty() => "no crossover".into(),
        (kind, _) => {
            let bracket = |Crossover { between: (low, high), below, above, .. }: &Crossover| {
                let [low, high] = [*low, *high].map(units::whole);
                match kind {
                    SweepKind::ThreadPayoff if low == high => "threads pay at every point".into(),
                    SweepKind::ThreadPayoff => {
                        format!("threads pay from {high} {}, not at {low}", sweep.axis)
                    }
                    _ => format!("{above} overtakes {below} between {low} and {high} {}", sweep.axis),
                }
            };
            sweep.crossovers.iter().map(bracket).collect::<Vec<_>>().join("; ")
        }
    }
}
