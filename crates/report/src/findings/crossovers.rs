//! Where one curve of a sweep overtakes another. Only measured points are named.

use triathlon_record::verdict::NOT_SEPARATED;
use triathlon_record::{Crossover, ProblemRecord, Record, SweepKind, SweepRecord};

use super::claim::exception;
use super::scaling::{at, places};
use super::{distinct, sentence};
use crate::units;

/// `250–500 balls`.
pub fn bracket(sweep: &SweepRecord, crossover: &Crossover) -> String {
    let (low, high) = crossover.between;
    format!("{} {}", distinct([low, high].map(units::whole)).join("–"), sweep.axis)
}

pub fn describe(record: &Record, sweep: &SweepRecord, crossover: &Crossover) -> String {
    let &Crossover { between: (low, high), ref below, ref above, .. } = crossover;
    let (from, to, unit) = (units::whole(low), units::whole(high), &sweep.axis);
    let verdict = match sweep.kind {
        SweepKind::ThreadPayoff if low == high => "Threads pay at every point measured".into(),
        SweepKind::ThreadPayoff => {
            format!("Threads pay at {to} {unit} and above, and show no gain at {from}")
        }
        _ => format!("`{above}` overtakes `{below}` between {from} and {to} {unit}"),
    };
    // A bracket ends at the nearest points where the two are separated, so they are tied at any within it.
    let within: Vec<_> =
        places(sweep).into_iter().filter(|&x| low < x && x < high).map(units::whole).collect();
    let tied = match &within[..] {
        [] => String::new(),
        [only] => format!(" The two are {NOT_SEPARATED} at {only}."),
        [first, .., last] => format!(" The two are {NOT_SEPARATED} from {first} to {last}."),
    };
    let point = |name: &str, x| at(sweep.curves.iter().find(|curve| curve.name == name)?, x);
    let side = |x| {
        Some(exception(&format!("At {}", units::whole(x)), record.gap(point(below, x)?, point(above, x)?)))
    };
    let exceptions: String = distinct([low, high]).into_iter().filter_map(side).collect();
    format!("{}.{tied}{exceptions}", record.isolation.qualify(&verdict))
}

/// For each sweep in which the headline pair change places: where they do, and on what inputs.
pub fn describe_swaps(record: &Record, problem: &ProblemRecord) -> Vec<String> {
    let is_pair = |swap: &&Crossover| {
        [&swap.below, &swap.above].iter().all(|name| problem.headline_pair.contains(name))
    };
    let swaps = |sweep: &SweepRecord| {
        let swaps = sweep.crossovers.iter().filter(is_pair).map(|swap| describe(record, sweep, swap));
        let swaps = Some(swaps.collect::<Vec<_>>().join(" ")).filter(|swaps| !swaps.is_empty())?;
        Some(match sentence(&sweep.summary).trim_end_matches('.') {
            "" => swaps,
            condition => format!("{condition}: {swaps}"),
        })
    };
    problem.sweeps.iter().filter(|sweep| sweep.kind == SweepKind::Strategies).filter_map(swaps).collect()
}
