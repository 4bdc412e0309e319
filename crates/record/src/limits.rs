//! How large a record may be. A record is read from anywhere, so loading one must take bounded work.

use crate::units::whole;
use crate::{ProblemRecord, Record, SweepRecord, WorkloadRecord};

/// The largest `results.json` that is read.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// Deriving pairs every row with every other, so modest lists can still add up to hours of work.
/// This bounds the total, counted roughly in visits to a sample.
const MAX_STEPS: usize = 50_000_000;
/// What making a pair costs, apart from its samples and names.
const STEPS_PER_PAIR: usize = 64;

/// Says which limit a record is past, if any.
pub(crate) fn check(record: &Record) -> Result<(), String> {
    let passes = record.passes.len();
    at_most(1_000, "passes", passes)?;
    at_most(10_000, "notices", record.notices.len())?;
    at_most(1_000, "problems", record.problems.len())?;
    let inputs = record.problems.iter().map(|problem| problem.workloads.len() + problem.sweeps.len());
    at_most(10_000, "workloads and sweeps", inputs.sum())?;
    if let Some(versus) = &record.versus {
        at_most(32, "sides", versus.sides.len())?;
        at_most(10_000, "benchmarks", versus.benchmarks.len())?;
        longest_name(versus.sides.iter().map(|side| &*side.label))?;
        longest_name(versus.benchmarks.iter().flat_map(|it| [&*it.problem, &it.workload, &it.name]))?;
    }
    let mut steps: usize = 0;
    for problem in &record.problems {
        check_name(&problem.name)?;
        at_most(256, "strategies in a problem", problem.strategies.len())?;
        check_files(problem)?;
        let of_workloads = problem.workloads.iter().map(|workload| workload_steps(workload, passes));
        for more in of_workloads.chain(problem.sweeps.iter().map(|sweep| sweep_steps(sweep, passes))) {
            steps = steps.saturating_add(more?);
        }
    }
    if let Some(race) = &record.race {
        check_name(&race.problem)?;
        at_most(256, "programs in a race", race.programs.len())?;
        longest_name(race.programs.iter().map(|program| &*program.name))?;
        at_most(1_000, "inputs in a race", race.measured().count())?;
        for input in race.measured() {
            steps = steps.saturating_add(workload_steps(input, passes)?);
        }
    }
    at_most(MAX_STEPS, "steps to pair up its rows and curves", steps)
}

fn check_files(problem: &ProblemRecord) -> Result<(), String> {
    let lists = problem.strategies.iter().map(|strategy| strategy.files.len());
    at_most(1_000, "source files in a problem", lists.fold(problem.files.len(), usize::max))?;
    longest_name(problem.files.iter().map(|file| &*file.path)).map(drop)
}

fn workload_steps(workload: &WorkloadRecord, passes: usize) -> Result<usize, String> {
    check_name(&workload.name)?;
    at_most(256, "rows in a workload", workload.rows().count())?;
    at_most(256 * 255 / 2, "pairs in a workload", workload.pairs.len())?;
    for profile in workload.rows().flat_map(|(_, row)| &row.profile) {
        at_most(256, "lines in a profile", profile.lines.len())?;
        at_most(
            256,
            "instructions in a loop",
            profile.hot_loop.as_ref().map_or(0, |hot| hot.assembly.len()),
        )?;
    }
    let name_bytes = longest_name(workload.rows().map(|(_, row)| &*row.name))?;
    Ok(workload.strategies.len().pow(2) * (passes + name_bytes + STEPS_PER_PAIR))
}

fn sweep_steps(sweep: &SweepRecord, passes: usize) -> Result<usize, String> {
    let curves = sweep.curves.len();
    let points = sweep.curves.iter().map(|curve| curve.points.len()).max().unwrap_or(0);
    check_name(&sweep.name)?;
    at_most(64, "curves in a sweep", curves)?;
    at_most(1_000, "points in a curve", points)?;
    let name_bytes = longest_name(sweep.curves.iter().map(|curve| &*curve.name))?;
    // Wherever two curves cross, all curves are ranked to see whether the lead changed.
    Ok((curves.pow(2) * points).saturating_mul(curves * (passes + points) + name_bytes + STEPS_PER_PAIR))
}

fn longest_name<'a>(names: impl Iterator<Item = &'a str>) -> Result<usize, String> {
    let longest = names.max_by_key(|name| name.len()).unwrap_or_default();
    check_name(longest).map(|()| longest.len())
}

/// Names are copied into every pair and every benchmark's name.
fn check_name(name: &str) -> Result<(), String> {
    at_most(1_024, "bytes in a name", name.len())
}

fn at_most(limit: usize, what: &str, found: usize) -> Result<(), String> {
    if found <= limit {
        return Ok(());
    }
    Err(format!("expected at most {} {what}, found {}", whole(limit as u64), whole(found as u64)))
}
