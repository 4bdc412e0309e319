//! The record's files, and `triathlon compare`.
#![cfg(feature = "cli")]

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use triathlon::record::{Counts, Estimate, ProblemRecord, Record, RecordError, Row, VERSION, WorkloadRecord};

fn around(value: f64) -> Estimate {
    Estimate { value, low: value * 0.99, high: value * 1.01 }
}

fn sample() -> Record {
    let counts = Counts { instructions: 1e6, vector_level: Some("avx2".into()), ..Counts::default() };
    let row = Row {
        name: "simd".into(),
        time_ns: around(1e3),
        ratio: around(1.0),
        counts: Some(counts),
        ..Row::default()
    };
    let workload =
        WorkloadRecord { name: "random".into(), strategies: vec![row], ..WorkloadRecord::default() };
    let problem = ProblemRecord { name: "ddr".into(), workloads: vec![workload], ..ProblemRecord::default() };
    Record { version: VERSION, problems: vec![problem], ..Record::default() }
}

fn row(record: &mut Record) -> &mut Row {
    &mut record.problems[0].workloads[0].strategies[0]
}

fn counts(record: &mut Record) -> &mut Counts {
    row(record).counts.as_mut().unwrap()
}

/// Compares the sample with an edited copy: the exit code, and all that is printed.
fn compare(flags: &[&str], edit: impl Fn(&mut Record)) -> (i32, String) {
    let (dir, mut new) = (tempfile::tempdir().unwrap(), sample());
    edit(&mut new);
    fs::write(dir.path().join("old.json"), sample().to_json()).unwrap();
    new.save(dir.path()).unwrap();
    let mut command = cargo_bin_cmd!("triathlon");
    let output = command.current_dir(&dir).args(["compare", "old.json", "."]).args(flags).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_saved_record_loads_unchanged_and_leaves_no_draft() {
    let dir = tempfile::tempdir().unwrap();
    Record::default().save(dir.path()).unwrap();
    sample().save(dir.path()).unwrap();
    assert_eq!(Record::load(&dir.path().join("results.json")).unwrap(), sample());
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 2);
}

#[test]
fn damage_is_told_from_a_newer_version() {
    let json = sample().to_json();
    let zero_time = json.replace("\"value\": 1000.0", "\"value\": 0.0");
    let cuts = (0..json.len() - 1).step_by(7).map(|end| &json[..end]);
    for damaged in cuts.chain(["[]", "{}", "{\"version\": 1}", "{\"version\": 0}", &zero_time]) {
        assert!(matches!(Record::from_json(damaged), Err(RecordError::Damaged(_))), "{damaged}");
    }
    assert!(matches!(Record::from_json("{\"version\": 2, \"problems\": 7}"), Err(RecordError::Newer(2))));
}

#[test]
fn csv_cells_stay_text() {
    let mut record = sample();
    row(&mut record).name = "=HYPERLINK(\"x\",1)".into();
    record.problems[0].name = "@ddr".into();
    let csv = record.to_csv();
    let (header, line) = csv.split_once('\n').unwrap();
    assert!(line.starts_with("'@ddr,random,strategy,\"'=HYPERLINK(\"\"x\"\",1)\","), "{line}");
    assert_eq!(Record::default().to_csv().trim_end(), header);
}

#[test]
fn a_planted_regression_is_caught() {
    let plant = |record: &mut Record| counts(record).instructions *= 1.1;
    let (code, text) = compare(&[], plant);
    assert_eq!(code, 1);
    assert!(
        text.contains("ddr/random/simd") && text.contains("+10.0%") && text.contains("REGRESSION"),
        "{text}"
    );
    assert_eq!(compare(&["--threshold", "15%"], plant).0, 0);
    assert_eq!(compare(&[], |_| {}).0, 0);
    assert_eq!(compare(&[], |record| counts(record).instructions *= 0.5).0, 0);
}

#[test]
fn times_are_shown_but_fail_only_when_asked() {
    let slow = |record: &mut Record| row(record).time_ns = around(2e3);
    let (code, text) = compare(&[], slow);
    assert!(code == 0 && text.contains("+100.0%"), "{text}");
    assert_eq!(compare(&["--times"], slow).0, 1);
    let vague = |record: &mut Record| row(record).time_ns = Estimate { low: 900.0, ..around(2e3) };
    assert_eq!(compare(&["--times"], vague).0, 0);
}

#[test]
fn unlike_runs_are_refused_with_the_reason() {
    type Edit = fn(&mut Record);
    let edits: [(Edit, &str); 5] = [
        (|record| record.build.compiler = "rustc 2".into(), "compiler"),
        (|record| record.machine.vector_level = "neon".into(), "vector level"),
        (|record| counts(record).vector_level = Some("sse4.2".into()), "vector level"),
        (|record| record.problems[0].workloads[0].input_hash = "1".into(), "inputs"),
        (|record| counts(record).input_hash = "1".into(), "inputs"),
    ];
    for (edit, reason) in edits {
        let (code, text) = compare(&[], |record| {
            counts(record).instructions *= 2.0;
            edit(record);
        });
        assert!(code == 2 && text.contains(reason) && !text.contains("REGRESSION"), "{text}");
    }
}

#[test]
fn nothing_to_compare_is_never_a_pass() {
    assert_eq!(compare(&[], |record| row(record).counts = None).0, 2);
    assert_eq!(compare(&[], |record| record.problems.clear()).0, 2);
    assert_eq!(compare(&["--threshold", "NaN"], |_| {}).0, 2);
    let (code, text) = compare(&[], |record| record.version = 9);
    assert!(code == 2 && text.contains("newer"), "{text}");
}
