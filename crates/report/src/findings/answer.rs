//! The answer to a problem's headline question.

use triathlon_record::verdict::{Gap, NOT_SEPARATED, Verdict};
use triathlon_record::{ProblemRecord, Record};

use super::claim::exception;
use super::reversals::reversals;
use super::{distinct, list, names, pass_range, passes_noun};
use crate::units;

pub struct Answer<'a> {
    /// The answer in a few words.
    pub verdict: String,
    /// The figures behind it.
    pub evidence: String,
    /// What gives the opposite answer: a variant of either of the pair, or the first call.
    pub reversals: Vec<String>,
    /// How the first of the pair fares against the second, on each workload that has both.
    pub gaps: Vec<(&'a str, Gap)>,
}

pub fn answer<'a>(record: &Record, problem: &'a ProblemRecord) -> Answer<'a> {
    let [first, second] = &problem.headline_pair;
    let gaps: Vec<_> = problem
        .workloads
        .iter()
        .filter_map(|workload| Some((&*workload.name, workload.gap(first, second)?)))
        .collect();
    let with = |verdict| gaps.iter().copied().filter(|(_, gap)| gap.verdict == verdict).collect::<Vec<_>>();
    let sides = [(first, with(Verdict::Faster)), (second, with(Verdict::Slower))];
    let winners: Vec<_> = sides.iter().filter(|(_, wins)| !wins.is_empty()).collect();
    let (verdict, mut evidence) = match &winners[..] {
        [] if gaps.is_empty() => {
            ("Not measured.".into(), vec![format!("This run did not time both `{first}` and `{second}`.")])
        }
        [] => ("Too close to call.".into(), Vec::new()),
        [(winner, wins)] => (format!("`{winner}` is faster"), vec![describe_wins(record, wins, gaps.len())]),
        _ => {
            let wins = (winners.iter()).map(|(winner, wins)| {
                format!("`{winner}` is faster {}", describe_wins(record, wins, gaps.len()))
            });
            ("It depends on the workload.".into(), wins.collect())
        }
    };
    let tied = names(with(Verdict::NotSeparated).iter().map(|(workload, _)| *workload));
    if !tied.is_empty() {
        evidence.push(record.isolation.qualify(&format!("The two are {NOT_SEPARATED} on {tied}")) + ".");
    }
    Answer { verdict, evidence: evidence.join(" "), reversals: reversals(record, problem, gaps.len()), gaps }
}

/// Completes "`x` is faster": on which of the `timed` workloads, and from its least lead to its greatest.
pub fn describe_wins(record: &Record, wins: &[(&str, Gap)], timed: usize) -> String {
    let places = if wins.len() > 1 && wins.len() == timed {
        "every workload timed".into()
    } else {
        names(wins.iter().map(|(workload, _)| *workload))
    };
    let mut leads: Vec<_> = wins.iter().map(|(_, gap)| gap.ratio()).collect();
    leads.sort_by(|a, b| a.value.total_cmp(&b.value));
    let ends = distinct(leads.first().into_iter().chain(leads.last()).map(|&lead| units::ratio(lead)));
    let exceptions: String =
        wins.iter().map(|&(workload, gap)| exception(&format!("On `{workload}`"), gap)).collect();
    format!("{}.{exceptions}", record.isolation.qualify(&format!("on {places}, by {}", ends.join(" to "))))
}

impl Answer<'_> {
    /// The pair's lowest and highest ratio in any one pass, on each workload.
    pub fn describe_ranges(&self, record: &Record, problem: &ProblemRecord) -> Option<String> {
        let ranges = self
            .gaps
            .iter()
            .filter_map(|&(workload, gap)| Some(format!("{} on `{workload}`", pass_range(gap)?)));
        let ranges = Some(list(ranges)).filter(|ranges| !ranges.is_empty())?;
        let pair = names(problem.headline_pair.iter().map(String::as_str));
        Some(format!(
            "Over the {} {}, the ratio between {pair} spans {ranges}.",
            record.passes.len(),
            passes_noun(record)
        ))
    }
}
