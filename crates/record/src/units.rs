//! Figures as text. An estimate keeps only the digits that its interval supports.

use crate::Estimate;

/// Nanoseconds to three digits, in a unit that suits them: `41.2 µs`.
pub fn format_duration(nanoseconds: f64) -> String {
    time(Estimate { value: nanoseconds, low: nanoseconds, high: nanoseconds })
}

/// A ratio with its interval, in ASCII: `1.52x (1.49 to 1.56)`.
pub fn format_ratio(ratio: Estimate) -> String {
    let [value, low, high] = ratio_digits(ratio);
    format!("{value}x ({low} to {high})")
}

/// Estimated nanoseconds, in a unit that suits them: `41 µs`.
pub fn time(time_ns: Estimate) -> String {
    let step = last_digit(time_ns);
    let rounded = (time_ns.value / step).round() * step;
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| rounded >= scale * 0.9999).unwrap_or((1.0, "ns"));
    // Rounding up can add a digit in front, as from 99.96 to 100.
    format!("{} {unit}", spell(rounded / scale, step.max(magnitude(rounded) / 100.0) / scale))
}

/// A bare number: `1.2`.
pub fn number(estimate: Estimate) -> String {
    let step = last_digit(estimate);
    spell((estimate.value / step).round() * step, step)
}

/// `2.41×`.
pub fn times(ratio: Estimate) -> String {
    format!("{}×", ratio_digits(ratio)[0])
}

/// `2.38–2.45`.
pub fn interval(ratio: Estimate) -> String {
    ratio_digits(ratio)[1..].join("–")
}

/// `2.41× (2.38–2.45)`.
pub fn ratio(ratio: Estimate) -> String {
    format!("{} ({})", times(ratio), interval(ratio))
}

/// An exact factor as a change: `+4.8%`.
pub fn growth(factor: f64) -> String {
    format!("{:+.1}%", 100.0 * (factor - 1.0)).replace("-0.0%", "+0.0%")
}

/// `100,000`.
pub fn whole(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", whole(number / 1000), number % 1000),
    }
}

/// `1 case`, `4,096 cases`.
pub fn several(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(number as u64), if number == 1 { "" } else { "s" })
}

/// An exact figure below 1,000, to three digits.
pub fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// The value, and the interval's ends rounded outwards.
fn ratio_digits(ratio: Estimate) -> [String; 3] {
    let mut step = last_digit(ratio);
    // An interval that excludes 1 gets one more digit if it would seem to touch it, and more if even the
    // ratio would be shown as 1.
    if (1.0..1.0 + step).contains(&ratio.low) && ratio.low > 1.0 && step > 0.005 {
        step /= 10.0;
    }
    while (ratio.low > 1.0 || ratio.high < 1.0)
        && (ratio.value - 1.0).abs() <= step / 2.0
        && (1e-4..=1.0).contains(&(step / 2.0))
    {
        step /= 10.0;
    }
    // Without this slack, 1.3 / 0.01 would round outwards to 131.
    const SLACK: f64 = 1e-9;
    let steps = [
        (ratio.value / step).round(),
        (ratio.low / step + SLACK).floor(),
        (ratio.high / step - SLACK).ceil(),
    ];
    steps.map(|steps| spell(steps * step, step))
}

/// The place of the last digit to show: that of the first digit of the interval's half-width.
/// At most three digits are shown, and the lower end keeps at least one.
fn last_digit(Estimate { value, low, high }: Estimate) -> f64 {
    magnitude((high - low) / 2.0).min(magnitude(low)).max(magnitude(value) / 100.0).max(1e-6)
}

/// The power of ten at or below a number.
fn magnitude(number: f64) -> f64 {
    10f64.powf((number.log10() + 1e-9).floor())
}

fn spell(number: f64, step: f64) -> String {
    match -step.log10().round() {
        ..=0.0 => whole(number.round() as u64),
        decimals => format!("{number:.*}", (decimals as usize).min(9)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate([value, low, high]: [f64; 3]) -> Estimate {
        Estimate { value, low, high }
    }

    #[test]
    fn a_ratio_keeps_the_digits_that_its_interval_supports() {
        for (figures, shown) in [
            ([2390.0, 2260.0, 2530.0], "2,400× (2,200–2,600)"),
            ([1.31, 1.3, 1.32], "1.31× (1.30–1.32)"),
            ([1.84, 1.7, 1.99], "1.8× (1.7–2.0)"),
            ([1.8412, 1.8411, 1.8413], "1.84× (1.84–1.85)"),
            ([1.21, 1.04, 1.3], "1.21× (1.04–1.30)"),
            ([1.03, 1.004, 1.05], "1.030× (1.004–1.050)"),
            ([1.004, 1.002, 1.006], "1.004× (1.002–1.006)"),
            ([1.004, 0.98, 1.03], "1.00× (0.98–1.03)"),
            ([30.0, 3.0, 400.0], "30× (3–400)"),
        ] {
            assert_eq!(ratio(estimate(figures)), shown);
        }
    }

    #[test]
    fn so_does_a_time() {
        let times = [
            [5510.0, 5490.0, 5520.0],
            [5510.0, 5100.0, 6000.0],
            [123.0, 110.0, 140.0],
            [996.0, 900.0, 1200.0],
        ];
        assert_eq!(times.map(estimate).map(time), ["5.51 µs", "5.5 µs", "120 ns", "1.0 µs"]);
        let exact = [0.5, 99.96, 999.6, 41_230.0, 2.5e9].map(format_duration);
        assert_eq!(exact, ["0.500 ns", "100 ns", "1.00 µs", "41.2 µs", "2.50 s"]);
    }
}
