//! Ranking and the study: what they check, record and refuse. Nothing is asserted of a time.
#![cfg(feature = "cli")]

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use triathlon::batch::Layout;
use triathlon::catalog::{AnyProblem, Lineup, fingerprint};
use triathlon::ddr::{Ddr, Song};
use triathlon::measure::{self, Error, Input, Plan, Study};
use triathlon::problem::{Idea, Problem, Strategy, Workload};
use triathlon::record::{NoticeKind, Record};
use triathlon::{PROBLEMS, threads, vector};

/// Right for so many calls, and wrong from then on.
struct Tiring(AtomicUsize, usize);

impl Strategy<Ddr> for Tiring {
    fn idea(&self) -> Idea {
        Idea { name: "tiring", size_limit: Some(100_000), ..Idea::PLAIN }
    }

    fn solve(&self, song: &Song) -> u32 {
        Ddr::reference(song) + u32::from(self.0.fetch_add(1, Relaxed) >= self.1)
    }
}

fn with_tiring(right_calls: usize) -> Lineup<Ddr> {
    Lineup::new().with(Box::leak(Box::new(Tiring(AtomicUsize::new(0), right_calls))))
}

/// Runs a study, and returns every record that it saved.
fn study(plan: &Plan) -> (Result<Record, Error>, Vec<Record>) {
    let mut saved = Vec::new();
    let study =
        Study { plan, command: String::new(), filter: None, instruments: Vec::new(), notices: Vec::new() };
    let outcome = study.run(|record| {
        saved.push(Record::from_json(&record.to_json())?);
        Ok(())
    });
    (outcome, saved)
}

#[test]
fn a_wrong_answer_stops_a_ranking_even_after_the_check() {
    let input = Input::text("song", "1 2 2 4 0".into(), Layout::Single);
    for (right_calls, words) in [(0, "expected 8, found 9"), (5, "disagree while timed")] {
        let lineup = with_tiring(right_calls);
        let error = measure::rank(&lineup, &input, &lineup.strategies()).unwrap_err();
        assert!(
            matches!(&error, Error::Wrong { fault, .. } if fault.contains("tiring") && fault.contains(words)),
            "{error}"
        );
    }
}

#[test]
fn a_strategy_is_left_out_beyond_its_limit() {
    let (lineup, input) = (with_tiring(0), Input::text("song", "1 ".repeat(100_001) + "0", Layout::Single));
    let strategies = lineup.strategies();
    let last_two = &strategies[strategies.len() - 2..];
    let ranking = measure::rank(&lineup, &input, last_two).unwrap();
    assert_eq!(ranking.workload.strategies.len(), 1);
    assert!(
        ranking
            .notices
            .iter()
            .any(|notice| notice.kind == NoticeKind::Skipped && notice.message.contains("tiring"))
    );
    assert!(matches!(measure::rank(&lineup, &input, &last_two[1..]), Err(Error::Nothing(_))));
}

#[test]
fn a_stopped_study_has_saved_what_came_before() {
    let lineup = with_tiring(0);
    let (outcome, saved) =
        study(&Plan::new(&[&lineup], true, |name| ["ddr/random/rolling", "ddr/spin/tiring"].contains(&name)));
    assert!(matches!(outcome, Err(Error::Wrong { input, .. }) if input == "ddr/spin"));
    let last = saved.last().unwrap();
    assert!(!last.scope.finished && last.scope.quick);
    assert_eq!(
        last.problems[0].workloads.iter().map(|workload| &workload.name).collect::<Vec<_>>(),
        ["random"]
    );
}

#[test]
fn a_study_records_what_its_filter_selects() {
    let chosen = ["marble/keys/enum", "marble/keys/table", "marble/keys/parse-vector"];
    let plan = Plan::new(PROBLEMS, true, |name| chosen.contains(&name));
    assert_eq!(plan.benchmarks(), chosen);
    let record = study(&plan).0.unwrap();
    let ([problem], true) = (&record.problems[..], record.scope.finished) else { panic!("{record:?}") };
    let [keys] = &problem.workloads[..] else { panic!("{problem:?}") };
    assert_eq!(
        (keys.strategies.len(), keys.pairs.len(), keys.replays.len(), keys.parsers.len()),
        (2, 1, 2, 1)
    );
    assert_eq!(keys.parser_levels.len(), vector::levels().count() - 1);
    assert!(keys.control.is_some() && keys.floor_ns.is_some());
    let generated = plan.heats[0].workload.generate(Workload::SEED, keys.size, keys.cases);
    assert_eq!(keys.input_hash, fingerprint(&generated));
    assert!(!record.to_json().contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
fn a_sweep_drops_a_strategy_at_its_limit_and_a_quick_plan_has_none() {
    let (lineup, selects) = (with_tiring(usize::MAX), |name: &str| name == "ddr/sweep/length/tiring");
    assert!(Plan::new(&[&lineup], true, selects).benchmarks().is_empty());
    let record = study(&Plan::new(&[&lineup], false, selects)).0.unwrap();
    let [curve] = &record.problems[0].sweeps[0].curves[..] else { panic!("{record:?}") };
    assert_eq!((curve.points[0].x, curve.points.last().unwrap().x), (10, 100_000));
}

#[test]
fn thread_sweeps_need_threads() {
    let planned = |count| {
        threads::with_count(count, || {
            Plan::new(PROBLEMS, false, |name| name.contains("/threads-batch/")).benchmarks()
        })
    };
    assert_eq!((planned(1).len(), planned(2).len()), (0, PROBLEMS.len()));
}

#[test]
fn rank_prints_json_and_warns_of_a_small_file() {
    let mut rank = cargo_bin_cmd!("triathlon");
    rank.args(["rank", "ddr", "-", "--strategy", "rolling,top-down", "--json"]);
    let output = rank.write_stdin("1 2 2 4 0").assert().success().get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("by heart"));
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [first, second] = &json["rows"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!(first["ratio"], 1.0);
    let figures =
        ["ratio_low", "ratio", "ratio_high", "parse_ns", "solve_ns"].map(|key| second[key].as_f64().unwrap());
    assert!(figures[..3].is_sorted() && figures[1] >= 1.0, "{json}");

    let output = rank.write_stdin("1 2\n7 0").assert().code(2).get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard input, line 2"));
}

#[test]
fn study_overwrites_nothing_of_anyone_elses() {
    for name in ["index.html", "results.json", "results.csv"] {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join(name), "mine").unwrap();
        cargo_bin_cmd!("triathlon").args(["study", "--quick", "--out"]).arg(dir.path()).assert().code(2);
        assert_eq!(fs::read_to_string(dir.path().join(name)).unwrap(), "mine");
    }
}
