//! What differs between runs.

use super::{Outcome, distinct, gap, list};
use crate::units;
use triathlon_record::{ProblemRecord, Record, WorkloadRecord};

/// The commit, short, or else the hash of the source.
pub fn revision(record: &Record) -> String {
    let short = |hash: &str| hash.chars().take(10).collect::<String>();
    match &record.build.commit {
        Some(commit) if record.build.modified => format!("{}, modified", short(commit)),
        Some(commit) => short(commit),
        None => format!("unknown (source {})", short(&record.build.source_hash)),
    }
}

/// `rustc 1.95.0`, without its own commit.
pub fn compiler(record: &Record) -> &str {
    record.build.compiler.split(" (").next().unwrap_or_default()
}

pub fn day(record: &Record) -> &str {
    record.date.split('T').next().unwrap_or_default()
}

/// For each run, what sets it apart from the others.
pub fn labels(records: &[Record]) -> Vec<String> {
    let traits: [fn(&Record) -> String; 4] = [
        |record| record.machine.processor.clone(),
        |record| record.machine.vector_level.clone(),
        |record| compiler(record).into(),
        revision,
    ];
    let differing: Vec<_> =
        traits.into_iter().filter(|&of| distinct(records.iter().map(of)).len() > 1).collect();
    let label = |record: &Record| match &differing[..] {
        [] => record.date.clone(),
        _ => differing.iter().map(|of| of(record)).collect::<Vec<_>>().join(", "),
    };
    records.iter().map(label).collect()
}

fn problem<'a>(record: &'a Record, name: &str) -> Option<&'a ProblemRecord> {
    record.problems.iter().find(|problem| problem.name == name)
}

/// One workload across the runs.
pub struct Contest<'a> {
    pub name: &'a str,
    /// In the order of the runs.
    pub runs: Vec<Option<&'a WorkloadRecord>>,
}

/// Two strategies that are separated one way in some runs and the other way in others.
pub struct Reversal<'a> {
    pub pair: [&'a str; 2],
    pub description: String,
}

pub fn contests<'a>(records: &'a [Record], problem_name: &str) -> Vec<Contest<'a>> {
    let timed = |record| {
        let workloads = problem(record, problem_name).into_iter().flat_map(|problem| &problem.workloads);
        workloads.filter(|workload| !workload.strategies.is_empty())
    };
    let names = distinct(records.iter().flat_map(timed).map(|workload| &*workload.name));
    let runs =
        |name| records.iter().map(|record| timed(record).find(|workload| workload.name == name)).collect();
    names.into_iter().map(|name| Contest { name, runs: runs(name) }).collect()
}

impl<'a> Contest<'a> {
    pub fn strategies(&self) -> Vec<&'a str> {
        let rows = self.runs.iter().flatten().flat_map(|workload| super::ranked(&workload.strategies));
        distinct(rows.map(|row| &*row.name))
    }

    pub fn inputs_differ(&self) -> bool {
        distinct(self.runs.iter().flatten().map(|workload| &workload.input_hash)).len() > 1
    }

    pub fn reversals(&self) -> Vec<Reversal<'a>> {
        let names = self.strategies();
        let pairs = names
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| names[index + 1..].iter().map(move |&second| [first, second]));
        let reversal = |pair @ [first, second]: [&'a str; 2]| {
            let (ahead, behind) = (self.wins(first, second)?, self.wins(second, first)?);
            Some(Reversal {
                pair,
                description: format!(
                    "`{first}` is faster than `{second}` in {ahead}, but slower in {behind}."
                ),
            })
        };
        pairs.filter_map(reversal).collect()
    }

    /// The runs in which `name` is faster than `other`, if any.
    fn wins(&self, name: &str, other: &str) -> Option<String> {
        let wins = self.runs.iter().enumerate().filter_map(|(index, workload)| {
            let gap = gap((*workload)?, name, other).filter(|gap| gap.outcome == Outcome::Faster)?;
            Some(format!("run {} ({})", index + 1, units::times(gap.ratio.value)))
        });
        Some(list(wins)).filter(|wins| !wins.is_empty())
    }
}
