//! Medians, and intervals for them that assume no distribution.
//!
//! Each independent sample falls below the true median with probability one half, whatever the
//! distribution. So the number that do is binomial, and two order statistics bound the median.

use crate::record::Estimate;

/// Ratios closer to 1 than this fraction can come from code layout alone.
pub const LAYOUT_FLOOR: f64 = 0.03;

/// With fewer samples than this, even the smallest and the largest are no 95% interval.
pub const MIN_ROUNDS: usize = 6;

/// The median with its 95% interval; below [`MIN_ROUNDS`] samples, with their range.
///
/// # Panics
/// If there are no samples.
pub fn median(samples: impl IntoIterator<Item = f64>) -> Estimate {
    let mut sorted: Vec<f64> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let (last, cut) = (sorted.len() - 1, trimmed(sorted.len()));
    let value = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
    Estimate { value, low: sorted[cut], high: sorted[last - cut] }
}

/// Whether a ratio's whole interval lies on one side of 1, and the gap is above [`LAYOUT_FLOOR`].
pub fn separated(ratio: Estimate) -> bool {
    (ratio.low > 1.0 || ratio.high < 1.0) && ratio.value.max(ratio.value.recip()) > 1.0 + LAYOUT_FLOOR
}

/// How many samples can be cut from each end while the rest cover the median 95 times in 100.
fn trimmed(samples: usize) -> usize {
    // In logarithms, since 2^-samples underflows.
    let mut log_chance = -(samples as f64) * std::f64::consts::LN_2;
    let mut tail = 0.0;
    let within_tail = (0..samples).take_while(|&below| {
        tail += log_chance.exp();
        log_chance += ((samples - below) as f64 / (below + 1) as f64).ln();
        tail <= 0.025
    });
    within_tail.count().saturating_sub(1)
}
