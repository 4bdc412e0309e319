//! The `versus` verb.

mod output;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use triathlon_record::verdict::Verdict;
use triathlon_record::{Notice, Record, Scope, VersusKind, VersusRecord};
use triathlon_report::{Destination, RunFolders};

use super::format::{Format, FormatFlags};
use super::input::InputFile;
use super::{measuring, names};
use crate::App;
use crate::shell::shell_words;
use crate::study::{Contender, Plan, PlannedWorkload, describe};
use crate::versus::{Builder, BuiltSide, Setting, measure};

const SETTINGS: &str = "data/builds.toml";
/// By default a comparison gets a second for each benchmark and side, and at least this many.
const LEAST_SECONDS: usize = 27;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  {program} versus HEAD --filter {problem}/{workload}\n  \
    {program} versus --builds --out builds\n\n\
    Exit codes: 0 nothing is slower, 1 a revision is slower or gives a wrong answer, 2 they could not be compared.")]
pub struct Versus {
    /// The commit to compare with
    #[arg(value_name = "REV", required_unless_present = "builds")]
    old: Option<String>,
    /// The later commit [default: the working tree]
    #[arg(value_name = "REV")]
    new: Option<String>,
    /// Compare these settings of data/builds.toml with its first, in place of revisions [default: all]
    #[arg(long, value_name = "A,B...", value_delimiter = ',', num_args = 0..=1, conflicts_with = "old")]
    builds: Option<Vec<String>>,
    /// Only the benchmarks whose names match, as PROBLEM/WORKLOAD/STRATEGY
    #[arg(long, value_name = "REGEX")]
    filter: Option<String>,
    /// Add no passes after this long [default: a second for each benchmark and side, and at least 27]
    #[arg(long, value_name = "SECONDS", value_parser = super::positive_seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    format: FormatFlags,
    /// Also write a record and a page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Versus {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let mut plan = measuring::plan(app, true, self.filter.as_deref(), None)?;
        if self.builds.is_some() && self.filter.is_none() {
            plan.workloads.iter_mut().for_each(keep_headline_pair_beyond_first_workload);
        }
        let builder = Builder::new(app)?;
        let settings = self.builds.as_ref().map(|names| settings(&builder, names)).transpose()?;
        let folders =
            |out: &PathBuf| RunFolders { site: out.clone(), runs: out.join("runs"), previous: None };
        let destination = self.out.as_ref().map(|out| Destination::claim(folders(out), &[])).transpose()?;
        let sides = match (&settings, &self.old) {
            (Some(settings), _) => builder.settings(settings)?,
            (None, old) => builder.revisions(old.as_deref().unwrap_or_default(), self.new.as_deref())?,
        };

        let notices = self.leave_out_unshared(&mut plan, &sides)?;
        let record = Record { notices, ..self.blank_record(app, &plan, &sides)? };
        let seconds = LEAST_SECONDS.max(plan.benchmarks().len() * sides.len());
        let time = self.time.unwrap_or(Duration::from_secs(seconds as u64));
        let record = measure(record, app.suite.name, sides, &plan.workloads, time)?;
        let versus = record.versus.as_ref().expect("a comparison has just been made");

        let saved = destination.map(|mut destination| destination.save(&record)).transpose();
        let written =
            io::stdout().write_all(output::render(self.format.chosen(), &record, versus).as_bytes());
        if !matches!(self.format.chosen(), Format::Markdown) {
            record.notices.iter().for_each(|notice| _ = writeln!(io::stderr(), "{notice}"));
        }
        saved?.into_iter().for_each(|page| _ = writeln!(io::stderr(), "{}", page.display()));
        // A closed pipe must not turn a slowdown into a pass, so the write is checked last.
        if settings.is_none() && versus.changes().any(|change| change.verdict == Verdict::Slower) {
            return Ok(ExitCode::FAILURE);
        }
        written?;
        Ok(ExitCode::SUCCESS)
    }

    /// Only a strategy that every side has, and that this program knows too, can be compared.
    fn leave_out_unshared(&self, plan: &mut Plan, sides: &[BuiltSide]) -> Result<Vec<Notice>> {
        let filter = Regex::new(self.filter.as_deref().unwrap_or_default())?;
        let mut reasons = BTreeSet::new();
        for planned in &mut plan.workloads {
            let (problem, path) = (planned.problem.about().name, planned.path());
            let lacking = |name: &str| {
                let has_it = |names: &Vec<String>| names.iter().any(|other| other == name);
                let side = sides
                    .iter()
                    .find(|side| !side.description.strategies.get(problem).is_some_and(has_it))?;
                Some(format!("{} has no strategy `{name}` for {problem}", side.label))
            };
            let known = planned.problem.strategies();
            for name in sides.iter().filter_map(|side| side.description.strategies.get(problem)).flatten() {
                if filter.is_match(&format!("{path}/{name}"))
                    && known.iter().all(|listed| listed.idea.name != name)
                {
                    let unknown =
                        || format!("this program was built without the strategy `{name}` for {problem}");
                    reasons.insert(lacking(name).unwrap_or_else(unknown));
                }
            }
            planned.contenders.retain(|contender| {
                let reason = match contender {
                    Contender::Strategy(listed) => lacking(listed.idea.name),
                    Contender::Parser(_) => (sides.iter())
                        .find(|side| !side.description.strategies.contains_key(problem))
                        .map(|side| format!("{} has no problem {problem}", side.label)),
                };
                reason.map(|reason| reasons.insert(reason)).is_none()
            });
        }
        plan.workloads.retain(|planned| !planned.contenders.is_empty());
        ensure!(!plan.workloads.is_empty(), "nothing to compare: {}", Vec::from_iter(reasons).join("; "));
        let next_step = "`rank` sets the strategies of one build against each other.";
        let notice =
            |reason| Notice::skipped(format!("Not everything can be compared: {reason}."), next_step);
        Ok(reasons.into_iter().map(notice).collect())
    }

    fn blank_record(&self, app: &App, plan: &Plan, sides: &[BuiltSide]) -> Result<Record> {
        // A branch's name would not last, and may be private.
        let commits =
            sides.iter().take(1 + usize::from(self.new.is_some())).flat_map(|side| &side.build.commit);
        let (kind, subject, build): (_, Vec<String>, _) = match &self.builds {
            Some(names) => (VersusKind::Builds, vec!["--builds".into(), names.join(",")], &sides[0].build),
            None => (
                VersusKind::Revisions,
                commits.map(|commit| format!("{commit:.7}")).collect(),
                &sides[1].build,
            ),
        };
        let words = [app.suite.name, "versus"].into_iter().chain(subject.iter().map(String::as_str));
        let words =
            words.filter(|word| !word.is_empty()).chain(self.filter.iter().flat_map(|it| ["--filter", it]));
        let scope = Scope { command: shell_words(words), filter: self.filter.clone(), ..Scope::default() };
        let mut record = describe::blank_record(build.clone(), scope, &plan.problems())?;
        // The page needs only their names and questions, and this program's listings may be neither side's.
        for problem in &mut record.problems {
            problem.illustration = None;
            problem.strategies.iter_mut().for_each(|strategy| strategy.source.clear());
        }
        Ok(Record { versus: Some(VersusRecord { kind, ..VersusRecord::default() }), ..record })
    }
}

/// Every benchmark under every setting would take a quarter of an hour.
fn keep_headline_pair_beyond_first_workload(planned: &mut PlannedWorkload) {
    if planned.name() != planned.problem.workloads()[0].name {
        let pair = planned.problem.about().headline.pair;
        planned.contenders.retain(|contender| pair.contains(&&*contender.label()));
    }
}

/// The file's first setting, followed by those that are named, or by all if none is.
fn settings(builder: &Builder, chosen: &[String]) -> Result<Vec<Setting>> {
    let file = InputFile::read(&builder.package().join(SETTINGS))?;
    let mut settings = Setting::parse_all(&file.text()).with_context(|| file.name.clone())?;
    if let Some(name) = chosen.iter().find(|name| settings.iter().all(|setting| setting.name != **name)) {
        return Err(names::unknown("build", name, settings.iter().map(|setting| &*setting.name)));
    }
    let first = settings[0].name.clone();
    settings.retain(|setting| chosen.is_empty() || setting.name == first || chosen.contains(&setting.name));
    ensure!(settings.len() > 1, "`{first}` is what the others are compared with; name another build");
    Ok(settings)
}
