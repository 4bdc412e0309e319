//! Sums of costs, and the wording of a profile that the terminal and the report share.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use crate::units::{three_digits, whole};
use crate::{Cost, HotLoop, Profile, ProfileLine};

impl Cost {
    /// What the three counts are called, in the order of [`Self::counts`].
    pub const NAMES: [&str; 3] = ["instructions", "branch misses", "cache misses"];

    /// Instructions, branch misses and cache misses.
    pub fn counts(self) -> [f64; 3] {
        [self.instructions, self.branch_misses, self.cache_misses]
    }

    /// The cost whose counts are made from their places in [`Self::counts`].
    pub fn from_fn(count: impl FnMut(usize) -> f64) -> Self {
        let [instructions, branch_misses, cache_misses] = std::array::from_fn(count);
        Self { instructions, branch_misses, cache_misses }
    }

    /// The counts as text.
    pub fn figures(self) -> [String; 3] {
        self.counts().map(figure)
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_fn(|kind| self.counts()[kind] + other.counts()[kind])
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

impl Profile {
    /// A part's share of each count: `41.2%`, or a dash where it has none.
    pub fn shares(&self, part: Cost) -> [String; 3] {
        std::array::from_fn(|kind| share(part.counts()[kind], self.total.counts()[kind]))
    }

    /// What the listed lines leave over, by name.
    pub fn remainders(&self) -> [(&'static str, Cost); 2] {
        [("other lines", self.other_lines), ("the harness", self.outside)]
    }

    /// `31.0% in memset`, for a line with a costly call. It is a share of all instructions.
    pub fn callee_note(&self, line: &ProfileLine) -> Option<String> {
        let callee = line.callee.as_ref()?;
        Some(format!("{} in {}", share(callee.instructions, self.total.instructions), callee.name))
    }

    /// `Hottest loop: 82.0% of instructions`.
    pub fn loop_title(&self, hot_loop: &HotLoop) -> String {
        let kind = if hot_loop.is_function { "function" } else { "loop" };
        format!("Hottest {kind}: {} of instructions", share(hot_loop.instructions, self.total.instructions))
    }

    pub(crate) fn is_sound(&self) -> bool {
        let parts = || self.lines.iter().map(|line| line.cost).chain([self.other_lines, self.outside]);
        let adds_up = |(sum, total): (f64, f64)| (sum - total).abs() <= 0.01 * total.max(1.0);
        let callees = self.lines.iter().flat_map(|line| &line.callee).map(|callee| callee.instructions);
        let runs = self.hot_loop.iter().flat_map(|hot| hot.assembly.iter().map(|one| one.runs));
        let mut of_instructions = callees.chain(runs).chain(self.hot_loop.iter().map(|hot| hot.instructions));
        self.total.instructions > 0.0
            && parts().chain([self.total]).flat_map(Cost::counts).all(|count| (0.0..1e18).contains(&count))
            && parts().sum::<Cost>().counts().into_iter().zip(self.total.counts()).all(adds_up)
            && of_instructions.all(|count| (0.0..=self.total.instructions).contains(&count))
    }
}

impl ProfileLine {
    /// `folder/file.rs:LINE`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }
}

impl HotLoop {
    /// A line for each instruction: how often it ran, its text, and its source line as a comment.
    pub fn listing(&self) -> Vec<String> {
        let width = self.assembly.iter().map(|one| figure(one.runs).len()).max().unwrap_or(0);
        let lines = self.assembly.iter().map(|one| {
            let comment = one.place.as_ref().map(|place| format!("  ; {place}")).unwrap_or_default();
            format!("{:>width$}  {}{comment}", figure(one.runs), one.text)
        });
        let left_out = self.length.saturating_sub(self.assembly.len());
        lines.chain((left_out > 0).then(|| format!("and {left_out} more that ran no more often"))).collect()
    }
}

fn figure(count: f64) -> String {
    if count >= 100.0 || count.fract() == 0.0 { whole(count.round() as u64) } else { three_digits(count) }
}

fn share(part: f64, total: f64) -> String {
    if part > 0.0 && total > 0.0 { format!("{:.1}%", 100.0 * part / total) } else { "–".into() }
}
