//! Jobs on one input, and the samples that the passes take of them.

use anyhow::Result;
use serde::de::DeserializeOwned;
use triathlon_core::catalog::AnyProblem;
use triathlon_record::stats;

use super::passes::PassConditions;
use super::plan::Contender;
use super::session::StoredCases;
use crate::Error;
use crate::timing::{Budget, Job, Pace, Rounds, RoundsTimed, Work, balanced_order};
use crate::worker::{CodeLayout, Excerpt, Task, TaskError, Workers};

/// About what it takes to start a worker, and for it to read and parse a byte.
const WORKER_NS: f64 = 2e6;
const BYTE_NS: f64 = 3.0;

pub struct Experiment<'a> {
    /// The input's name.
    pub name: String,
    pub problem: &'a dyn AnyProblem,
    pub input: Excerpt,
    pub series: Vec<SampleSeries>,
    budget: Budget,
}

/// One figure of the record, as it is being measured.
pub struct SampleSeries {
    pub figure: Figure,
    /// Whose time it is. The floor and a whole batch are not timed for any one contender.
    pub contender: Option<Contender>,
    pub job: Job,
    /// A rough time per case, to plan by.
    pub case_ns: f64,
    /// The time per case in each pass so far.
    pub samples_ns: Vec<f64>,
}

/// Where in the record a series goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    Row,
    LowerLevel,
    SingleCase,
    /// Timed so many times in each pass, each in a process of its own.
    FirstCall(usize),
    Replay,
    Control,
    Floor,
    Point {
        curve: String,
        x: u64,
    },
}

impl<'a> Experiment<'a> {
    pub fn new(input: &StoredCases<'a>, budget: Budget) -> Self {
        let name = input.cases.name.clone();
        Self { name, problem: input.problem, input: input.excerpt(), series: Vec::new(), budget }
    }

    pub fn add(&mut self, figure: Figure, contender: Option<Contender>, job: Job, case_ns: f64) {
        self.series.push(SampleSeries { figure, contender, job, case_ns, samples_ns: Vec::new() });
    }

    #[cfg(feature = "cli")]
    pub fn rows(&self) -> impl Iterator<Item = &SampleSeries> {
        self.series.iter().filter(|series| series.figure == Figure::Row)
    }

    /// Has every job take every case in every pass, however long that takes.
    pub fn take_every_case(&mut self) {
        self.budget.job_ns = f64::INFINITY;
    }

    /// About how long one pass over it takes.
    pub fn pass_ns(&self) -> f64 {
        let (cases, bounds) = (self.input.cases(), &self.input.bounds);
        let reading_ns = BYTE_NS * (bounds[cases] - bounds[0]) as f64;
        let cost_ns = |series: &SampleSeries| match series.figure {
            Figure::FirstCall(times) => {
                times as f64 * (WORKER_NS + reading_ns / cases as f64 + series.case_ns)
            }
            _ => self.budget.cost_ns(self.pace(series), self.call_ns(series), series.job.calls(cases)),
        };
        WORKER_NS + reading_ns + self.series.iter().map(cost_ns).sum::<f64>()
    }

    /// Adds one sample to every series.
    pub fn sample(&mut self, workers: &Workers, layout: &CodeLayout, pass: usize) -> Result<PassConditions> {
        let (first_calls, warm): (Vec<usize>, Vec<usize>) = (0..self.series.len())
            .partition(|&place| matches!(self.series[place].figure, Figure::FirstCall(_)));
        let paced = |&place: &usize| (self.series[place].job.clone(), self.pace(&self.series[place]));
        let rounds = Rounds {
            jobs: warm.iter().map(paced).collect(),
            rounds: self.budget.rounds,
            pass,
            seed: layout.seed,
        };
        let timed: RoundsTimed = self.ask(workers, layout, self.input.clone(), Task::Rounds(rounds))?;
        for (place, sample_ns) in warm.into_iter().zip(timed.samples_ns) {
            self.series[place].push(sample_ns);
        }
        for turn in balanced_order(first_calls.len(), pass) {
            let sample_ns = self.time_first_calls(workers, layout, pass, &self.series[first_calls[turn]])?;
            self.series[first_calls[turn]].push(sample_ns);
        }
        Ok(PassConditions {
            own: timed.waiting,
            helpers: timed.helper_waiting,
            handovers_ns: timed.handover_ns.into_iter().collect(),
        })
    }

    /// Each pass takes the next cases in turn, the same for every strategy.
    fn time_first_calls(
        &self,
        workers: &Workers,
        layout: &CodeLayout,
        pass: usize,
        series: &SampleSeries,
    ) -> Result<f64> {
        let Figure::FirstCall(times) = series.figure else {
            unreachable!("only first calls are timed alone")
        };
        let time = |turn: usize| {
            let case = (pass * times + turn) % self.input.cases();
            let job = Job { digests: vec![series.job.digests[case]], ..series.job.clone() };
            self.ask(workers, layout, self.input.slice(case..case + 1), Task::FirstCall(job))
        };
        Ok(stats::median((0..times).map(time).collect::<Result<Vec<f64>>>()?).value)
    }

    fn ask<R: DeserializeOwned>(
        &self,
        workers: &Workers,
        layout: &CodeLayout,
        input: Excerpt,
        task: Task,
    ) -> Result<R> {
        workers.ask(&layout.program, self.problem, input, task)?.map_err(|failure| self.explain(failure))
    }

    /// Why a worker failed on jobs that had passed their checks.
    pub fn explain(&self, failure: TaskError) -> anyhow::Error {
        let input = self.name.clone();
        match failure {
            TaskError::WrongAnswer(fault) => Error::Wrong { input, fault }.into(),
            TaskError::Crash { ref errors, .. } => {
                anyhow::anyhow!("on {input}, a worker {failure}\n{}", errors.trim_end())
            }
            _ => anyhow::anyhow!("on {input}, {failure}"),
        }
    }

    pub fn call_ns(&self, series: &SampleSeries) -> f64 {
        series.case_ns * series.job.cases_per_call.min(self.input.cases()) as f64
    }

    fn pace(&self, series: &SampleSeries) -> Pace {
        let (call_ns, calls) = (self.call_ns(series), series.job.calls(self.input.cases()));
        match series.job.work {
            Work::Replay(_) => self.budget.replay_pace(call_ns, calls),
            _ => self.budget.pace(call_ns, calls),
        }
    }
}

impl SampleSeries {
    /// Five digits are far more than a clock repeats, and keep the record small.
    fn push(&mut self, sample_ns: f64) {
        self.samples_ns.push(format!("{sample_ns:.4e}").parse().expect("a number was just written"));
    }
}
