//! The text follows the figures.

use crate::made_up::{BECAUSE, SWAPPED, USUAL, record, row, steady, usual};
use crate::site::{Site, between, without_tags};

#[test]
fn the_front_page_answers_with_a_ratio_and_its_interval() {
    Site::of(&[usual()])
        .says("index.html", "trot is faster on every workload timed, by 4.00× (3.96–4.04)")
        .says("index.html", "gallop solves a case in 100 ns, 80.0× (79.2–80.8) faster than walk")
        .says(
            "index.html",
            "With parsing that is 400 ns, or 8.00× the floor: the time merely to read the text",
        )
        .says("index.html", "Hay Burner 2")
        .says("index.html", "0123456")
        .says("race", "People usually write it as walk")
        .says("race", BECAUSE[0]);
}

#[test]
fn with_the_winners_swapped_the_text_follows() {
    Site::of(&[record(SWAPPED, SWAPPED)])
        .says("index.html", "walk is faster on every workload")
        .omits("index.html", "trot is faster")
        .says("race", "this step loses: trot is 4.00× (3.96–4.05) slower than walk")
        .omits("race", BECAUSE[0])
        .says("race", BECAUSE[1]);
}

#[test]
fn an_answer_that_depends_on_the_workload_says_so() {
    Site::of(&[record(SWAPPED, USUAL)])
        .says(
            "index.html",
            "It depends on the workload. walk is faster on flat, by 4.00× (3.96–4.05). trot is faster on hill",
        )
        .says(
            "race",
            &format!("It pays on hill, where it is 4.00× (3.96–4.04) faster than walk, because {}.", BECAUSE[0]),
        );
}

#[test]
fn a_gap_within_the_noise_has_no_winner() {
    let close = [1005.0, 1000.0, 5000.0];
    Site::of(&[record(close, close)])
        .says("index.html", "Too close to call.")
        .omits("index.html", "faster than")
        .says("race", "trot and walk share the lead on every workload")
        .omits("race", BECAUSE[0]);
    Site::of(&[record(USUAL, close)]).says(
        "index.html",
        "trot is faster on flat, by 4.00× (3.96–4.04). The two are not separated on hill",
    );
}

#[test]
fn an_explanation_needs_its_count_to_fall() {
    let mut record = usual();
    row(&mut record, "trot").counts.as_mut().unwrap().instructions = 1e9;
    Site::of(&[record.clone()]).says("race", "faster than walk.").omits("race", BECAUSE[0]);
    row(&mut record, "trot").counts = None;
    Site::of(&[record]).omits("race", BECAUSE[0]);
}

#[test]
fn an_explanation_needs_the_time_to_fall_at_the_counted_level() {
    let mut record = usual();
    record.problems[0].workloads[0].strategy_levels[0].samples_ns = steady(9000.0);
    record.derive();
    Site::of(&[record.clone()]).omits("race", BECAUSE[1]).says("race", "goes from 2.00 µs to 9.00 µs");
    record.problems[0].workloads[0].strategy_levels.clear();
    Site::of(&[record]).omits("race", BECAUSE[1]);
}

#[test]
fn counts_share_a_row_only_with_the_time_of_their_level() {
    let page = Site::of(&[usual()]).read("race.workloads.html");
    let table = between(&page, "<table class=\"sortable\">", "</table>").next().unwrap();
    let rows: Vec<_> = between(table, "<tr", "</tr>")
        .map(|row| between(row, "<td", "</td>").map(without_tags).collect::<Vec<_>>())
        .collect();
    assert_eq!([&rows[1][0], &rows[1][5]], ["100 ns", "–"]);
    assert_eq!([&rows[2][0], &rows[2][5]], ["300 ns", "700"]);
    assert_eq!(table.matches("simulated").count(), 2);
}

#[test]
fn sweeps_levels_and_replays_are_described_from_their_figures() {
    Site::of(&[usual()])
        .says(
            "race",
            "At the low end (furlongs: 1), walk leads, 4.00× (4.00–4.00) faster than trot. At the high end (furlongs: 100), trot leads",
        )
        .says("race", "100 threads are 40.0× (40.0–40.0) slower than 1")
        .says("race", "avx512 is 3.00× (3.00–3.00) faster than avx2")
        .says("race", "Replaying flatters walk the most: it looks 5.00× (4.95–5.05) faster")
        .says("race", "75% on flat");
}

#[test]
fn the_ends_of_a_sweep_claim_no_more_than_their_intervals() {
    let mut record = usual();
    for sweep in &mut record.problems[0].sweeps {
        sweep.curves[1].points[1].samples_ns[..4].fill(900.0);
    }
    record.derive();
    Site::of(&[record])
        .says("race", "(furlongs: 100), trot shares the lead: it is not separated from walk.")
        .omits("race", "(furlongs: 100), trot leads")
        .omits("race", "Threads pay");
}
