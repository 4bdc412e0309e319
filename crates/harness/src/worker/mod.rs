//! Worker processes. Whatever is measured in another process is a [`Task`] for one.
//!
//! ```text
//! study --request.json--> this program again, perhaps relinked --reply.json--> study
//! ```
//!
//! A worker does one task and exits, so no measurement inherits another's heap, threads or tables.

mod protocol;
mod recompile;
mod relink;
mod scratch;
mod serve;
mod workers;

pub use protocol::{Excerpt, Failure, Task};
pub use workers::{Layout, Workers};
#[cfg(feature = "bench")]
pub use {
    protocol::{CriterionBenchmark, FOLDER},
    recompile::{Recompiled, recompile},
    serve::Assignment,
};
