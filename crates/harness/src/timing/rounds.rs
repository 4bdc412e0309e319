//! What one process times in one pass: a few interleaved rounds of warm loops.

use std::hint::black_box;
use std::iter;
use std::ops::Range;
use std::time::Instant;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use triathlon_core::problem::Rng;
use triathlon_core::threads;
use triathlon_record::stats;

use super::handover::handover_ns;
use super::waiting::{Waiting, helpers_waited_ns, waited_ns};
use super::{Job, LoadedInput, Pace, Runner, WrongWhileTimed, balanced_order};

/// Jobs that take turns on one input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rounds {
    pub jobs: Vec<(Job, Pace)>,
    pub rounds: usize,
    /// The pass's number. A job that leaves cases out goes on where it stopped in the pass before.
    pub pass: usize,
    /// The pass's seed, which sets the order of the turns and where the heap begins.
    pub seed: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoundsTimed {
    /// Each job's time per case.
    pub samples_ns: Vec<f64>,
    /// The timing thread's, in all turns.
    pub waiting: Waiting,
    /// That of its helpers, in the turns of threaded jobs.
    pub helper_waiting: Waiting,
    /// The time to pass data to a helper, if any job had one.
    #[serde(default)]
    pub handover_ns: Option<f64>,
}

/// One turn's time, and the number of cases that it took.
type Turn = (f64, usize);

impl Rounds {
    pub fn run(&self, input: &LoadedInput) -> Result<RoundsTimed> {
        // Like the place of code, the alignment of data can move a time, so each pass has another.
        let _padding = black_box(vec![0_u8; 2048 + self.seed as usize % 4096]);
        prepare_process();
        let runners = self.jobs.iter().map(|(job, _)| input.runner(job)).collect::<Result<Vec<_>>>()?;

        // With their places drawn by lot, two jobs that do the same work are as likely to win as to lose.
        let mut places: Vec<usize> = (0..runners.len()).collect();
        Rng::new(self.seed.into()).shuffle(&mut places);

        let (helpers_before, waited_before, start) = (helpers_waited_ns(), waited_ns(), Instant::now());
        let (mut turns, mut helped_ns) = (vec![Vec::with_capacity(self.rounds); runners.len()], 0.0);
        for round in 0..self.rounds {
            for job in balanced_order(runners.len(), round).map(|place| places[place]) {
                let (runner, turn_start) = (&runners[job], Instant::now());
                turns[job].push(self.turn(runner, self.jobs[job].1, round)?);
                helped_ns += turn_start.elapsed().as_nanos() as f64 * (runner.job.threads - 1) as f64;
            }
        }
        let waiting =
            Waiting { waited_ns: waited_ns() - waited_before, wanted_ns: start.elapsed().as_nanos() as f64 };
        let mut helper_waiting = Waiting::default();
        if helped_ns > 0.0 {
            helper_waiting =
                Waiting { waited_ns: helpers_waited_ns() - helpers_before, wanted_ns: helped_ns };
        }
        let handover_ns = (helped_ns > 0.0).then(handover_ns).flatten();
        let samples = iter::zip(&self.jobs, turns).map(|((_, pace), turns)| sample(*pace, &turns));
        Ok(RoundsTimed { samples_ns: samples.collect(), waiting, helper_waiting, handover_ns })
    }

    fn turn(&self, runner: &Runner, pace: Pace, round: usize) -> Result<Turn, WrongWhileTimed> {
        let (_placement, lap) = (runner.place_threads(), runner.calls());
        let cases = |call: usize| runner.job.cases_of(call % lap, runner.cases).len();
        match pace {
            Pace::Laps(laps) => {
                runner.warm_up(0..lap)?;
                Ok((runner.time((0..laps).flat_map(|_| 0..lap))?, laps * runner.cases))
            }
            Pace::Shared { calls, warm_turns } => {
                let share = self.share(calls, round);
                if share.is_empty() {
                    return Ok((0.0, 0));
                }
                // On the call before the first timed one, so that no case comes twice in a row.
                if round < warm_turns {
                    runner.warm_up([(share.start + lap - 1) % lap])?;
                }
                Ok((runner.time(share.clone().map(|call| call % lap))?, share.map(cases).sum()))
            }
            Pace::Repeated { calls, repeats } => {
                self.share(calls, round).try_fold((0.0, 0), |so_far, call| {
                    let repeated = iter::repeat_n(call % lap, repeats);
                    runner.warm_up(repeated.clone())?;
                    Ok((so_far.0 + runner.time(repeated)?, so_far.1 + repeats * cases(call)))
                })
            }
        }
    }

    /// A round's part of the pass's calls, counted on from the passes before. It is never empty for the
    /// first round, which warms up.
    fn share(&self, calls: usize, round: usize) -> Range<usize> {
        let start = |round: usize| self.pass * calls + (round * calls).div_ceil(self.rounds);
        start(round)..start(round + 1)
    }
}

/// Turns that did the same work give their median. Turns that shared the work add up.
fn sample(pace: Pace, turns: &[Turn]) -> f64 {
    match pace {
        Pace::Laps(_) => stats::median(turns.iter().map(|&(time_ns, cases)| time_ns / cases as f64)).value,
        _ => {
            turns.iter().map(|turn| turn.0).sum::<f64>()
                / turns.iter().map(|turn| turn.1).sum::<usize>() as f64
        }
    }
}

/// Puts glibc's allocator in one state, whichever jobs the process is going to time.
pub fn prepare_process() {
    // It hands freed pages back to the system until it has seen one large block freed.
    drop(black_box(Vec::<u8>::with_capacity(31 << 20)));
    // It is a little slower once a process has threads.
    threads::on_each_helper(|| {});
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_calls_go_on_from_pass_to_pass_without_a_gap() {
        for calls in [1, 3, 4, 16] {
            let of_pass = |pass| {
                let rounds = Rounds { jobs: Vec::new(), rounds: 4, pass, seed: 0 };
                assert!(!rounds.share(calls, 0).is_empty());
                (0..4).flat_map(move |round| rounds.share(calls, round))
            };
            assert!((0..3).flat_map(of_pass).eq(0..3 * calls));
        }
    }
}
