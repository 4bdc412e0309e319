//! Timing that can be trusted on a shared machine.

pub use triathlon_record::stats;
pub use triathlon_record::units::{format_duration, format_ratio};

pub use crate::timing::{Timings, interleave};
