//! `rank`: its passes, and strategies that are wrong or slow.

use std::collections::HashSet;
use std::{env, fs};

use serde_json::Value;

use crate::suite::{FLAW, LOG};
use crate::{Desk, Printed, RELINKS, run, tests};

tests! {
    every_pass_has_fresh_processes_a_new_layout_and_a_new_seed,
    an_installed_program_says_that_its_verdicts_hold_for_this_build,
    a_strategy_that_fails_is_named_and_the_rest_are_ranked,
    a_wrong_strategy_gets_a_small_input_and_a_command_that_replays_it,
    answers_are_checked_while_they_are_timed,
    what_is_too_slow_or_too_large_is_left_out_with_a_notice,
    only_the_first_cases_of_a_long_file_are_timed_but_all_are_validated,
}

fn json(printed: &Printed) -> Value {
    serde_json::from_str(&printed.out).unwrap()
}

fn ranked(ranking: &Value) -> HashSet<&str> {
    ranking["rows"].as_array().unwrap().iter().map(|row| row["strategy"].as_str().unwrap()).collect()
}

fn every_pass_has_fresh_processes_a_new_layout_and_a_new_seed() {
    let desk = Desk::new();
    let rank = |log| json(&run(desk.program("rank sum --strategy moody,plain --json").env(LOG, log), 0));
    let (ranking, again) = (rank("log"), rank("other-log"));
    let passes = ranking["passes"].as_array().unwrap();
    let seeds =
        passes.iter().chain(again["passes"].as_array().unwrap()).map(|pass| pass["seed"].as_u64().unwrap());
    assert!(passes.len() >= 12);
    assert_eq!(seeds.clone().collect::<HashSet<_>>().len(), seeds.count());

    for row in ranking["rows"].as_array().unwrap() {
        assert_eq!(row["samples_ns"].as_array().unwrap().len(), passes.len());
        assert!(
            ["first_call_ns", "single_case_ns", "solve_ns"].iter().all(|key| row[key].as_f64() > Some(0.0))
        );
    }
    let log = desk.read("log");
    let (processes, layouts): (HashSet<_>, HashSet<_>) =
        log.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    // One process for the rounds of each pass, and one for its first call.
    assert!(processes.len() >= 2 * passes.len(), "{log}");
    if RELINKS {
        assert_eq!((&ranking["isolation"], &ranking["holds"]), (&"shuffled_layouts".into(), &Value::Null));
        assert!(layouts.len() > passes.len() / 2, "{log}");
    }
}

fn an_installed_program_says_that_its_verdicts_hold_for_this_build() {
    let desk = Desk::new();
    // A link, not a copy: Linux refuses to run a file that some child of another test still holds open for writing.
    let beside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let installed = beside.path().join(format!("adder{}", env::consts::EXE_SUFFIX));
    fs::hard_link(env::current_exe().unwrap(), &installed).unwrap();
    let mut rank = desk.command(&installed, "program", "rank sum --strategy moody,plain");
    let printed = run(rank.env_remove("CARGO_MANIFEST_DIR").env(LOG, "log"), 0);
    let verdicts: Vec<_> =
        printed.out.lines().filter(|line| line.contains("`moody`") && line.contains("`plain`")).collect();
    assert!(
        verdicts.len() == 2 && verdicts.iter().all(|line| line.contains("for this build")),
        "{}",
        printed.out
    );
    assert!(printed.errors.contains("not being run from its checkout"), "{}", printed.errors);
    assert!(desk.read("log").lines().count() >= 24);
}

fn a_strategy_that_fails_is_named_and_the_rest_are_ranked() {
    for (flaw, words) in [
        ("wrong", "`moody` is wrong on case 1: expected"),
        ("panics", "`moody` panicked on case 1: out of sorts"),
        ("aborts", "`moody` ended its process"),
        ("aborts-when-checked", "`moody` ended its process"),
        ("wrong-alone", "`moody` is wrong on case 1: expected"),
    ] {
        let printed = run(Desk::new().program("rank sum --strategy moody,plain --json").env(FLAW, flaw), 1);
        assert!(printed.errors.contains(words), "{}", printed.errors);
        assert_eq!(ranked(&json(&printed)), ["plain"].into());
    }
}

fn a_wrong_strategy_gets_a_small_input_and_a_command_that_replays_it() {
    let desk = Desk::new();
    let printed = run(desk.program("rank sum --strategy moody").env(FLAW, "wrong"), 1);
    let replay =
        printed.errors.lines().find_map(|line| line.split_once(" verify ")).expect(&printed.errors).1;
    let replay = format!("verify {}", shlex::split(replay).unwrap().join(" "));
    let folder = replay.split(' ').nth(1).unwrap();
    assert_eq!(desk.read(&format!("{folder}/case.in")).split_whitespace().count(), 4);
    run(desk.program(&replay).env(FLAW, "wrong"), 1);
    run(&mut desk.program(&replay), 0);
}

fn answers_are_checked_while_they_are_timed() {
    let printed = run(Desk::new().program("rank sum --strategy moody").env(FLAW, "wrong-once-warm"), 1);
    assert!(
        printed.out.is_empty() && printed.errors.contains("while it was timed, `moody` gave a wrong answer")
    );
}

fn what_is_too_slow_or_too_large_is_left_out_with_a_notice() {
    let desk = Desk::new();
    fs::write(desk.path().join("small"), "2 1 2").unwrap();
    fs::write(desk.path().join("large"), format!("10001{}", " 1".repeat(10_001))).unwrap();
    let rank = |arguments, flaw, code| {
        run(desk.program(&format!("rank sum --json {arguments}")).env(FLAW, flaw), code)
    };
    for (arguments, flaw, words) in [
        ("small --strategy moody,plain", "hangs", "`moody` is left out: it is too slow"),
        ("large --strategy moody,plain", "", "`moody` is left out: a case is beyond its size limit"),
        (
            "small --strategy plain --time-limit 0.5",
            "reference-hangs",
            "answers were held to those of `plain`",
        ),
    ] {
        let printed = rank(arguments, flaw, 0);
        assert!(printed.errors.contains(words), "{}", printed.errors);
        assert_eq!(ranked(&json(&printed)), ["plain"].into());
    }
    assert!(rank("small --strategy moody", "hangs", 2).errors.contains("Raise --time-limit"));
}

fn only_the_first_cases_of_a_long_file_are_timed_but_all_are_validated() {
    let (desk, cases) = (Desk::new(), "1 7\n".repeat(200_000));
    fs::write(desk.path().join("long"), &cases).unwrap();
    let printed = run(&mut desk.program("rank sum long --batch --strategy plain --json"), 0);
    assert!(printed.errors.contains("of 200,000 cases were timed"), "{}", printed.errors);
    assert!(json(&printed)["cases"].as_u64().unwrap() <= 1 << 16);

    fs::write(desk.path().join("long"), cases + "1 x").unwrap();
    let printed = run(&mut desk.program("rank sum long --batch"), 2);
    assert!(printed.errors.contains("long, line 200001: expected a digit"), "{}", printed.errors);
}
