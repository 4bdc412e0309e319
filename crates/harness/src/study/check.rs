//! Holding strategies and parsers to the reference, before any time counts.

use std::ops::Range;

use anyhow::Result;
use triathlon_core::catalog::{AnyProblem, Listed, WrongAnswer, catch_panic, digest};
use triathlon_core::problem::{Answer, Refusal};
use triathlon_core::scan::Parser;
use triathlon_core::threads;
use triathlon_core::vector::{self, Level};

use super::plan::Contender;
use super::session::{Session, StoredCases};
use crate::Error;
use crate::timing::{Job, Work};

/// A contender that is wrong.
pub struct Fault<'a> {
    pub problem: &'a dyn AnyProblem,
    /// The input's name.
    pub input: &'a str,
    pub contender: Contender,
    pub level: Level,
    /// Who was wrong, and how.
    pub description: String,
    /// For a strategy whose end state could be compared: its mistake, and the text of the cases.
    pub evidence: Option<(WrongAnswer, &'a str)>,
}

impl<'a> Fault<'a> {
    pub fn new(input: &'a StoredCases, contender: Contender, level: Level, description: String) -> Self {
        Self {
            problem: input.problem,
            input: &input.cases.name,
            contender,
            level,
            description,
            evidence: None,
        }
    }

    pub fn to_error(&self) -> Error {
        let level = (self.level != vector::level()).then(|| format!("at {}, ", self.level));
        Error::Wrong { input: self.input.into(), fault: level.unwrap_or_default() + &self.description }
    }
}

/// The right answer to each case of an input.
pub struct Answers(Vec<Result<Answer, Refusal>>);

impl Answers {
    /// The same answers, over and over.
    #[must_use]
    pub fn repeat(&self, times: usize) -> Self {
        Self((0..times).flat_map(|_| self.0.iter().cloned()).collect())
    }

    /// The job, held to these answers on the first so many cases.
    pub fn hold(&self, job: Job, cases: usize) -> Job {
        let code =
            |answer: &Result<Answer, Refusal>| answer.as_ref().map_or(u64::MAX, |answer| answer.code());
        let digest_of = |call| {
            let answers = &self.0[job.cases_of(call, cases)];
            match job.work {
                Work::Solve(_) => Some(digest(answers.iter().map(code))),
                Work::Replay(_) => Some(digest(answers.iter().map(|_| code(&answers[0])))),
                Work::Answer => {
                    let mut lines = String::new();
                    answers.iter().flatten().for_each(|answer| answer.write_line(&mut lines));
                    Some(xxhash_rust::xxh3::xxh3_64(lines.as_bytes()))
                }
                Work::Parse(_) | Work::Read | Work::Reference => None,
            }
        };
        Job { digests: (0..job.calls(cases)).filter_map(digest_of).collect(), ..job }
    }
}

/// What was found on some of the cases.
struct Checked {
    answers: Vec<Result<Answer, Refusal>>,
    mistakes: Vec<(Listed, Level, WrongAnswer)>,
}

impl Session<'_> {
    /// Compares each strategy's whole end state on every case with the reference's, or with that of a
    /// strategy that stands in for it, and each parser's cases by their answers. Vector code is checked
    /// at the `lower_levels` too.
    pub fn check(
        &mut self,
        input: &StoredCases,
        contenders: &[Contender],
        lower_levels: &[Level],
        stand_in: Option<&Listed>,
    ) -> Result<Answers> {
        self.progress.detail(format!("{}: checking answers", input.cases.name));
        let levels = |contender: &Contender| {
            let lower = if contender.is_vector() { lower_levels } else { &[] };
            [vector::level()].into_iter().chain(lower.iter().copied())
        };
        let unfailed = contenders.iter().filter(|one| !self.has_failed(input.problem, one));
        let entries: Vec<_> = unfailed.flat_map(|one| levels(one).map(|level| (*one, level))).collect();

        let thread_count = threads::count();
        let check_part =
            |cases: &Range<usize>| check_strategies(input, cases, &entries, stand_in, thread_count);
        let mut answers = Vec::new();
        for checked in threads::map(&parts(input), check_part) {
            let Checked { answers: more, mistakes } = checked?;
            answers.extend(more);
            for (listed, level, wrong) in mistakes {
                let fault = Fault::new(input, Contender::Strategy(listed), level, wrong.to_string());
                if !self.has_failed(input.problem, &fault.contender) {
                    self.fail(Fault { evidence: Some((wrong, input.cases.text())), ..fault })?;
                }
            }
        }

        // Cases can't be compared, so a strategy that has just passed solves them. Later ones are faster.
        let passed = contenders.iter().rev().filter(|one| !self.has_failed(input.problem, one));
        let solver = passed.filter_map(Contender::strategy).next();
        for &(contender, level) in &entries {
            if let Contender::Parser(parser) = contender
                && !self.has_failed(input.problem, &contender)
                && let Err(mistake) = check_parser(input, parser, level, solver.as_ref(), &answers)
            {
                self.fail(Fault::new(input, contender, level, format!("`{}` {mistake}", contender.label())))?;
            }
        }
        Ok(Answers(answers))
    }
}

/// A part of the cases for each thread, none smaller than the batch that a strategy is timed on.
fn parts(input: &StoredCases) -> Vec<Range<usize>> {
    let count = input.cases.count();
    let parts = (count / input.problem.about().counted_cases.max(1)).clamp(1, threads::count());
    (0..parts).map(|part| part * count / parts..(part + 1) * count / parts).collect()
}

fn check_strategies(
    input: &StoredCases,
    cases: &Range<usize>,
    entries: &[(Contender, Level)],
    stand_in: Option<&Listed>,
    thread_count: usize,
) -> Result<Checked, Error> {
    let parsed = input.problem.parse_excerpt(input.cases.slice(cases.clone()), Parser::Plain)?;
    let expected = catch_panic(|| parsed.expected(stand_in)).map_err(|panic| Error::Wrong {
        input: input.cases.name.clone(),
        fault: format!("the reference panicked: {panic}"),
    })?;
    let mistake = |&(contender, level): &(Contender, Level)| {
        let listed = contender.strategy()?;
        let threads = if listed.idea.threaded { thread_count } else { 1 };
        let wrong =
            vector::with_level(level, || threads::with_count(threads, || expected.check(&listed))).err()?;
        Some((listed, level, WrongAnswer { case: wrong.case.map(|case| cases.start + case), ..wrong }))
    };
    Ok(Checked { answers: expected.answers(), mistakes: entries.iter().filter_map(mistake).collect() })
}

fn check_parser(
    input: &StoredCases,
    parser: Parser,
    level: Level,
    solver: Option<&Listed>,
    answers: &[Result<Answer, Refusal>],
) -> Result<(), String> {
    let found = catch_panic(|| {
        let parsed = vector::with_level(level, || input.problem.parse_excerpt(input.cases.text(), parser));
        parsed.map(|parsed| parsed.expected(solver).answers())
    });
    let found =
        found.map_err(|panic| format!("panicked: {panic}"))?.map_err(|error| format!("stops at {error}"))?;
    match (0..answers.len().max(found.len())).find(|&case| answers.get(case) != found.get(case)) {
        Some(case) => Err(format!("leads to another answer on case {}", case + 1)),
        None => Ok(()),
    }
}
