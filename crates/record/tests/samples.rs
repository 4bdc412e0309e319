//! What follows from a record's samples: verdicts, ranges, and notices of noise.

use triathlon_record::verdict::{Gap, Verdict};
use triathlon_record::*;

const PASSES: usize = 24;

/// Each strategy's time is given by the pass.
fn record(times: &[(&str, &dyn Fn(usize) -> f64)]) -> Record {
    let row = |(name, time): &(&str, &dyn Fn(usize) -> f64)| Row {
        name: (*name).into(),
        samples_ns: (0..PASSES).map(time).collect(),
        ..Row::default()
    };
    let workload =
        WorkloadRecord { strategies: times.iter().map(row).collect(), ..WorkloadRecord::default() };
    Record {
        version: VERSION,
        passes: vec![Pass::default(); PASSES],
        problems: vec![ProblemRecord { workloads: vec![workload], ..ProblemRecord::default() }],
        ..Record::default()
    }
}

fn steady() -> Record {
    record(&[("a", &|_| 100.0), ("b", &|_| 200.0), ("c", &|_| 300.0), ("d", &|_| 400.0)])
}

fn workload(record: &mut Record) -> &mut WorkloadRecord {
    &mut record.problems[0].workloads[0]
}

fn noise(mut record: Record) -> String {
    record.derive();
    record.noise().map(|notice| &*notice.message).collect()
}

#[test]
fn loading_works_every_figure_out_again_from_the_samples() {
    let mut written = steady();
    written.derive();
    assert_eq!(Record::from_json(&written.to_json()).unwrap(), written);

    workload(&mut written).strategies[0].samples_ns.fill(800.0);
    let mut loaded = Record::from_json(&written.to_json()).unwrap();
    assert_eq!(workload(&mut loaded).strategies[3].time_ns.value, 800.0);
    assert_eq!(workload(&mut loaded).gap("a", "b").unwrap().brief(), "4.00× slower");

    workload(&mut written).strategies[0].samples_ns.pop();
    assert!(matches!(Record::from_json(&written.to_json()), Err(RecordError::Damaged(_))));
}

#[test]
fn a_verdict_needs_more_than_the_interval_that_is_shown() {
    let gap = |losses| {
        let other: Vec<f64> = (0..PASSES).map(|pass| if pass < losses { 99.0 } else { 101.0 }).collect();
        Gap::paired(&[100.0; PASSES], &other)
    };
    assert_eq!([5, 6, 18, 19].map(|losses| gap(losses).verdict), {
        [Verdict::Faster, Verdict::NotSeparated, Verdict::NotSeparated, Verdict::Slower]
    });
    assert!(gap(6).speedup.low > 1.0);
}

#[test]
fn passes_that_erase_or_reverse_a_lead_are_pointed_out_only_if_there_are_several() {
    let exceptions = |odd: &[f64]| {
        let other: Vec<f64> = (0..PASSES).map(|pass| odd.get(pass).copied().unwrap_or(124.0)).collect();
        Gap::paired(&[100.0; PASSES], &other).exceptions()
    };
    assert_eq!([exceptions(&[]), exceptions(&[90.0]), exceptions(&[110.0; 4])], [None, None, None]);
    assert_eq!(exceptions(&[104.0; 4]).unwrap(), "the lead all but vanishes in 4 of 24 passes");
    assert_eq!(
        exceptions(&[90.0, 101.0]).unwrap(),
        "the lead is reversed in 1 and all but vanishes in 1 of 24 passes"
    );
    // There is no lead to speak of.
    assert_eq!(exceptions(&[90.0; 11]), None);
}

#[test]
fn a_pass_strays_if_all_its_times_do_and_not_if_one_layout_is_slow() {
    assert_eq!(noise(steady()), "");
    let slow_in_pass_3 = |time: f64| move |pass| if pass == 3 { 1.5 * time } else { time };
    assert_eq!(noise(record(&[("a", &slow_in_pass_3(100.0)), ("b", &|_| 200.0), ("c", &|_| 300.0)])), "");
    let strayed = noise(record(&[("a", &slow_in_pass_3(100.0)), ("b", &slow_in_pass_3(200.0))]));
    assert!(
        strayed.starts_with("1 of 24 passes strayed from the usual speed, by a factor of up to 1.5"),
        "{strayed}"
    );
}

#[test]
fn waiting_for_the_processor_is_noticed() {
    let waiting = |share| {
        let mut record = steady();
        record.passes[5].waiting_share = share;
        noise(record)
    };
    assert_eq!(waiting(0.02), "");
    assert!(waiting(0.4).starts_with("In 1 of 24 passes, other programs held the processor"));
}

#[test]
fn so_are_helpers_that_wait_in_several_passes() {
    let waiting = |passes, share| {
        let mut record = steady();
        record.passes.iter_mut().take(passes).for_each(|pass| pass.helper_waiting_share = share);
        noise(record)
    };
    assert_eq!([waiting(PASSES, 0.1), waiting(1, 0.9)], ["", ""]);
    assert!(
        waiting(4, 0.5).starts_with("In 4 of 24 passes, other programs held a processor that a threaded")
    );
}

#[test]
fn criterion_raises_a_notice_only_where_it_disagrees_widely() {
    let disagreeing = |rows| {
        let mut record = steady();
        for (place, row) in workload(&mut record).strategies.iter_mut().enumerate() {
            let value = row.samples_ns[0] * if place < rows { 0.7 } else { 1.1 };
            let time_ns = Estimate { value, low: value, high: value };
            row.criterion = Some(CriterionTime { time_ns, ..CriterionTime::default() });
        }
        noise(record)
    };
    assert_eq!([disagreeing(0), disagreeing(1)], ["", ""]);
    assert!(disagreeing(3).contains("criterion disagrees with the passes on 3 of 4 benchmarks"));
}

#[test]
fn a_strategy_that_differs_from_itself_is_noticed() {
    let control = |time| {
        let mut record = steady();
        workload(&mut record).control =
            Some(Control { strategy: "a".into(), samples_ns: vec![time; PASSES], ..Control::default() });
        noise(record)
    };
    assert_eq!(control(101.0), "");
    assert!(control(110.0).contains("`a` against itself gave 1.10x"));
}

#[test]
fn slow_handovers_are_told_apart_only_where_there_were_some() {
    let told = |times: &[Option<f64>]| {
        describe_handovers(
            &times.iter().map(|&handover_ns| Pass { handover_ns, ..Pass::default() }).collect::<Vec<_>>(),
        )
    };
    assert_eq!(told(&[None, None]), None);
    assert!(told(&[Some(48.0), None, Some(50.0), Some(61.0)]).unwrap().contains("took about 50 ns. "));
    let mixed = told(&[Some(50.0), Some(232.0), Some(50.0)]).unwrap();
    assert!(mixed.contains("took about 50 ns, but about 232 ns in 1 of 3 passes. "), "{mixed}");
}
