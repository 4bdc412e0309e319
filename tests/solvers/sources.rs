//! A file or a stream gives what the same text gives from memory, wherever its windows and pieces are cut.

use std::io::{self, Cursor, Read, Write};

use triathlon::batch::{Layout, always_split};
use triathlon::catalog::AnyProblem;
use triathlon::scan::{InputError, Source};
use triathlon::{PROBLEMS, SUITE, threads};

/// The length of the first window.
const WINDOW: usize = 32 << 10;

#[track_caller]
fn answers(problem: &dyn AnyProblem, text: &str, layout: Layout) -> Result<String, InputError> {
    let expected = threads::with_count(1, || problem.answer(text, layout, None));
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    for count in [1, 3] {
        for source in
            [Source::File(&file, text.len()), Source::Stream(Box::new(Cursor::new(text.to_owned())))]
        {
            let way = format!("{source:?} on {count} threads");
            let found = threads::with_count(count, || problem.answer_from(source, layout, None)).unwrap();
            assert!(found == expected, "{way}: {:?} against {:?}", found.err(), expected.err());
        }
    }
    expected
}

fn small_cases(problem: &dyn AnyProblem, count: usize) -> String {
    problem.workloads()[0].generate(1, problem.about().size.range.start() + 1, count)
}

#[test]
fn a_window_may_end_at_any_byte() {
    for &problem in PROBLEMS {
        let clean = small_cases(problem, 2);
        let expected = problem.answer(&clean, Layout::Batch, None).unwrap();
        for text in [clean.replace('\n', "\r\n"), clean.replace([' ', '\n'], "\u{2003}")] {
            for cut in 0..text.len().min(150) {
                let padded = "\n".repeat(WINDOW - cut) + &text;
                assert_eq!(answers(problem, &padded, Layout::Batch).unwrap(), expected);
                let fault = answers(problem, &(padded + "x"), Layout::Batch).unwrap_err();
                assert_eq!(fault.line, WINDOW - cut + text.matches('\n').count() + 1);
            }
        }
    }
}

#[test]
fn cases_longer_than_a_window_are_read_whole_or_refused() {
    for (name, size) in [("ddr", 2_600_001), ("fireball", 150), ("marble", 200_001)] {
        let problem = SUITE.find(name).unwrap();
        let workload = problem.workloads().iter().find(|workload| workload.name != "random").unwrap();
        let clean = workload.generate(1, size, 1);
        let expected = answers(problem, &clean, Layout::Single).unwrap();
        for text in [clean.replace([' ', '\n'], "\r\n"), clean.replace("3 ", "3  ")] {
            assert_eq!(answers(problem, &text.repeat(2), Layout::Batch).unwrap(), expected.repeat(2));
            let most = text[..text.len() / 10 * 9].trim_end_matches(char::is_alphanumeric);
            assert!(
                answers(problem, most, Layout::Single).unwrap_err().message.ends_with("the end of the input")
            );
            let fault = answers(problem, &format!("{most}x {text}"), Layout::Single).unwrap_err();
            assert_eq!(fault.line, most.matches('\n').count() + 1);
        }
    }
}

#[test]
fn a_fault_keeps_its_line_after_the_window_has_moved_on() {
    let gap = "\r\n".repeat(100_000);
    for (name, text, line) in [
        ("ddr", format!("1\n2{gap}"), 2),
        ("ddr", gap.clone(), 1),
        ("fireball", format!("4 2 1\n2 3 1 1 0\n2{gap}3 5{gap}5 1"), 3),
        ("marble", format!("\n3 5 1 1{gap}4 2\nG G G G{gap}1\n1 2\n"), 2),
    ] {
        for layout in [Layout::Single, Layout::Batch] {
            assert_eq!(answers(SUITE.find(name).unwrap(), &text, layout).unwrap_err().line, line, "{name}");
        }
    }
}

#[test]
fn a_refused_game_is_found_anywhere_in_a_batch() {
    let marble = SUITE.find("marble").unwrap();
    for before in [1, 255, 256, 700, 20_000] {
        let (before, after) = (small_cases(marble, before), small_cases(marble, 300));
        let fault =
            answers(marble, &format!("{before}3 5 1 1\n4 2\nG G G G\n1\n1 2\n{after}"), Layout::Batch);
        assert_eq!(fault.unwrap_err().line, before.lines().count() + 1);
    }
}

#[test]
fn the_closing_zero_is_told_from_an_empty_song_across_any_gap() {
    let (ddr, gap) = (SUITE.find("ddr").unwrap(), " ".repeat(3 * WINDOW));
    for (text, expected) in
        [("0_", ""), ("1 0_0_", "2\n"), ("1_0_", "2\n"), ("0_0_1 0", "0\n0\n2\n"), ("0_0", "0\n")]
    {
        assert_eq!(answers(ddr, &text.replace('_', &gap), Layout::Batch).unwrap(), expected, "{text}");
    }
    assert!(answers(ddr, &"0\n".repeat(2_500_000), Layout::Batch).unwrap() == "0\n".repeat(2_499_999));
}

#[test]
fn a_token_may_be_longer_than_a_window() {
    let (ddr, zeros) = (SUITE.find("ddr").unwrap(), "0".repeat(20 * WINDOW));
    assert_eq!(answers(ddr, &format!("1 {zeros}2 {zeros}"), Layout::Single).unwrap(), "4\n");
    for token in [format!("{zeros}5"), format!("{zeros}1{zeros}"), "é".repeat(WINDOW)] {
        assert_eq!(answers(ddr, &format!("1\n{token} 0"), Layout::Single).unwrap_err().line, 2);
    }
}

#[test]
fn a_stream_is_shared_between_threads_wave_after_wave() {
    let marble = SUITE.find("marble").unwrap();
    let text = small_cases(marble, 1_000);
    let (expected, times) = (marble.answer(&text, Layout::Batch, None).unwrap(), (18 << 20) / text.len());
    assert!(answers(marble, &text.repeat(times), Layout::Batch).unwrap() == expected.repeat(times));
    let fault = answers(marble, &(text.repeat(times) + "x"), Layout::Batch).unwrap_err();
    assert_eq!(fault.line, times * text.lines().count() + 1);
}

#[test]
fn a_small_batch_can_be_split_too() {
    for &problem in PROBLEMS {
        for text in [1, 2, 9, 300].map(|count| small_cases(problem, count)) {
            assert_eq!(
                always_split(|| answers(problem, &text, Layout::Batch)),
                problem.answer(&text, Layout::Batch, None)
            );
        }
    }
}

#[test]
fn a_source_that_fails_gives_no_answers() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    let source = Source::Stream(Box::new(Cursor::new("1 0\n".repeat(WINDOW)).chain(Broken)));
    let failure = SUITE.find("ddr").unwrap().answer_from(source, Layout::Batch, None).unwrap_err();
    assert_eq!(failure.to_string(), "broken");
}
