//! The record's files, and `triathlon compare`.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use triathlon::record::{
    Counts, Curve, Estimate, Isolation, Notice, NoticeKind, Pass, Point, ProblemRecord, Record, RecordError,
    Row, Scope, StrategyRecord, SweepRecord, VERSION, WorkloadRecord,
};

const RELEASED: &str = include_str!("released/version-1.json");
const MAX_BYTES: u64 = 64 << 20;

type Edit = fn(&mut Record);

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
    let scope = Scope { command: "cargo bench".into(), finished: true, ..Scope::default() };
    Record { version: VERSION, scope, problems: vec![problem], ..Record::default() }
}

fn row(record: &mut Record) -> &mut Row {
    &mut record.problems[0].workloads[0].strategies[0]
}

fn counts(record: &mut Record) -> &mut Counts {
    row(record).counts.as_mut().unwrap()
}

/// Two problems, each with two workloads, each with two strategies and a parser, all counted.
fn wide() -> Record {
    let mut record = sample();
    let named = |name: &str| Row { name: name.into(), ..row(&mut sample()).clone() };
    let workload = |name: &str| WorkloadRecord {
        name: name.into(),
        strategies: vec![named("simd"), named("plain")],
        parsers: vec![named("vector")],
        ..WorkloadRecord::default()
    };
    let problem = |name: &str| ProblemRecord {
        name: name.into(),
        strategies: ["simd", "plain"]
            .map(|name| StrategyRecord { name: name.into(), ..Default::default() })
            .into(),
        workloads: vec![workload("random"), workload("spin")],
        ..ProblemRecord::default()
    };
    record.problems = vec![problem("ddr"), problem("marble")];
    record
}

fn edited(mut record: Record, edit: impl Fn(&mut Record)) -> Record {
    edit(&mut record);
    record
}

fn drop_counts(workload: &mut WorkloadRecord) {
    workload.strategies.iter_mut().chain(&mut workload.parsers).for_each(|row| row.counts = None);
}

/// As an unfiltered quick run leaves it.
fn quicken(record: &mut Record) {
    record.scope.quick = true;
    record.problems.iter_mut().for_each(|problem| drop_counts(&mut problem.workloads[1]));
}

fn notice(kind: NoticeKind, message: &str) -> Notice {
    Notice { kind, message: message.into(), next_step: String::new() }
}

/// The exit code, and all that is printed.
fn compare_texts(old: &str, new: &str, flags: &[&str]) -> (i32, String) {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("old.json"), old).unwrap();
    fs::write(dir.path().join("results.json"), new).unwrap();
    let mut command = cargo_bin_cmd!("triathlon");
    let output = command.current_dir(&dir).args(["compare", "old.json", "."]).args(flags).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Compares the sample with an edited copy.
fn compare(flags: &[&str], edit: impl Fn(&mut Record)) -> (i32, String) {
    compare_texts(&sample().to_json(), &edited(sample(), edit).to_json(), flags)
}

/// Compares the wide record with an edited copy.
fn compare_wide(flags: &[&str], edit: impl Fn(&mut Record)) -> (i32, String) {
    compare_texts(&wide().to_json(), &edited(wide(), edit).to_json(), flags)
}

#[track_caller]
fn expect((code, text): (i32, String), expected_code: i32, phrases: &[&str]) {
    assert_eq!(code, expected_code, "{text}");
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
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
    let version_0 = Record { version: 0, ..sample() }.to_json();
    let no_version = json.replacen("version", "edition", 1);
    let cuts = (0..json.len() - 1).step_by(7).map(|end| &json[..end]);
    for damaged in cuts.chain([r#"{"version": 1, "problems": []}"#, &version_0, &no_version, &zero_time]) {
        assert!(matches!(Record::from_json(damaged), Err(RecordError::Damaged(_))), "{damaged}");
    }
    assert!(matches!(Record::from_json("{\"version\": 9, \"problems\": 7}"), Err(RecordError::Newer(9))));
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

#[test]
fn an_unfinished_or_wrong_new_run_is_never_a_pass() {
    expect(compare_wide(&[], |_| {}), 0, &["0 of 12 instruction counts"]);
    expect(compare_wide(&[], |record| record.scope.finished = false), 2, &["unfinished"]);
    let stopped = |record: &mut Record| {
        record.scope.finished = false;
        record.problems.pop();
    };
    expect(compare_wide(&["--accept-inputs", "."], stopped), 2, &["stopped before", "marble/spin/simd"]);
    let wrong = |record: &mut Record| record.notices.push(notice(NoticeKind::Wrong, "`new` is wrong."));
    expect(compare_wide(&[], wrong), 2, &["`new` is wrong.", "wrong answer"]);
    // The change that mends a wrong strategy must be able to pass.
    expect(compare_texts(&edited(wide(), wrong).to_json(), &wide().to_json(), &[]), 0, &["`new` is wrong."]);
}

#[test]
fn every_missing_count_is_listed_and_outranks_a_regression() {
    let result = compare_wide(&[], |record| {
        counts(record).instructions *= 2.0;
        record.problems.iter_mut().flat_map(|problem| &mut problem.workloads).skip(1).for_each(drop_counts);
    });
    for workload in ["ddr/spin", "marble/random", "marble/spin"] {
        for name in ["simd", "plain", "parse-vector"] {
            assert!(result.1.contains(&format!("{workload}/{name}")), "{}", result.1);
        }
    }
    expect(result, 2, &["REGRESSION", "9 figures could not be judged"]);
}

#[test]
fn changed_or_vanished_inputs_need_acceptance() {
    let edits: [Edit; 4] = [
        |record| record.problems[1].workloads[1].input_hash = "1".into(),
        |record| record.problems[1].workloads[1].parsers[0].counts.as_mut().unwrap().input_hash = "1".into(),
        |record| drop(record.problems[1].workloads.pop()),
        |record| drop(record.problems.pop()),
    ];
    for edit in edits {
        expect(compare_wide(&[], edit), 2, &["marble/spin/parse-vector", "--accept-inputs"]);
        expect(compare_wide(&["--accept-inputs", "^ddr/"], edit), 2, &[]);
        let accept = ["--accept-inputs", "^marble/(spin|random)$"];
        expect(compare_wide(&accept, edit), 0, &["accepted", "marble/spin/parse-vector"]);
    }
    expect(compare_wide(&["--accept-inputs", "("], |_| {}), 2, &["--accept-inputs"]);
}

#[test]
fn acceptance_excuses_nothing_but_inputs() {
    let all = ["--accept-inputs", "."];
    let change_inputs = |record: &mut Record| counts(record).input_hash = "1".into();
    expect(compare(&all, change_inputs), 0, &["accepted"]);
    expect(compare(&all, |record| counts(record).instructions *= 2.0), 1, &["REGRESSION"]);
    expect(compare_wide(&all, |record| row(record).counts = None), 2, &["ddr/random/simd"]);
    let also_the_compiler = |record: &mut Record| {
        change_inputs(record);
        record.build.compiler = "rustc 2".into();
    };
    expect(compare(&all, also_the_compiler), 2, &["the compiler differs"]);
}

#[test]
fn a_removed_strategy_is_told_from_a_missing_row() {
    let drop_rows = |record: &mut Record| {
        record.problems[0].workloads.iter_mut().for_each(|workload| workload.strategies.truncate(1));
    };
    expect(compare_wide(&[], drop_rows), 2, &["no row", "ddr/random/plain", "ddr/spin/plain"]);
    expect(compare_wide(&[], |record| record.problems[0].workloads[0].parsers.clear()), 2, &["no row"]);
    let mut without = edited(wide(), drop_rows);
    without.problems[0].strategies.truncate(1);
    let (with, without) = (wide().to_json(), without.to_json());
    expect(compare_texts(&with, &without, &["--times"]), 0, &["removed:\n  ddr/random/plain"]);
    expect(compare_texts(&without, &with, &["--times"]), 0, &["added:\n  ddr/random/plain"]);
}

#[test]
fn a_filter_excuses_only_what_it_leaves_out() {
    for (filter, code) in [("^ddr/", 0), ("ddr|marble/spin/plain", 2), ("(", 2)] {
        let only_ddr = |record: &mut Record| {
            record.scope.filter = Some(filter.into());
            record.problems.pop();
        };
        expect(compare_wide(&[], only_ddr), code, &[]);
    }
}

#[test]
fn an_exact_filter_of_version_1_is_a_whole_name() {
    let mut old = sample();
    let longer = Row { name: "simd-wide".into(), ..row(&mut old).clone() };
    old.problems[0].workloads[0].strategies.push(longer);
    for (switches, code) in [("--quick --exact", 0), ("--quick", 2)] {
        let mut new = Record { version: 1, ..sample() };
        new.scope.command = format!("cargo bench -- {switches} ddr/random/simd");
        new.scope.filter = Some("ddr/random/simd".into());
        expect(compare_texts(&old.to_json(), &new.to_json(), &[]), code, &["ddr/random/simd-wide"]);
    }
}

#[test]
fn a_quick_run_owes_counts_on_first_workloads_or_on_all_that_its_filter_names() {
    expect(compare_wide(&[], quicken), 0, &["0 of 6", "outside the new run's scope"]);
    let spoilers: [Edit; 3] = [
        |record| record.scope.filter = Some("/".into()),
        |record| drop_counts(&mut record.problems[1].workloads[0]),
        |record| drop(record.problems[1].workloads.pop()),
    ];
    for spoil in spoilers {
        let new = edited(edited(wide(), quicken), spoil);
        expect(compare_texts(&wide().to_json(), &new.to_json(), &[]), 2, &["NOT JUDGED"]);
    }
}

#[test]
fn a_study_owes_times_only() {
    let study = |record: &mut Record| {
        record.scope.command = "triathlon study --out DIR".into();
        row(record).counts = None;
    };
    expect(compare(&["--times"], study), 0, &["0 of 1"]);
    expect(compare(&[], study), 2, &["nothing is comparable"]);
    expect(compare(&["--times"], |record| row(record).counts = None), 2, &["no count"]);
}

#[test]
fn times_must_all_be_judged_when_asked_for() {
    let quick = edited(wide(), quicken);
    let edits: [Edit; 4] = [
        |record| record.machine.processor = "another".into(),
        |record| record.problems[0].workloads[1].strategies[0].threads = 8,
        |record| record.problems[0].workloads[1].input_hash = "1".into(),
        |record| record.problems[0].workloads[1].strategies.clear(),
    ];
    for edit in edits {
        let (old, new) = (quick.to_json(), edited(quick.clone(), edit).to_json());
        expect(compare_texts(&old, &new, &[]), 0, &["Times not compared"]);
        expect(compare_texts(&old, &new, &["--times"]), 2, &["Times NOT JUDGED", "ddr/spin/simd"]);
    }
}

#[test]
fn what_a_narrower_old_record_lacks_is_named() {
    let mut old = edited(wide(), quicken);
    old.scope.finished = false;
    old.problems.pop();
    let phrases = ["(unfinished)", "nothing to compare them with", "ddr/spin/simd", "marble/spin/simd"];
    expect(compare_texts(&old.to_json(), &wide().to_json(), &[]), 0, &phrases);
}

#[test]
fn noise_in_either_record_is_shown_as_plain_text() {
    let [old, new] = ["Old noise.", "New\u{1b}[2J noise."]
        .map(|message| Record { notices: vec![notice(NoticeKind::Noise, message)], ..sample() }.to_json());
    expect(compare_texts(&old, &new, &[]), 0, &["warning: Old noise.", "warning: New?[2J noise."]);
}

#[test]
fn the_released_record_loads_whole() {
    let record =
        Record::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/version-1.json")).unwrap();
    assert!(record.to_json() == RELEASED);
    let csv = include_str!("released/version-1.csv");
    assert!(record.has_csv(csv.as_bytes()) && !record.has_csv(csv.replacen("spin", "edited", 1).as_bytes()));
}

#[test]
fn the_released_record_compares_with_one_that_has_passes() {
    let mut new = Record::from_json(RELEASED).unwrap();
    (new.version, new.isolation, new.passes) =
        (VERSION, Isolation::ShuffledLayouts, vec![Pass::default(); 8]);
    new.problems[0].sweeps.clear();
    let workload = &mut new.problems[0].workloads[0];
    (workload.control, workload.floor_ns, workload.replays) = (None, None, Vec::new());
    (workload.strategy_levels, workload.parser_levels) = Default::default();
    for row in workload.strategies.iter_mut().chain(&mut workload.parsers) {
        row.samples_ns = vec![row.time_ns.value; 8];
    }
    let phrases = ["all in one process", "8 passes, each in fresh processes with a shuffled", "0 of 8"];
    expect(compare_texts(RELEASED, &new.to_json(), &["--times"]), 0, &phrases);
    expect(compare_texts(&new.to_json(), RELEASED, &["--times"]), 0, &phrases);
    counts(&mut new).instructions *= 1.1;
    expect(compare_texts(RELEASED, &new.to_json(), &[]), 1, &["1 of 4"]);
}

#[test]
fn unknown_fields_are_ignored_everywhere() {
    fn add_fields(value: &mut Value) {
        value.as_array_mut().into_iter().flatten().for_each(add_fields);
        if let Some(fields) = value.as_object_mut() {
            fields.values_mut().for_each(add_fields);
            fields.insert("added_later".into(), json!({ "list": [1, null] }));
        }
    }
    let mut later = serde_json::from_str(RELEASED).unwrap();
    add_fields(&mut later);
    let later = later.to_string();
    assert!(Record::from_json(&later).unwrap() == Record::from_json(RELEASED).unwrap());
    expect(compare_texts(RELEASED, &later, &["--times"]), 0, &["0 of 8"]);
}

#[test]
fn other_json_is_not_called_damaged() {
    let printed = |arguments: &[&str]| {
        let output = cargo_bin_cmd!("triathlon").args(arguments).write_stdin("1 0").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let (list, solve) = (printed(&["list", "--json"]), printed(&["solve", "ddr", "--json"]));
    let rank =
        r#"{"problem": "ddr", "input": "ddr/random", "layout_floor": 0.03, "notices": [], "rows": []}"#;
    let race = r#"{"verdict": "accepted", "passed": 3, "timing": {}}"#;
    for other in [&list, &solve, rank, race, "{}", "[2]", "7", r#"{"version": "1.0.0"}"#, "problem,input\n"] {
        let result = compare_texts(RELEASED, other, &[]);
        assert!(!result.1.contains("damaged"), "{}", result.1);
        expect(result, 2, &["not a record", "cargo bench"]);
    }
}

#[test]
fn a_file_is_read_up_to_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("\u{feff}{RELEASED}")).unwrap();
    assert_eq!(Record::load(file.path()).unwrap().version, 1);
    file.as_file().set_len(0).unwrap();
    file.as_file().set_len(MAX_BYTES).unwrap();
    assert!(matches!(Record::load(file.path()).unwrap_err().fault, RecordError::NotARecord(_)));
    file.as_file().set_len(MAX_BYTES + 1).unwrap();
    assert!(Record::load(file.path()).unwrap_err().to_string().contains("at most 64 MiB"));
}

#[cfg(unix)]
#[test]
fn an_endless_stream_is_refused_at_its_first_fault_or_at_the_limit() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    const CHUNK: usize = 64 << 10;
    // Pipes and buffers hold a little more than the program has looked at.
    const SLACK: u64 = 2 << 20;
    for (byte, most, phrase) in [(0, 0, "not JSON"), (b'y', 0, "not JSON"), (b' ', MAX_BYTES, "64 MiB")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triathlon"));
        command.args(["compare", "/dev/stdin", "/dev/stdin"]).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut pipe, chunk) = (child.stdin.take().unwrap(), vec![byte; CHUNK]);
        let refused = (0..most + SLACK).step_by(CHUNK).any(|_| pipe.write_all(&chunk).is_err());
        drop(pipe);
        let output = child.wait_with_output().unwrap();
        assert!(refused, "it kept reading {byte:?}");
        expect((output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap()), 2, &[phrase]);
    }
}

#[test]
fn implausibly_long_lists_are_refused_with_their_limit() {
    fn sweep(curves: usize, points: usize) -> SweepRecord {
        let curve = Curve { points: vec![Point::default(); points], ..Curve::default() };
        SweepRecord { curves: vec![curve; curves], ..SweepRecord::default() }
    }
    let edits: [(Edit, &str); 6] = [
        (|record| record.problems[0].workloads[0].strategies.resize(257, Row::default()), "256 rows"),
        (|record| record.problems[0].sweeps.push(sweep(65, 1)), "64 curves"),
        (|record| record.problems[0].sweeps.push(sweep(1, 1_001)), "1,000 points"),
        (|record| record.problems[0].sweeps.push(sweep(64, 20)), "50,000,000 steps"),
        (|record| record.passes = vec![Pass::default(); 1_001], "1,000 passes"),
        (|record| row(record).name = "x".repeat(1_025), "1,024 bytes"),
    ];
    for (edit, limit) in edits {
        let error = Record::from_json(&edited(sample(), edit).to_json()).unwrap_err();
        assert!(matches!(&error, RecordError::TooLarge(message) if message.contains(limit)), "{error}");
    }
}

#[test]
fn floor_samples_must_match_the_passes_even_without_their_median() {
    let mut record = Record { passes: vec![Pass::default(); 2], ..sample() };
    row(&mut record).samples_ns = vec![1.0; 2];
    assert!(Record::from_json(&record.to_json()).is_ok());
    record.problems[0].workloads[0].floor_samples_ns = vec![1.0];
    assert!(matches!(Record::from_json(&record.to_json()), Err(RecordError::Damaged(_))));
}
