//! Several programs in one race, and its record.

use std::fs;

use serde_json::{Value, json};
use triathlon::record::Record;

use crate::sources::C;
use crate::{Track, is_installed};

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn those_that_pass_are_ranked_and_published() {
    if !is_installed("gcc") {
        return;
    }
    let track = Track::new();
    track.put("ann/a.c", C.replace("? 4 : 3", "? 3 : 3")).put("bob/a.c", C).put("broken.c", "int main( {");
    let sources = ["ann/a.c", "broken.c", "bob/a.c"].map(|file| track.path().join(file));
    let mut race =
        track.triathlon(&["race", "ddr", "--json", "--search", "0", "--timing", "0", "--out", "site"]);
    let level = triathlon::vector::levels()
        .map(|level| level.name())
        .find(|&name| name != triathlon::vector::level().name());
    let level = level.unwrap_or(triathlon::vector::level().name());
    let output = race.args(["--strategy", "rolling", "--vector", level]).args(sources).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");

    let finding: Value = serde_json::from_slice(&output.stdout).unwrap();
    let programs = &finding["programs"];
    assert_eq!(column(programs, "name"), json!(["a.c", "broken.c", "a.c (2)", "rolling"]));
    assert_eq!(column(programs, "verdict"), json!(["wrong", null, "accepted", "accepted"]));
    assert_eq!(column(&programs[2]["timing"]["workloads"], "name"), json!(["random", "repeat", "spin"]));
    let mut ranked = column(&finding["ranking"], "name").as_array().unwrap().clone();
    ranked.sort_by_key(Value::to_string);
    assert_eq!(ranked, ["a.c (2)", "rolling", "triathlon solve"]);

    let record = Record::load(&track.path().join("site")).unwrap();
    let race = record.race.as_ref().unwrap();
    assert_eq!(race.programs[1].source.as_deref(), Some(C));
    assert!(race.programs[1].compiler.is_some());
    assert_eq!(race.programs[3].run_command, Some(format!("triathlon solve ddr --vector {level}")));
    let folder = track.path().file_name().unwrap().to_str().unwrap();
    for file in ["index.html", "results.json", "results.csv"] {
        let text = fs::read_to_string(track.path().join("site").join(file)).unwrap();
        assert!(text.contains("a.c (2)") && !text.contains(folder) && !text.contains("bob/"), "{file}");
    }
}

#[test]
fn a_failure_among_several_is_exit_code_1() {
    let output =
        Track::new().command("ddr", "greedy", &[crate::BRIEF, &["--strategy", "rolling"]].concat()).output();
    let output = output.unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(shown.contains("\nWrong answer: ") && shown.contains("== rolling\nAccepted: "), "{shown}");
}

#[cfg(unix)]
#[test]
fn a_program_that_fails_while_it_is_timed_leaves_the_others_ranked() {
    let track = Track::new();
    // It is right for as many runs as the checks take, and a few more.
    let checks = track.race("ddr", "none", crate::BRIEF)["passed"].as_u64().unwrap();
    let script = format!("echo >> runs; [ $(wc -l < runs) -le {} ] && exec \"$0\" solve ddr", checks + 6);
    let mut race = track.triathlon(&[
        "race",
        "ddr",
        "--json",
        "--search",
        "0",
        "--timing",
        "0",
        "--strategy",
        "rolling",
    ]);
    let output = race.args(["--", "sh", "-c", &script, env!("CARGO_BIN_EXE_triathlon")]).output().unwrap();
    let finding: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(column(&finding["programs"], "verdict"), json!(["crash", "accepted"]));
    assert_eq!(finding["programs"][0]["passed"], checks);
    assert_eq!(finding["ranking"].as_array().unwrap().len(), 2);
}
