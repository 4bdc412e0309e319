//! Shrinks the input on which a raced program failed, by running the program on each candidate.

use std::time::{Duration, Instant};

use triathlon_core::problem::trials::OutOfTime;

use super::process::Program;
use super::setup::Race;
use super::trial::{Failure, Trial};
use crate::failing_input::Reducer;

/// The longest that shrinking takes. It leaves time to stop the last run within 10 seconds.
const MOST_TIME: Duration = Duration::from_millis(9500);
const LEAST_TIME: Duration = Duration::from_secs(1);
/// Shrinking is cut short if that lets the whole race end within this time.
const RACE_TIME: Duration = Duration::from_secs(26);

/// The smallest failure of the same kind that is found in time. The program's race has taken `elapsed`.
pub fn shrink(race: &Race, program: &Program, mut failure: Failure, elapsed: Duration) -> Failure {
    let judgement = failure.judgement();
    let time = RACE_TIME.checked_sub(elapsed).map_or(MOST_TIME, |left| left.clamp(LEAST_TIME, MOST_TIME));
    // No candidate could fail in the same way before its time ran out.
    if failure.execution.time > time / 2 {
        return failure;
    }
    (race.progress)(&format!("failed on {}; shrinking it", failure.trial.name));
    // A candidate on which the program hangs must not use up all the time.
    let time_limit = failure.execution.time * 3 + Duration::from_secs(1);
    let cases = vec![failure.trial.input.clone()];
    let mut still_fails = |text: &str, time_left: Duration| {
        let Some(trial) = Trial::new(race.problem, &failure.trial.name, text) else { return Ok(false) };
        // On a busy machine a run may take twice its limit.
        let time_limit = time_limit.min(time_left / 2);
        // If the program can no longer be started, the failure in hand is still worth showing.
        let execution = program.run(&trial.input, time_limit).map_err(|_| OutOfTime)?;
        let fails = trial.judge(&execution) == judgement;
        if fails {
            failure = Failure { trial, execution };
        }
        Ok(fails)
    };
    // Another seed than the checks', whose cases the program has already passed.
    let seed = !race.settings.seed;
    let _ = Reducer::new(race.problem, cases, seed, Instant::now() + time, &mut still_fails).reduce();
    failure
}
