//! The study: what to measure, and the order in which it is done.
//!
//! ```text
//! plan -> inputs -> calibrate and check -> passes -> criterion, counts, memory -> record
//! ```
//!
//! Inputs and reference answers are made once. Each *pass* then visits every experiment in fresh
//! processes of one code layout, and yields one sample of every figure.

mod admission;
mod check;
pub mod describe;
mod effort;
mod experiment;
mod fault;
mod input;
#[cfg(feature = "cli")]
pub mod instruments;
mod passes;
mod plan;
mod planned_workload;
mod progress;
mod rank;
mod ranking_table;
mod run;
mod session;
mod sweep;
mod thread_sweep;
mod workload;

pub use input::Input;
pub use plan::Plan;
pub use rank::{Ranking, rank};
#[cfg(feature = "cli")]
pub use {
    admission::{Admitted, Patience},
    check::Conditions,
    effort::Effort,
    experiment::{Experiment, Figure},
    fault::Fault,
    input::{CaseTexts, OwnInput},
    passes::PassConditions,
    plan::Contender,
    planned_workload::PlannedWorkload,
    rank::rank_in,
    run::{Instrument, Study},
    session::Session,
};
