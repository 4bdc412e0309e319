//! The `profile` verb.

mod columns;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::threads;
use triathlon_record::units::several;

use self::columns::{Column, side_by_side};
use super::chosen_input::{ChosenInput, locate};
use super::measuring::with_session;
use super::names::{self, ProblemName};
use crate::App;
use crate::profile::profile;
use crate::strategy_files::Sources;
use crate::study::instruments::profiled_call;
use crate::study::instruments::valgrind::has_valgrind;
use crate::study::{Admitted, CaseTexts, Contender, Effort, Patience, Session};
use crate::timing::Job;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} profile {problem} --strategy {strategy}")]
pub struct Profile {
    #[command(flatten)]
    problem: ProblemName,
    #[command(flatten)]
    input: ChosenInput,
    /// One strategy, or two to set side by side
    #[arg(long, value_name = "A[,B]", value_delimiter = ',', required = true)]
    strategy: Vec<String>,
    /// Leave out a strategy that needs longer than this for one case, without valgrind
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = super::positive_seconds)]
    time_limit: Duration,
}

impl Profile {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let problem = self.problem.find(app.suite)?;
        let named = self.strategy.iter().map(|name| names::strategy(problem, name));
        let mut strategies = named.collect::<Result<Vec<_>>>()?;
        strategies.dedup_by_key(|listed| listed.index);
        ensure!(strategies.len() <= 2, "expected one or two strategies, found {}", strategies.len());
        let (path, cases) = self.input.cases(app, problem)?;
        ensure!(
            has_valgrind(),
            "a profile needs valgrind, which was not found; install it (`apt install valgrind` on Debian or Ubuntu)"
        );
        with_session(app, Effort::RANK, |mut session| {
            let text = self.describe(app, &mut session, problem, cases, &strategies);
            let notices = std::mem::take(&mut session.notices);
            // That ends the progress line.
            drop(session);
            write!(io::stdout(), "{}", text.map_err(|error| locate(&path, error))?)?;
            Ok(notices.iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?)
        })
    }

    /// Checks the strategies, profiles those that are right, and lays out the result.
    fn describe(
        &self,
        app: &App,
        session: &mut Session,
        problem: &dyn AnyProblem,
        cases: CaseTexts,
        strategies: &[Listed],
    ) -> Result<String> {
        session.progress.stage("checking", 1);
        let patience = Patience { file_ns: Effort::FILE_NS, case_limit: Some(self.time_limit) };
        let Admitted { input, strategies, conditions } =
            session.admit(problem, cases, strategies, patience)?;
        let mut contenders: Vec<_> =
            strategies.iter().map(|&(listed, _)| Contender::Strategy(listed)).collect();
        session.check(&input, &contenders, conditions)?;
        contenders.retain(|contender| !session.has_failed(problem, contender));
        if contenders.is_empty() {
            return Ok(String::new());
        }

        session.progress.stage("counting instructions", 1);
        let (workers, excerpt, sources) = (&session.workers, input.excerpt(), Sources::of(app.suite));
        let cases = conditions.cases_per_call.min(excerpt.cases());
        let listed: Vec<_> = contenders.iter().filter_map(Contender::strategy).collect();
        let jobs: Vec<_> = contenders.iter().map(|one| Job { threads: 1, ..one.job(cases) }).collect();
        let counted =
            threads::map(&jobs, |job| profiled_call::count(workers, problem, &excerpt, job.clone()));
        let column = |(listed, counted): (&Listed, Result<_>)| {
            let (level, graph) = counted?;
            let profile = profile(&graph, &workers.program, &sources.of_strategy(listed.source), cases)?;
            let profile = profile.map_err(|missing| anyhow!("{missing}. {}", missing.next_step()))?;
            Ok(Column { idea: listed.idea, level, profile })
        };
        let columns = listed.iter().zip(counted).map(column).collect::<Result<Vec<_>>>()?;
        Ok(format!(
            "{}: one call on {}. Counts are per case, and misses are simulated.\n\n{}",
            input.cases.name,
            several(cases, "case"),
            side_by_side(&columns)
        ))
    }
}
