//! `triathlon race`, run as a user runs it, on the program in `contestant/`.
#![cfg(feature = "cli")]

mod conduct;
mod judging;
mod mistakes;
mod several;
mod sources;
mod trials;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// Built here with `rustc`, so that it is no target of the package.
static CONTESTANT: LazyLock<PathBuf> = LazyLock::new(|| {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/race/contestant");
    let text = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tests/race/contestant");
    let text: String = text.files().filter_map(|file| file.contents_utf8()).collect();
    let name =
        format!("contestant-{}{}", triathlon::catalog::fingerprint(&text), std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
    if !program.exists() {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "-Copt-level=2", "-o"]).arg(folder.path().join(&name));
        assert!(rustc.arg(sources.join("main.rs")).status().unwrap().success());
        std::fs::rename(folder.path().join(&name), &program).unwrap();
    }
    program
});

/// Only the checks that every program gets.
const BRIEF: &[&str] = &["--search", "0", "--no-timing"];

/// Whether a compiler can be started. If not, this says that the calling test is skipped.
fn is_installed(compiler: &str) -> bool {
    let found = Command::new(compiler).arg("-version").output().is_ok();
    if !found {
        // Unlike `eprintln!`, this is shown for a test that passes.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = writeln!(std::io::stderr(), "skipped: {test} needs `{compiler}`");
    }
    found
}

/// A folder to race in.
struct Track(TempDir);

impl Track {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn put(&self, name: &str, text: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        self
    }

    /// A brief race on ddr, with these sources and options.
    fn race_sources(&self, arguments: &[&str]) -> Output {
        self.triathlon(&[&["race", "ddr"], BRIEF, arguments].concat()).output().unwrap()
    }

    fn triathlon(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_triathlon"));
        command.current_dir(self.path()).args(arguments).env_remove("TRIATHLON_LANGUAGES");
        command
    }

    fn command(&self, problem: &str, mistake: &str, options: &[&str]) -> Command {
        let mut command = self.triathlon(&["race", problem]);
        command.args(options).arg("--").arg(&*CONTESTANT).args([problem, mistake]);
        command
    }

    /// The JSON of a race, whose exit code must agree with its verdict.
    fn race(&self, problem: &str, mistake: &str, options: &[&str]) -> Value {
        json(&self.command(problem, mistake, &[options, &["--json"]].concat()).output().unwrap())
    }
}

fn json(output: &Output) -> Value {
    let finding: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.code(), Some((finding["verdict"] != "accepted").into()), "{finding}");
    finding
}
