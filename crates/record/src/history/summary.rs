//! What the history keeps of one run.

use serde::{Deserialize, Serialize};

use crate::units::several;
use crate::{Estimate, ProblemRecord, Record, Row, WorkloadRecord};

/// One finished study.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunSummary {
    /// See [`Record::id`].
    pub id: String,
    /// The program that was measured.
    pub program: String,
    /// When it began.
    pub date: String,
    /// The label that it was given, if any.
    pub label: Option<String>,
    /// See [`Build::revision`](crate::Build::revision).
    pub revision: String,
    /// A hash of the source code.
    pub source_hash: String,
    /// The processor, its threads and its vector level.
    pub machine: String,
    /// The compiler, with its target and its options.
    pub compiler: String,
    /// The workloads.
    pub workloads: Vec<WorkloadSummary>,
}

/// One workload of a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkloadSummary {
    /// `PROBLEM/WORKLOAD`.
    pub name: String,
    /// The fingerprint of its text.
    pub input_hash: String,
    /// The problem's first strategy.
    pub plainest: String,
    /// Its strategies, plainest first, and then its parsers.
    pub rows: Vec<RowSummary>,
}

/// A benchmark's name within its workload; its instructions per case; and its time over the plainest
/// strategy's, with the low and the high end of the interval. Field names would double the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RowSummary(pub String, pub Option<f32>, pub Option<[f32; 3]>);

impl RunSummary {
    /// There is none for an unfinished run, or for a record that is not a study.
    pub fn of(record: &Record) -> Option<Self> {
        let Record { machine, build, .. } = record;
        let of_problem = |problem: &ProblemRecord| {
            problem.workloads.iter().map(|workload| summarise(record, problem, workload)).collect::<Vec<_>>()
        };
        let workloads: Vec<_> = record.problems.iter().flat_map(of_problem).collect();
        let threads = several(machine.threads, "thread");
        (record.scope.finished && !workloads.is_empty()).then(|| Self {
            id: record.id(),
            program: record.program().into(),
            date: record.date.clone(),
            label: record.scope.label.clone(),
            revision: build.revision(),
            source_hash: build.source_hash.clone(),
            machine: format!("{}, {threads}, {}", machine.processor, machine.vector_level),
            compiler: format!("{}, {}, {}", build.compiler, build.target, build.profile),
            workloads,
        })
    }

    /// Whether the two runs measured the same code.
    pub fn has_source_of(&self, other: &Self) -> bool {
        (&self.revision, &self.source_hash) == (&other.revision, &other.source_hash)
    }

    pub(super) fn is_sound(&self) -> bool {
        let rows = self.workloads.iter().flat_map(|workload| &workload.rows);
        let mut figures =
            rows.flat_map(|RowSummary(_, count, ratio)| count.iter().chain(ratio.iter().flatten()));
        figures.all(|figure| figure.is_normal() && *figure > 0.0)
    }
}

fn summarise(record: &Record, problem: &ProblemRecord, workload: &WorkloadRecord) -> WorkloadSummary {
    let row_of = |name: &str| workload.strategies.iter().find(|row| row.name == name);
    let plainest = problem.strategies.first().map_or("", |strategy| &strategy.name);
    let summary = |name: String, row: &Row| {
        // A version 1 record has no samples, but it has each pair of strategies.
        let gap = |base| workload.gap(plainest, &name).unwrap_or_else(|| record.gap(base, row));
        let ratio = row_of(plainest).filter(|_| name != plainest).map(|base| gap(base).speedup);
        let ratio =
            ratio.map(|Estimate { value, low, high }| [value, low, high].map(|ratio| rounded(ratio, 4)));
        RowSummary(name, row.counts.as_ref().map(|counts| rounded(counts.instructions, 6)), ratio)
    };
    let strategies = problem.strategies.iter().filter_map(|strategy| row_of(&strategy.name));
    let mut parsers: Vec<_> = workload.parsers.iter().collect();
    parsers.sort_by_key(|row| &row.name);
    WorkloadSummary {
        name: format!("{}/{}", problem.name, workload.name),
        input_hash: workload.input_hash.clone(),
        plainest: plainest.into(),
        rows: (strategies.map(|row| summary(row.name.clone(), row)))
            .chain(parsers.into_iter().map(|row| summary(format!("parse-{}", row.name), row)))
            .collect(),
    }
}

fn rounded(number: f64, digits: usize) -> f32 {
    format!("{:.*e}", digits - 1, number.clamp(1e-30, 1e30)).parse().expect("a number was just written")
}
