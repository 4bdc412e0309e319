//! Whole-process times of the programs that have passed.
//!
//! Runs that are close together agree better than those some seconds apart, so an interval over
//! consecutive runs is too narrow. As in the study, a *pass* visits every input and yields one sample of
//! each time, the median of its rounds. Intervals come from the passes alone.

use std::hint::spin_loop;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use triathlon_core::catalog::fingerprint;
use triathlon_record::verdict::MIN_SAMPLES;
use triathlon_record::{Pass, RaceTiming, Row, WorkloadRecord, stats};

use super::contestant::Contestant;
use super::generator::TrialGenerator;
use super::setup::Race;
use super::trial::{Stop, Trial};
use crate::timing::{Waiting, balanced_order, waited_ns};

const MOST_PASSES: usize = 16;
const MOST_ROUNDS: usize = 100;
/// A lone program that takes longer than this for all the workloads gets only `SLOW_PASSES`, too few for
/// an interval or a verdict.
const SLOW: Duration = Duration::from_secs(3);
const SLOW_PASSES: usize = 3;
/// About what a run costs beyond the program's own time.
const LAUNCH_TIME: Duration = Duration::from_millis(1);
/// Long enough for a busy system to hand the processor to another program several times.
const PROBE_TIME: Duration = Duration::from_millis(20);

/// Times the contestants, of which the last is the baseline, in about `budget`. Answers are still
/// checked, and a contestant that fails is left out from then on.
pub fn time(
    race: &Race,
    contestants: &mut [&mut Contestant],
    budget: Duration,
) -> Result<(Vec<Pass>, RaceTiming)> {
    let mut generator = TrialGenerator::new(race.problem, race.settings.seed);
    let tiny = generator.series().next().context("the problem generates no valid case")?;
    let inputs: Vec<_> = generator.workloads(race.settings.seed).chain([("start-up", tiny)]).collect();

    let times: Vec<_> = contestants.iter().map(|contestant| contestant.workloads_time).collect();
    let (count, rounds) = plan(&times, inputs.len(), budget);
    for (contestant, rounds) in contestants.iter_mut().zip(rounds) {
        contestant.record.rounds = rounds;
    }

    (race.progress)(&format!("timing {count} passes"));
    // By input, contestant and pass.
    let mut samples = vec![vec![Vec::new(); contestants.len()]; inputs.len()];
    let mut passes = Vec::new();
    for pass in 0..count {
        let mut waiting = Waiting::default();
        for ((_, trial), samples) in inputs.iter().zip(&mut samples) {
            waiting += probe_load();
            let medians = take_turns(race, contestants, trial, pass)?;
            samples.iter_mut().zip(medians).for_each(|(samples, median)| samples.extend(median));
        }
        passes.push(Pass { seed: pass as u32, waiting_share: waiting.share(), ..Pass::default() });
    }

    let mut records = inputs.iter().zip(samples).map(|((name, trial), samples)| {
        let rows = contestants.iter().zip(samples).filter(|(contestant, _)| contestant.failure.is_none());
        let rows = rows.map(|(contestant, samples_ns)| Row {
            name: contestant.record.name.clone(),
            threads: triathlon_core::threads::available(),
            samples_ns,
            ..Row::default()
        });
        WorkloadRecord {
            name: (*name).into(),
            seed: race.settings.seed,
            cases: 1,
            bytes: trial.input.len() as u64,
            input_hash: fingerprint(&trial.input),
            strategies: rows.collect(),
            ..WorkloadRecord::default()
        }
    });
    let start_up = records.next_back().expect("the tiny input is the last");
    Ok((passes, RaceTiming { start_up, workloads: records.collect(), ..RaceTiming::default() }))
}

/// The number of passes, and each contestant's rounds in a pass, given its time on all the workloads.
/// Each gets an equal share of the budget, so a slow one doesn't cost a fast one its rounds.
fn plan(times: &[Duration], inputs: usize, budget: Duration) -> (usize, Vec<usize>) {
    let laps: Vec<_> = times.iter().map(|&time| time + LAUNCH_TIME * inputs as u32).collect();
    let passes = match times {
        [lone, _baseline] if *lone > SLOW => SLOW_PASSES,
        _ => (budget.div_duration_f64(laps.iter().sum()) as usize).clamp(MIN_SAMPLES, MOST_PASSES),
    };
    let share = budget / (passes * times.len()) as u32;
    (passes, laps.iter().map(|&lap| (share.div_duration_f64(lap) as usize).clamp(1, MOST_ROUNDS)).collect())
}

/// One pass's rounds on one input. Returns the median time of each contestant that is still in the race.
fn take_turns(
    race: &Race,
    contestants: &mut [&mut Contestant],
    trial: &Trial,
    pass: usize,
) -> Result<Vec<Option<f64>>> {
    // Each has already met the time limit. Doubling it keeps one slow round from failing it.
    let time_limit = race.settings.time_limit * 2;
    let rounds = contestants.iter().map(|contestant| contestant.record.rounds).max().unwrap_or(0);
    let mut times = vec![Vec::new(); contestants.len()];
    for round in 0..rounds {
        for place in balanced_order(contestants.len(), pass + round) {
            let contestant = &mut contestants[place];
            // One with fewer rounds has them spread evenly among all.
            let turns_due = round * contestant.record.rounds / rounds + 1;
            if contestant.failure.is_some() || times[place].len() >= turns_due {
                continue;
            }
            match contestant.attempt(trial, time_limit) {
                Ok(time) => times[place].push(time.as_nanos().max(1) as f64),
                Err(Stop::Failed(failure)) => contestant.fail(race, *failure, Instant::now()),
                Err(Stop::Error(error)) => return Err(error),
            }
        }
    }
    Ok(times.into_iter().map(|times| (!times.is_empty()).then(|| stats::median(times).value)).collect())
}

/// For how much of a short busy wait other programs held this thread's processor. A contestant's
/// own waiting can't tell, since its threads may be waiting for each other.
fn probe_load() -> Waiting {
    let (start, waited_before) = (Instant::now(), waited_ns());
    while start.elapsed() < PROBE_TIME {
        spin_loop();
    }
    Waiting { waited_ns: waited_ns() - waited_before, wanted_ns: start.elapsed().as_nanos() as f64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan_for(millis: &[u64], seconds: u64) -> (usize, Vec<usize>) {
        let times: Vec<_> = millis.iter().copied().map(Duration::from_millis).collect();
        plan(&times, 4, Duration::from_secs(seconds))
    }

    #[test]
    fn a_slower_program_gets_fewer_rounds_and_then_fewer_passes() {
        assert_eq!(plan_for(&[21, 6], 16), (16, vec![20, 50]));
        assert_eq!(plan_for(&[2000, 6], 16), (MIN_SAMPLES, vec![1, 100]));
        assert_eq!(plan_for(&[9000, 6], 16).0, 3);
        assert_eq!(plan_for(&[21, 6], 0), (MIN_SAMPLES, vec![1, 1]));
    }

    #[test]
    fn a_slow_program_among_several_does_not_cost_them_their_intervals() {
        assert_eq!(plan_for(&[9000, 21, 6], 16), (MIN_SAMPLES, vec![1, 26, 66]));
    }
}
