//! Signs that times should be doubted, each with a likely cause and a next step.

use std::fs;
use std::time::Instant;

use super::stats::LAYOUT_FLOOR;
use super::{Subject, format_ratio};
use crate::record::{Control, Estimate, Notice, NoticeKind};

/// A control whose interval reaches further from 1 than this could have hidden a gap of that size.
const CONTROL_SPREAD: f64 = 0.10;
/// Waiting for a processor for more than this share of the time stretches long turns, not short ones.
const WAITING_SHARE: f64 = 0.10;

/// Watches how long this thread is ready to run but has no processor. Only Linux tells.
pub(super) struct Watch {
    start: Instant,
    waited_ns: Option<f64>,
}

impl Watch {
    pub fn start() -> Self {
        Self { start: Instant::now(), waited_ns: waited_ns() }
    }

    pub fn waiting_share(&self) -> f64 {
        let waited = waited_ns().zip(self.waited_ns).map_or(0.0, |(now, before)| now - before);
        waited / self.start.elapsed().as_nanos() as f64
    }
}

fn waited_ns() -> Option<f64> {
    fs::read_to_string("/proc/thread-self/schedstat").ok()?.split(' ').nth(1)?.parse().ok()
}

fn crowding(waiting_share: f64) -> Option<String> {
    (waiting_share > WAITING_SHARE)
        .then(|| format!("other programs held the processor for {:.0}% of the time", 100.0 * waiting_share))
}

fn noisy(input: &str, sign: &str) -> Notice {
    Notice {
        kind: NoticeKind::Noise,
        message: format!("Timing on {input} was noisy: {sign}."),
        next_step: "Close other programs, use mains power, and run it again.".into(),
    }
}

/// Judges work that has no control.
pub(super) fn crowded(input: &str, waiting_share: f64) -> Option<Notice> {
    crowding(waiting_share).map(|cause| noisy(input, &cause))
}

/// Judges a strategy's ratio over itself.
pub(super) fn control(
    input: &str,
    strategy: &str,
    ratio: Estimate,
    waiting_share: f64,
) -> (Control, Option<Notice>) {
    let beyond = |value: f64, limit: f64| value.max(value.recip()) > 1.0 + limit;
    let strayed = beyond(ratio.value, LAYOUT_FLOOR)
        || beyond(ratio.low, CONTROL_SPREAD)
        || beyond(ratio.high, CONTROL_SPREAD);
    let cause = crowding(waiting_share).or_else(|| {
        strayed.then(|| "the likely cause is other load on the machine, or a changing clock speed".into())
    });
    let notice = cause.map(|cause| {
        noisy(input, &format!("`{strategy}` against itself gave {}, and {cause}", format_ratio(ratio)))
    });
    (Control { strategy: strategy.into(), ratio, noisy: notice.is_some() }, notice)
}

/// Warns of an input that the branch predictor can learn: a few cases that are not huge, or any
/// number that add up to very little work.
pub(super) fn learnable(subject: &Subject, slowest_ns: f64) -> Option<Notice> {
    let (about, cases, bytes) = (subject.problem.about(), subject.cases.count(), subject.input.text.len());
    let few = cases < about.timed_cases && bytes < 1 << 20;
    let slight = bytes < 64 << 10 && slowest_ns * (cases as f64) < 1e6;
    (!subject.input.is_generated() && (few || slight)).then(|| Notice {
        kind: NoticeKind::Learnable,
        message: format!(
            "{} is small enough for the branch predictor to learn by heart, which flatters strategies that branch.",
            subject.input.name
        ),
        next_step: format!(
            "Rank a batch of distinct cases with --batch, such as `triathlon gen {} --count {}` writes.",
            about.name, about.timed_cases
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_is_noisy_when_it_strays_or_spreads_or_waits() {
        let noisy =
            |value, low, high, waiting| control("in", "s", Estimate { value, low, high }, waiting).0.noisy;
        assert!(!noisy(1.01, 0.97, 1.04, 0.02));
        assert!(noisy(0.95, 0.94, 0.96, 0.0));
        assert!(noisy(1.0, 0.99, 1.2, 0.0));
        assert!(noisy(1.0, 0.99, 1.01, 0.4));
    }
}
