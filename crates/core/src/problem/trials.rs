//! Property-based testing of other people's programs: generating cases, and shrinking one that fails.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Problem, Rng};
use crate::scan::{Parser, Scanner, is_separator};

/// Cases that expose likely mistakes, for `race`. Every text is one case, in the problem's standard
/// layout of lines and spaces, since the program under test may depend on that.
#[derive(Clone, Copy, Debug)]
pub struct Trials {
    /// A random case, or a few that belong together, at a scale from 0 (tiny) to [`Self::TOP_SCALE`].
    /// Even at the top, a slow program should need no more than a moment for it.
    pub draw: fn(rng: &mut Rng, scale: u64) -> Vec<String>,
    /// Cases at the problem's limits, each with a description, quickest to solve first.
    pub edges: fn(rng: &mut Rng) -> Vec<(&'static str, String)>,
    /// Rewrites a case that parses in the standard layout. It gives `None` if the case is outside the
    /// limits that other programs must handle, which for a judge's problem are the judge's.
    pub for_judge: fn(text: &str) -> Option<String>,
    /// Offers smaller versions of a failing case to the oracle. It is called again until it finds none.
    pub shrink: fn(text: &str, oracle: Oracle) -> Result<(), OutOfTime>,
}

impl Trials {
    /// The largest scale.
    pub const TOP_SCALE: u64 = 100;

    /// Maps a scale onto the range from `least` to `most`, geometrically. Both ends must be above 0.
    pub fn scaled(scale: u64, least: u64, most: u64) -> u64 {
        let along = scale as f64 / Self::TOP_SCALE as f64;
        (least as f64 * (most as f64 / least as f64).powf(along)).round() as u64
    }
}

/// Says whether a text is a valid case that still fails, and is smaller than any that did so far.
/// Any text may be offered.
pub type Oracle<'a> = &'a mut dyn FnMut(&str) -> Result<bool, OutOfTime>;

/// The time allowed for shrinking has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// Shrinks a failing case greedily: it tries edits, and keeps each one that the oracle accepts.
pub struct Shrinker<'a, T> {
    /// The smallest failing case so far.
    pub best: T,
    oracle: Oracle<'a>,
}

impl<'a, T: Clone + Display> Shrinker<'a, T> {
    /// Starts from a failing case, which displays as its text.
    pub fn new(failing: T, oracle: Oracle<'a>) -> Self {
        Self { best: failing, oracle }
    }

    /// Offers a case, and says whether it was kept.
    pub fn offer(&mut self, candidate: T) -> Result<bool, OutOfTime> {
        let kept = (self.oracle)(&candidate.to_string())?;
        if kept {
            self.best = candidate;
        }
        Ok(kept)
    }

    /// Offers the best case with one edit.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut T)) -> Result<bool, OutOfTime> {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        self.offer(candidate)
    }

    /// Lowers a quantity from `now` towards `least`, by bisection. `set` gives it a value.
    pub fn lower(&mut self, least: u64, now: u64, set: impl Fn(&mut T, u64)) -> Result<(), OutOfTime> {
        // Most quantities can drop straight to their least value, or can't be lowered at all. Two
        // attempts find those, and save the bisection.
        if now <= least
            || self.attempt(|case| set(case, least))?
            || !self.attempt(|case| set(case, now - 1))?
        {
            return Ok(());
        }
        let (mut refused, mut kept) = (least, now - 1);
        while kept > refused + 1 {
            let middle = refused.midpoint(kept);
            *(if self.attempt(|case| set(case, middle))? { &mut kept } else { &mut refused }) = middle;
        }
        Ok(())
    }

    /// Removes items from a list by delta debugging: it tries dropping halves, then quarters, and so on
    /// down to single items.
    pub fn thin<I>(&mut self, list: fn(&mut T) -> &mut Vec<I>) -> Result<(), OutOfTime> {
        // If the failure needs most of a long list, nearly every removal is refused. Giving up after
        // this many refusals in a row leaves time for other kinds of edit.
        const PATIENCE: usize = 64;
        let mut run = list(&mut self.best).len().next_power_of_two();
        while run > 1 {
            run /= 2;
            let (mut end, mut refused) = (list(&mut self.best).len(), 0);
            while end > 0 {
                let start = end.saturating_sub(run);
                let kept = self.attempt(|case| drop(list(case).drain(start..end)))?;
                refused = if kept { 0 } else { refused + 1 };
                if refused > PATIENCE {
                    return Ok(());
                }
                end = start;
            }
        }
        Ok(())
    }
}

/// The numbers of a case that parses, in order.
pub fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split(is_separator).filter_map(|token| token.parse().ok())
}

/// Bisects between a value where a condition holds and one where it doesn't, in either order. Returns
/// two adjacent values: the condition holds at the first, and not at the second.
pub fn boundary(mut holds: u64, mut fails: u64, mut condition: impl FnMut(u64) -> bool) -> (u64, u64) {
    while holds.abs_diff(fails) > 1 {
        let middle = holds.midpoint(fails);
        *(if condition(middle) { &mut holds } else { &mut fails }) = middle;
    }
    (holds, fails)
}

/// One of the items.
pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u64) as usize]
}

/// A number in the range, and one of its two ends a quarter of the time.
pub fn favouring_ends(rng: &mut Rng, range: RangeInclusive<u64>) -> u64 {
    match rng.below(8) {
        0 => *range.start(),
        1 => *range.end(),
        _ => rng.within(range),
    }
}

/// The reference's outcome for the text of one case, if it parses.
pub fn play<P: Problem>(case: &impl Display) -> Option<P::Outcome> {
    P::parse(&mut Scanner::new(&case.to_string(), 0, Parser::Plain)).ok().as_ref().map(P::reference)
}
