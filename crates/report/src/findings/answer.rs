//! The answer to a problem's headline question.

use super::{Gap, Outcome, gap, names};
use crate::units;
use triathlon_record::ProblemRecord;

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
    let tied = names(ties.iter().map(|(workload, _)| *workload));
    // Where a winner wins, and by how much.
    let extent = |wins: &[&(&str, Gap)]| {
        let widest = wins.iter().map(|(_, gap)| gap.ratio).max_by(|a, b| a.value.total_cmp(&b.value));
        let widest = widest.map(units::ratio).unwrap_or_default();
        match wins {
            [(workload, _)] => format!("on `{workload}`, by {widest}"),
            _ if wins.len() == gaps.len() => format!("on every workload timed, by up to {widest}"),
            _ => format!("on {}, by up to {widest}", names(wins.iter().map(|(workload, _)| *workload))),
        }
    };
    let (verdict, mut evidence) = match &winners[..] {
        [] if gaps.is_empty() => {
            ("Not measured.".into(), vec![format!("This run did not time both `{first}` and `{second}`.")])
        }
        [] => ("Too close to call.".into(), Vec::new()),
        [(winner, wins)] => (format!("`{winner}` is faster"), vec![extent(wins) + "."]),
        _ => {
            let wins = winners.iter().map(|(winner, wins)| format!("`{winner}` is faster {}.", extent(wins)));
            ("It depends on the workload.".into(), wins.collect())
        }
    };
    evidence.extend((!ties.is_empty()).then(|| format!("The two are not separated on {tied}.")));
    Answer { verdict, evidence: evidence.join(" "), gaps }
}
