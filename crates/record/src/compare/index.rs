//! A record's rows, by benchmark name.

use std::collections::{BTreeMap, BTreeSet};

use super::figure::Quantity;
use crate::{ProblemRecord, Record, Row, WorkloadRecord};

/// A strategy's or a parser's row at the run's own vector level, with where it was found.
pub(super) struct Benchmark<'a> {
    pub record: &'a Record,
    pub problem: &'a ProblemRecord,
    pub workload: &'a WorkloadRecord,
    pub row: &'a Row,
    is_strategy: bool,
}

impl Benchmark<'_> {
    /// `PROBLEM/WORKLOAD`.
    pub fn input(&self) -> String {
        input_name(self.problem, self.workload)
    }

    pub fn is_on_first_workload(&self) -> bool {
        self.problem.workloads[0].name == self.workload.name
    }

    /// The quantities that were measured.
    pub fn quantities(&self) -> impl Iterator<Item = Quantity> {
        self.row.counts.iter().map(|_| Quantity::Instructions).chain([Quantity::Time])
    }
}

pub(super) struct Index<'a> {
    pub benchmarks: BTreeMap<String, Benchmark<'a>>,
    problems: BTreeMap<&'a str, &'a ProblemRecord>,
    inputs: BTreeSet<String>,
}

impl<'a> Index<'a> {
    pub fn of(record: &'a Record) -> Self {
        let mut index =
            Self { benchmarks: BTreeMap::new(), problems: BTreeMap::new(), inputs: BTreeSet::new() };
        for problem in &record.problems {
            index.problems.insert(&problem.name, problem);
            for workload in &problem.workloads {
                let input = input_name(problem, workload);
                for (prefix, rows) in [("", &workload.strategies), ("parse-", &workload.parsers)] {
                    for row in rows {
                        let benchmark =
                            Benchmark { record, problem, workload, row, is_strategy: prefix.is_empty() };
                        index.benchmarks.insert(format!("{input}/{prefix}{}", row.name), benchmark);
                    }
                }
                index.inputs.insert(input);
            }
        }
        index
    }

    /// Whether this record has the workload of another record's benchmark.
    pub fn has_workload_of(&self, benchmark: &Benchmark) -> bool {
        self.inputs.contains(&benchmark.input())
    }

    /// Whether the strategy of another record's benchmark did not exist in this record's program.
    /// A problem lists all its strategies, whether or not the run measured them.
    pub fn lacks_strategy_of(&self, benchmark: &Benchmark) -> bool {
        let listed =
            self.problems.get(&*benchmark.problem.name).map_or(&[][..], |problem| &problem.strategies);
        benchmark.is_strategy
            && !listed.is_empty()
            && listed.iter().all(|strategy| strategy.name != benchmark.row.name)
    }
}

fn input_name(problem: &ProblemRecord, workload: &WorkloadRecord) -> String {
    format!("{}/{}", problem.name, workload.name)
}
