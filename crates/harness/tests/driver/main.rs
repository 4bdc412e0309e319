//! The study's driver, run as a user runs it. Nothing here asserts how long anything takes.
//!
//! Workers are fresh processes of the program under test, so this program is both. With [`ROLE`] set,
//! it is the command line or the bench target of a made-up suite. Otherwise it runs the tests.

mod bench;
mod inputs;
mod rank;
mod study;
mod suite;
mod versus;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use tempfile::TempDir;

const ROLE: &str = "DRIVER_ROLE";

mod as_program {
    triathlon_harness::main!(crate::suite::SUITE);
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

mod as_bench {
    triathlon_harness::bench!(crate::suite::SUITE);
    pub const MAIN: fn() -> std::process::ExitCode = main;
}

/// A name and a function for each test of a module.
type Tests = &'static [(&'static str, fn())];

macro_rules! tests {
    ($($test:ident,)+) => {
        pub const TESTS: crate::Tests = &[$((stringify!($test), $test)),+];
    };
}
use tests;

fn main() -> ExitCode {
    match env::var(ROLE).as_deref() {
        Ok("program") if versus::is_run_as_cargo() => versus::act_as_cargo(),
        Ok("program") => as_program::MAIN(),
        Ok("bench") => as_bench::MAIN(),
        _ => {
            let trial = |&(name, test): &(&str, fn())| {
                Trial::test(name, move || {
                    test();
                    Ok(())
                })
            };
            // The stand-in for cargo makes shell scripts.
            let versus = if cfg!(unix) { versus::TESTS } else { &[] };
            let trials = [rank::TESTS, study::TESTS, bench::TESTS, inputs::TESTS, versus]
                .into_iter()
                .flatten()
                .map(trial);
            libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
        }
    }
}

/// An empty folder to run in.
struct Desk(TempDir);

/// What a command printed.
struct Printed {
    out: String,
    errors: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn command(&self, program: &Path, role: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env(ROLE, role).args(arguments.split_whitespace());
        command
    }

    fn program(&self, arguments: &str) -> Command {
        self.command(&env::current_exe().unwrap(), "program", arguments)
    }
}

#[track_caller]
fn run(command: &mut Command, code: i32) -> Printed {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}\n{errors}");
    Printed { out, errors }
}

/// Whether a program in this checkout can be relinked with the toolchain alone.
const RELINKS: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));
