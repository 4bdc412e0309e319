//! Where trials come from. Each list is made as it is used, and only of valid cases.

use super::trial::Trial;
use triathlon_core::Suite;
use triathlon_core::catalog::AnyProblem;
use triathlon_core::problem::{Rng, Trials};

/// How many scales a climb from tiny upwards visits.
const STEPS: u64 = 20;

/// A problem's trials, with the random stream of its generated cases.
pub struct Source<'a> {
    problem: &'a dyn AnyProblem,
    rng: Rng,
}

impl<'a> Source<'a> {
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

    /// Generated texts from tiny upwards. A problem without trials has its workloads, scaled down.
    pub fn climb_texts(&mut self) -> impl Iterator<Item = String> + use<'_, 'a> {
        (0..=STEPS).flat_map(|step| {
            let scale = step * Trials::TOP_SCALE / STEPS;
            if let Some(trials) = self.problem.trials() {
                return (trials.draw)(&mut self.rng, scale);
            }
            let (size, workloads) = (self.problem.about().size, self.problem.workloads());
            let size = Trials::scaled(scale, size.range.start() + 1, size.judge + 1) - 1;
            let workload = workloads[self.rng.below(workloads.len() as u64) as usize];
            vec![workload.generate(self.rng.below(u64::MAX), size, 1)]
        })
    }

    /// Generated cases from tiny upwards.
    pub fn climb(&mut self) -> impl Iterator<Item = Trial> + use<'_, 'a> {
        let problem = self.problem;
        self.climb_texts().filter_map(move |text| Trial::new(problem, "a generated case", &text))
    }

    /// Each limit's edge.
    pub fn edges(&self, seed: u64) -> impl Iterator<Item = Trial> + use<'_, 'a> {
        let edges = self.problem.trials().map_or_else(Vec::new, |trials| (trials.edges)(&mut Rng::new(seed)));
        edges.into_iter().filter_map(|(name, text)| self.trial(&format!("an edge case ({name})"), &text))
    }

    /// Each workload's name, and a case of it at the judge's maximum size.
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
    use std::io;

    use triathlon_core::catalog::Lineup;
    use triathlon_core::ddr::Ddr;
    use triathlon_core::problem::{About, Answer, Entry, Problem, Refusal, Workload};
    use triathlon_core::scan::{InputError, Scanner};

    use super::*;

    /// A new problem that has workloads, and neither trials nor built-in cases.
    struct Bare;

    impl Problem for Bare {
        type Case = <Ddr as Problem>::Case;
        type Outcome = u64;
        const ABOUT: About = About { name: "bare", ..Ddr::ABOUT };
        const STRATEGIES: &'static [Entry<Self>] = &[];
        const WORKLOADS: &'static [Workload] = Ddr::WORKLOADS;

        fn parse(scanner: &mut Scanner) -> Result<Self::Case, InputError> {
            Ddr::parse(scanner)
        }
        fn reference(case: &Self::Case) -> u64 {
            Ddr::size(case)
        }
        fn answer(size: &u64) -> Result<Answer, Refusal> {
            Ok(Answer::Number(*size))
        }
        fn size(case: &Self::Case) -> u64 {
            Ddr::size(case)
        }
        fn trace(_: &Self::Case, _: &mut dyn io::Write) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn workloads_alone_climb_from_the_least_size_to_the_judges() {
        let problem = Lineup::<Bare>::new();
        let mut source = Source::new(&problem, 1);
        let sizes: Vec<u64> = source.climb().map(|trial| trial.expected.parse().unwrap()).collect();
        assert!(sizes.is_sorted());
        assert_eq!([sizes[0], sizes[20]], [*Bare::ABOUT.size.range.start(), 100_000]);
        assert_eq!(
            (source.built_in().len(), source.edges(1).count(), source.workloads(1).count()),
            (0, 0, 3)
        );
    }
}
