//! What changed between two records, and whether any of it is a regression.
//!
//! Every figure of either record ends up as a [`Change`] or as an [`Omission`] with its reason, unless
//! its strategy was added or removed. So a gate can't pass merely because figures are missing.

mod coverage;
mod figure;
mod index;

use regex_lite::Regex;

use self::coverage::Coverage;
pub use self::figure::{Change, Movement, Omission, Quantity, Reason};
use self::index::{Benchmark, Index};
use crate::verdict::Sampled;
use crate::{Estimate, NoticeKind, Record};

/// What counts as a regression.
#[derive(Clone, Copy, Debug)]
pub struct Gate<'a> {
    /// The fraction by which a figure may grow.
    pub threshold: f64,
    /// Whether times are held to it too, and not only instruction counts.
    pub times: bool,
    /// Matches the `PROBLEM/WORKLOAD` of workloads that may have changed or gone.
    pub accept_inputs: Option<&'a Regex>,
}

impl Gate<'_> {
    fn applies_to(self, quantity: Quantity) -> bool {
        quantity == Quantity::Instructions || self.times
    }

    fn accepts(self, benchmark: &Benchmark) -> bool {
        self.accept_inputs.is_some_and(|accepted| accepted.is_match(&benchmark.input()))
    }
}

/// Two records side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    /// The figures that were compared.
    pub changes: Vec<Change>,
    /// The figures that were not.
    pub omissions: Vec<Omission>,
    /// The old record's benchmarks whose strategy no longer exists.
    pub removed: Vec<String>,
    /// The new record's benchmarks whose strategy did not exist before.
    pub added: Vec<String>,
    /// Whether the new run was cut short.
    pub unfinished: bool,
    /// Whether something gave a wrong answer in the new run.
    pub wrong: bool,
}

impl Comparison {
    /// Compares the strategies and parsers of two records, at each run's own vector level.
    pub fn new(old: &Record, new: &Record, gate: Gate) -> Self {
        let (old_index, new_index, coverage) = (Index::of(old), Index::of(new), Coverage::of(new));
        let mut comparison = Self {
            unfinished: !new.scope.finished,
            wrong: new.notices.iter().any(|notice| notice.kind == NoticeKind::Wrong),
            ..Self::default()
        };
        for (name, before) in &old_index.benchmarks {
            let after = new_index.benchmarks.get(name);
            if after.is_none() && new_index.lacks_strategy_of(before) {
                comparison.removed.push(name.clone());
                continue;
            }
            for quantity in before.quantities() {
                let figures = match after {
                    Some(after) => figures(before, after, quantity, &coverage),
                    None if !coverage.includes(name) => Err(Reason::OutOfScope),
                    None if !new.scope.finished => Err(Reason::NotReached),
                    None if new_index.has_workload_of(before) => Err(Reason::NoRow),
                    None => Err(Reason::WorkloadGone),
                };
                match figures {
                    Ok(figures) => comparison.judge(name, quantity, figures, new, gate),
                    Err(reason) if reason.can_be_accepted() && gate.accepts(before) => {
                        comparison.omit(name, quantity, Reason::Accepted, gate);
                    }
                    Err(reason) => comparison.omit(name, quantity, reason, gate),
                }
            }
        }
        for (name, after) in &new_index.benchmarks {
            let before = old_index.benchmarks.get(name);
            if before.is_none() && old_index.lacks_strategy_of(after) {
                comparison.added.push(name.clone());
                continue;
            }
            for quantity in after.quantities() {
                if before.is_none_or(|before| before.quantities().all(|held| held != quantity)) {
                    comparison.omit(name, quantity, Reason::NotInOld, gate);
                }
            }
        }
        comparison
    }

    /// The figures that the gate judged.
    pub fn judged(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| change.gated)
    }

    /// The judged figures that grew by more than the threshold.
    pub fn regressions(&self) -> impl Iterator<Item = &Change> {
        self.judged().filter(|change| change.movement == Movement::Worse)
    }

    /// The figures that the gate had to judge, and could not.
    pub fn unjudged(&self) -> impl Iterator<Item = &Omission> {
        self.omissions.iter().filter(|omission| omission.fails())
    }

    /// Whether the gate had nothing to judge or to accept, and so shows nothing either way.
    pub fn is_empty(&self) -> bool {
        let is_accepted = |omission: &Omission| omission.gated && omission.reason == Reason::Accepted;
        self.judged().next().is_none() && !self.omissions.iter().any(is_accepted)
    }

    /// Whether everything asked for was judged. If not, finding no regression proves nothing.
    pub fn is_complete(&self) -> bool {
        !self.unfinished && !self.wrong && !self.is_empty() && self.unjudged().next().is_none()
    }

    fn judge(
        &mut self,
        name: &str,
        quantity: Quantity,
        [old, new]: [Estimate; 2],
        record: &Record,
        gate: Gate,
    ) {
        // The samples of two runs are not paired, so only their intervals are set against each other.
        let [before, after] = [old, new].map(|time_ns| Sampled { time_ns, samples_ns: &[] });
        let movement = match record.gap(before, after).speedup {
            growth if growth.low > 1.0 + gate.threshold => Movement::Worse,
            growth if growth.high < 1.0 - gate.threshold => Movement::Better,
            _ => Movement::Unchanged,
        };
        let gated = gate.applies_to(quantity);
        self.changes.push(Change { benchmark: name.into(), quantity, old, new, movement, gated });
    }

    fn omit(&mut self, name: &str, quantity: Quantity, reason: Reason, gate: Gate) {
        let gated = gate.applies_to(quantity);
        self.omissions.push(Omission { benchmark: name.into(), quantity, reason, gated });
    }
}

/// The old and the new figure of a benchmark that both records have, if they measure the same thing.
fn figures(
    before: &Benchmark,
    after: &Benchmark,
    quantity: Quantity,
    coverage: &Coverage,
) -> Result<[Estimate; 2], Reason> {
    let (old, new) = (before.record, after.record);
    let mut same_inputs = before.workload.input_hash == after.workload.input_hash;
    let figures = match (quantity, before.row.counts.as_ref().zip(after.row.counts.as_ref())) {
        (Quantity::Time, _) => {
            require_same("the processor", &old.machine.processor, &new.machine.processor)?;
            require_same("the number of threads", before.row.threads, after.row.threads)?;
            [before.row.time_ns, after.row.time_ns]
        }
        (Quantity::Instructions, Some((was, is))) => {
            // Scalar code has no level. A change from vector to scalar code is one that the gate should judge.
            if let (Some(was), Some(is)) = (&was.vector_level, &is.vector_level) {
                require_same("the vector level", was, is)?;
            }
            same_inputs &= was.input_hash == is.input_hash;
            [was.instructions, is.instructions].map(|value| Estimate { value, low: value, high: value })
        }
        (Quantity::Instructions, None) => {
            let is_due = coverage.counts(after.is_on_first_workload());
            return Err(if is_due { Reason::NotCounted } else { Reason::OutOfScope });
        }
    };
    require_same("the compiler", &old.build.compiler, &new.build.compiler)?;
    require_same("the target", &old.build.target, &new.build.target)?;
    require_same("the vector level", &old.machine.vector_level, &new.machine.vector_level)?;
    // Last, so that accepting a change of inputs can't excuse any of the differences above.
    if same_inputs { Ok(figures) } else { Err(Reason::InputsChanged) }
}

fn require_same<T: PartialEq>(what: &'static str, old: T, new: T) -> Result<(), Reason> {
    if old == new { Ok(()) } else { Err(Reason::Differs(what)) }
}
