//! Source files: each language, the ways that a file is saved, and what goes wrong in building one.

use std::fs::{self, File};

use crate::{Track, is_installed, json};

pub const C: &str = include_str!("recursive/song.c");

fn errors(output: &std::process::Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// Memoised recursion answers a song of the judge's full length.
fn recurses(compiler: &str, file: &str, source: &str) {
    if !is_installed(compiler) {
        return;
    }
    let track = Track::new();
    track.put(file, source).put("song", "1 3 2 4 ".repeat(25_000) + "0\n");
    let run = |arguments: &[&str]| {
        let song = File::open(track.path().join("song")).unwrap();
        track.triathlon(arguments).stdin(song).env("LC_ALL", "C").output().unwrap()
    };
    let (raced, solved) = (run(&["race", "ddr", "--run", file]), run(&["solve", "ddr"]));
    assert_eq!((raced.status.code(), &raced.stdout), (Some(0), &solved.stdout), "{}", errors(&raced));
    assert!(errors(&raced).contains(&format!("compiling: {compiler} ")), "{}", errors(&raced));
    assert_eq!(fs::read_dir(track.path()).unwrap().count(), 2);
}

macro_rules! languages {
    ($($test:ident: $compiler:literal, $file:literal;)+) => {$(
        #[test]
        fn $test() {
            recurses($compiler, $file, include_str!(concat!("recursive/", $file)));
        }
    )+};
}

languages! {
    c_recurses: "gcc", "song.c";
    cpp_recurses: "g++", "song.cpp";
    rust_recurses: "rustc", "song.rs";
    python_recurses: "python3", "song.py";
    java_recurses_under_any_name: "javac", "song.java";
    kotlin_recurses: "kotlinc", "song.kt";
    javascript_recurses: "node", "song.js";
    go_recurses: "go", "song.go";
}

#[test]
fn a_file_from_windows_under_an_awkward_name_is_accepted() {
    if !is_installed("gcc") {
        return;
    }
    let text = format!("\u{feff}// 댄스\n{C}").replace('\n', "\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let finding =
        json(&Track::new().put("-내 풀이 $(x).c", utf16).race_sources(&["--json", "./-내 풀이 $(x).c"]));
    assert_eq!([&finding["verdict"], &finding["name"]], ["accepted", "-내 풀이 $(x).c"]);
    assert_eq!(finding["compile_command"], "gcc Main.c -o Main -O2 -std=gnu99 -DONLINE_JUDGE -DBOJ -lm");
}

#[test]
fn an_overflow_is_named() {
    let endless_c = "int f(int n) { volatile char a[40000]; a[0] = n; return f(n + 1) + a[0]; }\nint main() { return f(0); }";
    // A thread of its own keeps the stack small, and the trace is far longer than what is shown of it.
    let endless_java = "class A { static int f() { return f() + 1; }\n\
        public static void main(String[] a) { new Thread(null, A::f, \"\", 1 << 20).start(); } }";
    for (compiler, file, source, shown) in [
        ("gcc", "a.c", endless_c, ""),
        ("javac", "a.java", endless_java, "StackOverflowError"),
        ("python3", "a.py", "def f(): f()\nf()", "RecursionError"),
    ] {
        if is_installed(compiler) && (cfg!(unix) || compiler != "gcc") {
            let finding = json(&Track::new().put(file, source).race_sources(&["--json", file]));
            assert!(finding["reason"].as_str().unwrap().contains("stack overflow"), "{finding}");
            assert!(finding["stderr"].as_str().unwrap().contains(shown), "{finding}");
        }
    }
}

#[test]
fn what_cannot_be_built_gets_a_message_and_no_verdict() {
    let track = Track::new();
    track.put("bad.rs", "fn main() {\n    oops\n}").put("a.kt", "").put("a.out", "");
    track.put("mine.toml", "[kotlin]\ncompile = 'no-such-compiler {file}'");
    for (file, message) in [
        ("bad.rs", "bad.rs does not compile as Rust"),
        ("bad.rs", "bad.rs:2:5"),
        ("a.kt", "Kotlin needs `no-such-compiler`, which was not found"),
        ("a.out", "put `--` before it"),
        ("absent.c", "absent.c: "),
    ] {
        let output = track.race_sources(&["--json", "--languages", "mine.toml", file]);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &[][..]));
        assert!(errors(&output).contains(message), "{}", errors(&output));
    }
}

#[cfg(unix)]
#[test]
fn a_users_own_language_runs_outside_their_folder_and_can_be_replayed() {
    let track = Track::new();
    track.put("my.toml", "[sh]\nname = 'Shell'\nextensions = ['sh']\nfile = 'a.sh'\nrun = 'sh {file}'");
    track.put("it's.sh", "echo 77 > output.txt; cat output.txt");
    let finding = json(&track.race_sources(&["--json", "--languages", "my.toml", "it's.sh"]));
    assert_eq!([&finding["verdict"], &finding["language"]], ["wrong", "Shell"]);
    let mut shell = std::process::Command::new("sh");
    let replay = shell.current_dir(track.path()).args(["-c", finding["replay"].as_str().unwrap()]).output();
    assert_eq!(replay.unwrap().stdout, b"77\n");
    assert!(!track.path().join("output.txt").exists());
}
