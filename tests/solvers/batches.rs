//! Batches give the same answers, or the same first error, however they are shared between threads.

use triathlon::batch::Layout;
use triathlon::catalog::AnyProblem;
use triathlon::scan::{InputError, Parser};
use triathlon::{PROBLEMS, SUITE, threads};

fn answers(problem: &dyn AnyProblem, text: &str) -> Result<String, InputError> {
    let [alone, shared] =
        [1, 3].map(|count| threads::with_count(count, || problem.answer(text, Layout::Batch, None)));
    assert!(alone == shared, "{:?} against {:?}", alone.err(), shared.err());
    alone
}

/// Enough small cases to be shared between threads.
fn large_batch(problem: &dyn AnyProblem) -> String {
    let (workload, size) = (problem.workloads()[0], problem.about().size.range.start() + 8);
    workload.generate(
        1,
        size,
        (if problem.about().name == "ddr" { 4_400_000 } else { 700_000 })
            / workload.generate(1, size, 1).len(),
    )
}

#[test]
fn answers_come_in_input_order_whatever_the_line_breaks() {
    for &problem in PROBLEMS {
        let text = large_batch(problem);
        let reference = problem.parse(&text, Layout::Batch, Parser::Plain).unwrap().reference_answers();
        let expected: String = reference.into_iter().map(|answer| format!("{}\n", answer.unwrap())).collect();
        // Lines of three or four tokens look like the start of a case everywhere.
        let tokens: Vec<_> = text.split_whitespace().collect();
        let wrapped = |width| tokens.chunks(width).map(|line| line.join(" ") + "\n").collect();
        for text in [
            text.clone(),
            text.replace('\n', "\r\n"),
            text.replace(' ', "\u{a0}"),
            tokens.join(" "),
            wrapped(3),
            wrapped(4),
        ] {
            assert!(answers(problem, &text).unwrap() == expected, "{}", problem.about().name);
        }
    }
}

#[test]
fn the_first_fault_is_the_one_reported() {
    for &problem in PROBLEMS {
        let text = large_batch(problem);
        let error = answers(problem, &format!("{text}first\n{text}second\n")).unwrap_err();
        assert!(error.line == text.lines().count() + 1 && error.message.contains("`first`"), "{error}");
        assert!(answers(problem, " \n").unwrap_err().message.ends_with("found the end of the input"));
    }
}

#[test]
fn a_game_refused_in_play_comes_before_a_later_bad_token() {
    let marble = SUITE.find("marble").unwrap();
    let text = large_batch(marble);
    let error = answers(marble, &format!("{text}3 5 1 1\n4 2\nG G G G\n1\n1 2\nbad")).unwrap_err();
    assert!(error.line == text.lines().count() + 1 && error.message.contains("golden key"), "{error}");
}

#[test]
fn only_a_lone_zero_at_the_very_end_closes_a_ddr_batch() {
    let ddr = SUITE.find("ddr").unwrap();
    for (text, expected) in [
        ("1 0", "2\n"),
        ("1 0\n0\n", "2\n"),
        ("0\n", ""),
        ("0 1 0 0 0", "0\n2\n0\n"),
        ("1 0\u{a0}0\u{a0}", "2\n"),
    ] {
        assert_eq!(answers(ddr, text).unwrap(), expected, "{text:?}");
    }
    assert!(answers(ddr, "1 10 0").is_err() && answers(ddr, "1 0 2").is_err());
}
