//! Timing within one process. A [`Job`] names some work, a [`Runner`] does it on a [`LoadedInput`],
//! and [`Rounds`] has several take turns.

mod calibration;
mod first_call;
mod handover;
mod interleave;
mod job;
mod pace;
mod rounds;
mod runner;
mod waiting;

pub use calibration::{Calibration, calibrate};
pub use first_call::first_call;
pub use interleave::{Timings, interleave};
pub use job::{Job, Work};
pub use pace::{Budget, Pace};
#[cfg(feature = "bench")]
pub use rounds::prepare_process;
pub use rounds::{Rounds, RoundsTimed};
pub use runner::{LoadedInput, Runner, WrongWhileTimed};
pub use waiting::Waiting;
#[cfg(feature = "cli")]
pub use waiting::waited_ns;

pub(crate) use interleave::balanced_order;
