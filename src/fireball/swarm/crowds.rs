//! Piles of more balls than a tally can count. They are rare, so plain code adds them up in wider numbers.

use super::columns::{COUNT_MASK, MASS_MASK, ODD_SHIFT, SPEED_SHIFT, View};

/// A full tally that was taken out of a cell, to make room for more balls.
#[derive(Clone, Copy)]
pub struct Part {
    pub place: u32,
    pub counts: u32,
    pub weight: u32,
}

/// Adds the parts back to the piles that they came from. `holder` gives the entry for the rest of a place's pile.
///
/// The sums don't fit a tally. So each pile becomes one of two balls, with the same mass, mean speed and
/// mix of directions, which splits into the same four.
#[cold]
pub fn rejoin(parts: &mut Vec<Part>, balls: &mut View, holder: impl Fn(u32) -> usize) {
    parts.sort_unstable_by_key(|part| part.place);
    for parts in parts.chunk_by(|one, other| one.place == other.place) {
        let (place, holder) = (parts[0].place, holder(parts[0].place));
        let rest = Part { place, counts: balls.counts[holder], weight: balls.weight[holder] };
        let sum = |field: fn(&Part) -> u32| parts.iter().chain([&rest]).map(field).sum::<u32>();
        let (count, odd) =
            (sum(|part| part.counts & COUNT_MASK), sum(|part| part.counts >> ODD_SHIFT & COUNT_MASK));
        let (speed, mixed) = (sum(|part| part.counts >> SPEED_SHIFT) / count, odd > 0 && odd < count);
        balls.counts[holder] = (2 * speed) << SPEED_SHIFT | u32::from(mixed) << ODD_SHIFT | 2;
        balls.weight[holder] = sum(|part| part.weight & MASS_MASK);
    }
    parts.clear();
}
