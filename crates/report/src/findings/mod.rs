//! What a record shows, in sentences. Backticks mark names.
//!
//! Every verdict comes from [`triathlon_record::verdict`]. This module only builds sentences around it.

pub mod answer;
pub mod builds;
pub mod caveats;
pub mod choice;
pub mod claim;
pub mod climb;
pub mod counts;
pub mod crossovers;
pub mod files;
pub mod first_call;
pub mod labels;
pub mod leaders;
pub mod race;
pub mod reversals;
pub mod runs;
pub mod scaling;

use triathlon_record::verdict::Gap;
use triathlon_record::{Estimate, Isolation, Record, Row};

use crate::units;

pub fn row<'a>(rows: &'a [Row], name: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.name == name)
}

/// `1.1–1.4`: a pair's lowest and highest ratio in any one pass.
pub fn pass_range(gap: Gap) -> Option<String> {
    gap.range.map(|range| units::interval(Estimate { low: range.least, high: range.most, ..gap.ratio() }))
}

/// Passes are called layouts only where each one had a code layout of its own.
pub fn passes_noun(record: &Record) -> &'static str {
    if record.isolation == Isolation::ShuffledLayouts { "layouts" } else { "passes" }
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
