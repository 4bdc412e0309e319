//! The program under valgrind, which lays out a process differently from the kernel.

use std::io::ErrorKind;

use assert_cmd::Command;

#[test]
fn the_program_solves_under_valgrind() {
    // Valgrind can't run AVX-512, which such a build uses everywhere.
    if cfg!(target_feature = "avx512f") {
        return;
    }
    if Command::new("valgrind")
        .arg("--version")
        .output()
        .is_err_and(|error| error.kind() == ErrorKind::NotFound)
    {
        return eprintln!("skipped: valgrind is not installed");
    }
    // A long song in a file makes the parser ask for huge pages, and start a helper.
    let (file, long_song) = (tempfile::NamedTempFile::new().unwrap(), format!("{}0", "1 ".repeat(9_000_000)));
    for (song, answer) in [("1 2 2 4 0\n", "8\n"), (&long_song, "9000001\n")] {
        std::fs::write(&file, song).unwrap();
        let arguments = ["-q", "--tool=none", env!("CARGO_BIN_EXE_triathlon"), "solve", "ddr", "--threads=2"];
        Command::new("valgrind").args(arguments).arg(file.path()).assert().success().stdout(answer);
    }
}
