//! A run of the study, from its plan to a finished record.

use anyhow::Result;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::threads;
use triathlon_core::vector::{self, Level};
use triathlon_record::{Notice, ProblemRecord, Record, Scope, SweepRecord, WorkloadRecord};

use super::admission::Admitted;
use super::check::Conditions;
use super::effort::Effort;
use super::experiment::Experiment;
use super::passes::Passes;
use super::plan::{Plan, PlannedSweep, SweepAxis};
use super::planned_workload::PlannedWorkload;
use super::session::Session;
use super::sweep::SweepExperiments;
use super::workload::{Design, WorkloadExperiment};
use super::{describe, thread_sweep};
use crate::shell::shell_words;
use crate::strategy_files::Sources;
use crate::worker::Workers;
use crate::{App, Error};

/// A further kind of measurement, made on each workload after the passes.
pub trait Instrument {
    /// What the progress line calls it.
    fn name(&self) -> &'static str;

    /// Clears away what it left in an earlier run. It is called once that run's record has been replaced.
    fn begin(&self) -> Result<()> {
        Ok(())
    }

    /// Adds its figures to the workload's record. A notice says what it had to leave out.
    fn measure(
        &self,
        session: &Session,
        experiment: &Experiment,
        record: &mut WorkloadRecord,
    ) -> Result<Option<Notice>>;
}

/// A study whose inputs are made and whose answers are checked.
pub struct Study<'a, 's> {
    pub session: Session<'s>,
    pub workloads: Vec<WorkloadExperiment<'a>>,
    sweeps: Vec<(&'a dyn AnyProblem, SweepExperiments<'a>)>,
    /// The record without its figures.
    blank: Record,
}

impl App {
    /// Runs a plan for the suite's problems as the `study` command does, and returns the record.
    /// The program must call [`App::serve_as_worker`].
    pub fn study(&self, plan: &Plan) -> Result<Record, Error> {
        let run = || {
            let effort = Effort::of_study(plan.quick);
            let session =
                Session::new(self.suite.name, Workers::new(self)?, effort, &|fault| Err(fault.to_error()));
            let scope = Scope { quick: plan.quick, ..Scope::default() };
            Study::prepare(self, session, plan, scope)?.run(&[], &mut |_| Ok(()))
        };
        run().map_err(Error::recover)
    }
}

impl<'a, 's> Study<'a, 's> {
    /// Makes every input, and checks every contender on it. Nothing is timed yet.
    pub fn prepare(app: &App, mut session: Session<'s>, plan: &Plan<'a>, scope: Scope) -> Result<Self> {
        let mut blank = describe::blank_record(app.build(), scope, &plan.problems())?;
        let sources = Sources::of(app.suite);
        blank.problems.iter_mut().for_each(|problem| sources.add_to(problem));
        session.note(left_out(plan));
        session.progress.stage("checking", plan.workloads.len() + plan.sweeps.len());
        let mut workloads: Vec<WorkloadExperiment> = Vec::new();
        for planned in &plan.workloads {
            let name = planned.problem.about().name;
            let is_first = workloads.last().is_none_or(|last| last.experiment.problem.about().name != name);
            workloads.push(prepare_workload(&mut session, planned, is_first || !plan.quick)?);
        }
        let prepare =
            |planned: &PlannedSweep<'a>| Ok((planned.problem, prepare_sweep(&mut session, planned)?));
        let sweeps = plan.sweeps.iter().map(prepare).collect::<Result<_>>()?;
        Ok(Self { session, workloads, sweeps, blank })
    }

    /// Makes the passes and then uses the instruments. The record goes to `save` after every step, and
    /// is marked finished only the last time.
    pub fn run(
        mut self,
        instruments: &[&dyn Instrument],
        save: &mut dyn FnMut(&Record) -> Result<()>,
    ) -> Result<Record> {
        let mut passes =
            Passes::prepare(&mut self.session, &mut experiments(&mut self.workloads, &mut self.sweeps));
        let mut record = self.blank.clone();
        while passes.advance(&self.session, &mut experiments(&mut self.workloads, &mut self.sweeps))? {
            record = self.record(&passes);
            save(&derived(&record, &self.session))?;
        }
        for instrument in instruments {
            instrument.begin()?;
            self.session.progress.stage(instrument.name(), self.workloads.len());
            // The plan lists workloads problem by problem, as the record does.
            let records = record.problems.iter_mut().flat_map(|problem| &mut problem.workloads);
            for (WorkloadExperiment { experiment, .. }, workload) in self.workloads.iter().zip(records) {
                self.session.progress.step(&*experiment.name);
                let notice = instrument.measure(&self.session, experiment, workload)?;
                self.session.note(notice);
            }
            save(&derived(&record, &self.session))?;
        }
        record.scope.finished = true;
        let record = derived(&record, &self.session);
        save(&record)?;
        Ok(record)
    }

    /// The samples so far, with the workloads in the order of the plan.
    fn record(&self, passes: &Passes) -> Record {
        let filled = |blank: &ProblemRecord| {
            let is_its = |problem: &dyn AnyProblem| problem.about().name == blank.name;
            let workloads = self.workloads.iter().filter(|workload| is_its(workload.experiment.problem));
            let sweeps = self.sweeps.iter().filter(|(problem, _)| is_its(*problem));
            ProblemRecord {
                workloads: workloads.map(WorkloadExperiment::record).collect(),
                sweeps: sweeps
                    .map(|(_, sweep)| sweep.record())
                    .filter(|sweep| !sweep.curves.is_empty())
                    .collect(),
                ..blank.clone()
            }
        };
        Record {
            isolation: passes.isolation,
            passes: passes.done.clone(),
            problems: self.blank.problems.iter().map(filled).collect(),
            ..self.blank.clone()
        }
    }
}

fn derived(samples: &Record, session: &Session) -> Record {
    let mut record = Record { notices: session.notices.clone(), ..samples.clone() };
    record.derive();
    record
}

fn experiments<'e, 'a>(
    workloads: &'e mut [WorkloadExperiment<'a>],
    sweeps: &'e mut [(&'a dyn AnyProblem, SweepExperiments<'a>)],
) -> Vec<&'e mut Experiment<'a>> {
    let of_sweeps = sweeps.iter_mut().flat_map(|(_, sweep)| &mut sweep.experiments);
    workloads.iter_mut().map(|workload| &mut workload.experiment).chain(of_sweeps).collect()
}

fn prepare_workload<'a>(
    session: &mut Session,
    planned: &PlannedWorkload<'a>,
    replays: bool,
) -> Result<WorkloadExperiment<'a>> {
    session.progress.step(planned.path());
    let admitted = planned.admit(session)?;
    let Admitted { input, strategies, .. } = &admitted;
    let lower_levels: &Vec<Level> =
        &vector::levels().skip_while(|&level| level != vector::level()).skip(1).collect();
    let conditions = Conditions { lower_levels, ..admitted.conditions };
    let answers = session.check(input, &planned.admitted_contenders(&admitted), conditions);
    let answers = &answers.map_err(|error| planned.locate(error))?;
    // A replay fills a call with copies of its first case.
    let replays = replays && (conditions.cases_per_call == 1 || input.cases.are_alike());
    let design = Design { strategies, parsers: &planned.parsers(), answers, conditions, replays };
    let mut prepared = WorkloadExperiment::new(session, input, &design)?;
    prepared.description = planned.describe(session.program, &admitted, prepared.description);
    session.note(admitted.learnable_notice(session.program));
    Ok(prepared)
}

fn prepare_sweep<'a>(session: &mut Session, planned: &PlannedSweep<'a>) -> Result<SweepExperiments<'a>> {
    session.progress.step(planned.path());
    let mut sweep = match &planned.axis {
        SweepAxis::Declared(sweep, strategies) => {
            SweepExperiments::declared(session, planned.problem, sweep, strategies)
        }
        SweepAxis::ThreadCount(work) => thread_sweep::by_count(session, planned.problem, *work),
        SweepAxis::ThreadPayoff(work) => thread_sweep::by_size(session, planned.problem, *work),
    }?;
    // A hyphen is special only between brackets.
    let command = shell_words([
        "cargo",
        "bench",
        "--",
        &format!("{}/", regex_lite::escape(&planned.path()).replace("\\-", "-")),
    ]);
    sweep.description = SweepRecord { name: planned.name(), command, ..sweep.description };
    Ok(sweep)
}

fn left_out(plan: &Plan) -> Option<Notice> {
    if plan.quick {
        let message =
            "This was a quick run: fewer passes, no sweeps, and replay on one workload per problem.";
        Some(Notice::skipped(message, "Leave out --quick for the whole study."))
    } else {
        let message = "The thread sweeps are left out: only one thread is available.";
        (threads::count() == 1).then(|| Notice::skipped(message, "Run on a machine with more."))
    }
}
