//! Axes with round ticks, and no more of them than there is room to label.

use std::ops::Range;

use crate::units;

/// No logarithmic axis spans less than this ratio, so that a small gap looks small.
const LEAST_SPAN: f64 = 2.5;

/// What an axis measures.
#[derive(Clone)]
pub enum Scale {
    /// Nanoseconds, logarithmic.
    Time,
    /// Logarithmic.
    Count,
    /// Logarithmic.
    Ratio,
    /// A ratio either way from 1 in the middle, logarithmic.
    Balance,
    /// Whole numbers from zero to at least this.
    Linear(f64),
    /// From 0 to 100%.
    Share,
    /// A name for each of 0, 1, 2 and so on.
    Names(Vec<String>),
}

#[derive(Clone)]
pub struct Axis {
    range: Range<f64>,
    logarithmic: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis that holds the values, with at most `room` ticks.
    pub fn new(scale: &Scale, values: impl IntoIterator<Item = f64>, room: i32) -> Self {
        let room = room.max(2) as usize;
        let values: Vec<_> = values.into_iter().map(|value| value.clamp(1e-6, 1e18)).collect();
        let low = values.iter().copied().reduce(f64::min).unwrap_or(1.0);
        let high = values.iter().copied().fold(low, f64::max);
        let margin = (high / low).powf(0.05).max((LEAST_SPAN * low / high).sqrt());
        let padded = low / margin..high * margin;
        let axis = |range, logarithmic, ticks: Vec<f64>, label: &dyn Fn(f64) -> String| Self {
            range,
            logarithmic,
            ticks: ticks.into_iter().map(|tick| (tick, label(tick))).collect(),
        };
        let times = |ratio| format!("{}×", units::roughly(ratio));
        match scale {
            Scale::Time => axis(padded.clone(), true, log_ticks(&padded, room), &units::round_time),
            Scale::Count => axis(padded.clone(), true, log_ticks(&padded, room), &units::count),
            Scale::Ratio => axis(padded.clone(), true, log_ticks(&padded, room), &times),
            Scale::Balance => {
                let reach = high.max(1.0 / low).max(1.25);
                let round =
                    [1.2, 1.5].into_iter().chain(round_numbers(1.5)).take_while(|&tick| tick <= reach);
                let tick = round.last().unwrap_or(reach);
                let ticks = vec![1.0 / tick, 1.0, tick];
                axis(reach.powf(-1.05)..reach.powf(1.05), true, ticks, &|tick| times(tick.max(1.0 / tick)))
            }
            Scale::Linear(least) => {
                let top = high.max(*least).max(1.0);
                let ticks = even_ticks(top, room);
                let end = ticks.last().map_or(top, |&last| last.max(top));
                axis(0.0..end, false, ticks, &units::count)
            }
            Scale::Share => {
                axis(0.0..1.0, false, vec![0.0, 0.5, 1.0], &|share| format!("{}%", share * 100.0))
            }
            Scale::Names(names) => {
                let ticks =
                    (0..names.len()).step_by(names.len().div_ceil(room).max(1)).map(|index| index as f64);
                let range = -0.5..names.len().max(1) as f64 - 0.5;
                axis(range, false, ticks.collect(), &|tick| super::text::shorten(&names[tick as usize]))
            }
        }
    }

    /// An axis without ticks, on which `count` rows lie at 0, 1, 2 and so on, from the top.
    pub fn rows(count: usize) -> Self {
        Self { range: count as f64 - 0.5..-0.5, logarithmic: false, ticks: Vec::new() }
    }

    /// Where a value lies, on an axis that runs from the pixel `first` to the pixel `last`.
    pub fn pixel(&self, value: f64, first: i32, last: i32) -> i32 {
        let place = |value: f64| if self.logarithmic { value.ln() } else { value };
        let (start, end) = (place(self.range.start), place(self.range.end));
        let fraction = ((place(value) - start) / (end - start)).clamp(0.0, 1.0);
        first + (fraction * f64::from(last - first)).round() as i32
    }
}

/// 1, 2, 5, 10, 20 and so on, from `least` up.
fn round_numbers(least: f64) -> impl Iterator<Item = f64> {
    let numbers = (-9..20).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    numbers.filter(move |&number| number >= least)
}

/// Whole steps from zero to `top` or just beyond.
fn even_ticks(top: f64, room: usize) -> Vec<f64> {
    let step = round_numbers((top / room as f64).max(1.0)).next().unwrap_or(top);
    (0..=(top / step).ceil() as u32).map(|multiple| f64::from(multiple) * step).collect()
}

/// The closest round ticks that leave room for their labels, and never fewer than two.
fn log_ticks(range: &Range<f64>, room: usize) -> Vec<f64> {
    let ticks = |(digits, stride): (&[f64], i32)| -> Vec<f64> {
        let powers = (-9..20).filter(|power| power % stride == 0);
        let ticks = powers.flat_map(|power| digits.iter().map(move |digit| digit * 10f64.powi(power)));
        ticks.filter(|tick| range.contains(tick)).collect()
    };
    let span = range.end / range.start;
    let finest: &[f64] = if span < 10.0 { &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0] } else { &[1.0, 2.0, 5.0] };
    let within_decades = [finest, &[1.0, 2.0, 5.0], &[1.0, 3.0]].map(|digits| (digits, 1));
    let choices = within_decades.into_iter().chain((1..10).map(|stride| (&[1.0][..], stride))).map(ticks);
    let fits =
        |ticks: &Vec<f64>| ticks.array_windows().all(|[low, high]| (high / low).powi(room as i32) >= span);
    choices.filter(|ticks| ticks.len() > 1).find(fits).unwrap_or_else(|| {
        let all = ticks((finest, 1));
        all.first().into_iter().chain(all.last()).copied().collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: [f64; 2], room: i32) -> Vec<String> {
        Axis::new(&scale, values, room).ticks.into_iter().map(|tick| tick.1).collect()
    }

    #[test]
    fn ticks_are_round_and_thin_out_to_fit() {
        assert_eq!(labels(Scale::Time, [900.0, 11_000.0], 6), ["1 µs", "2 µs", "5 µs", "10 µs"]);
        assert_eq!(labels(Scale::Count, [10.0, 1e7], 4), ["100", "10k", "1M"]);
        assert_eq!(labels(Scale::Balance, [0.8, 7.0], 3), ["5×", "1×", "5×"]);
        assert_eq!(labels(Scale::Linear(0.0), [3.0, 60.0], 4), ["0", "20", "40", "60"]);
        assert_eq!(labels(Scale::Time, [2e6, 2.5e7], 2), ["2 ms", "20 ms"]);
    }
}
