//! Several runs side by side.

use crate::made_up::{SWAPPED, USUAL, noisy, record, usual};
use crate::site::{Site, between, check_links};

#[test]
fn a_change_of_ranking_is_shown_where_it_is() {
    let mut other = record(USUAL, SWAPPED);
    other.machine.processor = "Oat Burner 3".into();
    Site::of(&[usual(), other])
        .says("index.html", "The ranking changes on 1 of 2 shared workloads: race hill.")
        .says("index.html", "trot is faster than walk in run 1 (4.00×), but slower in run 2 (4.00×).")
        .says("index.html", "flat: the ranking holds")
        .says("index.html", "Run 2 Oat Burner 3 ")
        .says("run-2/index.html", "It depends on the workload.");
}

#[test]
fn a_swap_within_the_noise_is_no_change() {
    let runs = [[1005.0, 1000.0, 10.0], [1000.0, 1005.0, 10.0]].map(|times| record(times, times));
    Site::of(&runs).says("index.html", "The ranking holds");
}

#[test]
fn ratios_that_disagree_are_marked_although_the_ranking_holds() {
    Site::of(&[usual(), record(USUAL, [6000.0, 2000.0, 100.0])])
        .says("index.html", "slower in another. Between the runs, 2 of 6 ratios disagree")
        .says("index.html", "hill: the ranking holds; 2 of 3 ratios disagree, by 33%")
        .says("index.html", "The ranking holds, but not every ratio does")
        .says("index.html", "on race hill: 4.00× in run 1 and 3.00× in run 2.")
        .says("index.html", "walk over trot4.00× (3.96–4.04)3.00× (2.97–3.03)")
        .omits("index.html", "trot over gallop")
        .omits("index.html", "flat: the ranking holds;");
    Site::of(&[usual(), record(USUAL, [8040.0, 2000.0, 100.0])])
        .omits("index.html", "disagree")
        .omits("index.html", "not every ratio");
}

#[test]
fn three_runs_are_each_named_on_their_side_of_a_change() {
    let mut quick = record(USUAL, [4000.0, 2000.0, 100.0]);
    (quick.scope.quick, quick.scope.finished) = (true, false);
    let site = Site::of(&[noisy(), record(USUAL, SWAPPED), quick]);
    check_links(site.dir());
    site.says("index.html", "in run 1 (4.00×) and run 3 (2.00×), but slower in run 2 (4.00×).")
        .says("index.html", "by a factor of 4 to a factor of 16")
        .says("run-1/race.steps.html", "Noise may have")
        .omits("run-2/race", "Noise may have")
        .says("run-3/race.source.html", "This run did not finish. This is a quick run.");
}

#[test]
fn no_ranking_holds_where_no_pair_was_timed_twice() {
    let mut other = usual();
    other.problems[0].workloads.iter_mut().for_each(|workload| workload.strategies.truncate(1));
    other.derive();
    Site::of(&[usual(), other])
        .says("index.html", "no two strategies in common")
        .omits("index.html", "ranking holds");
}

#[test]
fn different_inputs_and_missing_workloads_are_pointed_out() {
    let mut other = usual();
    other.problems[0].workloads.truncate(1);
    other.problems[0].workloads[0].input_hash = "another".into();
    Site::of(&[usual(), other])
        .says("index.html", "inputs that differ")
        .says("index.html", "hill: timed in one run only");
}

#[test]
fn a_strategy_keeps_its_mark_in_a_run_that_lacks_another() {
    let mut other = usual();
    other.problems[0].strategies.remove(0);
    let site = Site::of(&[usual(), other]);
    let mark = |page, name| {
        let (page, start) = (site.read(page), format!("id=\"strategy-{name}\""));
        between(&page, &start, "</svg>").next().unwrap().to_owned()
    };
    assert_eq!(mark("run-1/race.source.html", "gallop"), mark("run-2/race.source.html", "gallop"));
    assert_ne!(mark("run-1/race.source.html", "gallop"), mark("run-1/race.source.html", "trot"));
}
