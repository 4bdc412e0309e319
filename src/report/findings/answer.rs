//! The answer to a problem's headline question.

use super::{Gap, Outcome, gap, list, names};
use crate::record::ProblemRecord;
use crate::report::units;

pub struct Answer<'a> {
    /// The answer in a few words.
    pub verdict: String,
    /// The figures behind it.
    pub evidence: String,
    /// How the first of the pair fares against the second, on each workload that has both.
    pub gaps: Vec<(&'a str, Gap)>,
}

pub fn answer(problem: &ProblemRecord) -> Answer<'_> {
    let [first, second] = &problem.headline_pair;
    let gaps: Vec<_> = problem
        .workloads
        .iter()
        .filter_map(|workload| Some((&*workload.name, gap(workload, first, second)?)))
        .collect();
    let with = |outcome| gaps.iter().filter(|(_, gap)| gap.outcome == outcome).collect::<Vec<_>>();
    let sides = [(first, with(Outcome::Faster)), (second, with(Outcome::Slower))];
    let winners: Vec<_> = sides.iter().filter(|(_, wins)| !wins.is_empty()).collect();
    let ties = with(Outcome::NotSeparated);
    let widest = |wins: &[&(&str, Gap)]| {
        let widest = wins.iter().max_by(|a, b| a.1.ratio.value.total_cmp(&b.1.ratio.value));
        widest
            .map(|(workload, gap)| format!("{} on `{workload}`", units::ratio(gap.ratio)))
            .unwrap_or_default()
    };
    let workloads = |gaps: &[&(&str, Gap)]| names(gaps.iter().map(|(workload, _)| *workload));

    let (verdict, evidence) = match &winners[..] {
        [] if gaps.is_empty() => {
            ("Not measured.".into(), format!("This run did not time both `{first}` and `{second}`."))
        }
        [] => (
            "Too close to call.".into(),
            format!("`{first}` and `{second}` are not separated on {}.", workloads(&ties)),
        ),
        [(winner, wins)] if ties.is_empty() && wins.len() == 1 => {
            (format!("`{winner}` is faster"), format!("by {}, the one workload timed.", widest(wins)))
        }
        [(winner, wins)] if ties.is_empty() => {
            (format!("`{winner}` is faster"), format!("on every workload timed, by up to {}.", widest(wins)))
        }
        _ => {
            let wins = winners.iter().map(|(winner, wins)| match wins.len() {
                1 => format!("`{winner}` is faster by {}", widest(wins)),
                _ => format!(
                    "`{winner}` is faster on {}",
                    list(wins.iter().map(|(workload, gap)| {
                        format!("`{workload}` ({})", units::times(gap.ratio.value))
                    }))
                ),
            });
            let tied = (!ties.is_empty()).then(|| format!("they are not separated on {}", workloads(&ties)));
            ("It depends on the workload.".into(), wins.chain(tied).collect::<Vec<_>>().join("; ") + ".")
        }
    };
    Answer { verdict, evidence, gaps }
}
