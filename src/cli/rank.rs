//! `triathlon rank`.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use triathlon::catalog::{AnyProblem, Listed};
use triathlon::measure::{self, Error, Ranking};
use triathlon::record::Row;
use triathlon::threads;

use super::input::{self, Input};
use super::names::{self, ProblemName};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  triathlon rank fireball --workload thin --strategy dense,sparse")]
pub struct Rank {
    #[command(flatten)]
    problem: ProblemName,
    /// An input of your own, in place of a workload; `-` is standard input
    #[arg(conflicts_with = "workload")]
    file: Option<PathBuf>,
    /// FILE holds cases back to back
    #[arg(long, requires = "file")]
    batch: bool,
    /// The workload [default: the problem's first]
    #[arg(long, value_name = "NAME")]
    workload: Option<String>,
    /// The strategies to rank [default: all]
    #[arg(long, value_name = "A,B...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Threads for strategies that spread one case over them; the rest get one [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print JSON, with times in nanoseconds per case
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub fn run(self) -> Result<ExitCode> {
        let problem = self.problem.find()?;
        let named = self.strategy.iter().map(|name| names::strategy(problem, name));
        let strategies =
            if self.strategy.is_empty() { problem.strategies() } else { named.collect::<Result<_>>()? };
        let ranking = match self.rank(problem, &strategies)? {
            Ok(ranking) => ranking,
            Err(error) => return stopped(error),
        };
        match self.json {
            true => writeln!(io::stdout(), "{:#}", to_json(problem, &ranking))?,
            false => write!(io::stdout(), "{ranking}")?,
        }
        ranking.notices.iter().try_for_each(|notice| writeln!(io::stderr(), "{notice}"))?;
        Ok(ExitCode::SUCCESS)
    }

    fn rank(&self, problem: &dyn AnyProblem, strategies: &[Listed]) -> Result<Result<Ranking, Error>> {
        let threads = self.threads.map_or_else(threads::available, NonZero::get);
        let rank = |input| threads::with_count(threads, || measure::rank(problem, &input, strategies));
        let Some(path) = &self.file else {
            return Ok(rank(measure::Input::workload(
                problem,
                names::workload(problem, self.workload.as_deref())?,
            )));
        };
        let file = Input::read(path)?;
        match rank(measure::Input::text(&file.name, file.text().into_owned(), input::layout(self.batch))) {
            Err(Error::Input(error)) => Err(file.locate(error)),
            outcome => Ok(outcome),
        }
    }
}

/// A wrong answer is a failed check. Anything else that stops measuring is an error.
pub fn stopped(error: Error) -> Result<ExitCode> {
    let Error::Wrong { .. } = error else { return Err(anyhow!(error)) };
    let _ = writeln!(io::stderr(), "error: {error}");
    Ok(ExitCode::FAILURE)
}

fn to_json(problem: &dyn AnyProblem, ranking: &Ranking) -> Value {
    let workload = &ranking.workload;
    let row = |row: &Row| {
        json!({
            "strategy": row.name,
            "parse_ns": workload.parsers[0].time_ns.value,
            "solve_ns": row.time_ns.value,
            "ratio": row.ratio.value,
            "ratio_low": row.ratio.low,
            "ratio_high": row.ratio.high,
            "separated": ranking.is_behind(row),
            "threads": row.threads,
            "vector_level": row.vector_level,
        })
    };
    json!({
        "problem": problem.about().name,
        "input": workload.name,
        "cases": workload.cases,
        "rows": workload.strategies.iter().map(row).collect::<Vec<_>>(),
        "verdict": ranking.verdict(),
        "control": workload.control,
        "layout_floor": measure::stats::LAYOUT_FLOOR,
        "notices": ranking.notices,
    })
}
