//! `list`, `solve`, `gen`, `verify` and `completions`, as a user runs them.

#![cfg(feature = "cli")]

use std::fs;
use std::io::Read;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_triathlon");

/// An empty folder to run in.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Self(folder)
    }

    /// Standard output and standard error, having checked the exit code.
    #[track_caller]
    fn run(&self, arguments: &str, input: &str, code: i32) -> (String, String) {
        let done = Command::new(PROGRAM)
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .write_stdin(input)
            .assert()
            .code(code);
        let text = |bytes: &Vec<u8>| String::from_utf8(bytes.clone()).unwrap();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }
}

#[test]
fn every_verb_has_help_with_an_example() {
    let desk = Desk::with(&[]);
    let help = desk.run("--help", "", 0).0;
    let verbs = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let verbs: Vec<_> = verbs.filter(|&verb| verb != "help").collect();
    assert!(verbs.len() >= 5);
    for verb in verbs {
        assert!(desk.run(&format!("{verb} --help"), "", 0).0.contains("Example"), "{verb}");
    }
}

#[test]
fn all_that_list_names_can_be_generated_and_solved() {
    let desk = Desk::with(&[]);
    let problems: Vec<Value> = serde_json::from_str(&desk.run("list --json", "", 0).0).unwrap();
    assert!(problems.len() >= 3);
    for problem in problems {
        let names = |key: &str| {
            problem[key]
                .as_array()
                .unwrap()
                .iter()
                .map(|entry| entry["name"].as_str().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let (name, number) = (problem["name"].as_str().unwrap(), &problem["judge_number"]);
        for workload in names("workloads") {
            let text =
                desk.run(&format!("gen {name} --workload {workload} --size 12 --count 3 --seed 9"), "", 0).0;
            let answers = desk.run(&format!("solve {number} --batch"), &text, 0).0;
            assert_eq!(answers.lines().count(), 3);
            for strategy in names("strategies") {
                assert_eq!(
                    desk.run(&format!("solve {name} --batch --threads 2 --strategy {strategy}"), &text, 0).0,
                    answers
                );
            }
        }
    }
}

#[test]
fn files_with_a_byte_order_mark_read_as_the_clean_one() {
    let text = "\u{feff}1\u{a0}2 2 4\r\n0\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let desk = Desk::with(&[
        ("a", text.as_bytes()),
        ("b", &utf16(u16::to_le_bytes)),
        ("c", &utf16(u16::to_be_bytes)),
    ]);
    assert_eq!(desk.run("solve ddr a b c -", "1 2 2 4 0", 0).0, "8\n".repeat(4));
}

#[test]
fn json_and_trace_give_the_answers_too() {
    // The name needs escaping in JSON: for a quotation mark, or on Windows, which forbids that, a backslash.
    let name = if cfg!(windows) { "a\\b" } else { "a\"b" };
    let desk = Desk::with(&[(name, b"1 0 1 2 0")]);
    let rows: Value =
        serde_json::from_str(&desk.run(&format!("solve ddr {name} --batch --json"), "", 0).0).unwrap();
    assert_eq!(
        rows,
        json!([{ "file": name, "case": 1, "answer": 2 }, { "file": name, "case": 2, "answer": 4 }])
    );
    let trace = desk.run("solve ddr --trace", "3 0", 0).0;
    assert!(trace.contains("foot from 0 to 3, effort 2") && trace.ends_with("\n2\n"), "{trace}");
}

/// A marble game that parses, but whose move card leads from one golden key to another.
const REFUSED_GAME: &str = "3 1 1 1\n4 2\nG\nG\nG\nG\n1\n1 2\n";
const ONE_ROLL_GAME: &str = "3 1 1 1\n1 1\nG\nG\nG\nG\n1\n1 1\n";

#[test]
fn a_batch_is_traced_as_its_cases_are_unless_it_has_a_fault() {
    let desk = Desk::with(&[]);
    let alone = ["1 2 0", "0", "3 0"].map(|song| desk.run("solve ddr --trace", song, 0).0);
    assert_eq!(desk.run("solve ddr --trace --batch", "1 2 0\n0\n3 0\n0\n", 0).0, alone.concat());

    let (out, error) = desk.run("solve ddr --trace --batch", "1 0\n2 0\n7 0", 2);
    assert!(out.is_empty() && error.contains("line 3"), "{out}{error}");
    let (out, error) = desk.run("solve marble --trace --batch", &[ONE_ROLL_GAME, REFUSED_GAME].concat(), 2);
    assert!(
        out.contains("refused: ") && !out.contains("\nWIN\n") && error.contains("line 9"),
        "{out}{error}"
    );
}

/// Parsed all at once, these games would take several times the limit.
#[cfg(target_os = "linux")]
#[test]
fn a_large_batch_is_never_held_parsed() {
    let desk = Desk::with(&[("many", ONE_ROLL_GAME.repeat(1_000_000).as_bytes())]);
    for (option, start) in [("--trace", "start"), ("--json", "[{")] {
        let script =
            format!("ulimit -v 200000; \"$0\" solve marble many --batch --threads 1 {option} | head -c 5");
        let done = Command::new("sh").current_dir(&desk.0).args(["-c", &script, PROGRAM]).output().unwrap();
        assert!(done.stdout.starts_with(start.as_bytes()) && done.stderr.is_empty(), "{done:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_input_that_is_not_text_is_refused_in_little_memory() {
    let desk = Desk::with(&[]);
    fs::File::create(desk.0.path().join("zeros")).unwrap().set_len(500 << 20).unwrap();
    for command in ["\"$0\" solve ddr zeros", "tr '\\0' '\\377' < zeros | \"$0\" solve ddr"] {
        let script = format!("ulimit -v 200000; {command}");
        let done = Command::new("sh").current_dir(&desk.0).args(["-c", &script, PROGRAM]).assert().code(2);
        let error = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(
            error.contains("line 1: expected an arrow") && error.contains("save the file as UTF-8"),
            "{error}"
        );
    }
}

#[test]
fn bad_input_and_bad_usage_exit_2_with_one_message() {
    let desk = Desk::with(&[("bad.txt", b"1 0\n1 7 0"), ("latin.txt", b"1\xa02 0")]);
    fs::File::create(desk.0.path().join("huge")).unwrap().set_len((512 << 20) + 1).unwrap();
    for (arguments, expected) in [
        (
            "solve ddr --batch bad.txt",
            "bad.txt, line 2: expected an arrow from 1 to 4, or the closing 0, found `7`",
        ),
        ("solve ddr latin.txt", "save the file as UTF-8"),
        ("solve ddr huge", "huge: expected at most 512 MiB, found 536870913 bytes"),
        ("solve ddr missing", "missing: "),
        ("solve marble", "standard input, line 1: expected the side n"),
        ("solve chess", "expected one of ddr, fireball, marble"),
        ("solve ddr --strategy fast", "expected one of top-down, "),
        ("gen fireball --size 501", "expected a --size from 4 to 500"),
        ("verify .", "found none"),
        ("verify bad.txt", "bad.txt: expected a folder"),
        ("verify --strategy dense,fast", "no strategy is named `fast`"),
    ] {
        let (out, error) = desk.run(arguments, "", 2);
        assert!(
            out.is_empty() && error.contains(expected) && error.lines().count() == 1,
            "{arguments}: {error}"
        );
    }
}

#[test]
fn verify_tells_a_wrong_answer_from_a_missing_one() {
    let right: [(&str, &[u8]); 4] =
        [("ddr/a.in", b"1 0"), ("ddr/a.out", b"2\r\n"), ("20056/b.in", b"4 0 1"), ("20056/b.ans", b"0")];
    let with = |extra: &[(&str, &[u8])]| Desk::with(&[&right, extra].concat());
    assert!(with(&[]).run("verify .", "", 0).0.ends_with("2 passed, 0 failed\n"));
    let wrong = with(&[("ddr/c.in", b"1 0"), ("ddr/c.out", b"3")]).run("verify .", "", 1).0;
    assert!(wrong.contains("FAIL  ddr/c: the answer file says `3`, the rules give `2`"), "{wrong}");
    assert!(with(&[("ddr/c.in", b"1 0")]).run("verify .", "", 2).1.contains("expected a .out or .ans file"));
}

#[test]
fn verify_finds_cases_at_any_depth_and_in_capitals() {
    let desk = Desk::with(&[
        ("all/ddr/a.in", b"1 0"),
        ("all/ddr/a.out", b"2"),
        ("all/ddr/x/y/b.1.IN", b"1 0"),
        ("all/ddr/x/y/b.1.Ans", b"3"),
        ("all/week/fireball/c.in", b"4 0 1"),
        ("all/week/fireball/c.out", b"0"),
        ("all/notes.txt", b""),
    ]);
    for (dir, totals) in [("all", "2 passed"), ("all/ddr", "1 passed"), ("all/ddr/x/y/", "0 passed")] {
        let out = desk.run(&format!("verify {dir}"), "", 1).0;
        assert!(out.contains("b.1: the answer file says `3`"), "{out}");
        assert!(out.ends_with(&format!("{totals}, 1 failed\n")), "{out}");
    }
    assert!(desk.run("verify all", "", 1).1.contains("notes.txt"));
}

#[test]
fn verify_judges_what_it_can_and_names_the_rest() {
    let right: [(&str, &[u8]); 2] = [("ddr/z.in", b"1 0"), ("ddr/z.out", b"2")];
    for (files, expected) in [
        (&[("a.in", "1 0"), ("a.out", "2")][..], "a.in: expected it in a folder named after a problem"),
        (&[("chess/a.in", "1 0"), ("chess/a.out", "2")], "a.in: expected it in a folder named after"),
        (&[("ddr/a.out", "2")], "a.out: expected a .in file"),
        (&[("ddr/a.in", "7 0"), ("ddr/a.out", "2")], "a.in, line 1: expected an arrow"),
        (&[("ddr/a.in", "1 0\n2 0"), ("ddr/a.out", "2\n2")], "a.in, line 2: expected one case"),
        (&[("marble/a.in", REFUSED_GAME), ("marble/a.out", "WIN")], "a.in, line 1: "),
    ] {
        let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).chain(right).collect();
        let (out, error) = Desk::with(&files).run("verify .", "", 2);
        assert!(
            out.ends_with("1 passed, 0 failed, 1 not checked\n") && error.contains(expected),
            "{out}{error}"
        );
    }
}

#[test]
fn verify_holds_a_case_to_each_of_its_answer_files() {
    let desk = Desk::with(&[("ddr/a.in", b"1 0"), ("ddr/a.out", b"2"), ("ddr/a.ans", b"3")]);
    assert!(desk.run("verify .", "", 1).0.contains("says `3`"));
}

#[cfg(unix)]
#[test]
fn verify_follows_links_and_names_those_that_lead_nowhere() {
    let desk = Desk::with(&[("store/a.in", b"1 0"), ("store/a.out", b"2"), ("cases/notes", b"")]);
    let link = |target, name| std::os::unix::fs::symlink(target, desk.0.path().join(name)).unwrap();
    link("../store", "cases/ddr");
    for dir in ["cases", "cases/ddr"] {
        assert!(desk.run(&format!("verify {dir}"), "", 0).0.ends_with("1 passed, 0 failed\n"));
    }
    link("gone", "cases/broken");
    link(".", "cases/circle");
    let (out, error) = desk.run("verify cases", "", 2);
    assert!(out.contains("1 passed") && error.contains("cases/broken: ") && error.contains("cases/circle: "));
}

#[test]
fn verify_checks_the_named_strategies_and_each_must_meet_a_case() {
    let desk = Desk::with(&[("fireball/a.in", b"4 0 1"), ("fireball/a.out", b"0")]);
    assert!(desk.run("verify . --strategy dense,sparse", "", 0).0.contains("fireball/a (2 strategies)"));
    assert!(desk.run("verify . --strategy dense,enum", "", 2).1.contains("`enum` was not checked"));
    let built_in = desk.run("verify --strategy enum", "", 0).0;
    assert!(built_in.contains("ok    marble/workload ") && !built_in.contains("ddr/"), "{built_in}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::with(&[("many", "1 0\n".repeat(200_000).as_bytes())]);
    for arguments in [
        "gen ddr --count 1000000",
        "solve ddr many --batch",
        "solve ddr many --batch --json",
        "solve ddr many --batch --trace",
    ] {
        let mut command = std::process::Command::new(PROGRAM);
        command.current_dir(&desk.0).args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{arguments}: {done:?}");
    }
}

#[test]
fn completions_offer_the_names() {
    let script = Desk::with(&[]).run("completions bash", "", 0).0;
    assert!(["fireball", "top-down", "small-board"].iter().all(|name| script.contains(name)));
}
