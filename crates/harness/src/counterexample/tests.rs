//! Counterexamples for the made-up problem's flawed strategies.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use triathlon_core::batch::Layout;
use triathlon_core::scan::Parser;
use triathlon_core::vector;

use super::*;
use crate::test_problem::{APP, SUM};

fn batch(size: u64, count: usize) -> String {
    SUM.workloads()[0].generate(5, size, count)
}

fn failure(strategy: &str, text: &str) -> WrongAnswer {
    let listed = SUM.strategies().into_iter().find(|listed| listed.idea.name == strategy).unwrap();
    SUM.parse_excerpt(text, Parser::Plain).unwrap().check(&[listed]).unwrap_err()
}

fn report(folder: &Path, strategy: &str, excerpt: &str) -> String {
    explain_in(folder, &APP, &SUM, &failure(strategy, excerpt), excerpt)
}

fn field<'a>(report: &'a str, label: &str) -> &'a str {
    report.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_else(|| panic!("{report}")).trim()
}

/// The saved file, its text, and the replay command's words from its verb on.
fn saved(report: &str) -> (PathBuf, String, Vec<String>) {
    let file = PathBuf::from(field(report, "Saved:"));
    let mut words = shlex::split(field(report, "Replay:")).unwrap();
    words.drain(..words.iter().position(|word| word == "verify" || word == "rank").unwrap());
    (file.clone(), fs::read_to_string(file).unwrap(), words)
}

#[test]
fn a_wrong_case_is_shrunk_shown_and_saved_with_its_answer() {
    let folder = TempDir::with_prefix("it's ").unwrap();
    let report = report(folder.path(), "stops-at-2", &batch(100, 16));
    let (file, text, words) = saved(&report);
    assert!(text.starts_with("3 ") && report.contains(&format!(":\n    {text}")), "{report}");
    let Mistake::Difference(detail) = failure("stops-at-2", &text).mistake else { panic!("{report}") };
    assert_eq!(field(&report, "Differs:"), detail);
    let answer = fs::read_to_string(file.with_extension("out")).unwrap();
    assert_eq!(Ok(answer), SUM.answer(&text, Layout::Single, Some(&SUM.strategies()[0])));
    assert_eq!(words, ["verify", file.parent().unwrap().to_str().unwrap(), "--strategy", "stops-at-2"]);
}

#[test]
fn a_panic_stays_a_panic() {
    let folder = TempDir::new().unwrap();
    let report = report(folder.path(), "panics-at-9", &batch(100, 3));
    assert!(field(&report, "Panics:").starts_with("no room, at "), "{report}");
    let text = saved(&report).1;
    assert!(text.len() < 30 && matches!(failure("panics-at-9", &text).mistake, Mistake::Panic(_)));
}

#[test]
fn a_failure_that_needs_a_batch_is_saved_as_the_shortest_one() {
    // In the second excerpt, the last case looks like the closing mark.
    for excerpt in [batch(100, 50), "0\n".repeat(4)] {
        let folder = TempDir::new().unwrap();
        let (file, text, words) = saved(&report(folder.path(), "fourth lane", &excerpt));
        let cases = SUM.parse(&text, Layout::Batch, Parser::Plain).unwrap();
        assert!(cases.count() == 4 && text.len() <= 16 && cases.check(&SUM.strategies()[2..3]).is_err());
        assert_eq!(words, ["rank", "sum", file.to_str().unwrap(), "--batch", "--strategy", "fourth lane"]);
    }
}

#[test]
fn a_failure_beyond_the_generated_sizes_keeps_its_case() {
    let (folder, long) = (TempDir::new().unwrap(), batch(300, 1));
    let report = report(folder.path(), "stops-at-200", &(batch(5, 2) + &long));
    assert!(saved(&report).1 == long && report.contains("too long to show"), "{report}");
}

#[test]
fn a_case_deep_in_a_huge_batch_is_found() {
    let (folder, long, filler) = (TempDir::new().unwrap(), batch(300, 1), batch(1, 10_000));
    let report = report(folder.path(), "stops-at-200", &[&*filler, &long, &filler].concat());
    assert_eq!(saved(&report).1, long);
}

#[test]
fn the_replay_names_a_capped_level() {
    let folder = TempDir::new().unwrap();
    for (place, level) in vector::levels().enumerate() {
        let report = vector::with_level(level, || report(folder.path(), "stops-at-2", "3 1 1 1"));
        assert_eq!(report.ends_with(&format!(" --vector {level}\n")), place > 0, "{report}");
    }
}

#[test]
fn saving_replaces_no_file_and_its_failure_keeps_the_report() {
    let folder = TempDir::new().unwrap();
    let save = || saved(&report(folder.path(), "stops-at-2", "3 1 1 1")).0;
    let first = save();
    assert_eq!(save(), first);
    let answer = first.with_extension("out");
    fs::write(&answer, "mine").unwrap();
    assert_ne!(save(), first);
    assert_eq!(fs::read_to_string(&answer).unwrap(), "mine");

    let unsaved = report(&answer, "stops-at-2", "3 1 1 1");
    assert!(unsaved.contains("    3 1 1 1\nDiffers:  expected 3, found 2\nwarning: can't save"), "{unsaved}");
}
