//! Signs that a run's times were disturbed, each with a likely cause and a next step.

use crate::units::format_ratio;
use crate::verdict::Gap;
use crate::{Notice, NoticeKind, Record, WorkloadRecord, stats};

/// A pass strays if its typical time is over this many times the run's, or under its inverse.
const STRAY_FACTOR: f64 = 1.25;
/// Waiting for a processor for more than this share of a pass stretches long turns more than short ones.
const WAITING_SHARE: f64 = 0.10;
/// Hundreds of short passes are likely to include one that waited, so it takes one in this many.
const CROWDED_ONE_IN: usize = 32;
/// Helpers work for only milliseconds in a pass, so they must wait for more of it, and in more passes.
const HELPER_WAITING_SHARE: f64 = 0.25;
const HELPERS_CROWDED_ONE_IN: usize = 6;
/// A strategy may differ from itself by this factor before that is taken for a disturbance.
const CONTROL_FACTOR: f64 = 1.03;
/// Criterion disagrees with the passes if one time is over this many times the other.
const CRITERION_FACTOR: f64 = 1.25;

pub(crate) fn notices(record: &Record) -> Vec<Notice> {
    let workloads = record.problems.iter().flat_map(|problem| {
        problem.workloads.iter().map(|workload| (format!("{}/{}", problem.name, workload.name), workload))
    });
    let of_workloads =
        workloads.flat_map(|(name, workload)| [control(&name, workload), criterion(&name, workload)]);
    let notice = |message| Notice {
        kind: NoticeKind::Noise,
        message,
        next_step: "Close other programs, use mains power, and run it again.".into(),
    };
    [waiting(record), helper_waiting(record), strays(record)]
        .into_iter()
        .chain(of_workloads)
        .flatten()
        .map(notice)
        .collect()
}

/// Judges a strategy's gap from itself.
pub(crate) fn is_noisy_control(gap: Gap) -> bool {
    gap.is_separated() && gap.ratio().value > CONTROL_FACTOR
}

/// Whether criterion's time is far from that of the passes.
pub(crate) fn disagrees(criterion_ns: f64, samples_ns: &[f64]) -> bool {
    is_beyond(criterion_ns / stats::median(samples_ns.iter().copied()).value, CRITERION_FACTOR)
}

fn is_beyond(ratio: f64, factor: f64) -> bool {
    ratio.max(ratio.recip()) > factor
}

fn waiting(record: &Record) -> Option<String> {
    let shares = record.passes.iter().map(|pass| pass.waiting_share);
    let crowded = shares.clone().filter(|&share| share > WAITING_SHARE).count();
    (CROWDED_ONE_IN * crowded >= record.passes.len().max(1)).then(|| {
        format!(
            "In {crowded} of {} passes, other programs held the processor, for up to {:.0}% of the time.",
            record.passes.len(),
            100.0 * shares.fold(0.0, f64::max),
        )
    })
}

fn helper_waiting(record: &Record) -> Option<String> {
    let crowded =
        record.passes.iter().filter(|pass| pass.helper_waiting_share > HELPER_WAITING_SHARE).count();
    (HELPERS_CROWDED_ONE_IN * crowded >= record.passes.len().max(1)).then(|| {
        format!(
            "In {crowded} of {} passes, other programs held a processor that a threaded strategy needed.",
            record.passes.len(),
        )
    })
}

fn strays(record: &Record) -> Option<String> {
    let series: Vec<_> =
        record.samples().map(|samples| (samples, stats::median(samples.iter().copied()).value)).collect();
    series.first()?;
    let slowdown = |pass: usize| stats::median(series.iter().map(|(samples, usual)| samples[pass] / usual));
    let slowdowns = (0..record.passes.len()).map(|pass| slowdown(pass).value);
    let strays: Vec<f64> = slowdowns.filter(|&slowdown| is_beyond(slowdown, STRAY_FACTOR)).collect();
    let furthest = strays.iter().map(|slowdown| slowdown.max(slowdown.recip())).reduce(f64::max)?;
    Some(format!(
        "{} of {} passes strayed from the usual speed, by a factor of up to {furthest:.1}. \
        The likely cause is other load on the machine or its host, or a changing clock speed.",
        strays.len(),
        record.passes.len(),
    ))
}

fn control(name: &str, workload: &WorkloadRecord) -> Option<String> {
    let control = workload.control.as_ref().filter(|control| control.noisy)?;
    Some(format!("On {name}, `{}` against itself gave {}.", control.strategy, format_ratio(control.ratio)))
}

/// Criterion times a row in one layout and in one second, so a row or two may differ by chance.
fn criterion(name: &str, workload: &WorkloadRecord) -> Option<String> {
    let times = workload.rows().flat_map(|(_, row)| &row.criterion);
    let (timed, disagreeing) = times
        .fold((0, 0), |(timed, disagreeing), time| (timed + 1, disagreeing + usize::from(time.disagrees)));
    (disagreeing > 2 && 3 * disagreeing >= timed).then(|| {
        format!("On {name}, criterion disagrees with the passes on {disagreeing} of {timed} benchmarks.")
    })
}
