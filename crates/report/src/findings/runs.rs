//! What differs between runs.

use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{Estimate, ProblemRecord, Record, WorkloadRecord};

use super::claim::exception;
use super::{distinct, list};
use crate::units;

/// `rustc 1.95.0`, without its own commit.
pub fn compiler(record: &Record) -> &str {
    record.build.compiler.split(" (").next().unwrap_or_default()
}

fn problem<'a>(record: &'a Record, name: &str) -> Option<&'a ProblemRecord> {
    record.problems.iter().find(|problem| problem.name == name)
}

/// One workload across the runs.
pub struct WorkloadRuns<'a> {
    pub name: &'a str,
    /// In the order of the runs.
    pub runs: Vec<Option<&'a WorkloadRecord>>,
    records: &'a [Record],
}

/// Two strategies that are separated one way in some runs and the other way in others.
pub struct Reversal<'a> {
    pub pair: [&'a str; 2],
    pub description: String,
}

/// Two strategies that were both timed in at least two runs.
pub struct SharedPair<'a> {
    pub pair: [&'a str; 2],
    /// How the first fares against the second, in the order of the runs.
    pub gaps: Vec<Option<Gap>>,
}

impl SharedPair<'_> {
    /// Whether the intervals of its ratio in some two runs have no point in common.
    pub fn disagrees(&self) -> bool {
        self.ratios().any(|one| self.ratios().any(|other| !one.overlaps(other)))
    }

    /// Its highest ratio in any run over its lowest.
    pub fn movement(&self) -> f64 {
        let values = || self.ratios().map(|ratio| ratio.value);
        values().fold(0.0, f64::max) / values().fold(f64::INFINITY, f64::min)
    }

    fn ratios(&self) -> impl Iterator<Item = Estimate> {
        self.gaps.iter().flatten().map(|gap| gap.speedup)
    }
}

/// `2 of 6 ratios disagree, by 4% to 33%`, if any do.
pub fn describe_disagreement(pairs: &[SharedPair]) -> Option<String> {
    let mut movements: Vec<_> =
        pairs.iter().filter(|pair| pair.disagrees()).map(SharedPair::movement).collect();
    movements.sort_by(f64::total_cmp);
    let size = |&movement: &f64| match movement {
        ..2.0 => format!("{}%", units::roughly(100.0 * (movement - 1.0))),
        _ => format!("a factor of {}", units::roughly(movement)),
    };
    let ends = distinct([movements.first()?, movements.last()?].map(size)).join(" to ");
    let (count, of) = (movements.len(), units::several(pairs.len(), "ratio"));
    Some(format!("{count} of {of} {}, by {ends}", if count == 1 { "disagrees" } else { "disagree" }))
}

pub fn workload_runs<'a>(records: &'a [Record], problem_name: &str) -> Vec<WorkloadRuns<'a>> {
    let timed = |record| {
        let workloads = problem(record, problem_name).into_iter().flat_map(|problem| &problem.workloads);
        workloads.filter(|workload| !workload.strategies.is_empty())
    };
    let names = distinct(records.iter().flat_map(timed).map(|workload| &*workload.name));
    let runs =
        |name| records.iter().map(|record| timed(record).find(|workload| workload.name == name)).collect();
    names.into_iter().map(|name| WorkloadRuns { name, runs: runs(name), records }).collect()
}

impl<'a> WorkloadRuns<'a> {
    pub fn strategies(&self) -> Vec<&'a str> {
        let rows = self.runs.iter().flatten().flat_map(|workload| &workload.strategies);
        distinct(rows.map(|row| &*row.name))
    }

    pub fn inputs_differ(&self) -> bool {
        distinct(self.runs.iter().flatten().map(|workload| &workload.input_hash)).len() > 1
    }

    pub fn shared_pairs(&self) -> Vec<SharedPair<'a>> {
        let names = self.strategies();
        let pairs = names
            .iter()
            .enumerate()
            .flat_map(|(index, &first)| names[index + 1..].iter().map(move |&second| [first, second]));
        let shared = |pair @ [first, second]: [&'a str; 2]| SharedPair {
            pair,
            gaps: self.runs.iter().map(|workload| (*workload)?.gap(first, second)).collect(),
        };
        pairs.map(shared).filter(|shared| shared.gaps.iter().flatten().count() > 1).collect()
    }

    pub fn reversals(&self) -> Vec<Reversal<'a>> {
        let reversal = |SharedPair { pair, gaps }: SharedPair<'a>| {
            let (ahead, behind) =
                (self.runs_with(&gaps, Verdict::Faster)?, self.runs_with(&gaps, Verdict::Slower)?);
            let exceptions: String = (gaps.iter().enumerate())
                .filter_map(|(index, gap)| Some(exception(&format!("In run {}", index + 1), (*gap)?)))
                .collect();
            let [first, second] = pair;
            let description = format!(
                "`{first}` is faster than `{second}` in {ahead}, but slower in {behind}.{exceptions}"
            );
            Some(Reversal { pair, description })
        };
        self.shared_pairs().into_iter().filter_map(reversal).collect()
    }

    /// The runs in which a pair has this verdict, if any, each with its ratio.
    fn runs_with(&self, gaps: &[Option<Gap>], verdict: Verdict) -> Option<String> {
        let runs = gaps.iter().zip(self.records).enumerate().filter_map(|(index, (gap, record))| {
            let ratio = gap.filter(|gap| gap.verdict == verdict)?.ratio();
            Some(format!("run {} ({})", index + 1, record.isolation.qualify(&units::times(ratio))))
        });
        Some(list(runs)).filter(|runs| !runs.is_empty())
    }
}
