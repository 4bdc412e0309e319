//! Makes a failing case small, keeping it valid and keeping its verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Race;
use super::source::Source;
use super::trial::{Failure, Trial};
use triathlon_core::catalog::fingerprint;
use triathlon_core::problem::trials::{OutOfTime, numbers};

/// Climbs searched for a smaller failure of another shape, once edits stop helping.
const FRESH_CLIMBS: usize = 5;

/// The smallest failure of the same kind that is found in the time.
pub fn shrink(race: &Race, failure: Failure, time: Duration) -> Failure {
    let mut search = Search {
        race,
        deadline: Instant::now() + time,
        // A candidate on which the program hangs must not use up all the time.
        patience: failure.run.time * 3 + Duration::from_secs(1),
        size: size(&failure.trial.input),
        best: failure,
        seen: HashSet::new(),
    };
    let (Ok(()) | Err(OutOfTime)) = search.run();
    search.best
}

/// Fewer tokens are smaller; then lower numbers are.
fn size(text: &str) -> (usize, u64) {
    (text.split_ascii_whitespace().count(), numbers(text).fold(0, u64::saturating_add))
}

struct Search<'a> {
    race: &'a Race<'a>,
    deadline: Instant,
    patience: Duration,
    best: Failure,
    size: (usize, u64),
    seen: HashSet<String>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<(), OutOfTime> {
        let mut source = Source::new(self.race.problem, !self.race.settings.seed);
        loop {
            let tokens = self.size.0;
            if let Some(trials) = self.race.problem.trials() {
                (trials.shrink)(&self.best.trial.input.clone(), &mut |text| self.offer(text))?;
            }
            for _ in 0..FRESH_CLIMBS {
                if self.size.0 == tokens {
                    source.climb_texts().try_for_each(|text| self.offer(&text).map(drop))?;
                }
            }
            if self.size.0 == tokens {
                return Ok(());
            }
        }
    }

    fn offer(&mut self, text: &str) -> Result<bool, OutOfTime> {
        self.time_left()?;
        let size = size(text);
        if size >= self.size || !self.seen.insert(fingerprint(text)) {
            return Ok(false);
        }
        let Some(trial) = Trial::new(self.race.problem, &self.best.trial.name, text) else {
            return Ok(false);
        };
        // On a busy machine a run may take twice its limit.
        let time_limit = self.patience.min(self.time_left()? / 2);
        // If the program can no longer be started, the failure in hand is still worth showing.
        let run = self.race.program.run(&trial.input, time_limit).map_err(|_| OutOfTime)?;
        let fails = trial.judge(&run) == self.best.verdict();
        if fails {
            (self.best, self.size) = (Failure { trial, run }, size);
        }
        Ok(fails)
    }

    fn time_left(&self) -> Result<Duration, OutOfTime> {
        self.deadline.checked_duration_since(Instant::now()).ok_or(OutOfTime)
    }
}
