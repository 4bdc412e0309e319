//! `cargo bench`: its folders, criterion's flags, and memory. `.ci/run` checks the counts, which need
//! a program that is built on first use.

use std::process::Command;
use std::{env, fs};

use triathlon_harness::record::{Record, stats};

use crate::{Desk, run, tests};

tests! {
    every_finished_record_is_kept_in_the_package_that_cargo_names,
    criterion_and_memory_figures_are_recorded_without_criterions_text,
    a_baseline_may_have_a_slash_and_empty_folders_are_no_baseline,
    a_bad_flag_is_refused_before_anything_is_measured,
    benchmarks_are_listed_and_checked_without_a_report,
}

/// As cargo runs the target, but with the package in the desk's folder, as after a move.
pub fn bench(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command(&env::current_exe().unwrap(), "bench", &format!("{arguments} --bench"));
    command.env("CARGO_MANIFEST_DIR", desk.path()).env("CRITERION_HOME", desk.path().join("criterion"));
    command.env("PATH", without_valgrind(desk));
    command
}

/// A search path on which `valgrind` fails.
fn without_valgrind(desk: &Desk) -> std::ffi::OsString {
    let first = desk.path().join("bin");
    fs::create_dir_all(&first).unwrap();
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink("/usr/bin/false", first.join("valgrind"));
    env::join_paths([first].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
}

fn load(desk: &Desk, folder: &str) -> Record {
    Record::load(&desk.path().join(folder)).unwrap()
}

fn every_finished_record_is_kept_in_the_package_that_cargo_names() {
    let (desk, filters) = (Desk::new(), ["random/plain", "random/moody", "other/plain"]);
    for filter in filters {
        run(&mut bench(&desk, &format!("--quick --noplot {filter}")), 0);
    }
    let filter = |folder: &str| load(&desk, folder).scope.filter.unwrap();
    assert_eq!([filter("reports/previous"), filter("reports/latest")], filters[1..]);
    let mut kept: Vec<_> =
        fs::read_dir(desk.path().join("reports/runs")).unwrap().map(|entry| entry.unwrap().path()).collect();
    kept.sort();
    assert_eq!(kept.iter().map(|folder| filter(folder.to_str().unwrap())).collect::<Vec<_>>(), filters);
}

fn criterion_and_memory_figures_are_recorded_without_criterions_text() {
    let desk = Desk::new();
    let printed = run(&mut bench(&desk, "--quick --confidence-level 0.5 --exact sum/random/moody"), 0);
    assert!(!printed.out.contains("time:") && printed.out.contains("moody"), "{}", printed.out);
    let record = load(&desk, "reports/latest");
    assert_eq!(record.scope.command, "cargo bench -- --quick --exact sum/random/moody");
    assert_eq!(record.scope.filter.as_deref(), Some("^sum/random/moody$"));
    assert!(record.notices.iter().any(|notice| notice.message.contains("valgrind was not found")));

    let row = &record.problems[0].workloads[0].strategies[0];
    let (criterion, memory) = (row.criterion.as_ref().unwrap(), row.memory.unwrap());
    assert!(criterion.samples_ns.len() >= 10);
    assert_eq!(criterion.time_ns, stats::median(criterion.samples_ns.iter().copied()));
    assert!(desk.path().join("reports/latest").join(criterion.page.as_ref().unwrap()).is_file());
    // The outcomes of four cases, and a copy of each case in turn.
    assert_eq!((memory.cases, memory.allocations, memory.peak_heap_bytes), (4, 5, 8 * (4 + 2_000)));
}

fn a_baseline_may_have_a_slash_and_empty_folders_are_no_baseline() {
    let desk = Desk::new();
    for emptied in ["base", "new", "feature/x"] {
        fs::create_dir_all(desk.path().join("criterion/adder/sum_random/plain").join(emptied)).unwrap();
    }
    let with =
        |flags: &str, code| run(&mut bench(&desk, &format!("--quick --noplot {flags} random/plain")), code);
    assert!(with("--baseline feature/x", 2).errors.contains("has no baseline `feature/x`"));
    let bencher = with("--output-format bencher", 0).out;
    assert!(bencher.contains("test sum/random/plain ... bench:") && !bencher.contains("ERROR"), "{bencher}");
    let saved = with("--save-baseline feature/x --color always", 0).out;
    assert!(!saved.contains("change:") && saved.contains('\u{1b}'), "{saved}");
    assert!(with("--baseline feature/x", 0).out.contains("change:"));
    assert!(with("--save-baseline feature", 2).errors.contains("`feature/...`"));

    let before = load(&desk, "reports/latest");
    assert!(with("--load-baseline base --baseline feature/x", 0).out.contains("change:"));
    assert_eq!(load(&desk, "reports/latest"), before);
}

fn a_bad_flag_is_refused_before_anything_is_measured() {
    let desk = Desk::new();
    for flags in [
        "--sample-size 5",
        "--measurement-time 0",
        "--warm-up-time NaN",
        "--nresamples 0",
        "--confidence-level 1",
        "--profile-time 0.5",
        "--save-baseline new/x",
        "--save-baseline ../x",
        "--baseline a --save-baseline b",
        "--load-baseline a",
        "(",
        "no-such-benchmark",
    ] {
        let printed = run(&mut bench(&desk, flags), 2);
        assert!(
            printed.errors.starts_with("error: ") && !printed.errors.contains("panicked"),
            "{}",
            printed.errors
        );
    }
    assert!(!desk.path().join("reports").exists());
}

fn benchmarks_are_listed_and_checked_without_a_report() {
    let desk = Desk::new();
    assert_eq!(
        run(&mut bench(&desk, "--list (random|length)/plain"), 0).out,
        "sum/random/plain: benchmark\nsum/sweep/length/plain: benchmark\n"
    );
    assert_eq!(run(&mut bench(&desk, "--test"), 0).out, "sum/random ... ok\nsum/other ... ok\n");
    run(bench(&desk, "--test").env(crate::suite::FLAW, "wrong"), 1);
    assert!(!desk.path().join("reports").exists());
}
