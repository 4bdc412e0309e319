//! A problem's own sweeps: the strategies ranked at each point of an axis.

use super::contest::Contest;
use super::crossover::{self, Station};
use super::input::chunks;
use super::schedule::Effort;
use super::{Contender, Error, Input, Job, Subject};
use crate::catalog::{AnyProblem, Listed};
use crate::problem::Sweep;
use crate::record::{SweepKind, SweepRecord};

/// A strategy leaves a sweep once a case takes it longer than this.
const CASE_LIMIT_NS: f64 = 100e6;

pub(super) fn run(
    problem: &dyn AnyProblem,
    sweep: &Sweep,
    strategies: &[Listed],
) -> Result<SweepRecord, Error> {
    let about = problem.about();
    let (mut remaining, mut stations) = (strategies.to_vec(), Vec::new());
    for &point in sweep.points {
        let name = format!("{}/sweep/{} at {point}", about.name, sweep.name);
        let input = Input::generate(name, sweep.write_case, point, (sweep.cases)(point));
        let subject = Subject::new(problem, &input)?;
        remaining.retain(|listed| subject.cases.fit(listed).is_ok());
        let batch = sweep.point_is_batch_size.then_some(point as usize);
        let grain = subject.grain().max(batch.unwrap_or(1)).min(subject.cases.count());
        let mut contest =
            Contest::new(&subject, grain, remaining.iter().map(|listed| job(&subject, *listed, batch)));
        contest.jobs.retain(|(_, case_ns)| *case_ns <= CASE_LIMIT_NS);
        let names: Vec<String> = contest.jobs.iter().map(|(job, _)| job.name.clone()).collect();
        remaining.retain(|listed| names.iter().any(|name| name == listed.idea.name));
        if remaining.is_empty() {
            break;
        }
        subject.check(&remaining.iter().copied().map(Contender::Strategy).collect::<Vec<_>>())?;
        stations.push(Station { x: point, names, timings: contest.run(Effort::SWEEP)? });
    }
    Ok(SweepRecord {
        kind: SweepKind::Strategies,
        summary: sweep.summary.into(),
        axis: sweep.axis.into(),
        curves: crossover::curves(&stations),
        crossovers: crossover::crossovers(&stations, about.headline.pair),
        ..SweepRecord::default()
    })
}

fn job<'a>(subject: &'a Subject, listed: Listed, batch: Option<usize>) -> Job<'a> {
    let contender = Contender::Strategy(listed);
    let Some(batch) = batch else { return subject.job(&contender) };
    let in_batches = move |cases| {
        Some(
            chunks(cases, batch)
                .map(|cases| subject.cases.run(Some(&listed), cases))
                .fold(0, u64::wrapping_add),
        )
    };
    Job::new(contender.label(), in_batches).on_threads(contender.threads())
}
