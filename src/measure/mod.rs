//! Timing that can be trusted on a shared machine, and the study that is built from it.
//!
//! [`rank`] sets strategies against each other on one [`Input`]. A [`Study`] does so on every
//! workload, adds the sweeps, and fills a [`Record`](crate::record::Record). Both check answers
//! first, and both rest on [`interleave`].

mod contender;
mod contest;
mod crossover;
mod describe;
mod field;
mod input;
mod interleave;
mod noise;
mod plan;
mod progress;
mod rank;
mod replay;
mod schedule;
pub mod stats;
mod study;
mod subject;
mod sweep;
mod table;
mod thread_sweep;
mod units;

pub use contender::Contender;
pub use contest::Job;
pub use describe::build;
pub use input::Input;
pub use interleave::{Timings, interleave};
pub use plan::{Heat, Plan};
pub use rank::{Ranking, rank};
pub use study::{Instrument, Study};
pub use subject::Subject;
pub use table::summary;
#[cfg(feature = "report")]
pub(crate) use units::three_digits;
pub(crate) use units::whole;
pub use units::{format_duration, format_ratio};

use crate::scan::InputError;

/// Why measuring stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A strategy or a parser gave a wrong answer, so no time counts.
    #[error("wrong answer on {input}: {fault}")]
    Wrong {
        /// The input's name.
        input: String,
        /// Who was wrong, and how.
        fault: String,
    },
    /// The input is not valid.
    #[error(transparent)]
    Input(#[from] InputError),
    /// There is no strategy to time, for the reason given.
    #[error("nothing to measure: {0}")]
    Nothing(String),
    /// An [`Instrument`] failed, or the record could not be saved.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}
