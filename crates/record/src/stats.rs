//! Medians, with the sign test's intervals, which assume no distribution.
//!
//! Each independent sample falls below the true median with probability one half, whatever the
//! distribution. So the number that do is binomial, and two order statistics bound the median.

use crate::Estimate;

/// The median with its 95% interval. Fewer than six samples have no such interval, and get their range.
///
/// # Panics
/// If there are no samples.
pub fn median(samples: impl IntoIterator<Item = f64>) -> Estimate {
    let sorted = sorted(samples);
    trimmed(&sorted, trim_count(sorted.len(), 0.95).unwrap_or(0))
}

/// The median with an interval at another confidence, if there are enough samples for one.
pub(crate) fn median_at(confidence: f64, samples: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    let sorted = sorted(samples);
    Some(trimmed(&sorted, trim_count(sorted.len(), confidence)?))
}

/// The fewest samples that have an interval at this confidence.
pub(crate) fn least_samples(confidence: f64) -> usize {
    (1..).find(|&samples| trim_count(samples, confidence).is_some()).expect("the range has no end")
}

/// Each of one series over its partner in another.
pub fn ratios<'a>(samples: &'a [f64], over: &'a [f64]) -> impl Iterator<Item = f64> + Clone + 'a {
    samples.iter().zip(over).map(|(sample, over)| sample / over)
}

/// The places of paired series, ordered by their median ratio over the one that is lowest pair by pair.
pub fn lowest_first(series: &[&[f64]]) -> Vec<usize> {
    let ratio = |one: usize, over: usize| median(ratios(series[one], series[over])).value;
    let mut order: Vec<usize> = (0..series.len()).collect();
    let lower = |best, next| if ratio(next, best) < 1.0 { next } else { best };
    if let Some(best) = order.iter().copied().reduce(lower) {
        let key = |place| if place == best { 0.0 } else { ratio(place, best) };
        order.sort_by(|&one, &other| key(one).total_cmp(&key(other)));
    }
    order
}

impl Estimate {
    /// One over it.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { value: self.value.recip(), low: self.high.recip(), high: self.low.recip() }
    }

    /// Whether the two intervals have a point in common.
    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }
}

fn sorted(samples: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut sorted: Vec<f64> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn trimmed(sorted: &[f64], count: usize) -> Estimate {
    let last = sorted.len() - 1;
    // The geometric mean of the middle two, so that the median of ratios inverts when they do.
    let (below, above) = (sorted[last / 2], sorted[last.div_ceil(2)]);
    let value = (below.sqrt() * above.sqrt()).max(below).min(above);
    Estimate { value, low: sorted[count], high: sorted[last - count] }
}

/// How many samples can be cut from each end while the rest cover the median with this confidence.
fn trim_count(samples: usize, confidence: f64) -> Option<usize> {
    // In logarithms, since 2^-samples underflows.
    let mut log_chance = -(samples as f64) * std::f64::consts::LN_2;
    let mut tail = 0.0;
    let within_tail = (0..samples).take_while(|&below| {
        tail += log_chance.exp();
        log_chance += ((samples - below) as f64 / (below + 1) as f64).ln();
        tail <= (1.0 - confidence) / 2.0
    });
    within_tail.count().checked_sub(1)
}
