//! A program that is ready to run, and what has been seen of it.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::Result;
use triathlon_core::vector;
use triathlon_record::{ProgramKind, ProgramRecord};

use super::diagnosis::Diagnosis;
use super::process::{Program, stack};
use super::saved_failure::SavedFailure;
use super::setup::{Entry, Race};
use super::source::Language;
use super::trial::{Failure, Stop, Trial};

pub struct Contestant<'a> {
    pub program: Program<'a>,
    pub record: ProgramRecord,
    /// A command that still runs it after the race.
    pub replay_command: Vec<OsString>,
    /// Its time on all the workloads together, once it has been checked.
    pub workloads_time: Duration,
    /// Why it is out of the race, and where its failing input is.
    pub failure: Option<(Diagnosis, Option<SavedFailure>)>,
}

impl<'a> Contestant<'a> {
    /// Compiles the entry, if it needs that.
    pub fn prepare(race: &Race<'a>, entry: &Entry, name: &str) -> Result<Self> {
        let (mut program, record) = match entry {
            Entry::Source(source, _) => source.build(race)?,
            Entry::Command(words) => {
                let mut program = Program::new(race.supervisor, words);
                stack::enlarge_for_virtual_machines(&mut program);
                (program, ProgramRecord { kind: ProgramKind::Command, ..ProgramRecord::default() })
            }
            Entry::Strategy(listed) => {
                let (program, record) = solve(race, &["--strategy", listed.idea.name]);
                let source = Some(listed.source.to_owned()).filter(|source| !source.is_empty());
                (program, ProgramRecord { kind: ProgramKind::Strategy, source, ..record })
            }
            Entry::Baseline => solve(race, &[]),
        };
        if !matches!(entry, Entry::Baseline) {
            program.memory_limit = race.settings.memory_limit;
        }
        let (language, replay_command) = match entry {
            // What was compiled goes with the scratch folder, so a replay compiles it again.
            Entry::Source(source, options) => {
                let verb = ["race", race.problem.about().name, "--run"].map(OsString::from);
                let words = std::env::args_os().take(1).chain(verb).chain(options.iter().cloned());
                (Some(&source.language), words.chain([source.path.clone().into()]).collect())
            }
            _ => (None, program.command.clone()),
        };
        let record = with_judge_limits(race, language, ProgramRecord { name: name.into(), ..record });
        Ok(Self { program, record, replay_command, workloads_time: Duration::ZERO, failure: None })
    }

    /// Runs a trial that it must pass, and returns its time.
    pub fn attempt(&mut self, trial: &Trial, time_limit: Duration) -> Result<Duration, Stop> {
        let run = self.program.run(&trial.input, time_limit)?;
        self.record.slowest_ns = self.record.slowest_ns.max(run.time.as_nanos() as u64);
        self.record.peak_memory_bytes = self.record.peak_memory_bytes.max(run.peak_memory);
        Ok(trial.pass(run)?.time)
    }

    /// Takes it out of the race, which for it began at `start`, and looks into its failure.
    pub fn fail(&mut self, race: &Race, mut failure: Failure, start: Instant) {
        // The first case's name is that of a rule, which is unlikely to be why nothing works.
        if self.record.passed == 0 {
            failure.trial.name = "the very first case".into();
        }
        let diagnosis = Diagnosis::of(race, &self.program, failure, start);
        (self.record.verdict, self.record.reason) = (diagnosis.failure.judgement(), Some(diagnosis.reason()));
        // If the input can't be saved, the result is still shown.
        let saved = SavedFailure::save(race, &self.replay_command, &diagnosis.failure.trial.input)
            .inspect_err(|error| (race.progress)(&format!("warning: {error:#}; try --save-in DIR")));
        self.failure = Some((diagnosis, saved.ok()));
    }
}

/// This program's own `solve`, at the vector level of the race.
fn solve<'a>(race: &Race<'a>, options: &[&str]) -> (Program<'a>, ProgramRecord) {
    let words = [&["solve", race.problem.about().name, "--vector", vector::level().name()], options].concat();
    let mut program = Program::new(race.supervisor, &words);
    program.command.insert(0, race.supervisor.this_program.clone().into());
    let record = ProgramRecord {
        kind: ProgramKind::Baseline,
        language: Some("Rust".into()),
        compiler: Some(race.app.build().compiler),
        run_command: Some(format!("{} {}", race.app.suite.name, words.join(" "))),
        ..ProgramRecord::default()
    };
    (program, record)
}

/// Adds the judge's limits. Only a source file gets the allowance for its language.
fn with_judge_limits(race: &Race, language: Option<&Language>, record: ProgramRecord) -> ProgramRecord {
    let (judge, (time, memory)) =
        (race.problem.judge(), language.map(|its| (its.time, its.memory)).unwrap_or_default());
    ProgramRecord {
        judge_time_ns: judge.time_limit.map(|limit| (time.apply(limit.as_secs_f64()) * 1e9) as u64),
        judge_memory_bytes: judge
            .memory_limit_mib
            .map(|limit| (memory.apply(limit as f64) * f64::from(1 << 20)) as u64),
        ..record
    }
}
