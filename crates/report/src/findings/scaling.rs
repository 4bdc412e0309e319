//! What the sweeps, the vector levels and the replays show.

use triathlon_record::verdict::{NOT_SEPARATED, Sampled};
use triathlon_record::{Curve, Point, Record, Replay, Row, SweepKind, SweepRecord, WorkloadRecord};

use super::claim::{claim, describe_lead};
use super::{names, row};
use crate::units;

pub fn at(curve: &Curve, x: u64) -> Option<&Point> {
    curve.points.iter().find(|point| point.x == x)
}

/// Every place at which a curve was timed, ascending.
pub fn places(sweep: &SweepRecord) -> Vec<u64> {
    let mut places: Vec<_> =
        sweep.curves.iter().flat_map(|curve| &curve.points).map(|point| point.x).collect();
    places.sort_unstable();
    places.dedup();
    places
}

/// The ends of the sweep: who is ahead there, or what more threads bought.
pub fn describe_sweep(record: &Record, sweep: &SweepRecord) -> String {
    let places = places(sweep);
    let ends = [("low", places.first()), ("high", places.last())];
    let sentences: Vec<_> = match sweep.kind {
        SweepKind::ThreadCount => {
            sweep.curves.iter().filter_map(|curve| describe_threads(record, curve)).collect()
        }
        _ => ends.into_iter().filter_map(|(end, x)| describe_end(record, sweep, end, *x?)).collect(),
    };
    sentences.join(" ")
}

fn describe_end(record: &Record, sweep: &SweepRecord, end: &str, x: u64) -> Option<String> {
    let opening = format!("At the {end} end ({}: {})", sweep.axis, units::whole(x));
    let timed: Vec<(&str, Sampled)> =
        sweep.curves.iter().filter_map(|curve| Some((&*curve.name, at(curve, x)?.into()))).collect();
    let (SweepKind::ThreadPayoff, &[(one, alone), (all, together)]) = (sweep.kind, &timed[..]) else {
        return describe_lead(record, &opening, &timed);
    };
    let gap = record.gap(together, alone);
    // A record without samples found its crossovers from paired rounds that it did not keep. The two
    // intervals alone can show a tie where those rounds showed a lead, so such a tie is left unsaid.
    let may_contradict = record.passes.is_empty() && !gap.is_separated() && !sweep.crossovers.is_empty();
    (!may_contradict).then(|| claim(record, &format!("{opening}, {all} are {} {one}", gap.against()), gap))
}

fn describe_threads(record: &Record, curve: &Curve) -> Option<String> {
    let [few, .., many] = &curve.points[..] else { return None };
    let gap = record.gap(many, few);
    Some(claim(record, &format!("{} threads are {} {}", many.x, gap.against(), few.x), gap))
}

/// What the run's vector level buys over the next one down.
pub fn describe_level(record: &Record, subject: &str, top: &Row, next: &Row) -> String {
    let gap = record.gap(top, next);
    claim(record, &format!("For {subject}, `{}` is {} `{}`", level(top), gap.against(), level(next)), gap)
}

pub fn level(row: &Row) -> &str {
    row.vector_level.as_deref().unwrap_or("scalar")
}

pub fn describe_replays(record: &Record, workload: &WorkloadRecord) -> String {
    let finish = |verdict: String, replay: &Replay| match row(&workload.strategies, &replay.strategy) {
        Some(rotated) => {
            let replayed = Sampled { time_ns: replay.replayed_ns, samples_ns: &replay.samples_ns };
            claim(record, &verdict, record.gap(replayed, rotated))
        }
        None => record.isolation.qualify(&verdict) + ".",
    };
    let by_ratio = |a: &&Replay, b: &&Replay| a.ratio.value.total_cmp(&b.ratio.value);
    let separated = || workload.replays.iter().filter(|replay| replay.separated);
    let flattered = separated().filter(|replay| replay.ratio.value > 1.0).max_by(by_ratio).map(|most| {
        let (name, ratio) = (&most.strategy, units::ratio(most.ratio));
        finish(
            format!(
                "Replaying flatters `{name}` the most: it looks {ratio} faster than it is on distinct cases"
            ),
            most,
        )
    });
    let slowed = separated().filter(|replay| replay.ratio.value < 1.0).min_by(by_ratio).map(|most| {
        let (name, ratio) = (&most.strategy, units::ratio(most.ratio.inverse()));
        finish(format!("`{name}` is {ratio} slower on the replayed case"), most)
    });
    let same =
        names(workload.replays.iter().filter(|replay| !replay.separated).map(|replay| &*replay.strategy));
    let same = (!same.is_empty()).then(|| {
        record
            .isolation
            .qualify(&format!("For {same}, the replayed time is {NOT_SEPARATED} from the rotated one"))
            + "."
    });
    [flattered, slowed, same].into_iter().flatten().collect::<Vec<_>>().join(" ")
}
