//! Figures as a page shows them.

use triathlon_record::Estimate;
pub use triathlon_record::units::{interval, ratio, several, time, times, whole};
use triathlon_record::units::{number, three_digits};

/// Suffixes, each for a thousand times the one before.
type Suffixes = [&'static str];
const COUNTS: &Suffixes = &["", "k", "M", "G", "T"];
const BYTES: &Suffixes = &["\u{a0}B", "\u{a0}kB", "\u{a0}MB", "\u{a0}GB", "\u{a0}TB"];
const PICOSECONDS: &Suffixes = &[" ps", " ns", " µs", " ms", " s"];

/// A figure that has no uncertainty.
pub fn exact(value: f64) -> Estimate {
    Estimate { value, low: value, high: value }
}

/// An estimate times an exact factor.
pub fn multiplied(Estimate { value, low, high }: Estimate, factor: f64) -> Estimate {
    Estimate { value: value * factor, low: low * factor, high: high * factor }
}

/// `1.2 GB/s`, for handling this many bytes in this time.
pub fn throughput(bytes: f64, time_ns: Estimate) -> String {
    let rate = multiplied(time_ns.inverse(), bytes * 1e9);
    let step = ((rate.value.log10() / 3.0) as usize).min(BYTES.len() - 1);
    format!("{}{}/s", number(multiplied(rate, 1e-3f64.powi(step as i32))), BYTES[step])
}

/// `1.24M`.
pub fn count(value: f64) -> String {
    scaled(value, COUNTS)
}

/// `200 kB`.
pub fn bytes(value: f64) -> String {
    scaled(value, BYTES)
}

/// `10 µs`, without the zeros that a measured time keeps.
pub fn round_time(nanoseconds: f64) -> String {
    scaled(nanoseconds * 1e3, PICOSECONDS)
}

/// `62%`. A small part is not rounded away, nor a large one up to the whole.
pub fn percent(fraction: Estimate) -> String {
    let Estimate { value, low, high } = multiplied(fraction, 100.0);
    if value < 1.0 {
        return "under 1%".into();
    }
    if value > 99.0 {
        return "over 99%".into();
    }
    // An interval of at least one point either way allows no decimals.
    let low = low.max(1.0);
    match &*number(Estimate { value: value.round(), low, high: high.max(low + 2.0) }) {
        "100" => "nearly 100%".into(),
        digits => format!("{digits}%"),
    }
}

/// To two digits, as suits a tick: `1,300`.
pub fn roughly(value: f64) -> String {
    if value < 10.0 {
        return format!("{value:.1e}").parse::<f64>().unwrap_or(value).to_string();
    }
    let step = 10f64.powf(value.log10().floor() - 1.0);
    whole(((value / step).round() * step).round() as u64)
}

fn scaled(value: f64, suffixes: &Suffixes) -> String {
    match suffixes {
        [_, higher @ ..] if value >= 999.5 && !higher.is_empty() => scaled(value / 1000.0, higher),
        _ => {
            let digits = three_digits(value);
            let trimmed = if digits.contains('.') {
                digits.trim_end_matches('0').trim_end_matches('.')
            } else {
                &digits
            };
            format!("{trimmed}{}", suffixes[0])
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_take_the_unit_that_suits_them() {
        assert_eq!([0.0, 0.25, 100.0, 999.7, 1_240_000.0].map(count), ["0", "0.25", "100", "1k", "1.24M"]);
        assert_eq!([0.05, 10_000.0, 2e12].map(round_time), ["50 ps", "10 µs", "2000 s"]);
        assert_eq!(
            [0.000_7, 2.54, 17.4, 1_349.0, 999_999.0].map(roughly),
            ["0.0007", "2.5", "17", "1,300", "1,000,000"]
        );
        assert_eq!([0.004, 0.62, 0.996].map(exact).map(percent), ["under 1%", "62%", "over 99%"]);
    }

    #[test]
    fn derived_figures_keep_only_the_digits_that_their_intervals_support() {
        let time = |spread: f64| Estimate { value: 810.0, low: 810.0 - spread, high: 810.0 + spread };
        assert_eq!(
            [1.0, 100.0].map(|spread| throughput(1000.0, time(spread))),
            ["1.23\u{a0}GB/s", "1.2\u{a0}GB/s"]
        );
        assert_eq!(percent(Estimate { value: 0.62, low: 0.5, high: 0.75 }), "60%");
    }
}
