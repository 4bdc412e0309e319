//! The worker's half of a check: strategies and parsers are held to the reference.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use triathlon_core::catalog::{Expected, Listed, Mistake, catch_panic};
use triathlon_core::problem::{Answer, Refusal};

use crate::timing::{Job, LoadedInput, Work};

/// A job is taken to hang once it has run for this long, plus so many times the reference's time.
const PATIENCE: (Duration, u32) = (Duration::from_secs(30), 100);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    /// Strategies and parsers, each at the vector level and in the calls that it is to be timed in.
    pub jobs: Vec<Job>,
    /// A strategy whose end states are used in place of the reference's.
    pub stand_in: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    /// The right answer to each case, or why it has none.
    pub answers: Vec<Result<RightAnswer, String>>,
    /// The place of each job that is wrong, and what was found.
    pub findings: Vec<(usize, Finding)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RightAnswer {
    pub code: u64,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
pub enum Finding {
    /// A strategy failed in the call on these cases. `case` counts from 1 in the whole input.
    Strategy { call: Range<usize>, case: Option<usize>, panicked: bool, detail: String },
    /// Completes a sentence that begins with the parser's name.
    Parser(String),
}

impl Check {
    /// `begin` is told of each job before it runs, and of how long it may take.
    pub fn run(&self, input: &LoadedInput, begin: impl Fn(usize, Duration)) -> Result<Checked> {
        let stand_in = self.stand_in.as_deref().map(|name| input.strategy(name)).transpose()?;
        let (parsed, start) = (input.parsed()?, Instant::now());
        let expected = parsed.expected(stand_in.as_ref());
        let limit = PATIENCE.0 + PATIENCE.1 * start.elapsed();
        let answers = right_answers(&*expected);

        // Parsed cases can't be compared with each other, so a parser's are solved by a strategy that has passed.
        let (mut findings, mut passed) = (Vec::new(), Vec::<Listed>::new());
        for (place, job) in self.jobs.iter().enumerate() {
            begin(place, limit);
            let finding = match &job.work {
                Work::Solve(name) => {
                    let listed = input.strategy(name)?;
                    let finding = job
                        .in_setting(job.level()?, || check_strategy(&*expected, &listed, job, answers.len()));
                    passed.retain(|other| other.index != listed.index);
                    let has_failed =
                        findings.iter().any(|&(other, _): &(usize, _)| self.jobs[other].work == job.work);
                    passed.extend((finding.is_none() && !has_failed).then_some(listed));
                    finding
                }
                Work::Parse(_) => {
                    check_parser(input, job, passed.last(), &answers).err().map(Finding::Parser)
                }
                _ => return Err(anyhow!("only strategies and parsers are checked")),
            };
            findings.extend(finding.map(|finding| (place, finding)));
        }
        Ok(Checked { answers, findings })
    }
}

fn right_answers(expected: &dyn Expected) -> Vec<Result<RightAnswer, String>> {
    let right = |answer: Result<Answer, Refusal>| {
        answer
            .map(|answer| RightAnswer { code: answer.code(), text: answer.to_string() })
            .map_err(|refusal| refusal.0)
    };
    expected.answers().into_iter().map(right).collect()
}

fn check_strategy(expected: &dyn Expected, listed: &Listed, job: &Job, cases: usize) -> Option<Finding> {
    (0..job.calls(cases)).map(|call| job.cases_of(call, cases)).find_map(|call| {
        let wrong = expected.check_call(listed, call.clone()).err()?;
        let panicked = matches!(wrong.mistake, Mistake::Panic(_));
        let (Mistake::Difference(detail) | Mistake::Panic(detail)) = wrong.mistake;
        Some(Finding::Strategy { call, case: wrong.case, panicked, detail })
    })
}

fn check_parser(
    input: &LoadedInput,
    job: &Job,
    solver: Option<&Listed>,
    answers: &[Result<RightAnswer, String>],
) -> Result<(), String> {
    let found = catch_panic(|| {
        let parser = job.parser()?;
        let parsed = job
            .in_setting(job.level()?, || input.problem.parse_excerpt(input.text(0..answers.len()), parser))?;
        anyhow::Ok(right_answers(&*parsed.expected(solver)))
    });
    let found =
        found.map_err(|panic| format!("panicked: {panic}"))?.map_err(|error| format!("stops at {error}"))?;
    match found == answers {
        true => Ok(()),
        false => Err("leads to other answers than the reference's".into()),
    }
}
