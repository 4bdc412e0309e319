//! Timing in one process.

mod interleave;

pub use interleave::{Timings, interleave};
