//! Strategies and parsers ranked on one input.

use super::schedule::Effort;
use super::{Contender, Error, Input, Subject, noise};
use crate::catalog::{AnyProblem, Listed, fingerprint};
use crate::record::{Notice, WorkloadRecord};
use crate::scan::Parser;
use crate::vector::{self, Level};

/// A text of your own is cut short where one pass by all strategies would take longer than this.
const PASS_LIMIT_NS: f64 = 2.5e8;

/// What [`rank`] found. It displays as a table.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The rows, fastest first, with every pair's verdict and the control.
    pub workload: WorkloadRecord,
    /// Warnings, and what was left out.
    pub notices: Vec<Notice>,
}

/// Checks the strategies against the reference, then times them in interleaved rounds.
///
/// It takes a few seconds. Threaded strategies get [`threads::count`](crate::threads::count)
/// threads, and all others one.
pub fn rank(problem: &dyn AnyProblem, input: &Input, strategies: &[Listed]) -> Result<Ranking, Error> {
    let mut subject = Subject::new(problem, input)?;
    let (mut contenders, mut notices) = (Vec::new(), Vec::new());
    for listed in strategies {
        match subject.cases.fit(listed) {
            Ok(()) => contenders.push(Contender::Strategy(*listed)),
            Err(_) => notices.push(Notice::skipped(
                format!("`{}` is left out: a case is beyond its size limit.", listed.idea.name),
                "Rank it on smaller cases.",
            )),
        }
    }
    if contenders.is_empty() {
        return Err(Error::Nothing("none of these strategies takes cases of this size".into()));
    }
    // Only play shows some inputs to be invalid, and this names the line.
    problem.answer(&input.text, input.layout, None)?;
    let mut ranking = Ranking { workload: identify(&subject), notices };
    let effort = if input.is_generated() { Effort::RANK } else { Effort::LARGE };
    let parser = Contender::Parser(Parser::Vector);
    let brief = Effort { seconds_per_job: Effort::QUICK.seconds_per_job, ..effort };
    ranking.time_parsers(&subject, &[parser], &[], brief)?;
    if !input.is_generated() {
        ranking.notices.extend(shorten(&mut subject, &contenders));
    }
    subject.check(&[&contenders[..], &[parser]].concat())?;
    ranking.time_strategies(&subject, &contenders, &[], effort)?;
    let slowest_ns = ranking.workload.strategies.iter().map(|row| row.time_ns.value).fold(0.0, f64::max);
    ranking.notices.extend(noise::learnable(&subject, slowest_ns));
    Ok(ranking)
}

/// The study's ranking: parsers too, and vector code at each lower level.
pub(super) fn rank_all(
    subject: &Subject,
    contenders: &[Contender],
    effort: Effort,
) -> Result<Ranking, Error> {
    let lower: Vec<Level> = vector::levels().skip_while(|&level| level != vector::level()).skip(1).collect();
    subject.check(contenders)?;
    let (strategies, parsers): (Vec<_>, Vec<_>) = contenders.iter().partition(|one| one.strategy().is_some());
    let mut ranking = Ranking { workload: identify(subject), notices: Vec::new() };
    if !strategies.is_empty() {
        ranking.time_strategies(subject, &strategies, &lower, effort)?;
    }
    ranking.time_parsers(subject, &parsers, &lower, effort)?;
    Ok(ranking)
}

fn identify(subject: &Subject) -> WorkloadRecord {
    WorkloadRecord {
        name: subject.input.name.clone(),
        cases: subject.cases.count(),
        bytes: subject.input.text.len() as u64,
        input_hash: fingerprint(&subject.input.text),
        ..WorkloadRecord::default()
    }
}

/// A file's cases need not be alike, so every round takes them all. This keeps as many as that allows.
fn shorten(subject: &mut Subject, contenders: &[Contender]) -> Option<Notice> {
    let (all, mut kept, mut spent_ns) = (subject.cases.count(), 0, 0.0);
    while kept < all && spent_ns < PASS_LIMIT_NS {
        let more = kept..all.min(kept + kept / 4 + 1);
        spent_ns += contenders.iter().map(|one| subject.job(one).time([more.clone()]).0).sum::<f64>();
        kept = more.end;
    }
    subject.cases.truncate(kept);
    (kept < all).then(|| {
        Notice::skipped(
            format!("Solving was timed on the first {kept} of {all} cases, to keep to a few seconds."),
            "Leave out the slowest strategies with --strategy to take in more.",
        )
    })
}
