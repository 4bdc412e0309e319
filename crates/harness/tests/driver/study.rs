//! `study`: what it records, for workloads, sweeps and thread sweeps.

use std::fs;
use std::process::Stdio;

use triathlon_harness::record::{Curve, NoticeKind, Record, SweepKind};
use triathlon_harness::threads;

use crate::suite::FLAW;
use crate::{Desk, run, tests};

tests! {
    a_study_records_what_its_filter_selects_under_the_programs_own_name,
    a_sweep_drops_a_strategy_at_its_size_limit,
    thread_sweeps_time_batches_and_threaded_strategies,
    a_wrong_strategy_has_no_time_anywhere_and_fails_the_study,
    an_interrupted_study_leaves_the_finished_one_and_keeps_others_out_meanwhile,
}

fn study(desk: &Desk, arguments: &str) -> Record {
    run(&mut desk.program(&format!("study --out site {arguments}")), 0);
    Record::load(&desk.path().join("site")).unwrap()
}

fn places(curve: &Curve) -> (&str, Vec<u64>) {
    (&curve.name, curve.points.iter().map(|point| point.x).collect())
}

fn a_study_records_what_its_filter_selects_under_the_programs_own_name() {
    let desk = Desk::new();
    let record = study(&desk, "--quick --filter other/(plain|moody|parse-plain)");
    let [other] = &record.problems[0].workloads[..] else { panic!("{record:?}") };
    assert_eq!(
        (other.strategies.len(), other.pairs.len(), other.replays.len(), other.parsers.len()),
        (2, 1, 2, 1)
    );
    assert!(other.control.is_some() && other.floor_ns.is_some() && other.pairs[0].range.is_some());
    assert!(record.scope.finished && record.passes.len() >= 8 && record.problems[0].sweeps.is_empty());
    assert_eq!(other.command, "adder rank sum --workload other");
    assert_eq!(record.problems[0].judge_number, None);

    for file in ["results.json", "results.csv", "index.html", "sum.html"] {
        let text = desk.read(&format!("site/{file}"));
        for word in
            [env!("CARGO_MANIFEST_DIR"), desk.path().to_str().unwrap(), "triathlon", "judge ", "Judge"]
        {
            assert!(!text.contains(word), "{file} has {word}");
        }
    }
    assert!(desk.read("site/results.csv").contains(",first_call,moody,"));
    assert!(
        run(&mut desk.program("study --out site --quick --filter sweep"), 2).errors.contains("has no sweeps")
    );
}

fn a_sweep_drops_a_strategy_at_its_size_limit() {
    let record = study(&Desk::new(), "--filter length/(plain|moody)");
    let curves: Vec<_> = record.problems[0].sweeps[0].curves.iter().map(places).collect();
    assert_eq!(curves, [("moody", vec![10, 1_000]), ("plain", vec![10, 1_000, 16_000])]);
    assert!(record.passes.len() >= 12);
}

fn thread_sweeps_time_batches_and_threaded_strategies() {
    let (desk, filter) = (Desk::new(), "--filter sweep/(threads|payoff)");
    if threads::available() == 1 {
        run(&mut desk.program(&format!("study --out site {filter}")), 2);
        return;
    }
    let record = study(&desk, filter);
    let sweeps = &record.problems[0].sweeps;
    let names: Vec<_> = sweeps.iter().map(|sweep| &*sweep.name).collect();
    assert_eq!(names, ["threads-batch", "payoff-batch", "threads-halves", "payoff-halves"]);
    let all = format!("{} threads", threads::available());
    for (sweep, largest) in sweeps.iter().zip([1_024, 1_024, 16_000, 16_000]) {
        let curves: Vec<_> = sweep.curves.iter().map(places).collect();
        if sweep.kind == SweepKind::ThreadCount {
            assert_eq!((curves.len(), curves[0].1[0]), (1, 1));
            assert_eq!(curves[0].1.last(), Some(&(threads::available() as u64)));
        } else {
            let sizes: Vec<u64> = (0..10).rev().map(|halvings| largest >> halvings).collect();
            assert_eq!(curves, [("1 thread", sizes.clone()), (&all, sizes)]);
        }
    }
}

fn a_wrong_strategy_has_no_time_anywhere_and_fails_the_study() {
    let desk = Desk::new();
    let printed =
        run(desk.program("study --out site --quick --filter /(plain|moody)").env(FLAW, "panics"), 1);
    assert_eq!(printed.errors.matches("error: on sum/").count(), 1, "{}", printed.errors);
    let record = Record::load(&desk.path().join("site")).unwrap();
    assert!(record.notices.iter().any(|notice| notice.kind == NoticeKind::Wrong));
    let timed = record.problems[0].workloads.iter().flat_map(|workload| &workload.strategies);
    assert_eq!(timed.map(|row| &*row.name).collect::<Vec<_>>(), ["plain", "plain"]);
}

fn an_interrupted_study_leaves_the_finished_one_and_keeps_others_out_meanwhile() {
    let desk = Desk::new();
    let finished = study(&desk, "--quick --filter random/plain");
    let mut running =
        desk.program("study --out site").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_dir(desk.path().join("site/runs")).unwrap().count() < 2 {
        assert!(running.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    run(&mut desk.program("study --out site --quick"), 2);
    running.kill().unwrap();
    running.wait().unwrap();
    assert_eq!(Record::load(&desk.path().join("site")).unwrap(), finished);
    assert_ne!(study(&desk, "--quick --filter random/plain"), finished);
}
