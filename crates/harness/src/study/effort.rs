//! How long each kind of run spends on timing.

use std::ops::RangeInclusive;

use crate::timing::Budget;

#[derive(Clone, Debug)]
pub struct Effort {
    /// A run takes as many passes as fit in `seconds`, within these limits.
    passes: RangeInclusive<usize>,
    seconds: f64,
    /// For each job on a workload or a file.
    pub budget: Budget,
    /// How many first calls of a strategy each pass times.
    pub first_calls: usize,
}

impl Effort {
    pub const FULL: Self = Self {
        passes: 24..=32,
        seconds: 400.0,
        budget: Budget { rounds: 4, turn_ns: 1e6, job_ns: 170e6 },
        first_calls: 2,
    };
    pub const QUICK: Self = Self {
        passes: 11..=16,
        seconds: 32.0,
        budget: Budget { rounds: 3, turn_ns: 0.5e6, job_ns: 45e6 },
        first_calls: 1,
    };
    pub const RANK: Self = Self {
        passes: 12..=32,
        seconds: 3.6,
        budget: Budget { job_ns: 20e6, ..Self::QUICK.budget },
        ..Self::QUICK
    };
    /// `rank` and `profile` keep as many of a file's cases as the slowest strategy gets through in this time.
    pub const FILE_NS: f64 = 80e6;
    /// Layouts differ more than rounds do, so a comparison of builds is best served by many short passes.
    /// It settles their number as it goes.
    #[cfg(feature = "cli")]
    pub const VERSUS: Self =
        Self { budget: Budget { rounds: 3, turn_ns: 0.3e6, job_ns: 6e6 }, ..Self::QUICK };
    /// For each job at a point of a sweep.
    pub const SWEEP_BUDGET: Budget = Budget { rounds: 3, turn_ns: 0.5e6, job_ns: 25e6 };

    pub fn of_study(quick: bool) -> Self {
        if quick { Self::QUICK } else { Self::FULL }
    }

    /// The number is fixed before any is run. Stopping once a verdict looked settled would bias it.
    pub fn passes(&self, pass_ns: f64) -> usize {
        ((self.seconds * 1e9 / pass_ns) as usize).clamp(*self.passes.start(), *self.passes.end())
    }
}
