//! What threads gain: by their number, and by the size of the input.

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::threads;
use triathlon_record::units::{several, whole};
use triathlon_record::{SweepKind, SweepRecord};

use super::check::Answers;
use super::effort::Effort;
use super::experiment::{Experiment, Figure};
use super::input::Cases;
use super::session::{Session, StoredCases};
use super::sweep::SweepExperiments;
use crate::timing::{Job, Work};

/// The largest batch has at least this much text.
const BATCH_BYTES: usize = 16 << 20;
/// The largest single case is this many times the usual size, where the problem goes that far.
const CASE_SCALE: u64 = 100;
/// Each size is half of the next.
const SIZES: u32 = 10;

/// The work that is spread over threads.
#[derive(Clone, Copy, Debug)]
pub enum ThreadedWork {
    /// A batch, from text to answers, by the default strategy.
    Batch,
    /// One case, by a threaded strategy.
    Case(Listed),
}

/// Gives the place in the record of a time at some size, on so many threads.
type Place<'a> = &'a dyn Fn(u64, usize) -> Figure;

impl ThreadedWork {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Case(listed) => listed.idea.name,
        }
    }

    /// Each number of threads, on the largest input.
    pub fn by_count<'a>(
        &self,
        session: &mut Session,
        problem: &'a dyn AnyProblem,
    ) -> Result<SweepExperiments<'a>> {
        let most = threads::count();
        let counts: Vec<usize> =
            (1..=most).filter(|&count| count <= 8 || count.is_power_of_two() || count == most).collect();
        let (largest, unit) = self.largest_size(problem);
        let place = |_, count| Figure::Point { curve: self.name().into(), x: count as u64 };
        Ok(SweepExperiments {
            description: SweepRecord {
                kind: SweepKind::ThreadCount,
                summary: format!("{}, at {} {unit}.", self.describe(problem), whole(largest)),
                axis: "threads".into(),
                ..SweepRecord::default()
            },
            experiments: self.experiments(session, problem, &[largest], &counts, &place)?,
        })
    }

    /// One thread against all, as the input grows.
    pub fn by_size<'a>(
        &self,
        session: &mut Session,
        problem: &'a dyn AnyProblem,
    ) -> Result<SweepExperiments<'a>> {
        let (largest, unit) = self.largest_size(problem);
        let smallest = if let Self::Case(_) = self { *problem.about().size.range.start() } else { 1 };
        let sizes = (0..SIZES).rev().map(|halvings| largest >> halvings);
        let sizes: Vec<u64> = sizes.filter(|&size| size >= smallest.max(1)).collect();
        let place = |x, count| Figure::Point { curve: several(count, "thread"), x };
        Ok(SweepExperiments {
            description: SweepRecord {
                kind: SweepKind::ThreadPayoff,
                summary: format!("{}, on one thread and on all.", self.describe(problem)),
                axis: unit.into(),
                ..SweepRecord::default()
            },
            experiments: self.experiments(session, problem, &sizes, &[1, threads::count()], &place)?,
        })
    }

    fn describe(&self, problem: &dyn AnyProblem) -> String {
        let workload = problem.workloads()[0].name;
        match self {
            Self::Batch => {
                format!("A batch of `{workload}` cases, from text to answers, by the default strategy")
            }
            Self::Case(listed) => format!("One `{workload}` case, solving only, by `{}`", listed.idea.name),
        }
    }

    fn largest_size(&self, problem: &dyn AnyProblem) -> (u64, &'static str) {
        let about = problem.about();
        match self {
            Self::Batch => {
                let bytes = Cases::of_workload(problem, &problem.workloads()[0]).text().len();
                (
                    (about.timed_cases * BATCH_BYTES.div_ceil(bytes).next_power_of_two()) as u64,
                    "cases in the batch",
                )
            }
            Self::Case(listed) => {
                let limit = listed.idea.size_limit.unwrap_or(*about.size.range.end());
                (limit.min(about.size.judge * CASE_SCALE), about.size.unit)
            }
        }
    }

    /// An experiment among these numbers of threads at each size, unless the work is known to be wrong.
    fn experiments<'a>(
        &self,
        session: &mut Session,
        problem: &'a dyn AnyProblem,
        sizes: &[u64],
        counts: &[usize],
        place: Place,
    ) -> Result<Vec<Experiment<'a>>> {
        let (about, workload) = (problem.about(), &problem.workloads()[0]);
        let experiment = |session: &Session, input: &StoredCases<'a>, answers: &Answers, job: Job, size| {
            let mut experiment = Experiment::new(input, Effort::SWEEP_BUDGET);
            for &threads in counts {
                let job = answers.hold(Job { threads, ..job.clone() }, input.cases.count());
                let case_ns = session.case_ns(input, &job)?;
                experiment.add(place(size, threads), None, job, case_ns);
            }
            anyhow::Ok(experiment)
        };
        let mut experiments = Vec::new();
        match *self {
            // The default strategy may be the one that has failed.
            Self::Batch if session.any_has_failed(problem) => {}
            // The workload's own cases are repeated up to the largest size, and cut into batches of each.
            Self::Batch => {
                let distinct = session.store(problem, Cases::of_workload(problem, workload))?;
                let copies = sizes[sizes.len() - 1] as usize / about.timed_cases;
                let answers = session.check(&distinct, &[], &[], None)?.repeat(copies);
                let mut input = session.store(problem, distinct.cases.repeat(copies))?;
                for &size in sizes.iter().rev() {
                    input.cases.truncate(about.timed_cases.max(size as usize));
                    input.cases.name = format!("{}/{} in batches of {size}", about.name, workload.name);
                    let job = Job::new(Work::Answer, size as usize);
                    experiments.insert(0, experiment(session, &input, &answers, job, size)?);
                }
            }
            Self::Case(listed) => {
                let contender = super::plan::Contender::Strategy(listed);
                for &size in sizes {
                    let count = (about.timed_cases as u64 * about.size.judge / size).clamp(2, 4096) as usize;
                    let name = format!("{}/{} at {size} {}", about.name, workload.name, about.size.unit);
                    let input =
                        session.store(problem, Cases::generate(name, workload.write_case, size, count))?;
                    let answers = session.check(&input, &[contender], &[], None)?;
                    if session.has_failed(problem, &contender) {
                        return Ok(Vec::new());
                    }
                    experiments.push(experiment(session, &input, &answers, contender.job(1), size)?);
                }
            }
        }
        Ok(experiments)
    }
}
