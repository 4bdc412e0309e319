//! The results file. Measuring writes it; reports and comparisons read nothing else.

mod csv;
mod file;
mod schema;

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
