//! Verdicts on builds, and when a comparison stops.

use triathlon_core::problem::Rng;
use triathlon_record::verdict::Verdict;
use triathlon_record::*;

fn versus(samples: impl IntoIterator<Item = [Vec<f64>; 2]>) -> VersusRecord {
    let benchmark = |sides: [Vec<f64>; 2]| VersusBenchmark { samples_ns: sides.into(), ..Default::default() };
    let benchmarks = samples.into_iter().map(benchmark).collect();
    VersusRecord { sides: vec![Side::default(); 2], benchmarks, ..Default::default() }
}

/// Adds passes as the command does, to a dozen benchmarks whose times vary by a tenth.
fn compare(rng: &mut Rng, change_of_first: f64) -> Vec<Verdict> {
    let mut versus = versus((0..12).map(|_| Default::default()));
    for _ in 0..12 {
        for place in 0..12 {
            if !versus.is_settled(&versus.benchmarks[place]) {
                let factors = [1.0, if place == 0 { change_of_first } else { 1.0 }];
                for (samples, factor) in versus.benchmarks[place].samples_ns.iter_mut().zip(factors) {
                    samples.extend((0..8).map(|_| factor * rng.within(100_000..=110_000) as f64));
                }
            }
        }
    }
    versus.changes().map(|change| change.verdict).collect()
}

#[test]
fn looking_again_and_again_at_a_dozen_benchmarks_seldom_finds_a_change_in_noise() {
    let mut rng = Rng::new(1);
    let has_verdict = |_: &usize| compare(&mut rng, 1.0).iter().any(|&it| it != Verdict::NotSeparated);
    let false_alarms = (0..300).filter(has_verdict).count();
    assert!(false_alarms <= 5, "{false_alarms} of 300");
}

#[test]
fn a_real_change_is_found_in_its_own_benchmark_and_direction() {
    for (factor, verdict) in [(1.05, Verdict::Slower), (0.95, Verdict::Faster)] {
        let verdicts = compare(&mut Rng::new(2), factor);
        assert_eq!((verdicts[0], &verdicts[1..]), (verdict, &[Verdict::NotSeparated; 11][..]));
    }
}

#[test]
fn the_more_benchmarks_are_judged_the_more_a_verdict_needs() {
    let slower = |benchmarks| versus(vec![[vec![100.0; 10], vec![150.0; 10]]; benchmarks]).tally(1);
    assert_eq!(slower(1), "1 slower, 0 faster and 0 unchanged");
    assert_eq!(slower(12), "0 slower, 0 faster and 12 unchanged");
}

#[test]
fn a_slight_change_is_settled_as_unchanged_and_a_wide_interval_is_not() {
    let wavering = [95.0, 105.0].repeat(12);
    let versus = versus([[vec![100.0; 24], vec![100.5; 24]], [vec![100.0; 24], wavering]]);
    let verdicts: Vec<_> = versus.changes().map(|change| change.cells()[4].clone()).collect();
    assert_eq!(verdicts, ["unchanged", "unchanged, unsettled"]);
    assert_eq!([0, 1].map(|place| versus.is_settled(&versus.benchmarks[place])), [true, false]);
}

#[test]
fn a_record_of_a_comparison_opens_only_with_samples_for_every_side() {
    let load = |new: Vec<f64>| {
        let (versus, passes) = (Some(versus([[vec![1.0; 2], new]])), vec![Pass::default(); 3]);
        Record::from_json(&Record { version: VERSION, passes, versus, ..Default::default() }.to_json())
    };
    assert!(load(vec![2.0; 2]).unwrap().to_csv().contains(",2.0,2.0,2.0,2.0,2.0,2.0,"));
    for damaged in [vec![], vec![2.0; 3], vec![2.0, 0.0]] {
        assert!(matches!(load(damaged), Err(RecordError::Damaged(_))));
    }
}
