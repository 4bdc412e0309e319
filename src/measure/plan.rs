//! Which benchmarks a run includes.
//!
//! ```text
//! PROBLEM/WORKLOAD/STRATEGY     PROBLEM/WORKLOAD/parse-PARSER     PROBLEM/sweep/SWEEP/CURVE
//! ```

use super::schedule::Effort;
use super::thread_sweep::Spread;
use super::{Contender, Error, sweep};
use crate::catalog::{AnyProblem, Listed};
use crate::problem::{Sweep, Workload};
use crate::record::SweepRecord;
use crate::threads;

/// The benchmarks of a run.
pub struct Plan<'a> {
    /// The workloads, in order.
    pub heats: Vec<Heat<'a>>,
    pub(super) sweeps: Vec<PlannedSweep<'a>>,
    pub(super) quick: bool,
}

/// One workload, and the contenders chosen to run on it.
pub struct Heat<'a> {
    /// The problem.
    pub problem: &'a dyn AnyProblem,
    /// The workload.
    pub workload: &'static Workload,
    /// At least one strategy or parser.
    pub contenders: Vec<Contender>,
    /// Whether it is the run's first workload of its problem.
    pub first: bool,
}

impl Heat<'_> {
    /// `PROBLEM/WORKLOAD`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.problem.about().name, self.workload.name)
    }

    /// The full name of a contender's benchmark.
    pub fn benchmark(&self, contender: &Contender) -> String {
        format!("{}/{}", self.name(), contender.label())
    }
}

impl<'a> Plan<'a> {
    /// Every benchmark whose name `selects` accepts. A quick plan has no sweeps.
    pub fn new(problems: &[&'a dyn AnyProblem], quick: bool, selects: impl Fn(&str) -> bool) -> Self {
        let mut plan = Self { heats: Vec::new(), sweeps: Vec::new(), quick };
        for &problem in problems {
            let earlier = plan.heats.len();
            for workload in problem.workloads() {
                let mut heat =
                    Heat { problem, workload, contenders: Vec::new(), first: plan.heats.len() == earlier };
                let chosen = Contender::all(problem).into_iter().filter(|one| selects(&heat.benchmark(one)));
                heat.contenders = chosen.collect();
                plan.heats.extend((!heat.contenders.is_empty()).then_some(heat));
            }
            if !quick {
                plan.sweeps.extend(PlannedSweep::all(problem).filter_map(|sweep| sweep.select(&selects)));
            }
        }
        plan
    }

    /// The name of every benchmark.
    pub fn benchmarks(&self) -> Vec<String> {
        let rows = self.heats.iter().flat_map(|heat| heat.contenders.iter().map(|one| heat.benchmark(one)));
        let curves = self
            .sweeps
            .iter()
            .flat_map(|sweep| sweep.curves().into_iter().map(|curve| sweep.benchmark(curve)));
        rows.chain(curves).collect()
    }
}

pub(super) struct PlannedSweep<'a> {
    pub problem: &'a dyn AnyProblem,
    axis: Axis,
}

enum Axis {
    Declared(&'static Sweep, Vec<Listed>),
    ThreadCount(Spread),
    ThreadPayoff(Spread),
}

impl<'a> PlannedSweep<'a> {
    fn all(problem: &'a dyn AnyProblem) -> impl Iterator<Item = Self> {
        let declared = problem.sweeps().iter().map(|sweep| Axis::Declared(sweep, problem.strategies()));
        let threaded =
            problem.strategies().into_iter().filter(|listed| listed.idea.threaded).map(Spread::Case);
        let spreads = std::iter::once(Spread::Batch).chain(threaded).filter(|_| threads::count() > 1);
        let on_threads = spreads.flat_map(|spread| [Axis::ThreadCount(spread), Axis::ThreadPayoff(spread)]);
        declared.chain(on_threads).map(move |axis| Self { problem, axis })
    }

    fn select(mut self, selects: impl Fn(&str) -> bool) -> Option<Self> {
        let mut chosen = self.curves();
        chosen.retain(|curve| selects(&self.benchmark(curve)));
        if let Axis::Declared(_, strategies) = &mut self.axis {
            strategies.retain(|listed| chosen.contains(&listed.idea.name));
        }
        (!chosen.is_empty()).then_some(self)
    }

    fn name(&self) -> String {
        match &self.axis {
            Axis::Declared(sweep, _) => sweep.name.into(),
            Axis::ThreadCount(spread) => format!("threads-{}", spread.name()),
            Axis::ThreadPayoff(spread) => format!("payoff-{}", spread.name()),
        }
    }

    fn curves(&self) -> Vec<&'static str> {
        match &self.axis {
            Axis::Declared(_, strategies) => strategies.iter().map(|listed| listed.idea.name).collect(),
            Axis::ThreadCount(spread) | Axis::ThreadPayoff(spread) => vec![spread.name()],
        }
    }

    pub fn path(&self) -> String {
        format!("{}/sweep/{}", self.problem.about().name, self.name())
    }

    fn benchmark(&self, curve: &str) -> String {
        format!("{}/{curve}", self.path())
    }

    /// About how long it takes, checks included.
    pub fn seconds(&self) -> f64 {
        match &self.axis {
            Axis::Declared(sweep, strategies) => {
                2.0 * Effort::SWEEP.seconds_per_job * (sweep.points.len() * strategies.len()) as f64
            }
            Axis::ThreadCount(_) => 1.0 + Effort::LARGE.seconds_per_job * threads::count().min(12) as f64,
            Axis::ThreadPayoff(Spread::Batch) => 7.0,
            Axis::ThreadPayoff(Spread::Case(_)) => 14.0,
        }
    }

    pub fn run(&self) -> Result<SweepRecord, Error> {
        let record = match &self.axis {
            Axis::Declared(sweep, strategies) => sweep::run(self.problem, sweep, strategies),
            Axis::ThreadCount(spread) => spread.by_count(self.problem),
            Axis::ThreadPayoff(spread) => spread.by_size(self.problem),
        };
        Ok(SweepRecord { name: self.name(), command: format!("cargo bench -- {}/", self.path()), ..record? })
    }
}
