//! What a strategy costs when it is called once, on one case.

use triathlon_record::verdict::Gap;
use triathlon_record::{ProblemRecord, Record, WorkloadRecord};

use super::claim::{claim, describe_lead};
use super::row;
use crate::units;

/// How one strategy's first call fares against another's, if both were timed.
pub fn gap(record: &Record, workload: &WorkloadRecord, first: &str, second: &str) -> Option<Gap> {
    let timing = |name| row(&workload.strategies, name)?.first_call.as_ref();
    Some(record.gap(timing(first)?, timing(second)?))
}

/// Whose first call is the fastest.
pub fn describe_leader(record: &Record, workload: &WorkloadRecord) -> Option<String> {
    let timed =
        workload.strategies.iter().filter_map(|row| Some((&*row.name, row.first_call.as_ref()?.into())));
    describe_lead(record, &format!("In a first call on `{}`", workload.name), &timed.collect::<Vec<_>>())
}

/// Who leads, how the headline pair fare, and what a case costs outside a batch.
pub fn describe(record: &Record, problem: &ProblemRecord, workload: &WorkloadRecord) -> String {
    let rows = &workload.strategies;
    let (lead, timed) =
        (describe_leader(record, workload), rows.iter().flat_map(|row| &row.first_call).count());
    let [first, second] = &problem.headline_pair;
    // With only the pair timed, the sentence on the lead has said this already.
    let pair = gap(record, workload, first, second).filter(|_| timed > 2).map(|gap| {
        claim(record, &format!("The first call of `{first}` is {} that of `{second}`", gap.against()), gap)
    });
    let single = rows.iter().find_map(|row| {
        let (alone, batched) = (units::time(row.single_case.as_ref()?.time_ns), units::time(row.time_ns));
        Some(format!(
            "Once warm, `{}` takes {alone} for a single case, and {batched} a case in a batch.",
            row.name
        ))
    });
    [lead, pair, single].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
