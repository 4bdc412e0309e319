//! What one process times in one pass: a few interleaved rounds of warm loops.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;
use std::{fs, iter};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use triathlon_core::threads;
use triathlon_record::stats;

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
    pub elapsed_ns: f64,
    /// How long the timing thread was ready to run but had no processor.
    pub waited_ns: f64,
}

/// One turn's time, and the number of cases that it took.
type Turn = (f64, usize);

impl Rounds {
    pub fn run(&self, input: &LoadedInput) -> Result<RoundsTimed> {
        // Like the place of code, the alignment of data can move a time, so each pass has another.
        let _padding = black_box(vec![0_u8; 2048 + self.seed as usize % 4096]);
        prepare_process();
        let runners = self.jobs.iter().map(|(job, _)| input.runner(job)).collect::<Result<Vec<_>>>()?;

        let (start, waited_before) = (Instant::now(), waited_ns());
        let mut turns: Vec<Vec<Turn>> = vec![Vec::with_capacity(self.rounds); runners.len()];
        for round in 0..self.rounds {
            for job in balanced_order(runners.len(), 2 * (self.seed as usize % 4096) + round) {
                turns[job].push(self.turn(&runners[job], self.jobs[job].1, round)?);
            }
        }
        Ok(RoundsTimed {
            samples_ns: iter::zip(&self.jobs, turns)
                .map(|((_, pace), turns)| sample(*pace, &turns))
                .collect(),
            elapsed_ns: start.elapsed().as_nanos() as f64,
            waited_ns: waited_ns() - waited_before,
        })
    }

    fn turn(&self, runner: &Runner, pace: Pace, round: usize) -> Result<Turn, WrongWhileTimed> {
        let (_placement, lap) = (runner.place_threads(), runner.calls());
        let cases = |call: usize| runner.job.cases_of(call % lap, runner.cases).len();
        match pace {
            Pace::Laps(laps) => {
                runner.run(0..lap)?;
                Ok((runner.time((0..laps).flat_map(|_| 0..lap))?, laps * runner.cases))
            }
            Pace::Shared { calls, warm_turns } => {
                let share = self.share(calls, round);
                if share.is_empty() {
                    return Ok((0.0, 0));
                }
                // On the call before the first timed one, so that no case comes twice in a row.
                runner.run((round < warm_turns).then_some((share.start + lap - 1) % lap))?;
                Ok((runner.time(share.clone().map(|call| call % lap))?, share.map(cases).sum()))
            }
            Pace::Repeated { calls, repeats } => {
                self.share(calls, round).try_fold((0.0, 0), |so_far, call| {
                    let repeated = iter::repeat_n(call % lap, repeats);
                    runner.run(repeated.clone())?;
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

/// How long this thread has waited for a processor. Only Linux tells.
fn waited_ns() -> f64 {
    let statistics = fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    statistics.split(' ').nth(1).and_then(|field| field.parse().ok()).unwrap_or(0.0)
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
