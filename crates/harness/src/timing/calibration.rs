//! A rough time for a job, to plan by.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::{Runner, WrongWhileTimed};

/// A first try that is quicker than this is repeated warm.
const WORTH_REPEATING_NS: f64 = 40e6;
const REPEAT_FOR_NS: f64 = 1e6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Calibration {
    /// How many cases, from the first on, the job got through.
    pub cases: usize,
    /// Its time for each.
    pub case_ns: f64,
}

/// Runs the job on more and more cases, in steps of at least `least_step`, until `enough_ns` have passed.
pub fn calibrate(runner: &Runner, least_step: usize, enough_ns: f64) -> Result<Calibration, WrongWhileTimed> {
    let _placement = runner.place_threads();
    let (start, mut cases) = (Instant::now(), 0);
    let elapsed_ns = || (start.elapsed().as_nanos() as f64).max(1.0);
    while cases == 0 || cases < runner.cases && elapsed_ns() < enough_ns {
        let end = runner.cases.min(cases + least_step.max(cases / 4));
        runner.run_range(cases..end);
        cases = end;
    }
    let first_try_ns = elapsed_ns();
    if first_try_ns > WORTH_REPEATING_NS || cases < runner.cases.min(runner.job.cases_per_call) {
        return Ok(Calibration { cases, case_ns: first_try_ns / cases as f64 });
    }
    let calls = runner.job.calls(cases);
    let (mut warm_ns, mut warm_cases) = (0.0, 0);
    while warm_ns < REPEAT_FOR_NS {
        warm_ns += runner.time(0..calls)?;
        warm_cases += runner.job.cases_of(calls - 1, runner.cases).end;
    }
    Ok(Calibration { cases, case_ns: warm_ns / warm_cases as f64 })
}
