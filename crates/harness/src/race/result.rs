//! What a race found, and its record.

use triathlon_record::{
    Isolation, Notice, Pass, ProgramKind, ProgramRecord, RaceRecord, RaceTiming, Record, Scope,
};

use super::contestant::Contestant;
use super::setup::Race;
use crate::shell::shell_words;

pub struct RaceResult<'a> {
    /// The user's programs, in the order given.
    pub entered: Vec<Result<Contestant<'a>, NotJudged>>,
    /// All that may be published. What a program printed is left out, since it can hold paths.
    pub record: Record,
}

/// A program that could not be compiled or started.
pub struct NotJudged {
    pub name: String,
    pub error: anyhow::Error,
}

impl<'a> RaceResult<'a> {
    /// `blank` is the record as the race began. `timed` has the baseline, the passes and their samples.
    pub(super) fn new(
        race: &Race,
        blank: Record,
        entered: Vec<Result<Contestant<'a>, NotJudged>>,
        timed: Option<(ProgramRecord, Vec<Pass>, RaceTiming)>,
    ) -> Self {
        let (baseline, passes, timing) = timed
            .map(|(baseline, passes, timing)| (Some(baseline), passes, Some(timing)))
            .unwrap_or_default();
        let programs: Vec<_> =
            entered.iter().flatten().map(|one| one.record.clone()).chain(baseline).collect();
        let left_out =
            entered.iter().filter_map(|one| one.as_ref().err()).map(|NotJudged { name, .. }| {
                Notice::skipped(
                    format!("`{name}` could not be compiled or started, and has no verdict."),
                    "Fix it, and race it again.",
                )
            });
        let about = race.problem.about();
        let mut record = Record {
            scope: Scope { command: command(race, &programs), finished: true, ..Scope::default() },
            isolation: Isolation::FreshProcesses,
            passes,
            notices: left_out.collect(),
            race: Some(RaceRecord {
                problem: about.name.into(),
                title: about.title.into(),
                programs,
                timing,
            }),
            ..blank
        };
        record.derive();
        Self { entered, record }
    }

    pub fn race(&self) -> &RaceRecord {
        self.record.race.as_ref().expect("`new` puts it there")
    }

    /// 2 if a program could not be judged, or else 1 if one failed.
    pub fn exit_code(&self) -> u8 {
        let code =
            |one: &Result<Contestant, _>| one.as_ref().map_or(2, |one| u8::from(one.failure.is_some()));
        self.entered.iter().map(code).max().unwrap_or(0)
    }
}

/// The command that races these programs again, with names in place of paths.
fn command(race: &Race, programs: &[ProgramRecord]) -> String {
    let named =
        |kind| programs.iter().filter(move |program| program.kind == kind).map(|program| &*program.name);
    let seed = race.settings.seed.to_string();
    let words = ([race.app.suite.name, "race", race.problem.about().name].into_iter())
        .chain(named(ProgramKind::Source))
        .chain(named(ProgramKind::Strategy).flat_map(|name| ["--strategy", name]))
        .chain(race.settings.timing_time.is_none().then_some("--no-timing"))
        .chain(["--seed", &seed, "--out", "DIR"])
        .chain(named(ProgramKind::Command).flat_map(|_| ["--", "COMMAND"]));
    shell_words(words)
}
