//! The results file. Measuring writes it; reports and comparisons read nothing else.

mod compare;
mod csv;
mod file;
mod schema;

use std::fmt;

pub use compare::{Change, Comparison, Gate, Quantity, Verdict};
pub use file::{LoadError, RecordError};
pub use schema::*;

impl WorkloadRecord {
    /// Every row, with the kind of thing that it measures: `strategy`, `parser`,
    /// `strategy_level` or `parser_level`.
    pub fn rows(&self) -> impl Iterator<Item = (&'static str, &Row)> {
        [
            ("strategy", &self.strategies),
            ("parser", &self.parsers),
            ("strategy_level", &self.strategy_levels),
            ("parser_level", &self.parser_levels),
        ]
        .into_iter()
        .flat_map(|(kind, rows)| rows.iter().map(move |row| (kind, row)))
    }
}

impl Notice {
    /// A notice that something was left out.
    pub fn skipped(message: impl Into<String>, next_step: impl Into<String>) -> Self {
        Self { kind: NoticeKind::Skipped, message: message.into(), next_step: next_step.into() }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label = if self.kind == NoticeKind::Skipped { "note" } else { "warning" };
        write!(out, "{label}: {} {}", self.message, self.next_step)
    }
}
