//! Makes a race's trials. Cases that the judge would not have given are dropped.

use triathlon_core::Suite;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::Rng;

use super::trial::Trial;
use crate::random_cases;

/// Makes the trials of one problem.
pub struct TrialGenerator<'a> {
    problem: &'a dyn AnyProblem,
    rng: Rng,
}

impl<'a> TrialGenerator<'a> {
    pub fn new(problem: &'a dyn AnyProblem, seed: u64) -> Self {
        Self { problem, rng: Rng::new(seed) }
    }

    /// The built-in cases that are within the judge's limits, shortest first.
    pub fn built_in(&self, suite: &Suite) -> Vec<Trial> {
        let cases = suite.known_cases(self.problem.about().name);
        let mut trials: Vec<_> = (cases.into_iter())
            .filter_map(|case| self.trial(&format!("the built-in case `{}`", case.name), case.input))
            .collect();
        trials.sort_by_key(|trial| trial.input.len());
        trials
    }

    /// A new series of generated cases, from tiny upwards.
    pub fn series(&mut self) -> impl Iterator<Item = Trial> + use<'_, 'a> {
        let problem = self.problem;
        random_cases::series(problem, &mut self.rng)
            .filter_map(move |text| Trial::new(problem, "a generated case", &text))
    }

    /// The cases at the edge of each of the problem's limits.
    pub fn edges(&self, seed: u64) -> impl Iterator<Item = Trial> + use<'_, 'a> {
        let edges = self.problem.trials().map_or_else(Vec::new, |trials| (trials.edges)(&mut Rng::new(seed)));
        edges.into_iter().filter_map(|(name, text)| self.trial(&format!("an edge case ({name})"), &text))
    }

    /// Each workload's name, and a case of it at the size that the study times.
    pub fn workloads(&self, seed: u64) -> impl Iterator<Item = (&'static str, Trial)> + use<'_, 'a> {
        self.problem.workloads().iter().filter_map(move |workload| {
            let text = workload.generate(seed, self.problem.about().size.judge, 1);
            let name = format!("the workload `{}`, seed {seed}", workload.name);
            Some((workload.name, self.trial(&name, &text)?))
        })
    }

    fn trial(&self, name: &str, text: &str) -> Option<Trial> {
        Trial::new(self.problem, name, text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_problem::{SUITE, SUM};

    #[test]
    fn a_problem_without_trials_gets_its_workloads_at_every_size() {
        let mut generator = TrialGenerator::new(&SUM, 1);
        let sizes: Vec<_> = generator.series().map(|trial| trial.input.split(' ').count() - 1).collect();
        assert!(sizes.is_sorted());
        assert_eq!([sizes[0], sizes[20]], [1, 100]);
        let counts =
            (generator.built_in(&SUITE).len(), generator.edges(1).count(), generator.workloads(1).count());
        assert_eq!(counts, (0, 0, 1));
    }
}
