//! What the sweeps, the vector levels and the replays show.

use super::{clearly_below, inverse, list, names};
use crate::units;
use triathlon_record::{Crossover, Curve, Estimate, ProblemRecord, Replay, Row, SweepKind, SweepRecord};

pub fn describe_crossover(kind: SweepKind, crossover: &Crossover) -> String {
    let Crossover { x, between: (low, high), below, above } = crossover;
    let (x, low, high) = (units::roughly(*x), units::whole(*low), units::whole(*high));
    match kind {
        SweepKind::ThreadPayoff => format!("Threads pay from about {x} on (measured at {low} and {high})."),
        _ => format!("Near {x}, `{above}` overtakes `{below}` (measured at {low} and {high})."),
    }
}

/// Where the sweeps see the headline pair change places.
pub fn describe_swaps(problem: &ProblemRecord) -> String {
    let swaps = problem.sweeps.iter().filter_map(|sweep| {
        let is_pair = |swap: &&Crossover| {
            [&swap.below, &swap.above].iter().all(|name| problem.headline_pair.contains(name))
        };
        let swaps = sweep.crossovers.iter().filter(is_pair);
        let swaps = list(swaps.map(|swap| {
            format!("`{}` overtakes `{}` near {}", swap.above, swap.below, units::roughly(swap.x))
        }));
        (!swaps.is_empty()).then(|| format!("In the sweep over {}, {swaps}.", sweep.axis))
    });
    swaps.collect::<Vec<_>>().join(" ")
}

/// The ends of the sweep: who is ahead there, or what more threads bought.
pub fn describe_sweep(sweep: &SweepRecord, layout_floor: f64) -> String {
    let places = || sweep.curves.iter().flat_map(|curve| &curve.points).map(|point| point.x);
    let ends = [("low", places().min()), ("high", places().max())];
    let sentences: Vec<_> = match sweep.kind {
        SweepKind::ThreadCount => {
            sweep.curves.iter().filter_map(|curve| describe_threads(curve, layout_floor)).collect()
        }
        _ => ends
            .into_iter()
            .filter_map(|(end, x)| {
                Some(format!(
                    "At the {end} end ({}), {}.",
                    units::whole(x?),
                    describe_place(sweep, x?, layout_floor)?
                ))
            })
            .collect(),
    };
    sentences.join(" ")
}

fn describe_place(sweep: &SweepRecord, x: u64, layout_floor: f64) -> Option<String> {
    let time = |curve: &Curve| curve.points.iter().find(|point| point.x == x).map(|point| point.time_ns);
    let mut timed: Vec<_> =
        sweep.curves.iter().filter_map(|curve| Some((&*curve.name, time(curve)?))).collect();
    if let (SweepKind::ThreadPayoff, [(one, alone), (all, together)]) = (sweep.kind, &timed[..]) {
        let (alone, together) = (*alone, *together);
        let is_clear =
            clearly_below(alone, together, layout_floor) || clearly_below(together, alone, layout_floor);
        // A crossover rests on paired rounds, which can separate what these two intervals can't.
        let verdict = against(together, alone, layout_floor);
        return (is_clear || sweep.crossovers.is_empty()).then(|| format!("{all} are {verdict} {one}"));
    }
    timed.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let (&(first, best), others) = timed.split_first()?;
    let close = others.iter().filter(|(_, time)| !clearly_below(best, *time, layout_floor));
    let close = names(close.map(|(name, _)| *name));
    Some(match others.first() {
        None => format!("only `{first}` was timed"),
        Some((second, next)) if close.is_empty() => {
            format!("`{first}` leads, {} `{second}`", against(best, *next, layout_floor))
        }
        Some(_) => format!("`{first}` has the lowest time, but is not clearly ahead of {close}"),
    })
}

fn describe_threads(curve: &Curve, layout_floor: f64) -> Option<String> {
    let [few, .., many] = &curve.points[..] else { return None };
    Some(format!("{} threads are {} {}.", many.x, against(many.time_ns, few.time_ns, layout_floor), few.x))
}

/// `1.90× faster than`, `1.20× slower than` or `not separated from`.
fn against(time: Estimate, other: Estimate, layout_floor: f64) -> String {
    if clearly_below(time, other, layout_floor) {
        format!("{} faster than", units::times(other.value / time.value))
    } else if clearly_below(other, time, layout_floor) {
        format!("{} slower than", units::times(time.value / other.value))
    } else {
        "not separated from".into()
    }
}

/// What the run's vector level buys over the next one down. Ratios are paired round by round, so
/// they say more than the times.
pub fn describe_level(subject: &str, top: &Row, next: &Row, layout_floor: f64) -> String {
    format!(
        "For {subject}, `{}` is {} `{}`.",
        level(top),
        against(top.ratio, next.ratio, layout_floor),
        level(next)
    )
}

pub fn level(row: &Row) -> &str {
    row.vector_level.as_deref().unwrap_or("scalar")
}

pub fn describe_replays(replays: &[Replay]) -> String {
    let by_ratio = |a: &&Replay, b: &&Replay| a.ratio.value.total_cmp(&b.ratio.value);
    let separated = || replays.iter().filter(|replay| replay.separated);
    let flattered = separated().filter(|replay| replay.ratio.value > 1.0).max_by(by_ratio).map(|most| {
        let ratio = units::ratio(most.ratio);
        format!(
            "Replaying flatters `{}` the most: it looks {ratio} faster than it is on distinct cases.",
            most.strategy
        )
    });
    let slowed = separated().filter(|replay| replay.ratio.value < 1.0).min_by(by_ratio).map(|most| {
        format!("`{}` is {} slower on the replayed case.", most.strategy, units::ratio(inverse(most.ratio)))
    });
    let same: Vec<_> =
        replays.iter().filter(|replay| !replay.separated).map(|replay| &*replay.strategy).collect();
    let same =
        (!same.is_empty()).then(|| format!("Replaying makes no established difference to {}.", names(same)));
    [flattered, slowed, same].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
