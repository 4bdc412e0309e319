//! What a record shows, in sentences. Backticks mark names.
//!
//! One strategy is called faster than another only where the record says that they are separated.

pub mod answer;
pub mod climb;
pub mod counts;
pub mod leaders;
pub mod runs;
pub mod scaling;

use triathlon_record::{Estimate, Pair, Row, WorkloadRecord};

/// How one strategy fares against another on a workload.
#[derive(Clone, Copy)]
pub struct Gap {
    pub outcome: Outcome,
    /// The slower one's time over the faster one's.
    pub ratio: Estimate,
    /// The other's time over this one's: above 1 where this one is ahead.
    pub speedup: Estimate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Faster,
    Slower,
    NotSeparated,
}

/// How `name` fares against `other`, if both were measured.
pub fn gap(workload: &WorkloadRecord, name: &str, other: &str) -> Option<Gap> {
    let find =
        |faster, slower| workload.pairs.iter().find(|pair| pair.faster == faster && pair.slower == slower);
    let gap = |pair: &Pair, outcome, speedup| Gap {
        outcome: if pair.separated { outcome } else { Outcome::NotSeparated },
        ratio: pair.ratio,
        speedup,
    };
    let ahead = find(name, other).map(|pair| gap(pair, Outcome::Faster, pair.ratio));
    ahead.or_else(|| find(other, name).map(|pair| gap(pair, Outcome::Slower, inverse(pair.ratio))))
}

pub fn inverse(ratio: Estimate) -> Estimate {
    Estimate { value: 1.0 / ratio.value, low: 1.0 / ratio.high, high: 1.0 / ratio.low }
}

/// Whether one time is below another by more than their intervals and the layout floor explain.
/// It serves where the record has no paired ratio.
pub fn clearly_below(time: Estimate, other: Estimate, layout_floor: f64) -> bool {
    time.high < other.low && time.value * (1.0 + layout_floor) < other.value
}

pub fn row<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.name == name)
}

/// The rows, fastest first.
pub fn ranked(rows: &[Row]) -> Vec<&Row> {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by(|a, b| a.ratio.value.total_cmp(&b.ratio.value));
    rows
}

pub fn fastest(rows: &[Row]) -> Option<&Row> {
    ranked(rows).first().copied()
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A list of names, each marked as one.
pub fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    list(names.into_iter().map(|name| format!("`{name}`")))
}

/// The items without repeats, in the order that they first come.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

/// A record's phrase as a sentence of its own.
pub fn sentence(phrase: &str) -> String {
    let mut letters = phrase.trim().chars();
    let text: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if text.is_empty() || text.ends_with(['.', '?', '!']) { text } else { text + "." }
}
