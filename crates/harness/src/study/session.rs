//! What a ranking and a study have in common: workers, progress, notices, and who has failed.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::scan::Parser;
use triathlon_record::{Notice, NoticeKind};

use super::effort::Effort;
use super::fault::Fault;
use super::input::CaseTexts;
use super::plan::Contender;
use super::progress::Progress;
use crate::Error;
use crate::timing::{Calibration, Job};
use crate::worker::{Excerpt, Task, TaskError, Workers};

/// Calibration on generated cases stops after this long, since any few of them stand for all.
const SAMPLE_NS: f64 = 2e6;

pub struct Session<'a> {
    /// The program's name, as its commands begin.
    pub program: &'static str,
    pub workers: Workers,
    pub effort: Effort,
    pub progress: Rc<Progress>,
    pub notices: Vec<Notice>,
    /// The problem and the label of each contender that was found wrong.
    failed: Vec<(&'static str, String)>,
    on_fault: &'a dyn Fn(&Fault) -> Result<(), Error>,
}

/// Cases that workers can read.
pub struct StoredCases<'a> {
    pub problem: &'a dyn AnyProblem,
    pub cases: CaseTexts,
    whole: Excerpt,
}

/// How far a calibration goes.
#[derive(Clone, Copy)]
pub struct CalibrationLimits {
    /// It takes no further cases after this long.
    pub enough_ns: f64,
    /// It is stopped after this long, as too slow.
    pub limit: Option<Duration>,
}

impl CalibrationLimits {
    pub const SAMPLE: Self = Self { enough_ns: SAMPLE_NS, limit: None };
}

/// Why a strategy is left out, though it is not wrong.
#[derive(Clone, Copy)]
pub enum SkipReason {
    TooLarge,
    TooSlow,
}

impl StoredCases<'_> {
    pub fn excerpt(&self) -> Excerpt {
        self.whole.slice(0..self.cases.count())
    }

    /// A fault on these cases that is not going to be shrunk.
    pub fn fault(&self, contender: Contender, job: &Job, description: String) -> Result<Fault<'_>> {
        let (problem, input, level) = (self.problem, &*self.cases.name, job.level()?);
        Ok(Fault { problem, input, contender, level, description, evidence: None })
    }
}

impl<'a> Session<'a> {
    /// `on_fault` is told of each wrong answer. Unless it returns an error, the other contenders go on.
    pub fn new(
        program: &'static str,
        workers: Workers,
        effort: Effort,
        on_fault: &'a dyn Fn(&Fault) -> Result<(), Error>,
    ) -> Self {
        let (notices, failed) = (Vec::new(), Vec::new());
        Self { program, workers, effort, progress: Rc::new(Progress::new()), notices, failed, on_fault }
    }

    pub fn note(&mut self, notice: Option<Notice>) {
        let new = notice.filter(|notice| !self.notices.contains(notice));
        self.notices.extend(new);
    }

    pub fn store<'p>(&self, problem: &'p dyn AnyProblem, cases: CaseTexts) -> Result<StoredCases<'p>> {
        Ok(StoredCases { problem, whole: self.workers.store(cases.text(), &cases.bounds)?, cases })
    }

    /// Has a worker find out roughly how long a job takes.
    pub fn calibrate(
        &self,
        input: &StoredCases,
        job: &Job,
        limits: CalibrationLimits,
    ) -> Result<Result<Calibration, TaskError>> {
        self.progress.detail(format!("{}: trying {}", input.cases.name, job.label()));
        // In a file, the very next case may be a huge one.
        let least_step = if input.cases.is_file() { 1 } else { job.cases_per_call };
        let CalibrationLimits { enough_ns, limit } = limits;
        let task =
            Task::Calibrate { job: Job { digests: Vec::new(), ..job.clone() }, least_step, enough_ns, limit };
        self.workers.ask(&self.workers.program, input.problem, input.excerpt(), task)
    }

    /// The time per case of a job that is known to work.
    pub fn case_ns(&self, input: &StoredCases, job: &Job) -> Result<f64> {
        let fault = match self.calibrate(input, job, CalibrationLimits::SAMPLE)? {
            Ok(calibration) => return Ok(calibration.case_ns),
            Err(TaskError::WrongAnswer(fault)) => fault,
            Err(error @ TaskError::Other(_)) => return Err(error.into()),
            Err(error) => format!("{} {}", job.label(), error.with_last_words()),
        };
        Err(Error::Wrong { input: input.cases.name.clone(), fault }.into())
    }

    /// Tries each strategy in a worker, where it can be stopped and can't bring the run down.
    /// One that crashes there, or has failed before, is not in the result.
    pub fn screen(
        &mut self,
        input: &StoredCases,
        strategies: &[Listed],
        cases_per_call: usize,
        limits: CalibrationLimits,
    ) -> Result<Vec<(Listed, Result<Calibration, SkipReason>)>> {
        let parsed = input.problem.parse_excerpt(input.cases.text(), Parser::Plain).map_err(Error::Input)?;
        let mut screened = Vec::new();
        for &listed in strategies {
            let contender = Contender::Strategy(listed);
            if self.has_failed(input.problem, &contender) {
                continue;
            }
            if parsed.fit(&listed).is_err() {
                screened.push((listed, Err(SkipReason::TooLarge)));
                continue;
            }
            let job = contender.job(cases_per_call);
            match self.calibrate(input, &job, limits)? {
                Ok(calibration) => screened.push((listed, Ok(calibration))),
                Err(TaskError::TooSlow { .. }) => screened.push((listed, Err(SkipReason::TooSlow))),
                // The check will meet this panic too, and can name its case.
                Err(TaskError::Panic(_) | TaskError::WrongAnswer(_)) => {
                    screened
                        .push((listed, Ok(Calibration { cases: input.cases.count(), case_ns: SAMPLE_NS })));
                }
                Err(crash @ TaskError::Crash { .. }) => {
                    self.fail(input.fault(
                        contender,
                        &job,
                        format!("{} {}", job.label(), crash.with_last_words()),
                    )?)?;
                }
                Err(failure) => return Err(failure.into()),
            }
        }
        Ok(screened)
    }

    /// Whether a contender was found wrong on any input. If so, none of its times count.
    pub fn has_failed(&self, problem: &dyn AnyProblem, contender: &Contender) -> bool {
        self.failed.contains(&(problem.about().name, contender.label()))
    }

    pub fn any_has_failed(&self, problem: &dyn AnyProblem) -> bool {
        self.failed.iter().any(|(name, _)| *name == problem.about().name)
    }

    pub(super) fn fail(&mut self, fault: Fault) -> Result<(), Error> {
        self.progress.suspend(|| (self.on_fault)(&fault))?;
        self.failed.push((fault.problem.about().name, fault.contender.label()));
        // The details stay out of the record, since a panic's message can hold a path.
        self.notices.push(Notice {
            kind: NoticeKind::Wrong,
            message: format!(
                "`{}` failed its check on {}, and was not timed.",
                fault.contender.label(),
                fault.input
            ),
            next_step: "Fix it, and run this again.".into(),
        });
        Ok(())
    }
}
