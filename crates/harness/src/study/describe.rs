//! What a record says of the machine and the problems. Nothing here identifies anyone.

use std::collections::HashSet;

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};
use triathlon_core::batch::Layout;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::problem::{Sweep, Workload};
use triathlon_core::scan::Parser;
use triathlon_core::{threads, vector};
use triathlon_record::{Build, Machine, ProblemRecord, Record, Scope, StepRecord, StrategyRecord, VERSION};

use crate::Error;

/// The record of a run that begins now, without its figures.
pub fn blank_record(build: Build, scope: Scope, problems: &[&dyn AnyProblem]) -> Result<Record, Error> {
    Ok(Record {
        version: VERSION,
        date: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        scope,
        machine: machine(),
        build,
        problems: problems.iter().copied().map(problem).collect::<Result<_, _>>()?,
        ..Record::default()
    })
}

fn machine() -> Machine {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram())).ok();
    let brand = system
        .iter()
        .flat_map(System::cpus)
        .next()
        .map(|cpu| cpu.brand().trim())
        .filter(|brand| !brand.is_empty());
    Machine {
        processor: brand.unwrap_or(std::env::consts::ARCH).into(),
        threads: threads::available(),
        vector_level: vector::level().name().into(),
        system: System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into()),
        memory_bytes: system.as_ref().map_or(0, System::total_memory),
    }
}

/// Refuses a problem that is declared in a way that can't be measured or recorded.
pub(super) fn validate(problem: &dyn AnyProblem) -> Result<(), Error> {
    let about = problem.about();
    let refuse = |reason: String| Err(Error::Nothing(format!("in `{}`, {reason}", about.name)));
    let strategies = problem.strategies().into_iter().map(|listed| ("strategies", listed.idea.name));
    let workloads = problem.workloads().iter().map(|workload| ("workloads", workload.name));
    let sweeps = problem.sweeps().iter().map(|sweep| ("sweeps", sweep.name));
    let mut seen = HashSet::new();
    if let Some((kind, name)) = strategies.chain(workloads).chain(sweeps).find(|&named| !seen.insert(named)) {
        return refuse(format!("two {kind} are named `{name}`; rename one"));
    }
    if !(1..=about.timed_cases).contains(&about.counted_cases) {
        return refuse("`counted_cases` must be from 1 to `timed_cases`".into());
    }
    let has_empty_point = |sweep: &&Sweep| {
        sweep.points.iter().any(|&point| (sweep.cases)(point) == 0 || sweep.point_is_batch_size && point == 0)
    };
    match problem.sweeps().iter().find(has_empty_point) {
        Some(sweep) => refuse(format!("the sweep `{}` has a point without a case", sweep.name)),
        None => Ok(()),
    }
}

/// A problem's record before anything is measured.
fn problem(problem: &dyn AnyProblem) -> Result<ProblemRecord, Error> {
    validate(problem)?;
    let about = problem.about();
    let first_case = problem.workloads()[0].generate(Workload::SEED, about.size.judge, 1);
    Ok(ProblemRecord {
        name: about.name.into(),
        judge_number: about.judge(),
        title: about.title.into(),
        summary: about.summary.into(),
        size_unit: about.size.unit.into(),
        question: about.headline.question.into(),
        headline_pair: about.headline.pair.map(String::from),
        illustration: problem.parse(&first_case, Layout::Single, Parser::Plain)?.illustrate(0),
        strategies: problem.strategies().iter().map(strategy).collect(),
        ..ProblemRecord::default()
    })
}

fn strategy(Listed { idea, source, .. }: &Listed) -> StrategyRecord {
    StrategyRecord {
        name: idea.name.into(),
        summary: idea.summary.into(),
        explanation: idea.explanation.into(),
        choose_when: idea.choose_when.into(),
        step: idea.step.map(|step| StepRecord {
            from: step.from.into(),
            change: step.change.into(),
            saves: step.saves.map(|(count, _)| count),
            because: step.saves.map(|(_, because)| because.into()),
            costs: idea.costs.map(|(count, _)| count),
            loses_because: idea.costs.map(|(_, because)| because.into()),
        }),
        family: idea.family.map(String::from),
        usual: idea.usual,
        vector: idea.vector,
        threaded: idea.threaded,
        source: (*source).into(),
        files: Vec::new(),
    }
}
