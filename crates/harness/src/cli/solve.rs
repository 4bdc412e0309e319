//! The `solve` verb.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serializer;
use serde_json::{Value, json};
use triathlon_core::catalog::{AnyProblem, Listed};
use triathlon_core::scan::Parser;
use triathlon_core::threads;

use super::input::{self, InputFile};
use super::names::{self, ProblemName};
use crate::App;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  {program} gen {problem} | {program} solve {problem} --strategy {strategy}"
)]
pub struct Solve {
    #[command(flatten)]
    problem: ProblemName,
    /// The inputs; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The strategy [default: the fastest for the input]
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// Each input holds cases back to back
    #[arg(long)]
    batch: bool,
    /// Use at most this many threads [default: all, on inputs large enough to gain]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Print a JSON array with the file, case and answer of each case
    #[arg(long)]
    json: bool,
    /// Explain each answer step by step
    #[arg(long, conflicts_with = "json")]
    trace: bool,
}

impl Solve {
    pub fn run(self, app: &App) -> Result<ExitCode> {
        match self.threads {
            Some(count) => threads::with_count(count.get(), || self.solve_files(app)),
            None => self.solve_files(app),
        }
    }

    fn solve_files(&self, app: &App) -> Result<ExitCode> {
        let problem = self.problem.find(app.suite)?;
        let strategy = self.strategy.as_deref().map(|name| names::strategy(problem, name)).transpose()?;
        let mut out = BufWriter::new(io::stdout().lock());
        let mut for_json = Vec::new();
        for path in &self.files {
            if self.trace {
                self.trace(problem, strategy.as_ref(), &InputFile::read(path)?, &mut out)?;
                continue;
            }
            let name = input::name(path);
            let answers = input::stream(path, |source| {
                problem.answer_from(source, input::layout(self.batch), strategy.as_ref())
            })?;
            let answers = answers.map_err(|error| input::locate(&name, &error))?;
            match self.json {
                true => for_json.push((name, answers)),
                false => out.write_all(answers.as_bytes())?,
            }
        }
        if self.json {
            write_json(&for_json, &mut out)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }

    /// Traces one case at a time, since a large batch takes far more memory parsed than as text.
    ///
    /// An input that doesn't parse gets no trace. One that parses but has a refused case is traced
    /// without answers, since the trace shows why it is refused.
    fn trace(
        &self,
        problem: &dyn AnyProblem,
        strategy: Option<&Listed>,
        input: &InputFile,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (text, layout) = (input.text(), input::layout(self.batch));
        let spans =
            || problem.case_spans(&text, layout).map(|span| span.map_err(|error| input.locate(error)));
        let answers = problem.answer(&text, layout, strategy);
        if answers.is_err() {
            spans().try_for_each(|span| span.map(drop))?;
        }
        let mut lines = answers.iter().flat_map(|answers| answers.lines());
        for span in spans() {
            problem.parse_excerpt(&text[span?], Parser::Plain)?.trace(0, out)?;
            lines.next().map_or(Ok(()), |answer| writeln!(out, "{answer}"))?;
        }
        answers.as_ref().map(drop).map_err(|error| input.locate(error.clone()))
    }
}

/// Streams the array, which for a huge batch is far larger than the answers themselves.
fn write_json(files: &[(String, String)], out: &mut dyn Write) -> Result<()> {
    let rows = files.iter().flat_map(|(file, answers)| {
        (1u64..).zip(answers.lines()).map(move |(case, answer)| {
            let answer = answer.parse::<u64>().map_or_else(|_| Value::from(answer), Value::from);
            json!({ "file": file, "case": case, "answer": answer })
        })
    });
    serde_json::Serializer::new(&mut *out).collect_seq(rows)?;
    Ok(writeln!(out)?)
}
