//! Running a program as a judge does: on one input, with a large stack, timed, weighed and limited.
//!
//! ```text
//! race --starts--> launcher --forks--> program
//!   '--watchdog: kills both at a limit
//! ```

mod capture;
mod execution;
mod launcher;
mod process_tree;
mod program;
pub mod stack;
mod supervisor;
#[cfg(unix)]
mod unix;

pub use execution::{Execution, Termination};
pub use launcher::serve_as_launcher;
pub use program::Program;
pub use supervisor::Supervisor;
