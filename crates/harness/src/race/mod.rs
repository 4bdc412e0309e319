//! Checking someone else's program, and timing it against this program's `solve`.
//!
//! ```text
//! check --passes--> timing
//!   '----fails----> shrink -> save -> replay command
//! ```

mod capture;
mod check;
mod generator;
mod process_tree;
mod program;
mod replay;
mod result;
mod setup;
mod show;
mod shrink;
mod supervisor;
mod timing;
mod trial;

use std::time::Instant;

pub use program::Program;
pub use replay::SavedFailure;
pub use setup::{Race, Settings};
pub use show::{json, text};
pub use supervisor::Supervisor;

use self::check::Checker;
use self::result::RaceResult;
use self::trial::Stop;

/// Checks the program, then times it or shrinks its failure.
pub fn run(race: &Race) -> anyhow::Result<RaceResult> {
    let (start, mut checker) = (Instant::now(), Checker::new(race));
    let time = |checked: Vec<_>| race.settings.timed.then(|| timing::time(race, &checked)).transpose();
    let outcome = match checker.check().and_then(time) {
        Ok(times) => Ok(times),
        Err(Stop::Error(error)) => return Err(error),
        Err(Stop::Failed(failure)) => Err(shrink::shrink(race, *failure, start.elapsed())),
    };
    Ok(RaceResult { passed: checker.passed, outcome })
}
