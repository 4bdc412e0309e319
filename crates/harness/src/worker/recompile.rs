//! Compiles the program's own crate again, with the very command that cargo used.
//!
//! That crate is a single call, so this is quick, and the problems' code is reused as it was compiled.
//! A second `cargo` would not do: it can't know the features or the `--config` that the first was given.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use triathlon_core::catalog::fingerprint;

use crate::app::{Checkout, Invocation};

const CHANGED: &str = "the checkout has changed since this program was built";

/// The compiler's files. No other run replaces them while this lives.
pub struct Recompiled {
    #[cfg_attr(not(feature = "bench"), expect(dead_code, reason = "only the memory instrument runs it"))]
    pub program: PathBuf,
    /// What the compiler printed.
    pub printed: String,
    _lock: File,
}

/// Compiles the program with further arguments. The result is kept under `name` until the program changes.
pub fn recompile(checkout: &Checkout, name: &str, extra_arguments: &[&str]) -> Result<Recompiled> {
    let invocation = &checkout.invocation;
    let crate_name = invocation.option("--crate-name").context("the compiler's command line is not known")?;
    let suffix = invocation.options("-C").find_map(|option| option.strip_prefix("extra-filename="));
    let file_stem = format!("{crate_name}{}", suffix.unwrap_or_default());
    let built = checkout.built;
    for input in inputs(invocation, &file_stem)? {
        let is_unchanged =
            fs::metadata(input).and_then(|file| file.modified()).is_ok_and(|time| time <= built);
        ensure!(is_unchanged, CHANGED);
    }

    let dir = checkout.profile_dir.join("recompiled").join(format!("{crate_name}-{name}"));
    fs::create_dir_all(&dir)?;
    let lock = File::create(dir.with_extension("lock"))?;
    lock.lock()?;
    let printed_file = dir.join(fingerprint(&format!("{built:?} {:?}", invocation.arguments)));
    if !printed_file.exists() {
        fs::remove_dir_all(&dir).and_then(|()| fs::create_dir(&dir))?;
        let output =
            command(invocation, &dir).args(extra_arguments).output().context("can't run the compiler")?;
        fs::write(dir.join("errors.txt"), output.stderr)?;
        ensure!(
            output.status.success(),
            "the compiler failed; see recompiled/{crate_name}-{name}/errors.txt under target/"
        );
        fs::write(&printed_file, output.stdout)?;
    }
    let program = dir.join(file_stem + env::consts::EXE_SUFFIX);
    Ok(Recompiled { program, printed: fs::read_to_string(printed_file)?, _lock: lock })
}

/// The libraries that the crate names, and its source files, which the compiler has listed for cargo.
fn inputs(invocation: &Invocation, file_stem: &str) -> Result<Vec<PathBuf>> {
    let libraries =
        invocation.options("--extern").filter_map(|library| Some(library.split_once('=')?.1.to_owned()));
    let list = Path::new(invocation.option("--out-dir").unwrap_or_default()).join(format!("{file_stem}.d"));
    let list = fs::read_to_string(list).context(CHANGED)?;
    let sources = list
        .lines()
        .filter(|line| line.ends_with(".rs:"))
        .map(|line| line.trim_end_matches(':').replace("\\ ", " "));
    Ok(libraries.chain(sources).map(|path| invocation.directory.join(path)).collect())
}

fn command(invocation: &Invocation, out_dir: &Path) -> Command {
    let mut command = Command::new(&invocation.compiler);
    // The job server that these name belongs to a build that is over.
    for variable in ["CARGO_MAKEFLAGS", "MAKEFLAGS", "MFLAGS"] {
        command.env_remove(variable);
    }
    command.current_dir(&invocation.directory).envs(&invocation.variables);
    let mut words = invocation.arguments.iter().peekable();
    while let Some(word) = words.next() {
        // Neither cargo's output folder nor its incremental cache is ours to write to.
        let is_cargos =
            word == "--out-dir" || words.peek().is_some_and(|next| next.starts_with("incremental="));
        if is_cargos {
            words.next();
        } else {
            command.arg(word);
        }
    }
    command.arg("--out-dir").arg(out_dir);
    command
}
