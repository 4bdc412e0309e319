//! A user's own files as workloads.

use triathlon_harness::record::{Record, WorkloadRecord};

use crate::bench::bench;
use crate::{Desk, run, tests};

tests! {
    a_file_in_the_package_is_measured_in_every_way_and_its_text_stays_private,
    a_file_gives_the_same_cases_however_it_was_saved,
    a_bad_file_or_name_stops_the_run_before_anything_is_timed,
}

const CASES: &str = "3\n7 1 7\n2\n9 9\n";

fn workloads(desk: &Desk, folder: &str) -> Vec<WorkloadRecord> {
    Record::load(&desk.path().join(folder)).unwrap().problems.remove(0).workloads
}

fn a_file_in_the_package_is_measured_in_every_way_and_its_text_stays_private() {
    let desk = Desk::new();
    desk.write("data/inputs/sum/내 입력.txt", CASES);
    assert_eq!(run(&mut bench(&desk, "--list 입력/plain"), 0).out, "sum/내 입력/plain: benchmark\n");
    run(&mut bench(&desk, "--quick 입력/(plain|moody|parse-plain)"), 0);
    let [workload] = &workloads(&desk, "reports/latest")[..] else { panic!() };
    let file = workload.file.as_ref().unwrap();
    assert_eq!(
        (&*workload.name, workload.cases, file.cases, file.bytes),
        ("내 입력", 2, 2, CASES.len() as u64)
    );
    assert!(file.learnable && workload.parsers.len() == 1 && workload.replays.len() == 2);
    let row = &workload.strategies[0];
    assert!(row.first_call.is_some() && row.criterion.is_some() && row.memory.is_some());
    for entry in walkdir::WalkDir::new(desk.path().join("reports")).into_iter().flatten() {
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        for private in ["7 1 7", "data/inputs", desk.path().to_str().unwrap()] {
            assert!(!text.contains(private), "{:?} has {private}", entry.path());
        }
    }
}

fn a_file_gives_the_same_cases_however_it_was_saved() {
    let desk = Desk::new();
    let windows = format!("\u{feff}{}", CASES.trim_end().replace('\n', "\r\n"));
    desk.write(
        "private/sum/utf16.TXT",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.write("private/sum/one.txt", "1 5");
    desk.write("private/sum/.hidden.txt", "?");
    run(
        &mut desk
            .program("study --quick --inputs private --filter (utf16|one)/plain --label mine --out site"),
        0,
    );
    let found: Vec<_> = workloads(&desk, "site").into_iter().map(|it| (it.name, it.cases)).collect();
    assert_eq!(found, [("one".into(), 1), ("utf16".into(), 2)]);
    let json = desk.read("site/results.json");
    assert!(json.contains("\"label\": \"mine\"") && !json.contains("private"));
}

fn a_bad_file_or_name_stops_the_run_before_anything_is_timed() {
    for (name, text, error) in [
        ("sum/bad.txt", "1\n5\n1\nx\n", "bad.txt, line 4: expected a digit"),
        ("sum/empty.txt", "", "empty.txt, line 1: expected a count"),
        ("sum/Random.txt", CASES, "the name `Random` is taken"),
        ("sum/a`b.txt", CASES, "expected a name of up to 40"),
        ("sum/deeper/a.txt", CASES, "expected it directly in its problem's folder"),
        ("sum/a.in", CASES, "expected files named PROBLEM/NAME.txt"),
    ] {
        let desk = Desk::new();
        desk.write(&format!("mine/{name}"), text);
        let printed = run(&mut desk.program("study --inputs mine --out site"), 2);
        assert!(printed.errors.contains(error) && !desk.path().join("site").exists(), "{}", printed.errors);
    }
}
