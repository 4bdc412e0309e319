//! The study: what to measure, and the order in which it is done.
//!
//! ```text
//! plan -> inputs -> calibrate and check -> passes -> criterion, counts, memory -> record
//! ```
//!
//! Inputs and reference answers are made once. Each *pass* then visits every experiment in fresh
//! processes of one code layout, and yields one sample of every figure.

mod check;
mod describe;
mod effort;
mod experiment;
mod fault;
mod input;
#[cfg(feature = "bench")]
pub mod instruments;
mod passes;
mod plan;
mod progress;
mod rank;
mod ranking_table;
mod run;
mod session;
mod sweep;
mod thread_sweep;
mod workload;

#[cfg(feature = "bench")]
pub use check::Conditions;
#[cfg(feature = "cli")]
pub use fault::Fault;
pub use input::Input;
pub use plan::Plan;
#[cfg(feature = "cli")]
pub use rank::rank_in;
pub use rank::{Ranking, rank};
#[cfg(feature = "cli")]
pub use run::{Instrument, Study};
#[cfg(feature = "cli")]
pub use {effort::Effort, input::CaseTexts, session::Session};
