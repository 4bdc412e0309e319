//! What the sweeps, the vector levels and the replays show.

use super::{clearly_below, inverse, list, names};
use crate::record::{Crossover, Curve, Estimate, Replay, Row, SweepKind, SweepRecord};
use crate::report::units;

pub fn describe_crossover(crossover: &Crossover) -> String {
    let Crossover { x, between: (low, high), below, above } = crossover;
    let (x, low, high) = (units::roughly(*x), units::whole(*low), units::whole(*high));
    format!("Near {x}, `{above}` overtakes `{below}` (measured at {low} and {high}).")
}

/// The ends of the sweep: who is ahead there, or what more threads bought.
pub fn describe_sweep(sweep: &SweepRecord, layout_floor: f64) -> String {
    if sweep.kind == SweepKind::ThreadCount {
        let sentences = sweep.curves.iter().filter_map(|curve| describe_threads(curve, layout_floor));
        return sentences.collect::<Vec<_>>().join(" ");
    }
    let places = || sweep.curves.iter().flat_map(|curve| &curve.points).map(|point| point.x);
    let ends = super::distinct(places().min().into_iter().chain(places().max()));
    let sentences = ends.into_iter().filter_map(|x| {
        let timed = sweep
            .curves
            .iter()
            .filter_map(|curve| Some((&*curve.name, curve.points.iter().find(|point| point.x == x)?)));
        let mut timed: Vec<_> = timed.collect();
        timed.sort_by(|a, b| a.1.time_ns.value.total_cmp(&b.1.time_ns.value));
        let [(first, best), (second, next), ..] = timed[..] else { return None };
        let (x, ratio) = (units::whole(x), units::times(next.time_ns.value / best.time_ns.value));
        Some(match clearly_below(best.time_ns, next.time_ns, layout_floor) {
            true => format!("At {x}, `{first}` leads, {ratio} faster than `{second}`."),
            false => format!("At {x}, `{first}` and `{second}` are not separated at the top."),
        })
    });
    sentences.collect::<Vec<_>>().join(" ")
}

fn describe_threads(curve: &Curve, layout_floor: f64) -> Option<String> {
    let [few, .., many] = curve.points[..] else { return None };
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

/// What the run's vector level buys over each lower one.
pub fn describe_levels(subject: &str, top: &Row, lower: &[&Row], layout_floor: f64) -> String {
    let level = |row: &Row| format!("`{}`", row.vector_level.as_deref().unwrap_or("scalar"));
    let clauses =
        lower.iter().map(|row| format!("{} {}", against(top.time_ns, row.time_ns, layout_floor), level(row)));
    format!("For {subject}, {} is {}.", level(top), list(clauses))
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
    let same = (!same.is_empty()).then(|| format!("The two are not separated for {}.", names(same)));
    [flattered, slowed, same].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
