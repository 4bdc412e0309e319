//! What must hold for every problem in the catalog, present or future.

use triathlon::batch::Layout;
use triathlon::catalog::{AnyProblem, Lineup};
use triathlon::ddr::{Ddr, Song};
use triathlon::pins;
use triathlon::problem::{Idea, Problem, Strategy};
use triathlon::scan::Parser;
use triathlon::{PROBLEMS, SUITE, vector};

use crate::check_all;

#[test]
fn every_strategy_answers_the_built_in_cases() {
    let mut answered = 0;
    for &problem in PROBLEMS {
        for known in SUITE.known_cases(problem.about().name) {
            for listed in problem.strategies() {
                let answer = problem.answer(known.input, Layout::Single, Some(&listed)).unwrap();
                assert_eq!(answer.trim(), known.answer, "{} on {}", listed.idea.name, known.name);
            }
            // The extra case keeps an empty song from reading as the batch's closing mark.
            check_all(problem, &[known.input; 2].join("\n"));
            answered += 1;
        }
    }
    assert!(answered >= 38);
}

#[test]
fn every_strategy_agrees_with_the_reference_on_every_workload() {
    for &problem in PROBLEMS {
        let about = problem.about();
        let (least, judge) = (*about.size.range.start(), about.size.judge);
        for workload in problem.workloads() {
            for size in [least, least + 1, least + 3, least.midpoint(judge) | 1, judge] {
                check_all(problem, &workload.generate(size, size, about.counted_cases));
            }
        }
    }
}

#[test]
fn the_first_points_of_every_sweep_are_valid() {
    for &problem in PROBLEMS {
        for sweep in problem.sweeps() {
            assert!(sweep.points.is_sorted() && sweep.points[0] > 0);
            for &point in &sweep.points[..2] {
                let cases = problem.parse(&sweep.generate(1, point), Layout::Batch, Parser::Vector).unwrap();
                assert_eq!(cases.count(), (sweep.cases)(point));
                assert!(cases.reference_answers().iter().all(Result::is_ok));
            }
        }
    }
}

/// A new workload is pinned by running this test; under CI it must have been already.
#[test]
fn workloads_keep_their_pinned_bytes_and_answers() {
    let (mut file, mut unpinned) = (format!("{}\n", pins::HEADER), Vec::new());
    for &problem in PROBLEMS {
        for workload in problem.workloads() {
            let text = pins::text(problem, workload);
            let line = pins::line(
                problem,
                workload,
                &text,
                &*problem.parse(&text, Layout::Batch, Parser::Vector).unwrap(),
            );
            match pins::pinned(&SUITE, problem, workload) {
                Some(pinned) => {
                    assert_eq!(line, pinned, "if the change is meant, delete the line in data/workloads.tsv")
                }
                None => unpinned.push(workload.name),
            }
            file.extend([&line, "\n"]);
        }
    }
    if !unpinned.is_empty() {
        assert!(
            std::env::var_os("CI").is_none(),
            "not pinned: {unpinned:?}; run `cargo test` and commit data/"
        );
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/workloads.tsv"), file).unwrap();
    }
}

#[test]
fn names_are_unique_and_lead_somewhere() {
    for &problem in PROBLEMS {
        let about = problem.about();
        for name in [about.name.to_string(), about.judge_number.to_string()] {
            assert_eq!(SUITE.find(&name).unwrap().about().title, about.title);
        }
        let mut earlier = Vec::new();
        for Idea { name, summary, step, size_limit, .. } in
            problem.strategies().iter().map(|listed| listed.idea)
        {
            assert!(!name.is_empty() && !summary.is_empty() && !earlier.contains(&name), "{name}");
            assert!(
                step.is_none_or(|step| earlier.contains(&step.from)),
                "{name} starts from no earlier strategy"
            );
            assert!(size_limit.is_none_or(|limit| limit >= 10 * about.size.judge), "{name} stops short");
            earlier.push(name);
        }
        assert!(about.headline.pair.iter().all(|name| earlier.contains(name)));
    }
}

#[test]
fn a_wrong_strategy_is_caught() {
    struct OffOnLongSongs;
    impl Strategy<Ddr> for OffOnLongSongs {
        fn idea(&self) -> Idea {
            Idea { name: "off", ..Idea::PLAIN }
        }

        fn solve(&self, song: &Song) -> u32 {
            Ddr::reference(song) + u32::from(song.len() > 2)
        }
    }
    let lineup = Lineup::<Ddr>::new().with(&OffOnLongSongs);
    let cases = lineup.parse("1 2 0 1 1 1 0", Layout::Batch, Parser::Plain).unwrap();
    let wrong = cases.check(&lineup.strategies()).unwrap_err();
    assert_eq!(wrong.to_string(), "`off` is wrong on case 2: expected 4, found 5");
}

#[test]
fn a_vector_level_is_a_cap_that_ends_with_its_scope() {
    let (best, lowest) = (vector::level(), vector::levels().last().unwrap());
    for level in vector::levels() {
        assert_eq!(level.name().parse(), Ok(level));
    }
    assert_eq!(
        vector::with_level(lowest, || triathlon::threads::map(&[(); 8], |()| vector::level())),
        [lowest; 8]
    );
    assert_eq!(vector::level(), best);
    assert!("avx9".parse::<vector::Level>().is_err());
}
