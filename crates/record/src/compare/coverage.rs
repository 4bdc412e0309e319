//! What a run set out to measure, as opposed to what its record holds.

use regex_lite::Regex;

use crate::{Record, WorkloadRecord};

/// The benchmarks that a run's scope covers.
pub(super) struct Coverage<'a> {
    record: &'a Record,
    filter: Option<Regex>,
    takes_counts: bool,
}

impl<'a> Coverage<'a> {
    pub fn of(record: &'a Record) -> Self {
        let words = || record.scope.command.split_whitespace();
        let mut switches = words().skip_while(|word| *word != "--").take_while(|word| word.starts_with("--"));
        let is_literal = record.version == 1 && switches.any(|switch| switch == "--exact");
        // A filter that can't be compiled excuses nothing, so it is dropped.
        let filter = record.scope.filter.as_ref().and_then(|filter| match is_literal {
            true => Regex::new(&format!("^{}$", regex_lite::escape(filter))).ok(),
            false => Regex::new(filter).ok(),
        });
        // `PROGRAM study` only times. A record that holds a count all the same is expected to hold them all.
        let workloads = record.problems.iter().flat_map(|problem| &problem.workloads);
        let has_counts = workloads.flat_map(WorkloadRecord::rows).any(|(_, row)| row.counts.is_some());
        Self { record, filter, takes_counts: has_counts || words().nth(1) != Some("study") }
    }

    /// Whether the run was to time this benchmark.
    pub fn includes(&self, benchmark: &str) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.is_match(benchmark))
    }

    /// Whether the run was to count instructions for the benchmarks that it includes on a workload.
    pub fn counts(&self, is_first_workload: bool) -> bool {
        let scope = &self.record.scope;
        self.takes_counts && (is_first_workload || !scope.quick || scope.filter.is_some())
    }
}
