//! Holding strategies and parsers to the reference, before any time counts.
//!
//! This is done in workers, so that a strategy that overflows its stack or never returns is named like
//! any other that is wrong.

use std::ops::Range;

use anyhow::Result;
use triathlon_core::catalog::{Listed, Mistake, WrongAnswer, digest};
use triathlon_core::scan::{Parser, Scanner};
use triathlon_core::threads;
use triathlon_core::vector::Level;

use super::fault::Fault;
use super::plan::Contender;
use super::session::{Session, StoredCases};
use crate::Error;
use crate::timing::{Job, Work};
use crate::worker::{Check, Checked, Finding, RightAnswer, Task};

/// How the contenders of an input are going to be timed, and so are checked.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub cases_per_call: usize,
    /// Whether strategies are also handed single cases.
    pub single_cases: bool,
    /// Vector code runs at these levels too.
    pub lower_levels: &'a [Level],
    /// A strategy to compare with, where the reference is too slow.
    pub stand_in: Option<Listed>,
}

impl Conditions<'_> {
    pub fn in_calls_of(cases_per_call: usize) -> Self {
        Self { cases_per_call, single_cases: false, lower_levels: &[], stand_in: None }
    }

    fn jobs(&self, contender: Contender) -> Vec<Job> {
        let job = contender.job(self.cases_per_call);
        let lower_levels = self.lower_levels.iter().filter(|_| contender.is_vector());
        let lower = lower_levels.map(|level| Job { level: level.name().into(), ..job.clone() });
        let is_single_too = self.single_cases && self.cases_per_call > 1 && contender.strategy().is_some();
        [job.clone()].into_iter().chain(lower).chain(is_single_too.then(|| contender.job(1))).collect()
    }
}

/// The right answer to each case of an input.
#[derive(PartialEq)]
pub struct Answers(Vec<RightAnswer>);

impl Answers {
    /// The same answers, over and over.
    #[must_use]
    pub fn repeat(&self, times: usize) -> Self {
        Self((0..times).flat_map(|_| self.0.iter().cloned()).collect())
    }

    /// The job, with the digest that each of its calls on the first so many cases must give.
    pub fn with_digests(&self, job: Job, cases: usize) -> Job {
        let digest_of = |call| {
            let answers = &self.0[job.cases_of(call, cases)];
            match job.work {
                Work::Solve(_) => Some(digest(answers.iter().map(|answer| answer.code))),
                Work::Replay(_) => Some(digest(answers.iter().map(|_| answers[0].code))),
                Work::Answer => {
                    let lines: String = answers.iter().flat_map(|answer| [&answer.text, "\n"]).collect();
                    Some(xxhash_rust::xxh3::xxh3_64(lines.as_bytes()))
                }
                Work::Parse(_) | Work::Read | Work::Reference => None,
            }
        };
        Job { digests: (0..job.calls(cases)).filter_map(digest_of).collect(), ..job }
    }
}

impl Session<'_> {
    /// Compares each strategy's whole end state on every case with the reference's, and each parser's
    /// cases by their answers. Those that are wrong are reported, and the session remembers them.
    pub fn check(
        &mut self,
        input: &StoredCases,
        contenders: &[Contender],
        conditions: Conditions,
    ) -> Result<Answers> {
        self.progress.detail(format!("{}: checking answers", input.cases.name));
        // In this process, a threaded strategy needs the helper threads for itself.
        let part_count = if self.workers.are_processes() { threads::count() } else { 1 };
        let parts = parts(input.cases.count(), conditions.cases_per_call, part_count);
        // A job that ends its worker is left out, and the others are checked again.
        loop {
            let unfailed = contenders.iter().filter(|one| !self.has_failed(input.problem, one));
            let entries: Vec<_> = unfailed
                .flat_map(|&one| conditions.jobs(one).into_iter().map(move |job| (one, job)))
                .collect();
            let jobs = entries.iter().map(|(_, job)| job.clone()).collect();
            let check = Check { jobs, stand_in: conditions.stand_in.map(|listed| listed.idea.name.into()) };
            let workers = &self.workers;
            let ask = |part: &Range<usize>| {
                let cases = input.excerpt().slice(part.clone());
                workers.ask::<Checked>(&workers.program, input.problem, cases, Task::Check(check.clone()))
            };
            let replies = threads::map(&parts, ask).into_iter().collect::<Result<Vec<_>>>()?;
            match replies.into_iter().collect::<Result<Vec<_>, _>>() {
                Ok(checked) => return self.conclude(input, &entries, parts.iter().zip(checked), conditions),
                Err(error) => {
                    let Some((contender, job)) = error.job().map(|place| &entries[place]) else {
                        let whose = conditions
                            .stand_in
                            .map_or("the reference".into(), |it| format!("`{}`", it.idea.name));
                        let fault = format!("{whose} {}", error.with_last_words());
                        return Err(Error::Wrong { input: input.cases.name.clone(), fault }.into());
                    };
                    self.fail(input.fault(
                        *contender,
                        job,
                        format!("{} {}", job.label(), error.with_last_words()),
                    )?)?;
                }
            }
        }
    }

    fn conclude<'a>(
        &mut self,
        input: &StoredCases,
        entries: &[(Contender, Job)],
        parts: impl Iterator<Item = (&'a Range<usize>, Checked)>,
        conditions: Conditions,
    ) -> Result<Answers> {
        let mut answers = Vec::new();
        for (part, checked) in parts {
            for answer in checked.answers {
                answers.push(answer.map_err(|refusal| refused(input, answers.len(), refusal))?);
            }
            for (place, finding) in checked.findings {
                let (contender, job) = &entries[place];
                if !self.has_failed(input.problem, contender) {
                    self.fail(describe(input, part.start, *contender, job, finding, conditions.stand_in)?)?;
                }
            }
        }
        Ok(Answers(answers))
    }
}

/// The cases in up to so many parts, cut between calls.
fn parts(cases: usize, cases_per_call: usize, count: usize) -> Vec<Range<usize>> {
    let size = cases.div_ceil(cases_per_call).div_ceil(count) * cases_per_call;
    (0..cases).step_by(size).map(|start| start..cases.min(start + size)).collect()
}

/// Only solving shows some inputs to be invalid.
fn refused(input: &StoredCases, case: usize, refusal: String) -> Error {
    let mut scanner = Scanner::new(input.cases.text(), input.cases.bounds[case], Parser::Plain);
    let start = scanner.next_token_offset();
    scanner.error_at(start, refusal).into()
}

/// `first_case` is where the worker's part of the cases began.
fn describe<'a>(
    input: &'a StoredCases,
    first_case: usize,
    contender: Contender,
    job: &Job,
    finding: Finding,
    stand_in: Option<Listed>,
) -> Result<Fault<'a>> {
    let (call, case, panicked, detail) = match finding {
        Finding::Parser(mistake) => return input.fault(contender, job, format!("{} {mistake}", job.label())),
        Finding::Strategy { call, case, panicked, detail } => (call, case, panicked, detail),
    };
    let mistake = if panicked { Mistake::Panic(detail) } else { Mistake::Difference(detail) };
    let wrong = WrongAnswer { strategy: contender.name(), case: case.map(|case| first_case + case), mistake };
    // Shrinking needs the reference, so it is not tried where that is too slow.
    if let Some(listed) = stand_in {
        return input.fault(contender, job, format!("taking `{}` to be right, {wrong}", listed.idea.name));
    }
    let text = input.cases.slice(first_case + call.start..first_case + call.end);
    let in_call = WrongAnswer { case: case.map(|case| case - call.start), ..wrong.clone() };
    Ok(Fault { evidence: Some((in_call, text)), ..input.fault(contender, job, wrong.to_string())? })
}
