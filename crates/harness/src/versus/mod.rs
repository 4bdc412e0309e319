//! Builds against each other: two revisions, or one source under several settings.
//!
//! ```text
//! revision or setting -> cargo -> a side's program -> workers in turns -> record
//! ```
//!
//! Times from two runs can't be compared, since the machine changes between them. So every side is
//! built first, and their workers then take turns on the same bytes.

mod cargo;
mod measure;
mod revision;
mod seed;
mod setting;
mod sides;

pub use measure::measure;
pub use setting::Setting;
pub use sides::{Builder, BuiltSide};
