//! What a comparison of builds shows, and when it has enough passes.
//!
//! Stopping as soon as a verdict appears would find changes in noise, since each look is another chance.
//! So a change ends a benchmark early only if it passes a far stricter test than the final one.

use crate::verdict::{Gap, Standard, Verdict};
use crate::{Estimate, VersusBenchmark, VersusRecord, stats, units};

/// A benchmark needs no more passes once its interval rules out a change of this fraction.
pub const RESOLUTION: f64 = 0.02;
/// A smaller change gets no verdict. Recompiling the same logic can move a time by that much.
pub const LEAST_CHANGE: f64 = 0.01;
/// How many times rarer a false verdict must be for a benchmark to stop on it.
const EARLY_STRICTNESS: usize = 30;

/// How one benchmark fares on one side, against the first side.
#[derive(Clone, Copy, Debug)]
pub struct TimeChange<'a> {
    /// The benchmark.
    pub benchmark: &'a VersusBenchmark,
    /// The side's place, from 1.
    pub side: usize,
    /// Its time over the first side's. The interval is as wide as the verdict's test.
    pub ratio: Estimate,
    /// The verdict on this side.
    pub verdict: Verdict,
}

impl VersusRecord {
    /// The test that allows for the number of changes that are judged at once.
    pub fn standard(&self) -> Standard {
        Standard::among(self.judged(), LEAST_CHANGE)
    }

    /// Every benchmark on every side but the first.
    pub fn changes(&self) -> impl Iterator<Item = TimeChange<'_>> {
        self.benchmarks.iter().flat_map(|benchmark| benchmark.changes(self.standard()))
    }

    /// The same, with the greatest slowdown first, then the greatest gain, and then those without a verdict.
    pub fn changes_by_size(&self) -> Vec<TimeChange<'_>> {
        let key = |change: &TimeChange| match change.verdict {
            Verdict::Slower => (0, -change.ratio.value),
            Verdict::Faster => (1, change.ratio.value),
            Verdict::NotSeparated => (2, 0.0),
        };
        let mut changes: Vec<_> = self.changes().collect();
        changes.sort_by(|one, other| key(one).partial_cmp(&key(other)).expect("times are above zero"));
        changes
    }

    /// Whether more passes would be wasted on a benchmark.
    pub fn is_settled(&self, benchmark: &VersusBenchmark) -> bool {
        let early = Standard::among(self.judged() * EARLY_STRICTNESS, LEAST_CHANGE);
        benchmark.passes() >= self.standard().least_samples()
            && (benchmark.changes(self.standard()).zip(benchmark.changes(early)))
                .all(|(change, early)| change.is_narrow() || early.verdict != Verdict::NotSeparated)
    }

    /// What was found on one side, in a line: `1 slower, 0 faster and 11 unchanged`.
    pub fn tally(&self, side: usize) -> String {
        let count = |verdict| self.changes().filter(|it| it.side == side && it.verdict == verdict).count();
        let [slower, faster, unchanged] =
            [Verdict::Slower, Verdict::Faster, Verdict::NotSeparated].map(count);
        format!("{slower} slower, {faster} faster and {unchanged} unchanged")
    }

    /// What the intervals and verdicts mean, in sentences.
    pub fn key(&self) -> String {
        let open = self.changes().filter(TimeChange::is_open).count();
        let mut key = format!(
            "The intervals allow for the number of ratios: all of them hold together 99 times in 100. \
            A verdict needs an interval without 1, and a change of over {:.0}%.",
            100.0 * LEAST_CHANGE
        );
        if open > 0 {
            key += &format!(
                " For {open} of the unchanged, marked unsettled, the interval still allows a change of {:.0}%.",
                100.0 * RESOLUTION
            );
        }
        key
    }

    fn judged(&self) -> usize {
        self.benchmarks.len() * self.sides.len().saturating_sub(1)
    }
}

impl VersusBenchmark {
    /// `PROBLEM/WORKLOAD/NAME`.
    pub fn full_name(&self) -> String {
        format!("{}/{}/{}", self.problem, self.workload, self.name)
    }

    /// How many passes timed it.
    pub fn passes(&self) -> usize {
        self.samples_ns.first().map_or(0, Vec::len)
    }

    /// Its time on one side.
    pub fn time_ns(&self, side: usize) -> Estimate {
        stats::median(self.samples_ns[side].iter().copied())
    }

    fn changes(&self, standard: Standard) -> impl Iterator<Item = TimeChange<'_>> {
        (1..self.samples_ns.len()).map(move |side| {
            let gap = Gap::held_to(standard, &self.samples_ns[side], &self.samples_ns[0]);
            TimeChange { benchmark: self, side, ratio: gap.speedup.inverse(), verdict: gap.verdict }
        })
    }
}

impl TimeChange<'_> {
    /// `faster`, `slower` or `unchanged`.
    pub fn word(&self) -> &'static str {
        match self.verdict {
            Verdict::Faster => "faster",
            Verdict::Slower => "slower",
            Verdict::NotSeparated => "unchanged",
        }
    }

    /// Whether it has no verdict, although its interval leaves room for a change of [`RESOLUTION`].
    pub fn is_open(&self) -> bool {
        self.verdict == Verdict::NotSeparated && !self.is_narrow()
    }

    /// The side's instructions over the first side's.
    pub fn instruction_ratio(&self) -> Option<f64> {
        Some(self.benchmark.instructions.get(self.side)? / self.benchmark.instructions.first()?)
    }

    /// As a table shows it: the benchmark, its two times, the ratio, the verdict and the change in instructions.
    pub fn cells(&self) -> [String; 6] {
        let [before, after] = [0, self.side].map(|side| units::time(self.benchmark.time_ns(side)));
        let verdict = format!("{}{}", self.word(), if self.is_open() { ", unsettled" } else { "" });
        let instructions = self.instruction_ratio().map(units::growth).unwrap_or_default();
        [self.benchmark.full_name(), before, after, units::ratio(self.ratio), verdict, instructions]
    }

    fn is_narrow(&self) -> bool {
        self.ratio.high.max(self.ratio.low.recip()) < 1.0 + RESOLUTION
    }
}
