//! What is raced, and with which settings.

use std::time::Duration;

use triathlon_core::Suite;
use triathlon_core::catalog::AnyProblem;

use super::program::Program;

/// What the user may choose.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The seed of the generated cases and the workloads.
    pub seed: u64,
    /// The time allowed for one run on a large input.
    pub time_limit: Duration,
    /// The time spent on generated cases, beyond those that every program gets.
    pub search_time: Duration,
    /// Whether a program that passes is timed.
    pub timed: bool,
}

/// One program on one problem.
#[derive(Clone, Copy)]
pub struct Race<'a> {
    pub suite: &'a Suite,
    pub problem: &'a dyn AnyProblem,
    pub program: &'a Program,
    pub settings: Settings,
    /// Called with a line of text as each stage begins.
    pub progress: &'a dyn Fn(&str),
}
