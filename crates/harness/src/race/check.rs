//! The order of the checks, and how many of them a program gets.
//!
//! Every program gets the built-in cases, two series of generated cases, the edge cases and the
//! workloads. Further cases run until the search time is used up, so a fast program gets thousands
//! and a slow one still finishes soon. Cases that the judge never gave come last, and don't count.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use triathlon_core::catalog::fingerprint;
use triathlon_record::ProgramKind;

use super::contestant::Contestant;
use super::generator::TrialGenerator;
use super::setup::Race;
use super::trial::{Stop, Trial};

/// How many series of generated cases every program gets, however slow it is.
const FEWEST_SERIES: usize = 2;
/// The most series between one set of large cases and the next.
const MOST_SERIES: usize = 40;

/// Runs trials, each once, until one fails.
pub struct Checker<'a, 'r> {
    race: &'a Race<'r>,
    contestant: &'a mut Contestant<'r>,
    seen: HashSet<String>,
}

impl<'a, 'r> Checker<'a, 'r> {
    pub fn new(race: &'a Race<'r>, contestant: &'a mut Contestant<'r>) -> Self {
        Self { race, contestant, seen: HashSet::new() }
    }

    /// Checks the program, and returns its time on all the workloads together.
    pub fn check(&mut self) -> Result<Duration, Stop> {
        let Race { app, problem, settings, .. } = *self.race;
        // The search is for the mistakes of users. Built-in code has `verify`.
        let is_built_in =
            matches!(self.contestant.record.kind, ProgramKind::Strategy | ProgramKind::Baseline);
        let search_time = if is_built_in { Duration::ZERO } else { settings.search_time };
        let progress = if is_built_in { &|_: &str| {} } else { self.race.progress };
        // Small inputs take little more than start-up, so a shorter limit reports a hang sooner.
        let (small, large) = (settings.time_limit / 2, settings.time_limit);
        let mut generator = TrialGenerator::new(problem, settings.seed);

        progress("checking the built-in cases");
        self.run(generator.built_in(app.suite), small, None)?;

        progress("checking generated cases, from tiny upwards");
        let early = search_time / 4;
        let deadline = Instant::now() + early;
        for series in 0..MOST_SERIES {
            if !self.run(generator.series(), small, (series >= FEWEST_SERIES).then_some(deadline))? {
                break;
            }
        }

        progress("checking the edges of the limits");
        self.run(generator.edges(settings.seed), large, None)?;

        progress(match problem.about().judge() {
            Some(_) => "checking the workloads at the judge's maximum size",
            None => "checking the workloads at full size",
        });
        let times = generator.workloads(settings.seed).map(|(_, trial)| self.attempt(&trial, large));
        let time = times.sum::<Result<_, _>>()?;

        progress("checking more generated cases");
        let deadline = Some(Instant::now() + (search_time - early));
        'search: for round in 1.. {
            for _ in 0..MOST_SERIES {
                if !self.run(generator.series(), small, deadline)? {
                    break 'search;
                }
            }
            let seed = settings.seed.wrapping_add(round);
            self.run(
                generator.edges(seed).chain(generator.workloads(seed).map(|(_, trial)| trial)),
                large,
                deadline,
            )?;
        }
        Trial::untested(problem).try_for_each(|trial| self.excuse(&trial, small))?;
        Ok(time)
    }

    /// Runs trials until the deadline, and returns whether it got through all of them.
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
        let time = self.contestant.attempt(trial, time_limit)?;
        self.contestant.record.passed += 1;
        Ok(time)
    }

    /// Runs a trial on which a failure earns only a note.
    fn excuse(&mut self, trial: &Trial, time_limit: Duration) -> anyhow::Result<()> {
        let record = &mut self.contestant.record;
        match trial.pass(self.contestant.program.run(&trial.input, time_limit)?) {
            Ok(_) => record.passed += 1,
            Err(failure) => record.notes.push(format!(
                "It fails on {}, where the answer is {}: {}. The judge evidently never tested that case.",
                trial.name,
                trial.expected,
                failure.execution.reason(),
            )),
        }
        Ok(())
    }
}
