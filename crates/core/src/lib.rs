//! What a problem, a strategy and a workload are, and the tools that solvers share.
//!
//! ```text
//! workload or file -> text -> parse -> case -> strategy -> outcome -> answer
//! ```

pub mod batch;
pub mod catalog;
#[doc(hidden)]
pub mod huge_pages;
pub mod pins;
pub mod problem;
pub mod scan;
mod suite;
pub mod threads;
pub mod vector;

#[doc(hidden)]
pub use include_dir as __include_dir;
pub use suite::{KnownCase, Suite};
