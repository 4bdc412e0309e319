//! Whether a headline's winner holds under other build settings, and who gains or loses by each.

use triathlon_record::verdict::{Gap, NOT_SEPARATED, Verdict};
use triathlon_record::versus::TimeChange;
use triathlon_record::{ProblemRecord, Record, VersusRecord};

use super::{distinct, list, names};
use crate::units;

/// How many strategies are shown as gaining most from a setting, and as losing most.
const MOVERS: usize = 4;

/// A problem's headline pair in every build.
pub struct Headline<'a> {
    versus: &'a VersusRecord,
    pair: &'a [String; 2],
    /// On each workload, how the first of the pair fares against the second, side by side.
    pub gaps: Vec<(&'a str, Vec<Gap>)>,
}

impl<'a> Headline<'a> {
    /// There is none unless both of the pair were timed on some workload.
    pub fn of(versus: &'a VersusRecord, problem: &'a ProblemRecord) -> Option<Self> {
        let pair @ [first, second] = &problem.headline_pair;
        let of = |name: &'a str| {
            versus.benchmarks.iter().filter(move |it| it.problem == problem.name && it.name == name)
        };
        let gaps = of(first).filter_map(|one| {
            let other = of(second).find(|other| other.workload == one.workload)?;
            let sides = one.samples_ns.iter().zip(&other.samples_ns);
            Some((&*one.workload, sides.map(|(one, other)| Gap::paired(one, other)).collect()))
        });
        Some(Self { versus, pair, gaps: gaps.collect() }).filter(|headline| !headline.gaps.is_empty())
    }

    pub fn winner(&self, gap: Gap) -> Option<&'a str> {
        match gap.verdict {
            Verdict::Faster => Some(&self.pair[0]),
            Verdict::Slower => Some(&self.pair[1]),
            Verdict::NotSeparated => None,
        }
    }

    /// The answer in a few words, and the figures behind it.
    pub fn describe(&self, record: &Record) -> (&'static str, String) {
        let winners = |gaps: &[Gap]| distinct(gaps.iter().filter_map(|&gap| self.winner(gap))).len();
        let holds = |gaps: &[Gap]| gaps.iter().all(|gap| gap.verdict == gaps[0].verdict);
        let any = |test: &dyn Fn(&[Gap]) -> bool| self.gaps.iter().any(|(_, gaps)| test(gaps));
        let verdict = if any(&|gaps| winners(gaps) > 1) {
            "The winner changes."
        } else if any(&|gaps| !holds(gaps)) {
            "No build reverses the winner, but not every build shows one."
        } else if any(&|gaps| winners(gaps) > 0) {
            "The winner holds."
        } else {
            "Too close to call in every build."
        };
        let steady = |winner: &String| {
            let won =
                self.gaps.iter().filter(|(_, gaps)| holds(gaps) && self.winner(gaps[0]) == Some(winner));
            let mut leads: Vec<_> = won.clone().flat_map(|(_, gaps)| gaps).map(Gap::ratio).collect();
            leads.sort_by(|one, other| one.value.total_cmp(&other.value));
            let ends = distinct([leads.first()?, leads.last()?].map(|&lead| units::times(lead))).join(" to ");
            let places = names(won.map(|(workload, _)| *workload));
            Some(format!("In every build, `{winner}` is faster on {places}, by {ends}"))
        };
        let changing = self.gaps.iter().filter(|(_, gaps)| !holds(gaps));
        let sentences = (changing.map(|(workload, gaps)| self.describe_change(workload, gaps)))
            .chain(self.pair.iter().filter_map(steady));
        (verdict, sentences.map(|text| record.isolation.qualify(&text) + ".").collect::<Vec<_>>().join(" "))
    }

    fn describe_change(&self, workload: &str, gaps: &[Gap]) -> String {
        let clause = |winner: Option<&str>| {
            let sides = self.versus.sides.iter().zip(gaps).filter(|(_, gap)| self.winner(**gap) == winner);
            let builds = list(sides.map(|(side, gap)| match winner {
                Some(_) => format!("{} ({})", side.label, units::times(gap.ratio())),
                None => side.label.clone(),
            }));
            let outcome =
                winner.map_or(format!("the two are {NOT_SEPARATED}"), |name| format!("`{name}` is faster"));
            format!("{outcome} with {builds}")
        };
        let clauses: Vec<_> =
            distinct(gaps.iter().map(|&gap| self.winner(gap))).into_iter().map(clause).collect();
        format!("On `{workload}`, {}", clauses.join("; "))
    }
}

/// The strategies that gain most and lose most, each on the workload where it moves furthest.
/// `changes` are one side's, in the order of [`VersusRecord::changes_by_size`].
pub fn movers<'a>(changes: &[TimeChange<'a>]) -> Vec<TimeChange<'a>> {
    let furthest = |verdict| {
        let mut found: Vec<TimeChange> = Vec::new();
        for &change in changes.iter().filter(|change| change.verdict == verdict) {
            let strategy = |change: &TimeChange<'a>| (&change.benchmark.problem, &change.benchmark.name);
            if found.len() < MOVERS && found.iter().all(|other| strategy(other) != strategy(&change)) {
                found.push(change);
            }
        }
        found
    };
    furthest(Verdict::Faster).into_iter().chain(furthest(Verdict::Slower).into_iter().rev()).collect()
}

pub fn describe_movers(record: &Record, changes: &[TimeChange]) -> String {
    let describe = |(verdict, word, what): (Verdict, &str, &str)| {
        let mut moved = changes.iter().filter(|change| change.verdict == verdict);
        let count = moved.clone().count();
        let Some(most) = moved.next() else { return format!("None is shown to be {word}.") };
        let factor = if verdict == Verdict::Faster { most.ratio.inverse() } else { most.ratio };
        let (benchmark, all) = (most.benchmark, units::several(changes.len(), "benchmark"));
        let text = format!(
            "{count} of {all} {} {word}. The greatest {what} is that of `{}` on {} `{}`, at {}",
            if count == 1 { "is" } else { "are" },
            benchmark.name,
            benchmark.problem,
            benchmark.workload,
            units::ratio(factor),
        );
        record.isolation.qualify(&text) + "."
    };
    if changes.iter().all(|change| change.verdict == Verdict::NotSeparated) {
        return record.isolation.qualify("No benchmark is shown to change") + ".";
    }
    [(Verdict::Faster, "faster", "gain"), (Verdict::Slower, "slower", "loss")].map(describe).join(" ")
}
