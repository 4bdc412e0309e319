//! The order of the checks, and how many of them a program gets.
//!
//! Every program gets the built-in cases, two climbs, the edges and the workloads. The rest goes by
//! the clock, so a fast program meets thousands of cases and a slow one is not kept waiting.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::source::Source;
use super::trial::Trial;
use super::{Race, Stop};
use triathlon_core::catalog::fingerprint;

/// Climbs that every program gets, however slow.
const SURE_CLIMBS: usize = 2;
/// The most climbs between one set of large cases and the next.
const CLIMBS: usize = 40;

/// Runs trials, each once, until one fails.
pub struct Checker<'a> {
    race: &'a Race<'a>,
    seen: HashSet<String>,
    /// How many trials have passed.
    pub passed: usize,
}

impl<'a> Checker<'a> {
    pub fn new(race: &'a Race<'a>) -> Self {
        Self { race, seen: HashSet::new(), passed: 0 }
    }

    /// Checks the program, and returns its time on each workload.
    pub fn check(&mut self) -> Result<Vec<Duration>, Stop> {
        let Race { problem, settings, progress, .. } = *self.race;
        // Small inputs need little more than the time to start, so a hang on one shows sooner.
        let (small, large) = (settings.time_limit / 2, settings.time_limit);
        let mut source = Source::new(problem, settings.seed);

        progress("checking the built-in cases");
        self.run(source.built_in(self.race.suite), small, None)?;

        progress("checking generated cases, from tiny upwards");
        let early = settings.search_time / 4;
        let deadline = Instant::now() + early;
        for climb in 0..CLIMBS {
            if !self.run(source.climb(), small, (climb >= SURE_CLIMBS).then_some(deadline))? {
                break;
            }
        }

        progress("checking the edges of the limits");
        self.run(source.edges(settings.seed), large, None)?;

        progress("checking the workloads at the judge's maximum size");
        let times = source.workloads(settings.seed).map(|(_, trial)| self.attempt(&trial, large));
        let times = times.collect::<Result<_, _>>()?;

        progress("checking more generated cases");
        let deadline = Some(Instant::now() + (settings.search_time - early));
        for round in 1.. {
            for _ in 0..CLIMBS {
                if !self.run(source.climb(), small, deadline)? {
                    return Ok(times);
                }
            }
            let seed = settings.seed.wrapping_add(round);
            self.run(
                source.edges(seed).chain(source.workloads(seed).map(|(_, trial)| trial)),
                large,
                deadline,
            )?;
        }
        Ok(times)
    }

    /// Says whether the trials ran out before the time did.
    fn run(
        &mut self,
        trials: impl IntoIterator<Item = Trial>,
        time_limit: Duration,
        deadline: Option<Instant>,
    ) -> Result<bool, Stop> {
        let in_time = || deadline.is_none_or(|deadline| Instant::now() < deadline);
        let mut trials = trials.into_iter();
        while in_time() {
            let Some(trial) = trials.next() else { return Ok(true) };
            if self.seen.insert(fingerprint(&trial.input)) {
                self.attempt(&trial, time_limit)?;
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, trial: &Trial, time_limit: Duration) -> Result<Duration, Stop> {
        let run = trial.pass(self.race.program.run(&trial.input, time_limit)?)?;
        self.passed += 1;
        Ok(run.time)
    }
}
