//! Timing that can be trusted on a shared machine, and the study that is built from it.
//!
//! [`rank`] sets strategies against each other on one [`Input`], in this process. A program that can
//! also act as its own worker gets what the commands do: [`App::rank`] and [`App::study`] time every
//! pass in fresh processes with a shuffled code layout. All of them check answers first.

pub use triathlon_record::stats;
pub use triathlon_record::units::{format_duration, format_ratio};

pub use crate::study::{Input, Plan, Ranking, rank};
pub use crate::timing::{Timings, interleave};
pub use crate::{App, Error, app};
