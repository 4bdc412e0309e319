//! Each problem's trials are valid for the judge, and have the properties that they are there for.

use triathlon::batch::{Layout, parse};
use triathlon::catalog::AnyProblem;
use triathlon::fireball::Fireball;
use triathlon::problem::trials::numbers;
use triathlon::problem::{Problem, Rng, Trials};
use triathlon::record::verdict::MIN_SAMPLES;
use triathlon::scan::Parser;
use triathlon::{PROBLEMS, SUITE};

use crate::Track;

fn answer(problem: &dyn AnyProblem, text: &str) -> String {
    problem.answer(text, Layout::Single, None).unwrap_or_else(|error| panic!("{error}\n{text:.2000}"))
}

/// A race passes over an invalid case in silence, so a faulty generator would only thin the checks.
#[test]
fn every_case_is_valid_and_laid_out_as_the_judge_does() {
    for (&problem, trials) in PROBLEMS.iter().filter_map(|problem| Some((problem, problem.trials()?))) {
        let (rng, about) = (&mut Rng::new(7), problem.about());
        let mut texts: Vec<_> = (0..=Trials::TOP_SCALE).flat_map(|scale| (trials.draw)(rng, scale)).collect();
        assert!(texts.len() > 100);
        texts.extend((trials.edges)(rng).into_iter().map(|(_, text)| text));
        texts.extend(problem.workloads().iter().map(|workload| workload.generate(1, about.size.judge, 1)));
        texts.extend(SUITE.known_cases(about.name).iter().map(|case| case.input.into()));
        for text in texts {
            answer(problem, &text);
            assert!((trials.for_judge)(&text).as_ref() == Some(&text), "{text:.2000}");
        }
        let beyond = problem.workloads()[0].generate(1, about.size.judge + 1, 1);
        assert_eq!((trials.for_judge)(&beyond), None);
    }
}

/// The contestant refuses anything outside the judge's limits or layout.
#[test]
fn an_independent_solution_passes_and_is_timed() {
    for name in ["ddr", "fireball", "marble"] {
        let finding = Track::new().race(name, "none", &["--search", "1", "--timing", "0"]);
        assert_eq!(finding["verdict"], "accepted", "{finding}");
        let (timing, workloads) = (&finding["timing"], SUITE.find(name).unwrap().workloads());
        let rows = timing["workloads"].as_array().unwrap();
        assert!(rows.iter().map(|row| &row["name"]).eq(workloads.iter().map(|workload| workload.name)));
        for row in rows.iter().chain([&timing["start_up"]]) {
            let ratio = ["low", "value", "high"].map(|key| row["ratio"][key].as_f64().unwrap());
            assert!(ratio[0] > 0.0 && ratio.is_sorted(), "{row}");
            assert!(row["triathlon_ns"]["value"].is_number(), "{row}");
            let [passes, rounds] = ["passes", "rounds"].map(|key| row[key].as_u64().unwrap() as usize);
            assert!(rounds >= passes && (passes >= MIN_SAMPLES || row["separated"] == false), "{row}");
        }
    }
}

#[test]
fn most_marble_games_are_twins_one_coin_apart() {
    let (marble, rng) = (SUITE.find("marble").unwrap(), &mut Rng::new(7));
    let are_twins = |games: &Vec<String>| {
        let [won, lost, ..] = &games[..] else { return false };
        let distance: u64 = numbers(won).zip(numbers(lost)).map(|(a, b)| a.abs_diff(b)).sum();
        distance == 1 && answer(marble, won) == "WIN\n" && answer(marble, lost) == "LOSE\n"
    };
    let draws = (0..100).map(|scale| (marble.trials().unwrap().draw)(rng, scale));
    assert!(draws.filter(are_twins).count() >= 85);
}

#[test]
fn a_fireball_edge_has_a_collision_on_move_1000() {
    let mass = |text: &str| {
        Fireball::reference(&parse::<Fireball>(text, Layout::Single, Parser::Plain).unwrap()[0]).total_mass()
    };
    for seed in 0..10 {
        let (_, text) = (Fireball::TRIALS.unwrap().edges)(&mut Rng::new(seed)).pop().unwrap();
        assert!((1..mass(&text.replacen(" 1000\n", " 999\n", 1))).contains(&mass(&text)), "{text}");
    }
}
