//! Strategies ranked on one input.

use std::time::Duration;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::scan::Parser;
use triathlon_record::{Isolation, Notice, Pair, Pass, ProblemRecord, Record, Row, WorkloadRecord};

use super::admission::{Admitted, Patience};
use super::describe;
use super::effort::Effort;
use super::input::{CaseTexts, Input};
use super::passes::Passes;
use super::plan::Contender;
use super::session::Session;
use super::workload::{Design, WorkloadExperiment};
use crate::worker::Workers;
use crate::{App, Error};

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
    let patience = Patience { file_ns: Effort::FILE_NS, case_limit: time_limit };
    let admitted = session.admit(problem, cases, &strategies, patience)?;
    let Admitted { ref input, ref strategies, conditions } = admitted;

    let parsers = [Contender::Parser(Parser::Vector)];
    let contenders: Vec<_> = strategies.iter().map(|&(listed, _)| Contender::Strategy(listed)).collect();
    let answers = &session.check(input, &[&contenders[..], &parsers].concat(), conditions)?;
    if contenders.iter().all(|contender| session.has_failed(problem, contender)) {
        let fault = "no strategy is left to time".into();
        return Err(Error::Wrong { input: input.cases.name.clone(), fault }.into());
    }
    let design = Design { strategies, parsers: &parsers, answers, conditions, replays: false };
    let mut workload = WorkloadExperiment::new(&session, input, &design)?;
    let mut passes = Passes::prepare(&mut session, &mut [&mut workload.experiment]);
    while passes.advance(&session, &mut [&mut workload.experiment])? {}

    let name = problem.about().name.into();
    let problems =
        vec![ProblemRecord { name, workloads: vec![workload.record()], ..ProblemRecord::default() }];
    let mut record = Record { notices: session.notices, passes: passes.done, problems, ..Record::default() };
    record.derive();
    let workload = record.problems.remove(0).workloads.remove(0);
    record.notices.extend(admitted.learnable_notice(session.program));
    Ok(Ranking { workload, notices: record.notices, passes: record.passes, isolation: passes.isolation })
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
