//! Figures as a page shows them.

use triathlon_record::Estimate;
use triathlon_record::units::three_digits;

pub use triathlon_record::units::format_duration as time;
pub(crate) use triathlon_record::units::whole;

/// Suffixes, each for a thousand times the one before.
type Ladder = [&'static str];
const COUNTS: &Ladder = &["", "k", "M", "G", "T"];
const BYTES: &Ladder = &["\u{a0}B", "\u{a0}kB", "\u{a0}MB", "\u{a0}GB", "\u{a0}TB"];
const PICOSECONDS: &Ladder = &[" ps", " ns", " µs", " ms", " s"];

/// `2.41×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", factor(ratio))
}

/// `2.38–2.45`.
pub fn interval(estimate: Estimate) -> String {
    format!("{}–{}", factor(estimate.low), factor(estimate.high))
}

/// `2.41× (2.38–2.45)`.
pub fn ratio(ratio: Estimate) -> String {
    format!("{} ({})", times(ratio.value), interval(ratio))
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
pub fn percent(fraction: f64) -> String {
    match fraction * 100.0 {
        ..1.0 => "under 1%".into(),
        percent if percent > 99.0 => "over 99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// To two digits, as suits a tick or an interpolated place: `1,300`.
pub fn roughly(value: f64) -> String {
    if value < 10.0 {
        return count(if value < 1.0 { value } else { (value * 10.0).round() / 10.0 });
    }
    to_digits(value, 2.0)
}

/// `1 case`, `4,096 cases`.
pub fn several(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(number as u64), if number == 1 { "" } else { "s" })
}

/// `2.41`, `5,370`.
fn factor(value: f64) -> String {
    if value < 999.5 { three_digits(value) } else { to_digits(value, 3.0) }
}

fn to_digits(value: f64, digits: f64) -> String {
    let step = 10f64.powf(value.log10().floor() + 1.0 - digits);
    whole(((value / step).round() * step).round() as u64)
}

fn scaled(value: f64, ladder: &Ladder) -> String {
    match ladder {
        [_, higher @ ..] if value >= 999.5 && !higher.is_empty() => scaled(value / 1000.0, higher),
        _ => {
            let digits = three_digits(value);
            let trimmed = if digits.contains('.') {
                digits.trim_end_matches('0').trim_end_matches('.')
            } else {
                &digits
            };
            format!("{trimmed}{}", ladder[0])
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
        assert_eq!([2.54, 17.4, 1_349.0, 999_999.0].map(roughly), ["2.5", "17", "1,300", "1,000,000"]);
        assert_eq!([1.0, 27.84, 5_365.0].map(times), ["1.00×", "27.8×", "5,370×"]);
        assert_eq!([0.004, 0.62, 0.996].map(percent), ["under 1%", "62%", "over 99%"]);
    }
}
