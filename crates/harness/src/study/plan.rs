//! Which benchmarks a run includes.
//!
//! ```text
//! PROBLEM/WORKLOAD/STRATEGY     PROBLEM/WORKLOAD/parse-PARSER     PROBLEM/sweep/SWEEP/CURVE
//! ```

use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::problem::Sweep;
use triathlon_core::scan::Parser;
use triathlon_core::threads;

use super::input::OwnInput;
use super::planned_workload::{PlannedWorkload, Source};
use crate::timing::{Job, Work};

/// The benchmarks of a run.
pub struct Plan<'a> {
    /// Those of which something was chosen.
    problems: Vec<&'a dyn AnyProblem>,
    pub(crate) workloads: Vec<PlannedWorkload<'a>>,
    pub(crate) sweeps: Vec<PlannedSweep<'a>>,
    pub(crate) quick: bool,
}

/// What a row of the record measures.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there are a few dozen, and a box could not be copied")]
pub enum Contender {
    Strategy(Listed),
    Parser(Parser),
}

pub struct PlannedSweep<'a> {
    pub problem: &'a dyn AnyProblem,
    pub axis: SweepAxis,
}

pub enum SweepAxis {
    /// One of the problem's own sweeps, with these strategies.
    Declared(&'static Sweep, Vec<Listed>),
    ThreadCount(ThreadedWork),
    ThreadPayoff(ThreadedWork),
}

/// What a thread sweep spreads over threads.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "there are a few dozen, and a box could not be copied")]
pub enum ThreadedWork {
    /// The cases of a batch, as `solve --batch` does.
    Batch,
    /// One case, by a strategy whose idea is threads.
    Case(Listed),
}

impl ThreadedWork {
    pub fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Case(listed) => listed.idea.name,
        }
    }
}

impl<'a> Plan<'a> {
    /// Every benchmark whose name `selects` accepts. A quick plan has no sweeps.
    pub fn new(problems: &[&'a dyn AnyProblem], quick: bool, selects: impl Fn(&str) -> bool) -> Self {
        Self::with_files(problems, &[], quick, selects)
    }

    /// The same, where the user's files are further workloads.
    pub(crate) fn with_files(
        problems: &[&'a dyn AnyProblem],
        files: &[OwnInput],
        quick: bool,
        selects: impl Fn(&str) -> bool,
    ) -> Self {
        let mut plan = Self { problems: Vec::new(), workloads: Vec::new(), sweeps: Vec::new(), quick };
        for &problem in problems {
            let chosen_before = plan.workloads.len() + plan.sweeps.len();
            let strategies = problem.strategies().into_iter().map(Contender::Strategy);
            let all: Vec<_> = strategies.chain(Parser::ALL.map(Contender::Parser)).collect();
            let files = files.iter().filter(|file| file.problem == problem.about().name).cloned();
            for source in problem.workloads().iter().map(Source::Generated).chain(files.map(Source::File)) {
                let mut planned = PlannedWorkload { problem, source, contenders: Vec::new() };
                planned.contenders =
                    all.iter().copied().filter(|one| selects(&planned.benchmark(one))).collect();
                plan.workloads.extend((!planned.contenders.is_empty()).then_some(planned));
            }
            if !quick {
                plan.sweeps.extend(PlannedSweep::all(problem).filter_map(|sweep| sweep.select(&selects)));
            }
            plan.problems
                .extend((plan.workloads.len() + plan.sweeps.len() > chosen_before).then_some(problem));
        }
        plan
    }

    pub(crate) fn problems(&self) -> Vec<&'a dyn AnyProblem> {
        self.problems.clone()
    }

    /// The name of every benchmark.
    pub fn benchmarks(&self) -> Vec<String> {
        let curves = |sweep: &PlannedSweep| {
            sweep.curves().iter().map(|curve| sweep.benchmark(curve)).collect::<Vec<_>>()
        };
        self.workloads
            .iter()
            .flat_map(PlannedWorkload::benchmarks)
            .chain(self.sweeps.iter().flat_map(curves))
            .collect()
    }
}

impl Contender {
    /// Its name in a record's row.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Strategy(listed) => listed.idea.name,
            Self::Parser(parser) => parser.name(),
        }
    }

    /// The last part of its benchmark's name.
    pub fn label(&self) -> String {
        match self {
            Self::Strategy(_) => self.name().into(),
            Self::Parser(_) => format!("parse-{}", self.name()),
        }
    }

    pub fn strategy(&self) -> Option<Listed> {
        match self {
            Self::Strategy(listed) => Some(*listed),
            Self::Parser(_) => None,
        }
    }

    /// Whether it depends on the vector level.
    pub fn is_vector(&self) -> bool {
        match self {
            Self::Strategy(listed) => listed.idea.vector,
            Self::Parser(parser) => *parser == Parser::Vector,
        }
    }

    /// Its work at the current vector level. Only a strategy whose very idea is threads gets more than one.
    pub fn job(&self, cases_per_call: usize) -> Job {
        match self {
            Self::Strategy(listed) => Job {
                threads: if listed.idea.threaded { threads::count() } else { 1 },
                ..Job::new(Work::Solve(self.name().into()), cases_per_call)
            },
            Self::Parser(_) => Job::new(Work::Parse(self.name().into()), cases_per_call),
        }
    }
}

impl<'a> PlannedSweep<'a> {
    fn all(problem: &'a dyn AnyProblem) -> impl Iterator<Item = Self> {
        let declared = problem.sweeps().iter().map(|sweep| SweepAxis::Declared(sweep, problem.strategies()));
        let threaded = problem.strategies().into_iter().filter(|listed| listed.idea.threaded);
        let works = [ThreadedWork::Batch].into_iter().chain(threaded.map(ThreadedWork::Case));
        let on_threads = works.flat_map(|work| [SweepAxis::ThreadCount(work), SweepAxis::ThreadPayoff(work)]);
        declared.chain(on_threads.filter(|_| threads::count() > 1)).map(move |axis| Self { problem, axis })
    }

    fn select(mut self, selects: impl Fn(&str) -> bool) -> Option<Self> {
        let mut chosen = self.curves();
        chosen.retain(|curve| selects(&self.benchmark(curve)));
        if let SweepAxis::Declared(_, strategies) = &mut self.axis {
            strategies.retain(|listed| chosen.contains(&listed.idea.name));
        }
        (!chosen.is_empty()).then_some(self)
    }

    pub fn name(&self) -> String {
        match &self.axis {
            SweepAxis::Declared(sweep, _) => sweep.name.into(),
            SweepAxis::ThreadCount(work) => format!("threads-{}", work.name()),
            SweepAxis::ThreadPayoff(work) => format!("payoff-{}", work.name()),
        }
    }

    /// `PROBLEM/sweep/SWEEP`.
    pub fn path(&self) -> String {
        format!("{}/sweep/{}", self.problem.about().name, self.name())
    }

    fn curves(&self) -> Vec<&'static str> {
        match &self.axis {
            SweepAxis::Declared(_, strategies) => strategies.iter().map(|listed| listed.idea.name).collect(),
            SweepAxis::ThreadCount(work) | SweepAxis::ThreadPayoff(work) => vec![work.name()],
        }
    }

    fn benchmark(&self, curve: &str) -> String {
        format!("{}/{curve}", self.path())
    }
}
