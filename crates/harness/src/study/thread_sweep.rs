//! What threads gain: by their number, and by the size of the input.

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::threads;
use triathlon_record::units::{several, whole};
use triathlon_record::{SweepKind, SweepRecord};

use super::check::{Answers, Conditions};
use super::effort::Effort;
use super::experiment::{Experiment, Figure};
use super::input::{CaseTexts, MOST_CASES};
use super::plan::{Contender, ThreadedWork};
use super::session::{Session, StoredCases};
use super::sweep::{SweepExperiments, quick_enough};
use crate::timing::{Job, Work};

/// The largest batch has at least this much text, unless that is too many cases or takes too long.
const BATCH_BYTES: usize = 16 << 20;
const LONGEST_BATCH_NS: f64 = 1e9;
/// The largest single case is this many times the usual size, where the problem goes that far.
const CASE_SCALE: u64 = 100;
/// How many sizes there are. Each is half of the next.
const SIZES: u32 = 10;

/// An experiment at each size. Its series are the numbers of threads, and have no place in the record yet.
type BySize<'a> = Vec<(u64, Experiment<'a>)>;

/// Each number of threads, on the largest input.
pub fn by_count<'a>(
    session: &mut Session,
    problem: &'a dyn AnyProblem,
    work: ThreadedWork,
) -> Result<SweepExperiments<'a>> {
    let most = threads::count();
    let counts: Vec<usize> =
        (1..=most).filter(|&count| count <= 8 || count.is_power_of_two() || count == most).collect();
    let (what, unit) = describe(problem, work);
    let sized = experiments(session, problem, work, 1, &counts)?;
    let largest = whole(sized.last().map_or(0, |(size, _)| *size));
    let (summary, axis) = (format!("{what}, at {largest} {unit}."), "threads".into());
    Ok(SweepExperiments {
        description: SweepRecord { kind: SweepKind::ThreadCount, summary, axis, ..SweepRecord::default() },
        experiments: placed(sized, |_, threads| Figure::Point {
            curve: work.name().into(),
            x: threads as u64,
        }),
    })
}

/// One thread against all, as the input grows.
pub fn by_size<'a>(
    session: &mut Session,
    problem: &'a dyn AnyProblem,
    work: ThreadedWork,
) -> Result<SweepExperiments<'a>> {
    let (what, unit) = describe(problem, work);
    let sized = experiments(session, problem, work, SIZES, &[1, threads::count()])?;
    let (summary, axis) = (format!("{what}, on one thread and on all."), unit.into());
    Ok(SweepExperiments {
        description: SweepRecord { kind: SweepKind::ThreadPayoff, summary, axis, ..SweepRecord::default() },
        experiments: placed(sized, |x, threads| Figure::Point { curve: several(threads, "thread"), x }),
    })
}

/// The work in words, and the unit of its size.
fn describe(problem: &dyn AnyProblem, work: ThreadedWork) -> (String, &'static str) {
    let workload = problem.workloads()[0].name;
    match work {
        ThreadedWork::Batch => (
            format!("A batch of `{workload}` cases, from text to answers, by the default strategy"),
            "cases in the batch",
        ),
        ThreadedWork::Case(listed) => (
            format!("One `{workload}` case, solving only, by `{}`", listed.idea.name),
            problem.about().size.unit,
        ),
    }
}

/// Gives each series its place in the record, by its size and its number of threads.
fn placed<'a>(sized: BySize<'a>, figure: impl Fn(u64, usize) -> Figure) -> Vec<Experiment<'a>> {
    let place = |(size, mut experiment): (u64, Experiment<'a>)| {
        experiment.series.iter_mut().for_each(|series| series.figure = figure(size, series.job.threads));
        experiment
    };
    sized.into_iter().map(place).collect()
}

/// Experiments at up to so many sizes, ascending, each among these numbers of threads.
fn experiments<'a>(
    session: &mut Session,
    problem: &'a dyn AnyProblem,
    work: ThreadedWork,
    sizes: u32,
    counts: &[usize],
) -> Result<BySize<'a>> {
    match work {
        // The default strategy may be the one that has failed.
        ThreadedWork::Batch if session.any_has_failed(problem) => Ok(Vec::new()),
        ThreadedWork::Batch => on_batches(session, problem, sizes, counts),
        ThreadedWork::Case(listed) => on_cases(session, problem, listed, sizes, counts),
    }
}

/// The workload's own cases are repeated up to the largest size, and cut into batches of each.
fn on_batches<'a>(
    session: &mut Session,
    problem: &'a dyn AnyProblem,
    sizes: u32,
    counts: &[usize],
) -> Result<BySize<'a>> {
    let distinct = session.store(problem, CaseTexts::of_workload(problem, &problem.workloads()[0]))?;
    let count = distinct.cases.count();
    let lap_ns = count as f64 * session.case_ns(&distinct, &Job::new(Work::Answer, count))?;
    let most_copies = (MOST_CASES / count).min((LONGEST_BATCH_NS / lap_ns) as usize).max(1);
    let copies =
        BATCH_BYTES.div_ceil(distinct.cases.text().len()).next_power_of_two().min(1 << most_copies.ilog2());
    let answers = session.check(&distinct, &[], Conditions::in_calls_of(1))?.repeat(copies);
    let (mut input, mut sized) = (session.store(problem, distinct.cases.repeat(copies))?, Vec::new());
    for size in (0..sizes).map(|halvings| (count * copies) >> halvings).filter(|&size| size > 0) {
        input.cases.truncate(count.max(size));
        input.cases.name = format!("{} in batches of {size}", distinct.cases.name);
        let job = Job::new(Work::Answer, size);
        sized.insert(0, (size as u64, among(counts, session, &input, &answers, None, job)?));
    }
    Ok(sized)
}

/// The cases grow until they are as large as can be, or take too long. The largest `sizes` are kept.
fn on_cases<'a>(
    session: &mut Session,
    problem: &'a dyn AnyProblem,
    listed: Listed,
    sizes: u32,
    counts: &[usize],
) -> Result<BySize<'a>> {
    let (about, workload, contender) =
        (problem.about(), &problem.workloads()[0], Contender::Strategy(listed));
    let largest =
        listed.idea.size_limit.unwrap_or(*about.size.range.end()).min(about.size.judge * CASE_SCALE);
    let mut inputs = Vec::new();
    for size in (0..SIZES)
        .rev()
        .map(|halvings| largest >> halvings)
        .filter(|&size| size >= 1.max(*about.size.range.start()))
    {
        let count = (about.timed_cases as u64 * about.size.judge / size).clamp(2, 4096) as usize;
        let name = format!("{}/{} at {size} {}", about.name, workload.name, about.size.unit);
        let input = session.store(problem, CaseTexts::generate(name, workload.write_case, size, count))?;
        if quick_enough(session, &input, &[listed], 1)?.is_empty() {
            break;
        }
        inputs.push((size, input));
        inputs.drain(..inputs.len().saturating_sub(sizes as usize));
    }
    let mut sized = Vec::new();
    for (size, input) in inputs {
        let answers = session.check(&input, &[contender], Conditions::in_calls_of(1))?;
        if !session.has_failed(problem, &contender) {
            sized.push((size, among(counts, session, &input, &answers, Some(contender), contender.job(1))?));
        }
    }
    Ok(sized)
}

/// An experiment in which one job takes turns on each of these numbers of threads.
fn among<'a>(
    counts: &[usize],
    session: &Session,
    input: &StoredCases<'a>,
    answers: &Answers,
    contender: Option<Contender>,
    job: Job,
) -> Result<Experiment<'a>> {
    let mut experiment = Experiment::new(input, Effort::SWEEP_BUDGET);
    for &threads in counts {
        let job = answers.with_digests(Job { threads, ..job.clone() }, input.cases.count());
        let case_ns = session.case_ns(input, &job)?;
        experiment.add(Figure::Row, contender, job, case_ns);
    }
    Ok(experiment)
}
