//! What a problem knows about catching other people's mistakes.

use std::fmt::Display;

use super::Rng;

/// Cases that make mistakes show, for `triathlon race`. Every text is one case, laid out in lines
/// as the judge does it.
#[derive(Clone, Copy, Debug)]
pub struct Trials {
    /// A random case, or a few that belong together, at a scale from 0 (tiny) to [`Self::TOP_SCALE`].
    /// Even at the top, a slow program should need no more than a moment for it.
    pub draw: fn(rng: &mut Rng, scale: u64) -> Vec<String>,
    /// Cases at the edge of each limit, each with what it tries, cheapest first.
    pub edges: fn(rng: &mut Rng) -> Vec<(&'static str, String)>,
    /// A case that parses, in the judge's layout; none if it is outside the judge's limits.
    pub for_judge: fn(text: &str) -> Option<String>,
    /// Offers smaller versions of a case to the oracle. It is called again while that helps.
    pub shrink: fn(text: &str, oracle: Oracle) -> Result<(), OutOfTime>,
}

impl Trials {
    /// The largest scale.
    pub const TOP_SCALE: u64 = 100;

    /// The point of a range that is `scale` along it, on a logarithmic axis. Both ends are above 0.
    pub fn scaled(scale: u64, least: u64, most: u64) -> u64 {
        let along = scale as f64 / Self::TOP_SCALE as f64;
        (least as f64 * (most as f64 / least as f64).powf(along)).round() as u64
    }
}

/// Says whether a text is a valid case that still fails, and is smaller than any that did so far.
/// Any text may be offered.
pub type Oracle<'a> = &'a mut dyn FnMut(&str) -> Result<bool, OutOfTime>;

/// Shrinking must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfTime;

/// Edits a description of a case, and keeps each edit that the oracle agrees to.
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
    pub fn lower(&mut self, least: u64, mut now: u64, set: impl Fn(&mut T, u64)) -> Result<(), OutOfTime> {
        let (mut floor, mut next) = (least, least);
        while floor < now {
            if self.attempt(|case| set(case, next))? {
                now = next;
            } else {
                floor = next + 1;
            }
            next = floor.midpoint(now);
        }
        Ok(())
    }

    /// Takes runs of items out of a list: halves, then quarters, down to single items.
    pub fn thin<I>(&mut self, list: fn(&mut T) -> &mut Vec<I>) -> Result<(), OutOfTime> {
        // A failure that needs a long list would use up the time, one refused run after another.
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
    text.split(crate::scan::is_separator).filter_map(|token| token.parse().ok())
}
