//! Contenders take turns within each round, so that whatever disturbs one disturbs them all.

use triathlon_record::verdict::Gap;
use triathlon_record::{Estimate, stats};

/// Runs every contender once in each of `rounds` rounds, in balanced order.
///
/// A contender is given the round's number and returns the time that it took, in nanoseconds and
/// above zero. The first error ends the run.
///
/// ```
/// use std::convert::Infallible;
/// use triathlon_harness::measure::interleave;
///
/// let mut contenders = [100.0, 250.0].map(|cost| move |round| Ok::<_, Infallible>(cost + round as f64));
/// let Ok(timings) = interleave(&mut contenders, 12);
/// assert_eq!(timings.fastest_first(), [0, 1]);
/// assert!(timings.separated(1, 0) && timings.ratio(1, 0).low > 2.0);
/// ```
///
/// # Panics
/// If `rounds` is zero.
pub fn interleave<E>(
    contenders: &mut [impl FnMut(usize) -> Result<f64, E>],
    rounds: usize,
) -> Result<Timings, E> {
    assert!(rounds > 0, "timing needs a round");
    let mut samples = vec![Vec::with_capacity(rounds); contenders.len()];
    for round in 0..rounds {
        for contender in balanced_order(contenders.len(), round) {
            samples[contender].push(contenders[contender](round)?);
        }
    }
    Ok(Timings { samples })
}

/// A Williams design: over `2 * count` rounds, each contender has every place equally often, and
/// directly follows every other equally often.
pub(crate) fn balanced_order(count: usize, round: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |place| {
        let place = if round.is_multiple_of(2) { place } else { count - 1 - place };
        let zigzag = if place.is_multiple_of(2) { count - place / 2 } else { place.div_ceil(2) };
        (zigzag + round / 2) % count
    })
}

/// Every contender's time in every round. Contenders are known by their place in the list.
#[derive(Clone, Debug)]
pub struct Timings {
    samples: Vec<Vec<f64>>,
}

impl Timings {
    /// A contender's median time.
    pub fn time(&self, contender: usize) -> Estimate {
        stats::median(self.samples[contender].iter().copied())
    }

    /// How one contender fares against another, round by round.
    pub fn gap(&self, first: usize, second: usize) -> Gap {
        Gap::paired(&self.samples[first], &self.samples[second])
    }

    /// The median, over the rounds, of one contender's time over another's in the same round.
    pub fn ratio(&self, contender: usize, over: usize) -> Estimate {
        self.gap(over, contender).speedup
    }

    /// Whether either of the two is faster.
    pub fn separated(&self, one: usize, other: usize) -> bool {
        self.gap(one, other).is_separated()
    }

    /// All contenders, the fastest first.
    pub fn fastest_first(&self) -> Vec<usize> {
        stats::lowest_first(&self.samples.iter().map(Vec::as_slice).collect::<Vec<_>>())
    }
}
