//! Counts, and the times that they may be set against.

use super::row;
use crate::units;
use triathlon_record::Count;
use triathlon_record::{Counts, Memory, Row};

/// A strategy's or a parser's counts. Valgrind may have run it at a lower vector level.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub counts: &'a Counts,
    /// The row that was timed at the level of the counts.
    pub timed: Option<&'a Row>,
}

/// `rows` are at the run's vector level, and `levels` below it.
pub fn counted<'a>(rows: &'a [Row], levels: &'a [Row], name: &str) -> Option<Counted<'a>> {
    let mut all = row(rows, name).into_iter().chain(levels.iter().filter(|row| row.name == name));
    let counts = all.clone().find_map(|row| row.counts.as_ref())?;
    Some(Counted { counts, timed: all.find(|row| row.vector_level == counts.vector_level) })
}

/// The kinds that callgrind counts.
pub const COUNTED: [Count; 3] = [Count::Instructions, Count::BranchMisses, Count::CacheMisses];

pub fn of(counts: &Counts, kind: Count) -> Option<f64> {
    match kind {
        Count::Instructions => Some(counts.instructions),
        Count::BranchMisses => Some(counts.branch_misses),
        Count::CacheMisses => Some(counts.cache_misses),
        Count::Memory => None,
    }
}

/// Peak heap and stack together, so that recursion does not look free.
pub fn footprint(memory: Memory) -> f64 {
    memory.peak_heap_bytes as f64 + memory.stack_bytes.unwrap_or(0) as f64
}

pub fn label(kind: Count) -> &'static str {
    match kind {
        Count::Instructions => "Instructions",
        Count::BranchMisses => "Simulated branch misses",
        Count::CacheMisses => "Simulated cache misses",
        Count::Memory => "Memory",
    }
}

pub fn format(kind: Count, value: f64) -> String {
    if kind == Count::Memory { units::bytes(value) } else { units::count(value) }
}
