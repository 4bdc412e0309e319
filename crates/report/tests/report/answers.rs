//! A headline answer, and what limits it.

use triathlon_record::Record;
use triathlon_report::update_readme;

use crate::made_up::{SWAPPED, Times, USUAL, changed, record, row, steady, usual};
use crate::site::{MARKERS, Site, between};

/// `gallop` is a variant of `family`.
fn with_variant(family: &str, flat: Times, hill: Times) -> Record {
    let mut record = record(flat, hill);
    record.problems[0].strategies[2].family = Some(family.into());
    record
}

#[test]
fn a_variant_of_the_loser_that_wins_reverses_the_answer() {
    let record = with_variant("walk", USUAL, [8000.0, 2000.0, 3000.0]);
    let site = Site::of(std::slice::from_ref(&record));
    for page in ["index.html", "race.html"] {
        site.says(page, "trot is faster on every workload timed").says(
            page,
            "gallop, a variant of walk, reverses the answer: it is faster than trot on flat, by 20.0× (20.0–20.0).",
        );
    }
    site.put("README.md", MARKERS);
    update_readme(&record, site.dir(), &site.dir().join("README.md")).unwrap();
    assert!(site.read("README.md").contains("`gallop`, a variant of `walk`, reverses"));
}

#[test]
fn so_does_a_variant_of_the_winner_that_loses() {
    Site::of(&[with_variant("trot", USUAL, [8000.0, 2000.0, 16_000.0])]).says(
        "index.html",
        "gallop, a variant of trot, reverses the answer: it is slower than walk on hill, by 2.00×",
    );
}

#[test]
fn a_variant_that_agrees_or_ties_reverses_nothing() {
    let ties = [8000.0, 2000.0, 2000.0];
    let pair_ties = [1005.0, 1000.0, 100.0];
    let records = [usual(), with_variant("trot", USUAL, USUAL), with_variant("walk", ties, pair_ties)];
    for record in records {
        Site::of(&[record]).omits("index.html", "reverse").omits("index.html", "family");
    }
}

#[test]
fn where_both_families_have_a_faster_variant_those_two_are_compared() {
    let mut record = with_variant("walk", USUAL, USUAL);
    let problem = &mut record.problems[0];
    let mut canter = problem.strategies[2].clone();
    (canter.name, canter.family) = ("canter".into(), Some("trot".into()));
    problem.strategies.push(canter);
    let mut timed = problem.workloads[0].strategies[0].clone();
    (timed.name, timed.samples_ns) = ("canter".into(), steady(50.0));
    problem.workloads[0].strategies.push(timed);
    record.derive();
    Site::of(&[record]).says(
        "index.html",
        "Of each family’s fastest, canter is faster than gallop on flat, by 2.00× (2.00–2.00).",
    );
}

#[test]
fn the_first_call_reverses_the_answer_only_if_it_is_separated_the_other_way() {
    let site = |time| {
        Site::of(&[changed(|record| row(record, "trot").first_call.as_mut().unwrap().samples_ns.fill(time))])
    };
    site(50_000.0).says(
        "index.html",
        "The first call reverses the answer: in a fresh process, walk is faster on flat, by 5.00×",
    );
    site(10_000.0).omits("index.html", "first call");
}

#[test]
fn a_headline_says_what_its_workloads_are_and_where_the_pair_swap() {
    let mut record = usual();
    record.problems[0].workloads[1].summary = "a steep climb".into();
    record.problems[0].sweeps[0].summary = "Dry turf.".into();
    let site = Site::of(std::slice::from_ref(&record));
    for page in ["index.html", "race.html"] {
        site.says(page, "hill A steep climb.")
            .says(page, "Dry turf: trot overtakes walk between 1 and 100 furlongs.");
    }
    record.problems[0].sweeps[0].curves[1].points[1].samples_ns = steady(400.0);
    record.derive();
    Site::of(&[record]).omits("index.html", "overtakes").omits("index.html", "Dry turf");
}

#[test]
fn the_floor_is_shown_only_where_reading_the_text_is_the_limit() {
    let slow = [8000.0, 2000.0, 1000.0];
    Site::of(&[record(slow, slow)])
        .says("index.html", "With parsing that is 1.30 µs.")
        .omits("index.html", "floor");
    assert_eq!(Site::of(&[record(slow, USUAL)]).text("index.html").matches("floor").count(), 1);
}

#[test]
fn a_problem_leads_with_the_answer_the_climb_and_the_choice() {
    let mut record = record(SWAPPED, USUAL);
    record.problems[0].strategies[1].choose_when = "the road is long".into();
    record.problems[0].strategies[1].files = vec!["trot.rs".into(), "legs.rs".into()];
    let file = |path: &str| triathlon_record::SourceFile {
        path: path.into(),
        passages: vec![triathlon_record::Passage {
            first_line: 1,
            text: "// A gait.\n\nfn go() {}\n".into(),
        }],
    };
    record.problems[0].files = ["trot.rs", "legs.rs", "gallop.rs"].map(file).into();
    row(&mut record, "gallop").first_call.as_mut().unwrap().samples_ns.fill(40_000.0);
    record.derive();
    let site = Site::of(&[record]);
    let page = site.read("race.html");
    let headings: Vec<_> = between(&page, "<h2>", "</h2>").collect();
    assert_eq!(headings, ["The answer", "The climb", "Which should I write?"]);
    site.says("race.html", "For many cases. gallop leads on every workload timed.")
        .says("race.html", "For one case. In a first call on flat, walk leads")
        .says("race.html", "trot The road is long.8.00 µs 80.0×10.0 µs 2.50×2");
}
