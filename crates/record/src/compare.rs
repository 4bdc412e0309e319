//! What changed between two records, and whether any of it is a regression.

use std::collections::BTreeMap;

use crate::{Record, Row, WorkloadRecord};

/// What counts as a regression.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// The fraction by which a figure may grow.
    pub threshold: f64,
    /// Whether times are held to it too, and not only instruction counts.
    pub times: bool,
}

/// The figures that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Instructions per case.
    Instructions,
    /// Nanoseconds per case.
    Time,
}

/// What a difference amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Within the threshold; for a time, the two intervals come that close.
    Unchanged,
    /// Lower by more than the threshold.
    Better,
    /// Higher by more than the threshold.
    Worse,
    /// The two figures don't measure the same thing, because of what is named.
    Incomparable(&'static str),
}

/// One figure in both records.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The benchmark's name.
    pub benchmark: String,
    /// Which figure.
    pub quantity: Quantity,
    /// Its old value.
    pub old: f64,
    /// Its new value.
    pub new: f64,
    /// What the difference amounts to.
    pub verdict: Verdict,
    /// Whether the gate applies to it.
    pub gated: bool,
}

/// Two records side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Every figure that both have.
    pub changes: Vec<Change>,
    /// Benchmarks that only the old record has.
    pub removed: Vec<String>,
    /// Benchmarks that only the new record has.
    pub added: Vec<String>,
    /// Benchmarks in both, with an instruction count in only one.
    pub counted_once: Vec<String>,
}

impl Comparison {
    /// Compares every row that the records share.
    pub fn new(old: &Record, new: &Record, gate: Gate) -> Self {
        let (old_rows, new_rows) = (rows(old), rows(new));
        let only_in = |these: &Rows, those: &Rows| {
            these.keys().filter(|name| !those.contains_key(*name)).cloned().collect()
        };
        let (removed, added) = (only_in(&old_rows, &new_rows), only_in(&new_rows, &old_rows));
        let mut comparison = Self { removed, added, ..Self::default() };
        for (name, &(old_workload, before)) in &old_rows {
            let Some(&(new_workload, after)) = new_rows.get(name) else { continue };
            let shared = [
                (old.build.compiler != new.build.compiler, "the compiler differs"),
                (old.build.target != new.build.target, "the target differs"),
                (old.machine.vector_level != new.machine.vector_level, "the vector level differs"),
                (old_workload.input_hash != new_workload.input_hash, "the inputs differ"),
            ];
            // `growth` is the least and the most that the new figure can be, over the old.
            let mut add =
                |quantity, [old, new]: [f64; 2], growth: [f64; 2], own: [(bool, &'static str); 2]| {
                    let verdict = match shared.iter().chain(&own).find(|(differs, _)| *differs) {
                        Some((_, what)) => Verdict::Incomparable(what),
                        None if growth[0] > 1.0 + gate.threshold => Verdict::Worse,
                        None if growth[1] < 1.0 - gate.threshold => Verdict::Better,
                        None => Verdict::Unchanged,
                    };
                    let gated = quantity == Quantity::Instructions || gate.times;
                    comparison.changes.push(Change {
                        benchmark: name.clone(),
                        quantity,
                        old,
                        new,
                        verdict,
                        gated,
                    });
                };
            match (&before.counts, &after.counts) {
                (Some(was), Some(is)) => {
                    let own = [
                        (levels_differ(&was.vector_level, &is.vector_level), "the vector level differs"),
                        (was.input_hash != is.input_hash, "the inputs differ"),
                    ];
                    let growth = is.instructions / was.instructions;
                    add(Quantity::Instructions, [was.instructions, is.instructions], [growth; 2], own);
                }
                (None, None) => {}
                _ => comparison.counted_once.push(name.clone()),
            }
            let own = [
                (old.machine.processor != new.machine.processor, "the processor differs"),
                (before.threads != after.threads, "the number of threads differs"),
            ];
            let (was, is) = (before.time_ns, after.time_ns);
            add(Quantity::Time, [was.value, is.value], [is.low / was.high, is.high / was.low], own);
        }
        comparison
    }

    /// The figures that the gate could judge. With none, nothing has been shown either way.
    pub fn judged(&self) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .filter(|change| change.gated && !matches!(change.verdict, Verdict::Incomparable(_)))
    }

    /// The figures that fail the gate.
    pub fn regressions(&self) -> impl Iterator<Item = &Change> {
        self.judged().filter(|change| change.verdict == Verdict::Worse)
    }
}

/// Code that went from vector to scalar has changed, which is what the gate is there to see.
fn levels_differ(old: &Option<String>, new: &Option<String>) -> bool {
    old.is_some() && new.is_some() && old != new
}

type Rows<'a> = BTreeMap<String, (&'a WorkloadRecord, &'a Row)>;

/// The rows at the run's own vector level, by benchmark name.
fn rows(record: &Record) -> Rows<'_> {
    let mut rows = Rows::new();
    for problem in &record.problems {
        for workload in &problem.workloads {
            for (prefix, kind) in [("", &workload.strategies), ("parse-", &workload.parsers)] {
                let name = |row: &Row| format!("{}/{}/{prefix}{}", problem.name, workload.name, row.name);
                rows.extend(kind.iter().map(|row| (name(row), (workload, row))));
            }
        }
    }
    rows
}
