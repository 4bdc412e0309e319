//! iai-callgrind's runner: a program of exactly the library's version, built on first need.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};
use triathlon_record::Notice;

use super::valgrind::{has_valgrind, no_valgrind};
use crate::study::Session;

const NAME: &str = "iai-callgrind-runner";
/// The version that Cargo.toml pins.
const VERSION: &str = "0.16.1";

/// A search path that leads to the runner first, or why there can be no counts.
pub fn search_path(session: &Session, target_dir: &Path) -> Result<OsString, Notice> {
    if !has_valgrind() {
        return Err(no_valgrind());
    }
    let root = target_dir.join(format!("{NAME}-{VERSION}"));
    let found = install(session, &root).and_then(|()| {
        let usual = env::var_os("PATH").unwrap_or_default();
        Ok(env::join_paths([root.join("bin")].into_iter().chain(env::split_paths(&usual)))?)
    });
    found.map_err(|_| {
        let offline = if cargo_is_offline() { ", or run `cargo bench` once without --offline" } else { "" };
        Notice::skipped(
            format!("Instruction counts were skipped: {NAME} {VERSION} could not be built."),
            format!("See build.log in target/{NAME}-{VERSION}{offline}."),
        )
    })
}

fn install(session: &Session, root: &Path) -> Result<()> {
    if root.join("bin").join(NAME).exists() {
        return Ok(());
    }
    session.progress.stage(format!("building {NAME}, which happens once"), 1);
    fs::create_dir_all(root)?;
    // It only starts valgrind and adds up, so the quicker, unoptimised build will do.
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["install", "--locked", "--debug", "--version", VERSION, NAME, "--root"])
        .arg(root)
        .args(cargo_is_offline().then_some("--offline"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .stderr(fs::File::create(root.join("build.log"))?)
        .status()?;
    ensure!(status.success());
    Ok(())
}

/// Cargo passes none of its own flags on to a benchmark, so they are read from the parent process.
fn cargo_is_offline() -> bool {
    let parent_arguments = || {
        let mut system = System::new().ok()?;
        let facts = ProcessRefreshKind::nothing().without_tasks().with_cmd(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, facts);
        let parent = system.process(sysinfo::get_current_pid().ok()?)?.parent()?;
        Some(system.process(parent)?.cmd().to_vec())
    };
    parent_arguments()
        .is_some_and(|arguments| arguments.iter().any(|word| forbids_network(&word.to_string_lossy())))
}

fn forbids_network(argument: &str) -> bool {
    ["--offline", "--frozen"].contains(&argument) || argument.replace(' ', "").ends_with("net.offline=true")
}
