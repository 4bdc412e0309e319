//! Listings of several files, and profiles.

use triathlon::record::*;

use crate::made_up::{row, usual};
use crate::site::{Site, check_links, without_tags};

/// `walk` and `trot` share a file and have profiles.
fn profiled() -> Record {
    let mut record = usual();
    let file = |path: &str, text: &str| SourceFile {
        path: path.into(),
        passages: vec![Passage { first_line: 70, text: text.into() }],
    };
    let problem = &mut record.problems[0];
    problem.files =
        vec![file("walk.rs", "amble()"), file("legs.rs", "lift_hoof()"), file("trot.rs", "jog()")];
    problem.strategies[0].files = vec!["walk.rs".into(), "legs.rs".into(), "trot.rs".into()];
    problem.strategies[1].files = vec!["trot.rs".into(), "legs.rs".into()];
    let cost = |instructions| Cost { instructions, ..Cost::default() };
    let line = ProfileLine {
        file: "legs.rs".into(),
        line: 70,
        text: "<img>".into(),
        cost: cost(75.0),
        callee: Some(Callee { name: "<img>".into(), instructions: 30.0 }),
    };
    let assembly = vec![Instruction { runs: 5.0, text: "<img>".into(), place: None }];
    let hot_loop = Some(HotLoop { is_function: false, instructions: 5.0, length: 1, assembly });
    let profile = Profile {
        total: cost(100.0),
        lines: vec![line],
        other_lines: cost(20.0),
        outside: cost(5.0),
        hot_loop,
    };
    row(&mut record, "walk").profile = Some(profile.clone());
    row(&mut record, "trot").profile = Some(profile);
    record
}

fn text_of_all_pages(record: Record) -> String {
    let site = Site::of(&[record]);
    check_links(site.dir());
    let pages =
        site.contents().into_iter().filter(|(path, _)| path.extension().is_some_and(|end| end == "html"));
    let html: String = pages.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect();
    assert!(!html.contains("<img>"), "a record's text became markup");
    without_tags(&html)
}

#[test]
fn a_shared_file_is_shown_once_and_linked_from_the_others() {
    let text = text_of_all_pages(profiled());
    assert_eq!(["amble()", "lift_hoof()", "jog()"].map(|code| text.matches(code).count()), [1, 1, 1]);
    assert!(text.contains("It also uses trot.rs.") && text.contains("It also uses legs.rs."));
    assert!(text.contains("fn go()"), "a strategy without files still shows its own source");
}

#[test]
fn a_profile_gives_shares_and_says_only_what_applies() {
    let text = text_of_all_pages(profiled());
    assert!(text.contains("legs.rs:70 &lt;img&gt; 30.0% in &lt;img&gt;75.0%––"));
    assert!(!text.contains("but timed"));
    assert!(!text_of_all_pages(usual()).contains("Shares of counts"));

    let mut threaded = profiled();
    row(&mut threaded, "trot").threads = 2;
    assert!(text_of_all_pages(threaded).contains("Counted on one thread, but timed on 2."));
}

#[test]
fn a_pair_stands_under_its_timed_ratio_only_if_both_have_profiles() {
    let text = text_of_all_pages(profiled());
    assert!(text.contains("from flat, where trot is 4.0") && text.contains("--strategy walk,trot"));
    assert!(text.contains("Hottest loop: 5.0% of instructions") && !text.contains("--strategy trot,gallop"));
}

#[test]
fn a_record_with_impossible_shares_or_a_missing_file_is_refused() {
    let loads = |record: &Record| Record::from_json(&record.to_json()).is_ok();
    let (mut too_much, mut missing) = (profiled(), profiled());
    row(&mut too_much, "walk").profile.as_mut().unwrap().other_lines.instructions = 90.0;
    missing.problems[0].files.pop();
    assert_eq!([&profiled(), &too_much, &missing].map(loads), [true, false, false]);
}
