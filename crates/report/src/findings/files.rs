//! What a reader must know of a workload that is a user's own file.

use triathlon_record::{FileRecord, WorkloadRecord};

use super::list;
use crate::units;

pub fn is_learnable(workload: &WorkloadRecord) -> bool {
    workload.file.as_ref().is_some_and(|file| file.learnable)
}

pub fn describe_file(workload: &WorkloadRecord, file: &FileRecord) -> String {
    let (cases, size) = (units::several(file.cases, "case"), units::bytes(file.bytes as f64));
    let part = (workload.cases < file.cases).then(|| {
        format!(" To save time, all strategies took only the first {}.", units::whole(workload.cases as u64))
    });
    format!(
        "The file has {cases} in {size} of text, with the hash `{}`.{}",
        file.hash,
        part.unwrap_or_default()
    )
}

/// Why its warm times flatter, and each beside the first call, which does not.
pub fn describe_learnable(workload: &WorkloadRecord) -> String {
    let times = list(workload.strategies.iter().filter_map(|row| {
        let [warm, first] = [row.time_ns, row.first_call.as_ref()?.time_ns].map(units::time);
        Some(format!("{first} for `{}` (warm, {warm})", row.name))
    }));
    let first_calls = (!times.is_empty()).then(|| format!(" Go by the first call, which takes {times}."));
    format!(
        "The branch predictor can learn this input by heart, which flatters the warm times of strategies that branch.{}",
        first_calls.unwrap_or_default()
    )
}
