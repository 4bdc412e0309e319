//! The `rank` verb.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use triathlon_core::catalog::AnyProblem;
use triathlon_core::threads;
use triathlon_record::verdict::Gap;
use triathlon_record::{Row, Timing};

use super::chosen_input::{ChosenInput, locate};
use super::format::{Format, FormatFlags};
use super::measuring::with_session;
use super::names::{self, ProblemName};
use crate::App;
use crate::study::{Effort, Ranking, Session, rank_in};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  {program} rank {problem} --workload {workload}")]
pub struct Rank {
    #[command(flatten)]
    problem: ProblemName,
    #[command(flatten)]
    input: ChosenInput,
    /// The strategies to rank [default: all]
    #[arg(long, value_name = "A,B...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Threads for strategies that spread one case over them; the rest get one [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Leave out a strategy that needs longer than this for one case
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = super::positive_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    format: FormatFlags,
}

impl Rank {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        let problem = self.problem.find(app.suite)?;
        let named = self.strategy.iter().map(|name| names::strategy(problem, name));
        let strategies =
            if self.strategy.is_empty() { problem.strategies() } else { named.collect::<Result<_>>()? };
        // Read before any progress is shown, since somebody may be typing it.
        let (path, cases) = self.input.cases(app, problem)?;

        let rank = |session: Session| {
            let ranking = rank_in(session, problem, cases, &strategies, Some(self.time_limit));
            let ranking = ranking.map_err(|error| locate(&path, error))?;
            match self.format.chosen() {
                Format::Text => write!(io::stdout(), "{ranking}")?,
                Format::Json => writeln!(io::stdout(), "{:#}", to_json(problem, &ranking))?,
                Format::Markdown => return Ok(write!(io::stdout(), "{}", ranking.to_markdown())?),
            }
            Ok(ranking.notices.iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?)
        };
        let threads = self.threads.map_or_else(threads::available, NonZero::get);
        threads::with_count(threads, || with_session(app, Effort::RANK, rank))
    }
}

fn to_json(problem: &dyn AnyProblem, ranking: &Ranking) -> Value {
    let workload = &ranking.workload;
    let time_ns = |timing: &Option<Timing>| timing.as_ref().map(|timing| timing.time_ns.value);
    let row = |row: &Row| {
        json!({
            "strategy": row.name,
            "parse_ns": workload.parsers.first().map(|parser| parser.time_ns.value),
            "solve_ns": row.time_ns.value,
            "single_case_ns": time_ns(&row.single_case),
            "first_call_ns": time_ns(&row.first_call),
            "ratio": row.ratio.value,
            "ratio_low": row.ratio.low,
            "ratio_high": row.ratio.high,
            "range": Gap::paired(&workload.strategies[0].samples_ns, &row.samples_ns).range,
            "separated": ranking.is_behind(row),
            "threads": row.threads,
            "vector_level": row.vector_level,
            "samples_ns": row.samples_ns,
            "first_call": row.first_call,
        })
    };
    json!({
        "problem": problem.about().name,
        "input": workload.name,
        "cases": workload.cases,
        "isolation": ranking.isolation,
        "holds": ranking.isolation.qualifier(),
        "passes": ranking.passes,
        "rows": workload.strategies.iter().map(row).collect::<Vec<_>>(),
        "verdict": ranking.verdict(),
        "control": workload.control,
        "notices": ranking.notices,
    })
}
