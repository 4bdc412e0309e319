//! Why a step loses, and the ways to a step's page.

use triathlon_record::{Count, Record};

use crate::made_up::{SWAPPED, USUAL, changed, record, row, steady, usual};
use crate::site::{Site, check_links};

const REASON: &str = "the rider must rise";

fn explained(mut record: Record) -> Record {
    for step in record.problems[0].strategies.iter_mut().flat_map(|strategy| &mut strategy.step) {
        (step.costs, step.loses_because) = (Some(Count::Instructions), Some(REASON.into()));
    }
    record
}

#[test]
fn a_loss_gets_its_reason_where_the_count_and_the_time_both_rose() {
    Site::of(&[explained(record(SWAPPED, SWAPPED))])
        .says("race.html", &format!("slower than walk, because {REASON}."));
    Site::of(&[explained(record(USUAL, SWAPPED))]).says(
        "race.html",
        &format!("On hill this step loses: trot is 4.00× (3.96–4.05) slower than walk, because {REASON}."),
    );
    let wins_with_more = changed(|record| row(record, "trot").counts.as_mut().unwrap().instructions = 1e9);
    Site::of(&[explained(wins_with_more)]).omits("race", REASON).omits("race", "The counts show");
}

#[test]
fn otherwise_a_loss_gets_what_the_counts_show() {
    Site::of(&[record(SWAPPED, SWAPPED)])
        .says("race.html", "The counts show more instructions (56k against 14k).");
    let mut record = explained(record(SWAPPED, SWAPPED));
    let mut site = |instructions, branch_misses| {
        let counts = row(&mut record, "trot").counts.as_mut().unwrap();
        (counts.instructions, counts.branch_misses) = (instructions, branch_misses);
        Site::of(std::slice::from_ref(&record))
    };
    site(14_100.0, 900.0)
        .omits("race", REASON)
        .says("race.html", "The counts show more simulated branch misses (900 against 0).");
    site(14_100.0, 2.0).omits("race", REASON).says("race.html", "No count rises enough to explain that.");
    row(&mut record, "trot").counts = None;
    Site::of(&[record]).omits("race", REASON).says("race.html", "This run has no counts to explain that.");
}

#[test]
fn a_loss_needs_the_time_to_rise_at_the_counted_level() {
    let slow = [8000.0, 2000.0, 4000.0];
    let mut record = explained(record(slow, USUAL));
    Site::of(std::slice::from_ref(&record)).says("race.html", REASON);
    record.problems[0].workloads[0].strategy_levels[0].samples_ns = steady(500.0);
    record.derive();
    Site::of(&[record]).omits("race", REASON).says("race.html", "The counts at avx2 show more instructions");
}

#[test]
fn the_answer_each_step_and_each_listing_lead_to_the_two_side_by_side() {
    let site = Site::of(&[usual()]);
    let links =
        |page, step| site.read(page).matches(&format!("href=\"race.steps.html#step-{step}\"")).count();
    assert_eq!([links("race.html", 1), links("race.html", 2)], [2, 1]);
    assert_eq!([links("race.source.html", 1), links("race.source.html", 2)], [2, 2]);
    assert!(site.read("race.workloads.html").contains("href=\"race.source.html#strategy-trot\""));
}

#[test]
fn a_page_with_nothing_to_show_is_neither_written_nor_linked() {
    let mut record = usual();
    record.problems[0].sweeps.clear();
    record.problems[0].strategies.iter_mut().for_each(|strategy| strategy.step = None);
    let site = Site::of(&[record]);
    assert!(!site.has("race.steps.html") && !site.has("race.sweeps.html"));
    check_links(site.dir());
}
