//! How `solve` reads large inputs, from files and from pipes.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

/// Runs a script in which `$0` is the program and `input` holds these bytes. Gives all that it prints.
fn run(input: &[u8], script: &str) -> String {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let arguments = ["-c", &format!("({script}) 2>&1"), env!("CARGO_BIN_EXE_triathlon")];
    String::from_utf8(Command::new("sh").current_dir(&folder).args(arguments).output().unwrap().stdout)
        .unwrap()
}

#[test]
fn an_input_may_be_larger_than_the_memory_allowed() {
    let song = "1 2 ".repeat(10_000_000) + "0\n";
    let utf16: Vec<_> = format!("\u{feff}{song}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [song.as_bytes(), &utf16] {
        for command in ["\"$0\" solve ddr input", "\"$0\" solve ddr < input", "cat input | \"$0\" solve ddr"]
        {
            assert_eq!(
                run(input, &format!("ulimit -d 32000; {command} --threads 2")),
                "20000002\n",
                "{command}"
            );
        }
    }
}

#[test]
fn a_late_fault_has_its_line_and_leaves_no_answers() {
    let text = "1 2 0\r\n".repeat(1_000_000) + "1 5 0";
    for command in ["\"$0\" solve ddr --batch < input", "cat input | \"$0\" solve ddr --batch"] {
        let expected = "error: standard input, line 1000001: expected an arrow from 1 to 4, or the closing 0, found `5`\n";
        assert_eq!(run(text.as_bytes(), command), expected);
    }
}

#[test]
fn standard_input_is_read_from_where_it_stands() {
    assert_eq!(run(b"title\n1 2 0\n", "(read title; \"$0\" solve ddr; cat) < input"), "4\n");
    assert_eq!(run(b"1 2 0\n", "(\"$0\" solve ddr; cat) < input"), "4\n");
}

#[test]
fn an_endless_stream_is_refused_at_the_limit() {
    let error = run(b"", "yes '               ' | \"$0\" solve ddr");
    assert_eq!(error, "error: standard input: expected at most 512 MiB, found more\n");
}
