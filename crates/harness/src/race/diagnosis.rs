//! Looks into a failure before it is reported: whether it repeats, how small its input can be, and whether
//! the stack overflowed.

use std::time::{Duration, Instant};

use triathlon_record::Judgement;

use super::process::{Program, Termination, stack};
use super::setup::Race;
use super::shrink::shrink;
use super::trial::Failure;

/// A failure is replayed at least once, and then until either of these is reached.
const MOST_REPLAYS: usize = 20;
const REPLAY_TIME: Duration = Duration::from_secs(1);

pub struct Diagnosis {
    /// The failure, as small as it could be made.
    pub failure: Failure,
    /// The length of the input before shrinking.
    pub first_bytes: usize,
    pub replays: Replays,
    /// The evidence of a stack overflow, if there was one.
    pub overflow: Option<String>,
}

/// How a program fared when it was given its failing input again.
#[derive(Clone, Copy)]
pub struct Replays {
    pub runs: usize,
    pub passed: usize,
}

impl Diagnosis {
    /// The program's race began at `start`.
    pub fn of(race: &Race, program: &Program, mut failure: Failure, start: Instant) -> Self {
        let (first_bytes, mut replays) = (failure.trial.input.len(), Replays::of(race, program, &failure));
        // Shrinking needs a dependable answer, and with a timeout each candidate would take the whole limit.
        if !replays.is_intermittent() && failure.judgement() != Judgement::Timeout {
            let smaller = shrink(race, program, failure.clone(), start.elapsed());
            // Shrinking ends at the very edge of failing, where a use of memory may fall on either side.
            if smaller.trial.input != failure.trial.input
                && let again = Replays::of(race, program, &smaller)
                && !again.is_intermittent()
            {
                (failure, replays) = (smaller, again);
            }
        }
        let Failure { trial, execution } = &failure;
        let overflow = stack::reported_overflow(execution).or_else(|| {
            let test = || stack::silent_overflow(program, &trial.input, execution, race.settings.time_limit);
            (!replays.is_intermittent()).then(test).flatten()
        });
        Self { failure, first_bytes, replays, overflow }
    }

    /// What went wrong, as a clause.
    pub fn reason(&self) -> String {
        let mut reason = self.failure.execution.reason();
        if let Some(evidence) = &self.overflow {
            reason += &format!(", after a stack overflow ({evidence})");
        }
        if self.replays.is_intermittent() {
            let Replays { runs, passed } = self.replays;
            reason += &format!(
                "; the failure is intermittent, as the same input passed {passed} of {runs} replays"
            );
        }
        reason
    }
}

impl Replays {
    fn of(race: &Race, program: &Program, Failure { trial, execution }: &Failure) -> Self {
        let time_limit = match execution.termination {
            Termination::Time(limit) => limit,
            _ => race.settings.time_limit,
        };
        let (start, mut replays) = (Instant::now(), Self { runs: 0, passed: 0 });
        while replays.runs < MOST_REPLAYS && start.elapsed() < REPLAY_TIME {
            // If the program can no longer be started, the failure in hand is still worth showing.
            let Ok(run) = program.run(&trial.input, time_limit) else { break };
            replays.runs += 1;
            replays.passed += usize::from(trial.judge(&run) == Judgement::Accepted);
        }
        replays
    }

    pub fn is_intermittent(self) -> bool {
        self.passed > 0
    }
}
