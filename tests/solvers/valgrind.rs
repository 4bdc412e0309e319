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
    // The long song is large enough for the parser to ask for huge pages.
    let long_song = format!("{}0", "1 ".repeat(3_000_000));
    for (song, answer) in [("1 2 2 4 0\n", "8\n"), (&long_song, "3000001\n")] {
        let arguments = ["-q", "--tool=none", env!("CARGO_BIN_EXE_triathlon"), "solve", "ddr"];
        Command::new("valgrind").args(arguments).write_stdin(song).assert().success().stdout(answer);
    }
}
