//! What turns the answer to a headline question round.

use std::cmp::Reverse;

use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::{ProblemRecord, Record, WorkloadRecord};

use super::answer::describe_wins;
use super::{distinct, first_call, names};

/// Gaps, each with the name of its workload.
type Gaps<'a> = Vec<(&'a str, Gap)>;

/// Sentences on each family's variants and on the first call. `timed` workloads have both of the pair.
pub fn reversals(record: &Record, problem: &ProblemRecord, timed: usize) -> Vec<String> {
    let [first, second] = problem.headline_pair.each_ref().map(String::as_str);
    let question = Question { record, problem, timed };
    let sides = [[first, second], [second, first]];
    let variants = sides.into_iter().flat_map(|side| {
        [Verdict::Faster, Verdict::Slower].map(|verdict| question.by_variants(side, verdict))
    });
    (variants.flatten().chain(question.between_variants([first, second])))
        .chain(sides.into_iter().filter_map(|side| question.by_first_call(side)))
        .collect()
}

struct Question<'a> {
    record: &'a Record,
    problem: &'a ProblemRecord,
    timed: usize,
}

impl<'a> Question<'a> {
    fn variants(&self, family: &str) -> Vec<&'a str> {
        let strategies = self.problem.strategies.iter();
        let members = strategies.filter(|strategy| strategy.family.as_deref() == Some(family));
        members.map(|strategy| &*strategy.name).filter(|name| *name != family).collect()
    }

    /// Where `other` gives this verdict, although `own` against `rival` gives the opposite one.
    fn opposed(
        &self,
        [own, rival]: [&str; 2],
        verdict: Verdict,
        other: impl Fn(&WorkloadRecord) -> Option<Gap>,
    ) -> Gaps<'a> {
        let workloads = self.problem.workloads.iter();
        let opposite =
            workloads.filter(|workload| workload.gap(rival, own).is_some_and(|gap| gap.verdict == verdict));
        let gaps = opposite.filter_map(|workload| Some((&*workload.name, other(workload)?)));
        gaps.filter(|(_, gap)| gap.verdict == verdict).collect()
    }

    /// The variants of `own` that reverse the answer in its place, with figures for the one that does so most often.
    fn by_variants(&self, side @ [own, rival]: [&str; 2], verdict: Verdict) -> Option<String> {
        let places = |name| (name, self.opposed(side, verdict, |workload| workload.gap(name, rival)));
        let mut found: Vec<_> =
            self.variants(own).into_iter().map(places).filter(|(_, gaps)| !gaps.is_empty()).collect();
        found.sort_by_key(|(_, gaps)| Reverse(gaps.len()));
        let ((name, gaps), others) = found.split_first()?;
        let way = if verdict == Verdict::Faster { "faster" } else { "slower" };
        let also = match others.len() {
            0 => String::new(),
            count => format!(
                " {} {} it too, on at least one workload.",
                names(others.iter().map(|(name, _)| *name)),
                if count == 1 { "reverses" } else { "reverse" }
            ),
        };
        let wins = describe_wins(self.record, gaps, self.timed);
        Some(format!(
            "`{name}`, a variant of `{own}`, reverses the answer: it is {way} than `{rival}` {wins}{also}"
        ))
    }

    /// Where the fastest of both families are variants, neither's lead over a plain rival settles the question.
    fn between_variants(&self, pair: [&str; 2]) -> Vec<String> {
        let families = pair.map(|family| (family, self.variants(family)));
        let win = |workload: &'a WorkloadRecord| {
            let [one, other] = families.each_ref().map(|(family, variants)| {
                let mut ranking = workload.strategies.iter().map(|row| &*row.name);
                ranking.find(|name| name == family || variants.contains(name)).filter(|name| name != family)
            });
            let (one, other) = (one?, other?);
            let gap = workload.gap(one, other).filter(Gap::is_separated)?;
            Some((
                if gap.verdict == Verdict::Faster { [one, other] } else { [other, one] },
                (&*workload.name, gap),
            ))
        };
        let wins: Vec<_> = self.problem.workloads.iter().filter_map(win).collect();
        let describe = |order @ [winner, loser]: [&str; 2]| {
            let gaps: Gaps = wins.iter().filter(|win| win.0 == order).map(|win| win.1).collect();
            let wins = describe_wins(self.record, &gaps, self.timed);
            format!("Of each family’s fastest, `{winner}` is faster than `{loser}` {wins}")
        };
        distinct(wins.iter().map(|win| win.0)).into_iter().map(describe).collect()
    }

    fn by_first_call(&self, side @ [own, rival]: [&str; 2]) -> Option<String> {
        let gaps = self
            .opposed(side, Verdict::Faster, |workload| first_call::gap(self.record, workload, own, rival));
        (!gaps.is_empty()).then(|| {
            let wins = describe_wins(self.record, &gaps, self.timed);
            format!("The first call reverses the answer: in a fresh process, `{own}` is faster {wins}")
        })
    }
}
