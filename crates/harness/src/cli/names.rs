//! From names on the command line to problems, strategies and workloads.

use anyhow::{Result, anyhow};
use triathlon_core::Suite;
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::problem::Workload;

#[derive(clap::Args)]
pub struct ProblemName {
    /// A problem's name or number, as `list` shows it
    #[arg(value_name = "PROBLEM")]
    problem: String,
}

impl ProblemName {
    pub fn find(&self, suite: &Suite) -> Result<&'static dyn AnyProblem> {
        let known = suite.problems.iter().map(|problem| problem.about().name);
        suite.find(&self.problem).ok_or_else(|| unknown("problem", &self.problem, known))
    }
}

pub fn strategy(problem: &dyn AnyProblem, name: &str) -> Result<Listed> {
    let all = problem.strategies();
    let found = all.iter().find(|listed| listed.idea.name == name).copied();
    found.ok_or_else(|| unknown("strategy", name, all.iter().map(|listed| listed.idea.name)))
}

/// The named workload, or else the problem's first.
pub fn workload(problem: &dyn AnyProblem, name: Option<&str>) -> Result<&'static Workload> {
    let all = problem.workloads();
    let found = all.iter().find(|workload| name.is_none_or(|name| name == workload.name));
    found.ok_or_else(|| {
        unknown("workload", name.unwrap_or_default(), all.iter().map(|workload| workload.name))
    })
}

/// The error for a name that is not among the known ones.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    anyhow!(
        "no {kind} is named `{}`; expected one of {}",
        name.escape_debug(),
        known.collect::<Vec<_>>().join(", ")
    )
}
