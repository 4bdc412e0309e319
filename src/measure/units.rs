//! Figures as a terminal shows them.

use crate::record::Estimate;

/// Nanoseconds to three digits, in a unit that suits them: `41.2 µs`.
pub fn format_duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| nanoseconds >= scale * 0.9995).unwrap_or((1.0, "ns"));
    format!("{} {unit}", three_digits(nanoseconds / scale))
}

/// A ratio with its interval: `1.52x (1.49 to 1.56)`.
pub fn format_ratio(ratio: Estimate) -> String {
    format!("{}x ({} to {})", three_digits(ratio.value), three_digits(ratio.low), three_digits(ratio.high))
}

/// `100,000`.
pub(crate) fn whole(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", whole(number / 1000), number % 1000),
    }
}

pub(crate) fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}
