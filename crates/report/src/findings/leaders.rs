//! The fastest strategies, and how far they are from the plainest and from the floor.

use triathlon_record::verdict::{Gap, Sampled};
use triathlon_record::{Estimate, ProblemRecord, Record, Row, WorkloadRecord};

use super::claim::{claim, exception};
use super::{distinct, list, names, row, sentence};
use crate::units;

/// Reading the text is the limit only where the time from text to answer is within this factor of it.
const NEAR_FLOOR: f64 = 10.0;

/// The two ends of a workload's ranking.
pub struct Span<'a> {
    pub workload: &'a WorkloadRecord,
    /// The plainest of the strategies that were timed.
    pub plainest: &'a Row,
    /// The fastest on one thread. What threads gain depends on the machine's other load, so it repeats least.
    pub fastest: &'a Row,
    /// The fastest against the plainest, unless they are the same.
    pub gain: Option<Gap>,
    pub parser: Option<&'a Row>,
}

/// The span of each workload on which a strategy was timed.
pub fn spans(problem: &ProblemRecord) -> impl Iterator<Item = Span<'_>> {
    problem.workloads.iter().filter_map(|workload| {
        let plainest =
            problem.strategies.iter().find_map(|strategy| row(&workload.strategies, &strategy.name))?;
        let fastest = workload.strategies.iter().find(|row| row.threads <= 1).unwrap_or(plainest);
        let parser = workload.parsers.first();
        Some(Span { workload, plainest, fastest, gain: workload.gap(&fastest.name, &plainest.name), parser })
    })
}

impl Span<'_> {
    /// The time from text to answer, with the fastest parser and [`Self::fastest`].
    pub fn total_ns(&self) -> Option<Estimate> {
        let (parse, solve) = (self.parser?.time_ns, self.fastest.time_ns);
        Some(Estimate {
            value: parse.value + solve.value,
            low: parse.low + solve.low,
            high: parse.high + solve.high,
        })
    }

    /// Parsing's share of [`Self::total_ns`].
    pub fn parsing_share(&self) -> Option<Estimate> {
        let (parse, solve) = (self.parser?.time_ns, self.fastest.time_ns);
        let share = |parse: f64, solve: f64| parse / (parse + solve);
        Some(Estimate {
            value: share(parse.value, solve.value),
            low: share(parse.low, solve.high),
            high: share(parse.high, solve.low),
        })
    }

    /// [`Self::total_ns`] over the floor, where reading the text is the limit. Elsewhere that ratio tells nothing.
    pub fn over_floor(&self, record: &Record) -> Option<Estimate> {
        let unsampled = |time_ns| Sampled { time_ns, samples_ns: &[] };
        Some(record.gap(unsampled(self.workload.floor_ns?), unsampled(self.total_ns()?)).speedup)
            .filter(|ratio| ratio.value <= NEAR_FLOOR)
    }

    pub fn describe_gain(&self, record: &Record) -> String {
        let time = units::time(self.fastest.time_ns);
        let text =
            format!("On `{}`, {} solves a case in {time}", self.workload.name, with_threads(self.fastest));
        let Some(gain) = self.gain else { return text + "." };
        let link = if gain.is_separated() { "," } else { ", and is" };
        claim(record, &format!("{text}{link} {} `{}`", gain.against(), self.plainest.name), gain)
    }

    pub fn describe_total(&self, record: &Record) -> Option<String> {
        let floor = self
            .over_floor(record)
            .map(|ratio| format!(", or {} the floor: the time merely to read the text", units::times(ratio)));
        Some(format!("With parsing that is {}{}.", units::time(self.total_ns()?), floor.unwrap_or_default()))
    }
}

fn with_threads(row: &Row) -> String {
    if row.threads > 1 {
        format!("`{}`, on {} threads,", row.name, row.threads)
    } else {
        format!("`{}`", row.name)
    }
}

/// The fastest strategy, and those that it is not shown to beat.
pub fn leaders(workload: &WorkloadRecord) -> Vec<&str> {
    workload.strategies.iter().map(|row| &*row.name).filter(|name| !workload.is_behind(name)).collect()
}

/// The passes in which the fastest strategy lacks its lead over another.
fn lead_exceptions(workload: &WorkloadRecord) -> String {
    let Some((best, others)) = workload.strategies.split_first() else { return String::new() };
    let against = |other: &Row| {
        let place = format!("For `{}` against `{}` on `{}`", best.name, other.name, workload.name);
        Some(exception(&place, workload.gap(&best.name, &other.name)?))
    };
    others.iter().filter_map(against).collect()
}

/// The winner against the runner-up.
pub fn describe_workload(record: &Record, workload: &WorkloadRecord) -> String {
    let rows = &workload.strategies;
    let Some(best) = rows.first() else { return "No strategy was timed on it.".into() };
    let time = units::time(best.time_ns);
    let runner_up =
        rows.get(1).and_then(|second| Some((&second.name, workload.gap(&best.name, &second.name)?)));
    let verdict = match (&leaders(workload)[..], runner_up) {
        ([_], Some((second, gap))) => {
            let lead = format!("{} leads at {time} a case, {} `{second}`", with_threads(best), gap.against());
            record.isolation.qualify(&lead)
        }
        ([_], None) => format!("{} takes {time} a case", with_threads(best)),
        (tied, _) => {
            let shared = record.isolation.qualify(&format!("{} share the lead", names(tied.iter().copied())));
            format!("{shared}; `{}` takes {time} a case", best.name)
        }
    };
    format!("{verdict}.{}", lead_exceptions(workload))
}

/// Who leads where, over all of a problem's workloads.
pub fn describe_problem(record: &Record, problem: &ProblemRecord) -> String {
    let compared = problem.workloads.iter().filter(|workload| workload.strategies.len() > 1);
    let exceptions: String = compared.clone().map(lead_exceptions).collect();
    let led: Vec<_> = compared.map(|workload| (leaders(workload), &*workload.name)).collect();
    let groups = distinct(led.iter().map(|(leaders, _)| leaders));
    let clause = |&group: &&Vec<&str>| {
        let places = match (groups.len(), led.len()) {
            (1, 2..) => "every workload timed".into(),
            _ => names(led.iter().filter(|(leaders, _)| leaders == group).map(|(_, workload)| *workload)),
        };
        let verb = if group.len() == 1 { "leads" } else { "share the lead" };
        format!("{} {verb} on {places}", names(group.iter().copied()))
    };
    if groups.is_empty() {
        return String::new();
    }
    sentence(&record.isolation.qualify(&groups.iter().map(clause).collect::<Vec<_>>().join("; ")))
        + &exceptions
}

/// How much of the time from text to answer goes to parsing.
pub fn describe_parsing(spans: &[Span]) -> String {
    let shares = spans.iter().filter_map(|span| Some((span.parsing_share()?, &span.workload.name)));
    let shares = list(shares.map(|(share, workload)| format!("{} on `{workload}`", units::percent(share))));
    format!(
        "With the fastest parser and the fastest strategy on one thread, parsing’s share of the time \
        from text to answer is {shares}."
    )
}
