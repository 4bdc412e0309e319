//! The condition under which threaded times were taken.

use crate::{Pass, stats, units};

/// A hand-over that takes this many times as long as the quickest was between other processors.
const SLOW_HANDOVER: f64 = 2.0;

/// How long the processors took to pass data to each other, for a reader of threaded times.
pub fn describe_handovers(passes: &[Pass]) -> Option<String> {
    let times: Vec<f64> = passes.iter().filter_map(|pass| pass.handover_ns).collect();
    let least = times.iter().copied().reduce(f64::min)?;
    let (slow, quick): (Vec<f64>, Vec<f64>) = times.iter().partition(|&&time| time > SLOW_HANDOVER * least);
    let typical = |times: &[f64]| {
        format!("about {} ns", units::whole(stats::median(times.iter().copied()).value as u64))
    };
    let measured = match slow.len() {
        0 => typical(&quick),
        count => format!("{}, but {} in {count} of {} passes", typical(&quick), typical(&slow), times.len()),
    };
    Some(format!(
        "Passing data between processors took {measured}. Threaded times depend on that, and a virtual machine's host can change it."
    ))
}
