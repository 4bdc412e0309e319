//! Seeded input generators that give the same bytes on every platform.

use std::ops::RangeInclusive;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A named family of inputs. At the study's size, they must be within the problem's stated limits.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// The name on the command line.
    pub name: &'static str,
    /// What it is for.
    pub summary: &'static str,
    /// Appends one case of the given [`Size`](super::Size).
    pub write_case: fn(rng: &mut Rng, size: u64, out: &mut String),
}

impl Workload {
    /// The seed of the study, and the default of `gen`.
    pub const SEED: u64 = 1;

    /// `count` cases back to back. A longer batch begins with every shorter one.
    pub fn generate(&self, seed: u64, size: u64, count: usize) -> String {
        let (mut rng, mut text) = (Rng::new(seed), String::new());
        (0..count).for_each(|_| append_case(self.write_case, &mut rng, size, &mut text));
        text
    }
}

/// Inputs that vary along one axis, to find where one strategy overtakes another.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// A short name, unique within the problem.
    pub name: &'static str,
    /// What varies and what stays fixed.
    pub summary: &'static str,
    /// The axis label.
    pub axis: &'static str,
    /// The values along the axis, ascending and above zero.
    pub points: &'static [u64],
    /// How many distinct cases to rotate through at a point.
    pub cases: fn(point: u64) -> usize,
    /// Whether a point is the number of cases handed to a strategy in one call.
    /// Otherwise a call takes as many as `solve` would hand over.
    pub point_is_batch_size: bool,
    /// Appends one case for a point.
    pub write_case: fn(rng: &mut Rng, point: u64, out: &mut String),
}

impl Sweep {
    /// The batch for one point.
    pub fn generate(&self, seed: u64, point: u64) -> String {
        let cases = Workload { name: self.name, summary: self.summary, write_case: self.write_case };
        cases.generate(seed, point, (self.cases)(point))
    }
}

/// A portable random stream. It samples ranges itself, because `rand` may change how it does.
#[derive(Clone, Debug)]
pub struct Rng(Pcg64Mcg);

impl Rng {
    /// The stream for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A number from 0 to `bound - 1`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// A number in the range.
    #[inline]
    pub fn within(&mut self, range: RangeInclusive<u64>) -> u64 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// Has a generator write one case, and ends its last line if the generator did not.
#[doc(hidden)]
#[inline]
pub fn append_case(write_case: fn(&mut Rng, u64, &mut String), rng: &mut Rng, size: u64, out: &mut String) {
    write_case(rng, size, out);
    if !out.ends_with(char::is_whitespace) {
        out.push('\n');
    }
}

/// Appends numbers, separated by spaces, and a newline.
#[inline]
pub fn write_line(out: &mut String, numbers: &[u64]) {
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            out.push(' ');
        }
        match number {
            0..10 => out.push(char::from(b'0' + number as u8)),
            _ => out.push_str(itoa::Buffer::new().format(number)),
        }
    }
    out.push('\n');
}
