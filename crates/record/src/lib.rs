//! The results file. Measuring writes it; reports and comparisons read nothing else.
//!
//! ```text
//! samples -> stats -> verdict -> times, ratios, pairs, crossovers, notices of noise
//! ```
//!
//! A run stores one sample of each figure from each pass. [`Record::derive`] works out the rest.

mod compare;
mod crossover;
mod csv;
mod derive;
mod disturbance;
mod file;
mod handover;
pub mod history;
mod identity;
mod limits;
mod profile;
pub mod race;
mod schema;
mod soundness;
pub mod stats;
pub mod units;
pub mod verdict;
pub mod versus;

use std::fmt;

pub use compare::{Change, Comparison, Gate, Movement, Omission, Quantity, Reason};
pub use file::{LoadError, RecordError};
pub use handover::describe_handovers;
pub use schema::*;
pub use triathlon_core::problem::{Count, Illustration, Mark, Panel, Series};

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

impl Record {
    /// Whether it is a run of the study, and not some other measurement.
    pub fn is_study(&self) -> bool {
        self.versus.is_none() && self.race.is_none()
    }

    /// The notices that say that its times may be disturbed.
    pub fn noise(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().filter(|notice| notice.kind == NoticeKind::Noise)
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
        let label = match self.kind {
            NoticeKind::Skipped | NoticeKind::Other => "note",
            NoticeKind::Noise | NoticeKind::Learnable => "warning",
            NoticeKind::Wrong => "error",
        };
        write!(out, "{label}: {} {}", self.message, self.next_step)
    }
}
