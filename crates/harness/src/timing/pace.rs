//! How much a job does in one pass.
//!
//! Jobs can differ ten thousandfold, so a quick one goes through every case many times while a slow one
//! takes a few. A job's pace follows from its own speed alone, whichever others are in the run.

use serde::{Deserialize, Serialize};

/// A call this slow has nothing to gain from a warm-up.
const SLOW_CALL_NS: f64 = 200e6;
/// A replayed call is repeated for this long, both to learn it and to time it.
const REPLAY_NS: f64 = 0.15e6;

/// The time that one pass may spend on one job.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many turns the job gets.
    pub rounds: usize,
    /// A quick job repeats until its turn has lasted this long.
    pub turn_ns: f64,
    /// A slow job leaves out the cases that it can't get through in this time.
    pub job_ns: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    /// Each turn is one lap to warm up, and then so many timed laps.
    Laps(usize),
    /// So many calls are shared out over the turns, the first few of which begin with a warm-up call.
    Shared { calls: usize, warm_turns: usize },
    /// So many calls are shared out. Each is repeated to warm up, and as often again to be timed.
    Repeated { calls: usize, repeats: usize },
}

impl Budget {
    /// The pace of a job that takes `call_ns` for each of the `calls` of a lap.
    pub fn pace(&self, call_ns: f64, calls: usize) -> Pace {
        let lap_ns = call_ns * calls as f64;
        if lap_ns <= 2.0 * self.turn_ns {
            return Pace::Laps((self.turn_ns / lap_ns).ceil() as usize);
        }
        let calls = ((self.job_ns / call_ns) as usize).clamp(1, calls);
        // Other jobs disturb the heap and the caches between turns, so each turn warms up if that is cheap.
        let warm_turns =
            if calls >= 2 * self.rounds { self.rounds } else { usize::from(call_ns < SLOW_CALL_NS) };
        Pace::Shared { calls, warm_turns }
    }

    /// The same for a replay, which makes every call at least twice.
    pub fn replay_pace(&self, call_ns: f64, calls: usize) -> Pace {
        Pace::Repeated {
            calls: ((self.job_ns / 3.0 / call_ns) as usize).clamp(1, calls),
            repeats: (REPLAY_NS / call_ns).ceil() as usize,
        }
    }

    /// About how long a job at this pace takes in one pass.
    pub fn cost_ns(&self, pace: Pace, call_ns: f64, calls_in_lap: usize) -> f64 {
        let calls = match pace {
            Pace::Laps(laps) => self.rounds * (laps + 1) * calls_in_lap,
            Pace::Shared { calls, warm_turns } => calls + warm_turns.min(calls),
            Pace::Repeated { calls, repeats } => 2 * calls * repeats,
        };
        calls as f64 * call_ns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_job_beyond_the_budget_leaves_cases_out() {
        let budget = Budget { rounds: 4, turn_ns: 1e6, job_ns: 80e6 };
        assert_eq!(
            [1e4, 5e5, 5e6, 2e7, 1e9].map(|call_ns| budget.pace(call_ns, 16)),
            [
                Pace::Laps(7),
                Pace::Shared { calls: 16, warm_turns: 4 },
                Pace::Shared { calls: 16, warm_turns: 4 },
                Pace::Shared { calls: 4, warm_turns: 1 },
                Pace::Shared { calls: 1, warm_turns: 0 },
            ]
        );
    }
}
