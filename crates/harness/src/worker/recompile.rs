//! Compiles the program's own crate again, with the very command that cargo used.
//!
//! That crate is a single call, so this is quick, and the problems' code is reused as it was compiled.
//! A second `cargo` would not do: it can't know the features or the `--config` that the first was given.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result, ensure};
use triathlon_core::catalog::fingerprint;

use crate::app::{Checkout, Invocation};

/// The compiler's files. No other run replaces them while this lives.
pub struct Recompiled {
    pub program: PathBuf,
    /// What the compiler printed.
    pub printed: String,
    _lock: File,
}

/// Compiles the program with further arguments. The result is kept under `name` until the program changes.
pub fn recompile(checkout: &Checkout, name: &str, extra_arguments: &[&str]) -> Result<Recompiled> {
    let invocation = &checkout.invocation;
    let crate_name = invocation.option("--crate-name").context("the compiler's command line is not known")?;
    let built = fs::metadata(env::current_exe()?)?.modified()?;
    for input in inputs(invocation) {
        let is_unchanged =
            fs::metadata(input).and_then(|file| file.modified()).is_ok_and(|time| time <= built);
        ensure!(is_unchanged, "the checkout has changed since this program was built");
    }

    let dir = checkout.profile_dir.join("recompiled").join(format!("{crate_name}-{name}"));
    fs::create_dir_all(&dir)?;
    let lock = File::create(dir.with_extension("lock"))?;
    lock.lock()?;
    let printed_file = dir.join(fingerprint(&format!("{built:?} {:?}", invocation.arguments)));
    if !printed_file.exists() {
        fs::remove_dir_all(&dir)?;
        let output =
            command(invocation, &dir).args(extra_arguments).output().context("can't run the compiler")?;
        fs::write(dir.join("errors.txt"), output.stderr)?;
        ensure!(
            output.status.success(),
            "the compiler failed; see recompiled/{crate_name}-{name}/errors.txt under target/"
        );
        fs::write(&printed_file, output.stdout)?;
    }
    let suffix = invocation.options("-C").find_map(|option| option.strip_prefix("extra-filename="));
    let program = dir.join(format!("{crate_name}{}{}", suffix.unwrap_or_default(), env::consts::EXE_SUFFIX));
    ensure!(program.exists(), io::Error::from(io::ErrorKind::NotFound));
    Ok(Recompiled { program, printed: fs::read_to_string(printed_file)?, _lock: lock })
}

/// The crate's source file, and the libraries that it names.
fn inputs(invocation: &Invocation) -> impl Iterator<Item = PathBuf> {
    let libraries = invocation.options("--extern").filter_map(|library| Some(library.split_once('=')?.1));
    let source = invocation.arguments.iter().map(String::as_str).filter(|word| word.ends_with(".rs"));
    libraries.chain(source).map(|path| invocation.directory.join(path))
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
