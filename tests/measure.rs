//! Ranking from the library, in the caller's own process, and the plan for the built-in problems.
//! Nothing is asserted of a time.
#![cfg(feature = "cli")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use triathlon::batch::Layout;
use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::ddr::{Ddr, Song};
use triathlon::measure::{self, Error, Input, Plan};
use triathlon::problem::{Idea, Problem, Strategy};
use triathlon::record::Isolation;
use triathlon::{PROBLEMS, threads};

/// Right on its first `right_calls` songs, and wrong from then on.
struct Tiring {
    name: &'static str,
    calls: AtomicUsize,
    right_calls: usize,
}

impl Strategy<Ddr> for Tiring {
    fn idea(&self) -> Idea {
        Idea { name: self.name, ..Idea::PLAIN }
    }

    fn solve(&self, song: &Song) -> u32 {
        Ddr::reference(song) + u32::from(self.calls.fetch_add(1, Relaxed) >= self.right_calls)
    }
}

/// Ranks the last built-in strategy and an added one.
fn rank(name: &'static str, right_calls: usize) -> Result<measure::Ranking, Error> {
    let lineup =
        Lineup::<Ddr>::new().with(Box::leak(Box::new(Tiring { name, calls: 0.into(), right_calls })));
    let strategies = lineup.strategies();
    let input = Input::text("song", "1 2 2 4 0".into(), Layout::Single);
    measure::rank(&lineup, &input, &strategies[strategies.len() - 2..])
}

#[test]
fn a_strategy_from_outside_is_ranked_and_the_verdict_says_how_far_it_holds() {
    let ranking = rank("mine", usize::MAX).unwrap();
    assert_eq!((ranking.isolation, ranking.workload.strategies.len()), (Isolation::OneProcess, 2));
    assert!(ranking.workload.strategies.iter().all(|row| row.first_call.is_none()));
    assert!(ranking.verdict().is_some() && ranking.to_string().contains("for this build, in one process"));
}

#[test]
fn a_wrong_strategy_or_a_name_that_is_taken_is_an_error() {
    let wrong = rank("mine", 0).unwrap_err();
    assert!(matches!(wrong, Error::Wrong { .. }));
    assert_eq!(wrong.to_string(), "on song, `mine` is wrong on case 1: expected 8, found 9");
    assert!(rank("rolling", usize::MAX).unwrap_err().to_string().contains("two strategies are named"));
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
    rank.args(["rank", "ddr", "-", "--strategy", "rolling,top-down,rolling", "--json"]);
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

/// Cut from its file, such a song looks like a batch's closing mark.
#[test]
fn an_empty_song_in_a_batch_is_ranked_like_any_other() {
    let mut rank = cargo_bin_cmd!("triathlon");
    rank.args(["rank", "ddr", "-", "--batch", "--strategy", "rolling", "--json"]);
    let output = rank.write_stdin("0\n1 0\n0\n0\n").assert().success().get_output().clone();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["cases"], 3);
    rank.write_stdin("0\n").assert().code(2);
}
