//! How a contest spends its time: which cases a round takes, and how often each job repeats them.
//!
//! Jobs can differ a thousandfold. If the slowest can't afford every case in every round, the
//! rounds take one slice after another. All jobs are timed on the round's slice; a quick one runs
//! the other cases off the clock before each repeat, so it never sees a case twice in a row.

use std::ops::Range;

/// A job that gets through all cases within this many nanoseconds warms up before it is timed.
const LAP_LIMIT_NS: f64 = 20e6;

/// How hard to try.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// The time to spend, per job in the contest.
    pub seconds_per_job: f64,
    /// A quick job repeats until its turn has lasted this long.
    pub turn_ns: f64,
    /// This many rounds are run, whatever they cost.
    pub min_rounds: usize,
    pub max_rounds: usize,
}

impl Effort {
    pub const FULL: Self = Self { seconds_per_job: 0.5, turn_ns: 4e6, min_rounds: 24, max_rounds: 120 };
    pub const QUICK: Self = Self { seconds_per_job: 0.06, turn_ns: 1e6, min_rounds: 16, max_rounds: 32 };
    pub const RANK: Self = Self { seconds_per_job: 0.3, turn_ns: 2e6, min_rounds: 16, max_rounds: 64 };
    /// For inputs that may be large and can't be sliced.
    pub const LARGE: Self = Self { min_rounds: 10, ..Self::RANK };
    pub const SWEEP: Self = Self { seconds_per_job: 0.15, turn_ns: 2e6, min_rounds: 8, max_rounds: 32 };

    /// The pace of a job that takes `lap_ns` for all cases.
    pub fn pace(&self, lap_ns: f64) -> Pace {
        Pace { repeats: (self.turn_ns / lap_ns).ceil() as usize, warms_up: lap_ns <= LAP_LIMIT_NS }
    }
}

/// What one job does in its turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace {
    pub repeats: usize,
    pub warms_up: bool,
}

/// Cases, cut into slices that the rounds take in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rotation {
    pub cases: usize,
    pub slices: usize,
}

impl Rotation {
    pub fn slice(&self, round: usize) -> Range<usize> {
        let index = round % self.slices;
        index * self.cases / self.slices..(index + 1) * self.cases / self.slices
    }
}

/// The rotation and the number of rounds for jobs that take `laps_ns` for all cases.
pub(super) fn schedule(laps_ns: &[f64], cases: usize, grain: usize, effort: Effort) -> (Rotation, usize) {
    let affordable_rounds = |slices: usize| {
        let turn_ns = |&lap_ns: &f64| match effort.pace(lap_ns) {
            Pace { repeats, warms_up: true } => (repeats + 1) as f64 * lap_ns,
            Pace { warms_up: false, .. } => lap_ns / slices as f64,
        };
        let round_ns: f64 = laps_ns.iter().map(turn_ns).sum();
        (effort.seconds_per_job * 1e9 * laps_ns.len() as f64 / round_ns) as usize
    };
    // No more slices than rounds, so that every job meets every case.
    let all_quick = laps_ns.iter().all(|&lap_ns| lap_ns <= LAP_LIMIT_NS);
    let most = if all_quick { 1 } else { (cases / grain).min(effort.min_rounds) };
    let cycle = 2 * laps_ns.len();
    let wanted = cycle.clamp(effort.min_rounds, effort.max_rounds);
    let slices = (1..most).find(|&slices| affordable_rounds(slices) >= wanted).unwrap_or(most);
    let rounds = affordable_rounds(slices).min(effort.max_rounds);
    // The order is fully balanced over a cycle, and any even number of rounds comes close.
    let rounds = rounds - rounds % if rounds >= cycle { cycle } else { 2 };
    (Rotation { cases, slices }, rounds.max(effort.min_rounds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_jobs_take_every_case_in_every_round() {
        let (rotation, rounds) = schedule(&[5e4, 2e6, 3e6], 4096, 256, Effort::RANK);
        assert_eq!((rotation.slice(7), rounds), (0..4096, 60));
    }

    #[test]
    fn a_slow_job_still_meets_every_case() {
        for (cases, grain) in [(16, 1), (17, 1), (4096, 256), (1000, 256), (5, 5)] {
            let (rotation, rounds) = schedule(&[5e4, 8e8], cases, grain, Effort::QUICK);
            let met: Vec<_> = (0..rounds).flat_map(|round| rotation.slice(round)).take(cases).collect();
            assert_eq!(met, (0..cases).collect::<Vec<_>>());
            assert!((0..rounds).all(|round| rotation.slice(round).len() >= grain));
            assert_eq!(rotation.slices > 1, cases > grain);
        }
    }
}
