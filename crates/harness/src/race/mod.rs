//! Checking other people's programs, and timing them against each other and this program's `solve`.
//!
//! ```text
//! entry -> compile -> check --passes--> timing -> record
//!                       '----fails----> replay -> shrink -> save
//! ```

mod check;
mod contestant;
mod diagnosis;
mod generator;
mod process;
mod result;
mod saved_failure;
mod setup;
pub mod show;
mod shrink;
mod source;
mod timing;
mod trial;

use std::time::Instant;

use anyhow::{Result, bail};
use triathlon_record::Scope;

pub use contestant::Contestant;
pub use process::{Supervisor, serve_as_launcher};
pub use result::RaceResult;
pub use setup::{Entry, Race, Settings};
pub use source::{Languages, SourceFile};

use self::check::Checker;
use self::result::NotJudged;
use self::trial::Stop;
use crate::study::describe::blank_record;

/// Checks each entry, and times those that pass. A lone entry that can't be judged is an error. Among
/// several, the others go on.
pub fn run<'a>(race: &Race<'a>, mut entries: Vec<Entry>) -> Result<RaceResult<'a>> {
    let (blank, count) = (blank_record(race.app.build(), Scope::default(), &[])?, entries.len());
    entries.push(Entry::Baseline);
    let names = Entry::names(&entries, race.app.suite.name);
    let mut entered = Vec::new();
    for (entry, name) in entries[..count].iter().zip(&names) {
        match entry {
            _ if count == 1 => {}
            Entry::Source(source, _) if source.path.as_os_str() != &**name => {
                (race.progress)(&format!("== {name}, from {}", source.path.display()));
            }
            _ => (race.progress)(&format!("== {name}")),
        }
        entered.push(match check(race, entry, name) {
            Err(error) if count > 1 => {
                (race.progress)(&format!("error: {error:#}"));
                Err(NotJudged { name: name.clone(), error })
            }
            checked => Ok(checked?),
        });
    }

    let mut passed: Vec<_> = entered.iter_mut().flatten().filter(|one| one.failure.is_none()).collect();
    let Some(budget) = race.settings.timing_time.filter(|_| !passed.is_empty()) else {
        return Ok(RaceResult::new(race, blank, entered, None));
    };
    let mut baseline = check(race, &Entry::Baseline, &names[count])?;
    passed.push(&mut baseline);
    let (passes, timing) = timing::time(race, &mut passed, budget)?;
    if let Some((diagnosis, _)) = baseline.failure {
        bail!(
            "`{}` failed on {}: {}",
            baseline.record.name,
            diagnosis.failure.trial.name,
            diagnosis.reason()
        );
    }
    Ok(RaceResult::new(race, blank, entered, Some((baseline.record, passes, timing))))
}

fn check<'a>(race: &Race<'a>, entry: &Entry, name: &str) -> Result<Contestant<'a>> {
    let mut contestant = Contestant::prepare(race, entry, name)?;
    let start = Instant::now();
    match Checker::new(race, &mut contestant).check() {
        Ok(time) => contestant.workloads_time = time,
        Err(Stop::Failed(failure)) => contestant.fail(race, *failure, start),
        Err(Stop::Error(error)) => return Err(error),
    }
    Ok(contestant)
}
