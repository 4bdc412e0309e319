//! What threads gain: by their number, and by the size of the input.

use std::iter;

use super::contest::Contest;
use super::crossover::{self, Station};
use super::input::chunks;
use super::schedule::Effort;
use super::{Contender, Error, Input, Job, Subject, Timings};
use crate::batch::Layout;
use crate::catalog::{AnyProblem, Listed};
use crate::record::{Curve, Point, SweepKind, SweepRecord};
use crate::threads;

/// The largest batch has at least this much text.
const BATCH_BYTES: usize = 16 << 20;
/// The largest single case is this many times the judge's size, where the suite goes that far.
const CASE_SCALE: u64 = 100;

/// The work that is spread over threads.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spread {
    /// A batch, from text to answers, by the default strategy.
    Batch,
    /// One case, by a threaded strategy.
    Case(Listed),
}

impl Spread {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Case(listed) => listed.idea.name,
        }
    }

    /// Times at each number of threads, on the largest input.
    pub fn by_count(&self, problem: &dyn AnyProblem) -> Result<SweepRecord, Error> {
        let most = threads::count();
        let counts: Vec<usize> =
            (1..=most).filter(|&count| count <= 8 || count.is_power_of_two() || count == most).collect();
        let (sizes, unit) = self.sizes(problem);
        let largest = sizes[sizes.len() - 1];
        let timings = self.time(problem, &[largest], &counts)?.remove(0);
        let point = |(index, &count)| Point { x: count as u64, time_ns: timings.time(index) };
        Ok(SweepRecord {
            kind: SweepKind::ThreadCount,
            summary: format!("{}, at {} {unit}.", self.describe(problem), super::whole(largest)),
            axis: "threads".into(),
            curves: vec![Curve {
                name: self.name().into(),
                points: counts.iter().enumerate().map(point).collect(),
            }],
            ..SweepRecord::default()
        })
    }

    /// One thread against all, as the input grows.
    pub fn by_size(&self, problem: &dyn AnyProblem) -> Result<SweepRecord, Error> {
        let names = ["1 thread".to_owned(), format!("{} threads", threads::count())];
        let (sizes, unit) = self.sizes(problem);
        let timings = self.time(problem, &sizes, &[1, threads::count()])?;
        let station = |(x, timings)| Station { x, names: names.to_vec(), timings };
        let stations: Vec<_> = iter::zip(sizes, timings).map(station).collect();
        Ok(SweepRecord {
            kind: SweepKind::ThreadPayoff,
            summary: format!("{}, on one thread and on all.", self.describe(problem)),
            axis: unit.into(),
            curves: crossover::curves(&stations),
            crossovers: crossover::payoff(&stations, &names[0], &names[1]).into_iter().collect(),
            ..SweepRecord::default()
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

    /// Sizes that halve from the largest, ascending, and their unit.
    fn sizes(&self, problem: &dyn AnyProblem) -> (Vec<u64>, &'static str) {
        let about = problem.about();
        let (largest, smallest, unit) = match self {
            Self::Batch => {
                let copies =
                    BATCH_BYTES.div_ceil(Input::workload(problem, &problem.workloads()[0]).text.len());
                ((about.timed_cases * copies.next_power_of_two()) as u64, 1, "cases in the batch")
            }
            Self::Case(listed) => {
                let limit = listed.idea.size_limit.unwrap_or(*about.size.range.end());
                (
                    limit.min(about.size.judge * CASE_SCALE),
                    (*about.size.range.start()).max(1),
                    about.size.unit,
                )
            }
        };
        let mut sizes: Vec<u64> =
            (0..10).map(|halvings| largest >> halvings).filter(|&size| size >= smallest).collect();
        sizes.reverse();
        (sizes, unit)
    }

    /// A contest among thread counts at each size.
    fn time(&self, problem: &dyn AnyProblem, sizes: &[u64], counts: &[usize]) -> Result<Vec<Timings>, Error> {
        match self {
            Self::Batch => time_batches(problem, sizes, counts),
            Self::Case(listed) => {
                sizes.iter().map(|&size| time_case(problem, *listed, size, counts)).collect()
            }
        }
    }
}

/// The workload's own cases, repeated up to the largest size, are cut into batches of each size.
fn time_batches(problem: &dyn AnyProblem, sizes: &[u64], counts: &[usize]) -> Result<Vec<Timings>, Error> {
    let distinct = Input::workload(problem, &problem.workloads()[0]);
    let mut expected = String::new();
    let answers = Subject::new(problem, &distinct)?.cases.reference_answers();
    answers.iter().flatten().for_each(|answer| answer.write_line(&mut expected));
    let copies = sizes[sizes.len() - 1] as usize / answers.len();
    let input = distinct.repeat(copies);
    let subject = &Subject::new(problem, &input)?;
    if problem.answer(&input.text, Layout::Batch, None)? != expected.repeat(copies) {
        return Err(subject.wrong("a batch on all threads differs from the reference".into()));
    }
    let contest = |&size: &u64| {
        let in_batches = move |cases| {
            let answer =
                |batch| problem.answer(subject.input.slice(batch), Layout::Batch, None).unwrap_or_default();
            let digest = |answers: String| xxhash_rust::xxh3::xxh3_64(answers.as_bytes());
            Some(chunks(cases, size as usize).map(answer).map(digest).fold(0, u64::wrapping_add))
        };
        let jobs =
            counts.iter().map(|&count| Job::new(format!("{count} threads"), in_batches).on_threads(count));
        Contest::new(subject, size as usize, jobs).run(Effort::LARGE)
    };
    sizes.iter().map(contest).collect()
}

fn time_case(
    problem: &dyn AnyProblem,
    listed: Listed,
    size: u64,
    counts: &[usize],
) -> Result<Timings, Error> {
    let (about, contender) = (problem.about(), Contender::Strategy(listed));
    let cases = (about.timed_cases as u64 * about.size.judge / size).max(2) as usize;
    let name = format!("{} {} of {}", size, about.size.unit, about.name);
    let input = Input::generate(name, problem.workloads()[0].write_case, size, cases);
    let subject = Subject::new(problem, &input)?;
    subject.check(&[contender])?;
    let jobs = counts.iter().map(|&count| subject.job(&contender).on_threads(count));
    Contest::new(&subject, subject.grain(), jobs).run(Effort::LARGE)
}
