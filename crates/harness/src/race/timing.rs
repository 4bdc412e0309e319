//! Whole-process times, interleaved with those of this program's `solve`.

use std::time::Duration;

use anyhow::{Context, anyhow};
use serde::Serialize;

use super::generator::TrialGenerator;
use super::program::Program;
use super::setup::Race;
use super::trial::{Stop, Trial};
use crate::timing::interleave;
use triathlon_record::Estimate;
use triathlon_record::verdict::MIN_SAMPLES;

/// The time that a workload's rounds aim to take.
const BUDGET: Duration = Duration::from_secs(2);
const MOST_ROUNDS: usize = 100;
/// A program slower than this gets only `SLOW_ROUNDS`, too few for an interval or a verdict.
const SLOW: Duration = Duration::from_secs(1);
const SLOW_ROUNDS: usize = 3;

/// Both programs on every workload.
#[derive(Debug, Serialize)]
pub struct RaceTimes {
    /// On a tiny input, where starting the process is all the work.
    pub start_up: TimedInput,
    pub workloads: Vec<TimedInput>,
}

/// Both programs on one input.
#[derive(Debug, Serialize)]
pub struct TimedInput {
    pub name: &'static str,
    pub rounds: usize,
    pub program_ns: Estimate,
    #[serde(rename = "triathlon_ns")]
    pub solve_ns: Estimate,
    /// The program's time over that of `solve`, paired round by round.
    pub ratio: Estimate,
    /// Whether the rounds show that one of the two is faster.
    pub separated: bool,
    /// Whether starting up is over half of the program's time.
    pub mostly_start_up: bool,
}

/// Times a program that has passed. `checked` holds its time on each workload during the checks,
/// which sets the number of rounds. Answers are still checked.
pub fn time(race: &Race, checked: &[Duration]) -> Result<RaceTimes, Stop> {
    let this = std::env::current_exe().context("can't find this program's own file")?;
    let command = vec![this.into(), "solve".into(), race.problem.about().name.into()];
    let solver = Program { command, memory_limit: u64::MAX, supervisor: race.program.supervisor.clone() };
    let mut generator = TrialGenerator::new(race.problem, race.settings.seed);

    (race.progress)("timing start-up");
    let tiny = generator.series().next().context("the problem generates no valid case")?;
    let once = race.program.run(&tiny.input, race.settings.time_limit)?.time;
    let start_up = compare(race, &solver, "start-up", &tiny, once)?;

    let mut workloads = Vec::new();
    for ((name, trial), &once) in generator.workloads(race.settings.seed).zip(checked) {
        (race.progress)(&format!("timing `{name}`"));
        let mut comparison = compare(race, &solver, name, &trial, once)?;
        comparison.mostly_start_up = comparison.program_ns.value < 2.0 * start_up.program_ns.value;
        workloads.push(comparison);
    }
    Ok(RaceTimes { start_up, workloads })
}

fn compare(
    race: &Race,
    solver: &Program,
    name: &'static str,
    trial: &Trial,
    once: Duration,
) -> Result<TimedInput, Stop> {
    // The program has already met the time limit. Doubling it keeps one slow round from failing it.
    let time_limit = race.settings.time_limit * 2;
    let mut contenders = [(race.program, false), (solver, true)].map(|(program, ours)| {
        move |_| match trial.pass(program.run(&trial.input, time_limit)?) {
            Ok(run) => Ok(run.time.as_nanos().max(1) as f64),
            Err(failure) if ours => {
                Err(anyhow!("`{} solve` failed: {:?}", race.suite.name, failure.execution).into())
            }
            Err(failure) => Err(Stop::Failed(failure)),
        }
    });
    let rounds = rounds(once);
    let timings = interleave(&mut contenders, rounds)?;
    Ok(TimedInput {
        name,
        rounds,
        program_ns: timings.time(0),
        solve_ns: timings.time(1),
        ratio: timings.ratio(0, 1),
        separated: timings.separated(0, 1),
        mostly_start_up: true,
    })
}

fn rounds(once: Duration) -> usize {
    if once > SLOW {
        return SLOW_ROUNDS;
    }
    // An even number, so that each program goes first equally often.
    (BUDGET.div_duration_f64(once) as usize).clamp(MIN_SAMPLES, MOST_ROUNDS).next_multiple_of(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_program_gets_fewer_rounds() {
        let rounds = [0, 1, 50, 900, 5000].map(|millis| rounds(Duration::from_millis(millis)));
        assert_eq!(rounds, [100, 100, 40, MIN_SAMPLES, 3]);
    }
}
