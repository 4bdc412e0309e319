//! The fastest strategies, and how far they are from the plainest and from the floor.

use super::{Gap, Outcome, distinct, fastest, gap, list, names, ranked, row};
use crate::units;
use triathlon_record::{ProblemRecord, Row, WorkloadRecord};

/// The two ends of a workload's ranking.
pub struct Span<'a> {
    pub workload: &'a WorkloadRecord,
    /// The plainest of the strategies that were timed.
    pub plainest: &'a Row,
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
        let (parser, fastest) = (fastest(&workload.parsers), fastest(&workload.strategies)?);
        Some(Span { workload, plainest, fastest, gain: gap(workload, &fastest.name, &plainest.name), parser })
    })
}

impl Span<'_> {
    /// The time from text to answer, with the fastest parser and the fastest strategy.
    pub fn total_ns(&self) -> Option<f64> {
        Some(self.parser?.time_ns.value + self.fastest.time_ns.value)
    }

    pub fn over_floor(&self) -> Option<f64> {
        Some(self.total_ns()? / self.workload.floor_ns?.value)
    }

    pub fn gain_text(&self) -> String {
        match self.gain {
            Some(Gap { outcome: Outcome::Faster, ratio, .. }) => units::ratio(ratio),
            Some(_) => "not separated".into(),
            None => "–".into(),
        }
    }

    pub fn describe_gain(&self) -> String {
        let time = units::time(self.fastest.time_ns.value);
        let mut text =
            format!("On `{}`, {} solves a case in {time}", self.workload.name, with_threads(self.fastest));
        let plainest = &self.plainest.name;
        text += &match self.gain {
            Some(Gap { outcome: Outcome::Faster, ratio, .. }) => {
                format!(", {} faster than `{plainest}`.", units::ratio(ratio))
            }
            Some(_) => format!(", and is not separated from `{plainest}`."),
            None => ".".into(),
        };
        text
    }

    pub fn describe_floor(&self) -> Option<String> {
        let (total, ratio) = (units::time(self.total_ns()?), units::times(self.over_floor()?));
        Some(format!("With parsing that is {total}, or {ratio} the time merely to read the text."))
    }
}

fn with_threads(row: &Row) -> String {
    if row.threads > 1 {
        format!("`{}`, on {} threads,", row.name, row.threads)
    } else {
        format!("`{}`", row.name)
    }
}

/// The fastest strategy, and those that are not separated from it.
pub fn leaders(workload: &WorkloadRecord) -> Vec<&str> {
    let rows = ranked(&workload.strategies);
    let is_behind =
        |row: &Row| gap(workload, &row.name, &rows[0].name).is_some_and(|gap| gap.outcome == Outcome::Slower);
    rows.iter().filter(|row| !is_behind(row)).map(|row| &*row.name).collect()
}

/// The winner against the runner-up.
pub fn describe_workload(workload: &WorkloadRecord) -> String {
    let rows = ranked(&workload.strategies);
    let Some(best) = rows.first() else { return "No strategy was timed on it.".into() };
    let time = units::time(best.time_ns.value);
    let runner_up =
        rows.get(1).and_then(|second| Some((&second.name, gap(workload, &best.name, &second.name)?)));
    match (&leaders(workload)[..], runner_up) {
        ([_], Some((second, gap))) => {
            format!(
                "{} leads at {time} a case, {} faster than `{second}`.",
                with_threads(best),
                units::ratio(gap.ratio)
            )
        }
        ([_], None) => format!("{} takes {time} a case.", with_threads(best)),
        (tied, _) => {
            format!("{} share the lead; `{}` takes {time} a case.", names(tied.iter().copied()), best.name)
        }
    }
}

/// Who leads where, over all of a problem's workloads.
pub fn describe_problem(problem: &ProblemRecord) -> String {
    let contested = problem.workloads.iter().filter(|workload| workload.strategies.len() > 1);
    let led: Vec<_> = contested.map(|workload| (leaders(workload), &*workload.name)).collect();
    let groups = distinct(led.iter().map(|(leaders, _)| leaders));
    let clause = |&group: &&Vec<&str>| {
        let places = match (groups.len(), led.len()) {
            (1, 2..) => "every workload timed".into(),
            _ => names(led.iter().filter(|(leaders, _)| leaders == group).map(|(_, workload)| *workload)),
        };
        let verb = if group.len() == 1 { "leads" } else { "share the lead" };
        format!("{} {verb} on {places}", names(group.iter().copied()))
    };
    super::sentence(&groups.iter().map(clause).collect::<Vec<_>>().join("; "))
}

/// How much of the time from text to answer goes to parsing.
pub fn describe_parsing(spans: &[Span]) -> String {
    let shares = spans
        .iter()
        .filter_map(|span| Some((span.parser?.time_ns.value / span.total_ns()?, &span.workload.name)));
    let shares = list(shares.map(|(share, workload)| format!("{} on `{workload}`", units::percent(share))));
    format!(
        "With the fastest parser and the fastest strategy, parsing’s share of the time \
        from text to answer is {shares}."
    )
}
