//! Worker processes. Whatever is measured in another process is a [`Task`] for one.
//!
//! ```text
//! study --request.json--> this program again, perhaps relinked --reply.json--> study
//! ```
//!
//! A worker does one task and exits, so no measurement inherits another's heap, threads or tables.

mod checking;
mod protocol;
mod recompile;
mod relink;
mod scratch;
mod serve;
mod watchdog;
mod workers;

pub use checking::{Check, Checked, Finding, RightAnswer};
#[cfg(feature = "cli")]
pub use protocol::{Description, PROTOCOL};
pub use protocol::{Excerpt, Task, TaskError};
#[cfg(feature = "cli")]
pub use scratch::ScratchDir;
#[cfg(feature = "cli")]
pub use serve::Assignment;
pub use workers::{CodeLayout, Workers};
#[cfg(feature = "bench")]
pub use {
    protocol::{CriterionBenchmark, FOLDER},
    recompile::{Recompiled, recompile},
};
