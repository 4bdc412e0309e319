//! Strategies ranked on one input.

use std::time::Duration;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::scan::Parser;
use triathlon_record::units::whole;
use triathlon_record::{
    Isolation, Notice, NoticeKind, Pair, Pass, ProblemRecord, Record, Row, WorkloadRecord,
};

use super::check::Conditions;
use super::describe;
use super::effort::Effort;
use super::input::{CaseTexts, Input};
use super::passes::Passes;
use super::plan::Contender;
use super::session::{CalibrationLimits, Session, SkipReason, StoredCases};
use super::workload::{Design, WorkloadExperiment};
use crate::timing::{Calibration, Job, Work};
use crate::worker::{TaskError, Workers};
use crate::{App, Error};

/// The reference runs once where a strategy runs in every pass, so it may take this many times as long.
const REFERENCE_ALLOWANCE: u32 = 8;

/// What [`rank`] found. It displays as a table.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The rows, fastest first, with every pair's verdict and the control.
    pub workload: WorkloadRecord,
    /// Warnings, and what was left out.
    pub notices: Vec<Notice>,
    /// The passes. Every row has one sample from each.
    pub passes: Vec<Pass>,
    /// What set one pass apart from the next.
    pub isolation: Isolation,
}

/// Checks the strategies against the reference, then times them in this process.
///
/// It takes a few seconds. Threaded strategies get [`threads::count`](crate::threads::count) threads,
/// and all others one. Its intervals leave out what differs between processes and between code
/// layouts; those of [`App::rank`] don't.
pub fn rank(problem: &dyn AnyProblem, input: &Input, strategies: &[Listed]) -> Result<Ranking, Error> {
    rank_with("triathlon", Workers::in_this_process(), problem, input, strategies)
}

impl App {
    /// Ranks strategies of one of the suite's problems as the `rank` command does, in worker processes.
    /// The program must call [`App::serve_as_worker`].
    pub fn rank(
        &self,
        problem: &dyn AnyProblem,
        input: &Input,
        strategies: &[Listed],
    ) -> Result<Ranking, Error> {
        rank_with(self.suite.name, Workers::new(self), problem, input, strategies)
    }
}

fn rank_with(
    program: &'static str,
    workers: Result<Workers>,
    problem: &dyn AnyProblem,
    input: &Input,
    strategies: &[Listed],
) -> Result<Ranking, Error> {
    let workers = workers.map_err(Error::recover)?;
    let session = Session::new(program, workers, Effort::RANK, &|fault| Err(fault.to_error()));
    rank_in(session, problem, input.cases(problem)?, strategies, None).map_err(Error::recover)
}

/// A strategy that needs longer than `time_limit` for a case is left out.
pub fn rank_in(
    mut session: Session,
    problem: &dyn AnyProblem,
    cases: CaseTexts,
    strategies: &[Listed],
    time_limit: Option<Duration>,
) -> Result<Ranking> {
    describe::validate(problem)?;
    let mut strategies = strategies.to_vec();
    strategies.sort_by_key(|listed| listed.index);
    strategies.dedup_by_key(|listed| listed.index);
    session.progress.stage("checking", 1);
    let mut input = session.store(problem, cases)?;
    let is_file = input.cases.count_in_file.is_some();
    let cases_per_call = if is_file { input.cases.group_size() } else { problem.about().counted_cases };
    // A file's cases need not be alike, so every strategy must be able to take all that are kept.
    let enough_ns = if is_file { session.effort.budget.job_ns } else { CalibrationLimits::SAMPLE.enough_ns };
    let limits = CalibrationLimits {
        enough_ns,
        limit: time_limit.map(|limit| limit + Duration::from_nanos(enough_ns as u64)),
    };
    let strategies = fit_strategies(&mut session, &input, &strategies, cases_per_call, limits)?;
    let stand_in = if is_file { shorten(&mut session, &mut input, &strategies, limits)? } else { None };

    let parsers = [Contender::Parser(Parser::Vector)];
    let contenders: Vec<_> = strategies.iter().map(|&(listed, _)| Contender::Strategy(listed)).collect();
    let conditions = Conditions { cases_per_call, single_cases: true, lower_levels: &[], stand_in };
    let answers = &session.check(&input, &[&contenders[..], &parsers].concat(), conditions)?;
    if contenders.iter().all(|contender| session.has_failed(problem, contender)) {
        let fault = "no strategy is left to time".into();
        return Err(Error::Wrong { input: input.cases.name, fault }.into());
    }
    let design = Design { strategies: &strategies, parsers: &parsers, answers, conditions, replays: false };
    let mut workload = WorkloadExperiment::new(&session, &input, &design)?;
    if is_file {
        workload.experiment.take_every_case();
    }
    let mut passes = Passes::prepare(&mut session, &mut [&mut workload.experiment]);
    while passes.advance(&session, &mut [&mut workload.experiment])? {}

    let name = problem.about().name.into();
    let problems =
        vec![ProblemRecord { name, workloads: vec![workload.record()], ..ProblemRecord::default() }];
    let mut record = Record { notices: session.notices, passes: passes.done, problems, ..Record::default() };
    record.derive();
    let workload = record.problems.remove(0).workloads.remove(0);
    record.notices.extend(learnable(session.program, &input, &workload));
    Ok(Ranking { workload, notices: record.notices, passes: record.passes, isolation: passes.isolation })
}

/// The strategies that can take this input. Each of the others gets a notice.
fn fit_strategies(
    session: &mut Session,
    input: &StoredCases,
    strategies: &[Listed],
    cases_per_call: usize,
    limits: CalibrationLimits,
) -> Result<Vec<(Listed, Calibration)>> {
    let (mut fit, mut last_reason) = (Vec::new(), None);
    for (listed, calibration) in session.screen(input, strategies, cases_per_call, limits)? {
        let (reason, next_step) = match calibration {
            Ok(calibration) => {
                fit.push((listed, calibration));
                continue;
            }
            Err(SkipReason::TooLarge) => ("a case is beyond its size limit", "Rank it on smaller cases."),
            Err(SkipReason::TooSlow) => {
                ("it is too slow on this input", "Raise --time-limit to wait for it.")
            }
        };
        last_reason =
            Some(Notice::skipped(format!("`{}` is left out: {reason}.", listed.idea.name), next_step));
        session.note(last_reason.clone());
    }
    match last_reason.filter(|_| fit.is_empty()) {
        Some(Notice { message, next_step, .. }) => {
            Err(Error::Nothing(format!("no strategy can take this input. {message} {next_step}")).into())
        }
        None => Ok(fit),
    }
}

/// Keeps as many of a file's first cases as all strategies and the reference get through in time.
/// Returns a strategy to stand in for the reference, if that can't manage even one.
fn shorten(
    session: &mut Session,
    input: &mut StoredCases,
    strategies: &[(Listed, Calibration)],
    limits: CalibrationLimits,
) -> Result<Option<Listed>> {
    input.cases.truncate(strategies.iter().map(|(_, time)| time.cases).min().unwrap_or(1));
    let limits = CalibrationLimits {
        enough_ns: limits.enough_ns * f64::from(REFERENCE_ALLOWANCE),
        limit: limits.limit.map(|limit| limit * REFERENCE_ALLOWANCE),
    };
    let mut stand_in = None;
    match session.calibrate(input, &Job::new(Work::Reference, 1), limits)? {
        Ok(calibration) => input.cases.truncate(calibration.cases),
        Err(TaskError::TooSlow { .. }) => {
            stand_in = strategies.iter().map(|&(listed, _)| listed).min_by_key(|listed| listed.index)
        }
        // The check reports it.
        Err(TaskError::Panic(_) | TaskError::WrongAnswer(_)) => {}
        Err(failure) => return Err(anyhow::Error::new(failure).context("the reference failed")),
    }
    session.note(stand_in.map(|listed| {
        Notice::skipped(
            format!(
                "The reference is too slow on this input, so answers were held to those of `{}`.",
                listed.idea.name
            ),
            "Raise --time-limit to wait for it.",
        )
    }));
    let (kept, all) = (input.cases.count(), input.cases.count_in_file.unwrap_or(0));
    session.note((kept < all).then(|| {
        let [kept, all] = [kept, all].map(|count| whole(count as u64));
        Notice::skipped(
            format!("Only the first {kept} of {all} cases were timed, to keep to a few seconds."),
            "Leaving out the slowest strategies with --strategy may take in more.",
        )
    }));
    Ok(stand_in)
}

/// Warns of a file that the branch predictor can learn: a few cases that are not huge, or any number
/// that add up to very little work.
fn learnable(program: &str, input: &StoredCases, workload: &WorkloadRecord) -> Option<Notice> {
    let (about, cases, bytes) = (input.problem.about(), input.cases.count(), input.cases.text().len());
    let slowest_ns = workload.strategies.iter().map(|row| row.time_ns.value).fold(0.0, f64::max);
    let few = cases < about.timed_cases && bytes < 1 << 20;
    let slight = bytes < 64 << 10 && slowest_ns * (cases as f64) < 1e6;
    (input.cases.count_in_file.is_some() && (few || slight)).then(|| Notice {
        kind: NoticeKind::Learnable,
        message: format!("{} is small enough for the branch predictor to learn by heart, which flatters strategies that branch.", input.cases.name),
        next_step: format!("Go by the first call, or rank distinct cases with --batch, such as `{program} gen {} --count {}` writes.", about.name, about.timed_cases),
    })
}

impl Ranking {
    /// The winner against the runner-up.
    pub fn verdict(&self) -> Option<&Pair> {
        self.workload.pairs.first()
    }

    /// Whether a row is separated from the fastest.
    pub fn is_behind(&self, row: &Row) -> bool {
        self.workload.is_behind(&row.name)
    }
}
