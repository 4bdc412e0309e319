//! What became of one figure in a comparison: it was judged, or it was omitted for a reason.

use std::fmt;

use crate::Estimate;

/// The figures that are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    /// Instructions per case.
    Instructions,
    /// Nanoseconds per case.
    Time,
}

/// Which way a figure moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Within the threshold; for a time, the two intervals come that close.
    Unchanged,
    /// Lower by more than the threshold.
    Better,
    /// Higher by more than the threshold.
    Worse,
}

/// A figure that both records have, and that measures the same thing in both.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The benchmark's name.
    pub benchmark: String,
    /// Which figure.
    pub quantity: Quantity,
    /// Its old value. A count is exact, so its interval is a point.
    pub old: Estimate,
    /// Its new value.
    pub new: Estimate,
    /// Which way it moved.
    pub movement: Movement,
    /// Whether the gate applies to it.
    pub gated: bool,
}

/// A figure of either record that was not compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Omission {
    /// The benchmark's name.
    pub benchmark: String,
    /// Which figure.
    pub quantity: Quantity,
    /// Why.
    pub reason: Reason,
    /// Whether the gate applies to it.
    pub gated: bool,
}

impl Omission {
    /// Whether the gate had to judge this figure, and so can't pass.
    pub fn fails(&self) -> bool {
        self.gated && !matches!(self.reason, Reason::OutOfScope | Reason::NotInOld | Reason::Accepted)
    }
}

/// Why a figure was not compared. It displays as a clause that can follow "because".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// The new run did not set out to measure it.
    OutOfScope,
    /// Only the new record has it.
    NotInOld,
    /// Its workload changed or has gone, and the gate accepts that.
    Accepted,
    /// Its workload has other inputs.
    InputsChanged,
    /// Its workload or its problem is not in the new record.
    WorkloadGone,
    /// The new run stopped before it.
    NotReached,
    /// The strategy or parser still exists, but the new record has no row for it.
    NoRow,
    /// The new record has its row, without an instruction count.
    NotCounted,
    /// The runs differ in what is named, so the two figures don't measure the same thing.
    Differs(&'static str),
}

impl Reason {
    /// Whether [`Gate::accept_inputs`](crate::Gate::accept_inputs) can excuse it.
    pub fn can_be_accepted(self) -> bool {
        matches!(self, Self::InputsChanged | Self::WorkloadGone)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::OutOfScope => "they are outside the new run's scope",
            Self::NotInOld => "the old record has nothing to compare them with",
            Self::Accepted => "their change of inputs was accepted",
            Self::InputsChanged => "the inputs differ",
            Self::WorkloadGone => "the workload has gone",
            Self::NotReached => "the new run stopped before them",
            Self::NoRow => "the new record has no row for them",
            Self::NotCounted => "the new record has no count for them",
            Self::Differs(what) => return write!(out, "{what} differs"),
        })
    }
}
