//! `profile`, as a user runs it. Nothing is asserted of which line costs most.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;

fn profile(arguments: &str, input: &str) -> Command {
    let mut command = cargo_bin_cmd!("triathlon");
    command.arg("profile").args(arguments.split(' ')).write_stdin(input);
    command
}

#[test]
fn lines_are_those_of_the_source_and_their_shares_add_up() {
    // Valgrind can't run AVX-512, which such a build uses everywhere.
    if cfg!(target_feature = "avx512f") || Command::new("valgrind").arg("--version").ok().is_err() {
        return eprintln!("skipped: valgrind can't be used");
    }
    let output = profile("ddr - --strategy bottom-up", &format!("{}0", "1 2 3 4 ".repeat(500))).unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> = text.split("\n\n").nth(2).unwrap().lines().collect();
    let share = |row: &&str| row.split_whitespace().next()?.strip_suffix('%')?.parse::<f64>().ok();
    assert!((rows.iter().filter_map(share).sum::<f64>() - 100.0).abs() < 1.0, "{text}");

    let (file, line) = rows[1].rsplit(' ').next().unwrap().split_once(':').unwrap();
    let source = fs::read_to_string(format!("src/{file}")).unwrap();
    assert_eq!(source.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().trim(), rows[2].trim());
    assert_eq!(text.contains("Hottest loop"), cfg!(target_arch = "x86_64"));
}

#[test]
fn what_is_wrong_or_missing_is_named() {
    for (arguments, input, message) in [
        ("ddr - --strategy rolling", "1 9 0", "standard input, line 1"),
        ("ddr --strategy rolling,simd,top-down", "", "one or two strategies"),
        ("ddr --strategy nimble", "", "no strategy is named `nimble`"),
        ("ddr --strategy rolling", "", "needs valgrind"),
    ] {
        let done = profile(arguments, input).env("PATH", "").assert().code(2);
        assert!(String::from_utf8_lossy(&done.get_output().stderr).contains(message), "{done}");
    }
}
