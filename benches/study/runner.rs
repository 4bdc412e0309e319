//! iai-callgrind's runner: a program of exactly the library's version, built on first need.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use triathlon::record::Notice;

use crate::probe::SCRATCH;

const NAME: &str = "iai-callgrind-runner";
/// The version that Cargo.toml pins.
const VERSION: &str = "0.16.1";

/// A search path that leads to the runner first, or why there can be no counts.
pub fn search_path() -> Result<OsString, Notice> {
    if !Command::new("valgrind").arg("--version").output().is_ok_and(|output| output.status.success()) {
        return Err(Notice::skipped(
            "Instruction counts were skipped: valgrind was not found.",
            "Install it (`apt install valgrind` on Debian or Ubuntu) and run `cargo bench` again.",
        ));
    }
    let root = Path::new(SCRATCH).with_file_name(format!("{NAME}-{VERSION}"));
    let found = install(&root).and_then(|()| {
        let usual = env::var_os("PATH").unwrap_or_default();
        Ok(env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&usual)))?)
    });
    found.map_err(|_| {
        Notice::skipped(
            format!("Instruction counts were skipped: {NAME} {VERSION} could not be built."),
            format!("See build.log in target/{NAME}-{VERSION}, and run `cargo bench` again with the registry in reach."),
        )
    })
}

fn install(root: &Path) -> Result<()> {
    if root.join("bin").join(NAME).exists() {
        return Ok(());
    }
    eprintln!("Building {NAME} {VERSION} in {}. This happens once.", root.display());
    fs::create_dir_all(root)?;
    // It only starts valgrind and adds up, so the quicker, unoptimised build will do.
    let status = Command::new(env::var_os("CARGO").unwrap_or(env!("CARGO").into()))
        .args(["install", "--locked", "--debug", "--version", VERSION, NAME, "--root"])
        .arg(root)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .stderr(fs::File::create(root.join("build.log"))?)
        .status()?;
    ensure!(status.success());
    Ok(())
}
