//! The statistics, on seeded synthetic samples. No test here reads a clock.

use std::cell::RefCell;
use std::convert::Infallible;

use triathlon_harness::measure::{Timings, interleave, stats};
use triathlon_harness::problem::Rng;

fn uniform(rng: &mut Rng) -> f64 {
    (rng.below(1 << 32) as f64 + 0.5) / (1_u64 << 32) as f64
}

/// A rough machine: its speed drifts threefold, every turn jitters, and one in ten is interrupted.
fn simulate(costs: &[f64], rounds: usize, seed: u64) -> Timings {
    let rng = &RefCell::new(Rng::new(seed));
    let turns = costs.iter().map(|cost| {
        move |round: usize| {
            let rng = &mut rng.borrow_mut();
            let interruption = if rng.below(10) == 0 { 1.0 / uniform(rng) } else { 1.0 };
            Ok::<_, Infallible>(
                cost * (2.0 + (round as f64 / 5.0).sin()) * (1.0 + 0.15 * uniform(rng)) * interruption,
            )
        }
    });
    let Ok(timings) = interleave(&mut turns.collect::<Vec<_>>(), rounds);
    timings
}

#[test]
fn intervals_are_the_sign_tests_order_statistics() {
    for (samples, low, high) in
        [(1, 1, 1), (6, 1, 6), (9, 2, 8), (20, 6, 15), (100, 40, 61), (2000, 956, 1045)]
    {
        let estimate = stats::median((1..=samples).rev().map(f64::from));
        assert_eq!((estimate.low, estimate.high), (low.into(), high.into()), "{samples} samples");
        assert!((estimate.value - f64::from(samples + 1) / 2.0).abs() < 0.05);
    }
}

#[test]
fn intervals_cover_the_median_of_a_heavy_tail() {
    let mut rng = Rng::new(1);
    for samples in [8, 16, 24, 64] {
        let estimates = (0..4000).map(|_| stats::median((0..samples).map(|_| 1.0 / uniform(&mut rng))));
        let covered = estimates.filter(|estimate| (estimate.low..=estimate.high).contains(&2.0)).count();
        assert!((3800..4000).contains(&covered), "{covered} of 4000 with {samples} samples");
    }
}

#[test]
fn identical_contenders_are_rarely_separated_and_a_tenth_is_nearly_always_found() {
    let runs: Vec<_> = (0..100).map(|seed| simulate(&[100.0, 100.0, 110.0], 60, seed)).collect();
    assert!(runs.iter().filter(|timings| timings.separated(0, 1)).count() <= 2);
    assert!(
        runs.iter().filter(|timings| timings.separated(2, 0) && timings.fastest_first()[2] == 2).count()
            >= 90
    );
}

#[test]
fn a_small_gap_is_separated_once_there_are_samples_enough() {
    assert!(simulate(&[100.0, 102.0], 4000, 1).separated(1, 0));
}

#[test]
fn seven_rounds_establish_nothing() {
    assert!(!simulate(&[1.0, 1e6], 7, 1).separated(1, 0));
    assert!(simulate(&[1.0, 1e6], 8, 1).separated(1, 0));
}

#[test]
fn a_cycle_balances_places_and_predecessors() {
    for count in 1..=9 {
        let log = &RefCell::new(Vec::new());
        let turns = (0..count).map(|contender| {
            move |_| {
                log.borrow_mut().push(contender);
                Ok::<_, Infallible>(1.0)
            }
        });
        let Ok(_) = interleave(&mut turns.collect::<Vec<_>>(), 2 * count);
        let log = log.borrow();
        for (one, other) in (0..count).flat_map(|one| (0..count).map(move |other| (one, other))) {
            assert_eq!(log.chunks(count).filter(|round| round[other] == one).count(), 2);
            let follows =
                log.chunks(count).flat_map(|round| round.windows(2)).filter(|pair| *pair == [one, other]);
            assert_eq!(follows.count(), if one == other { 0 } else { 2 });
        }
    }
}
