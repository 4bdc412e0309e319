//! The measurements along an axis.

use serde::{Deserialize, Serialize};

use super::Estimate;

/// Times along one axis.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SweepRecord {
    /// A short name, unique within the problem.
    pub name: String,
    /// What the curves are.
    pub kind: SweepKind,
    /// What varies and what stays fixed.
    pub summary: String,
    /// The axis label.
    pub axis: String,
    /// The command that measures it again.
    pub command: String,
    /// The curves.
    pub curves: Vec<Curve>,
    /// Where the lead changes hands, and where the headline pair swap.
    pub crossovers: Vec<Crossover>,
}

/// What a sweep's curves are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SweepKind {
    /// A curve per strategy, solving only.
    #[default]
    Strategies,
    /// One curve, with the number of threads along the axis.
    ThreadCount,
    /// A curve for one thread and a curve for all, with the input's size along the axis.
    ThreadPayoff,
}

/// One line of a sweep. It ends early where a case took too long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// A strategy's name, or another label.
    pub name: String,
    /// The points, ascending.
    pub points: Vec<Point>,
}

/// One measurement of a sweep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The place on the axis.
    pub x: u64,
    /// The median of the samples.
    pub time_ns: Estimate,
    /// The time in each pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub samples_ns: Vec<f64>,
}

/// A place where one curve overtakes another, separated on both sides; where threads begin to
/// pay, on the upper side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crossover {
    /// The place, interpolated on log axes; or the upper end of `between`, if the two are tied at any point in it.
    pub x: f64,
    /// The measured points on either side.
    pub between: (u64, u64),
    /// The curve that is faster below.
    pub below: String,
    /// The curve that is faster above.
    pub above: String,
}
