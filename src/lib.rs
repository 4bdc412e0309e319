//! Three judge problems, several interchangeable strategies for each, and the means to measure them.

pub mod batch;
pub mod catalog;
#[cfg(feature = "measure")]
pub mod measure;
pub mod problem;
#[cfg(feature = "measure")]
pub mod record;
#[cfg(feature = "report")]
pub mod report;
pub mod scan;
pub mod threads;
pub mod vector;

/// Every built-in problem.
pub const PROBLEMS: &[&dyn catalog::AnyProblem] = &[];
