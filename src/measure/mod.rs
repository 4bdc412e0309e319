//! Timing that can be trusted on a shared machine, and the study that is built from it.

mod interleave;
pub mod stats;
mod units;

pub use interleave::{Timings, interleave};
pub use units::{format_duration, format_ratio};
