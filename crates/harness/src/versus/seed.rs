//! Starts a side's build folder from the user's, so that only what differs is compiled.
//!
//! The two can't simply share a folder. Cargo would give both revisions' crates the same file names, and
//! take one for the other.

use std::env::consts::EXE_EXTENSION;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use walkdir::WalkDir;

/// The parts of a profile's folder that cargo can use again. The records of what is fresh come first, so
/// that a build which runs meanwhile can make them too old, but never too new.
const REUSED: [&str; 3] = [".fingerprint", "build", "deps"];

/// Copies what has been compiled, with its dates, unless `to` exists. `prepare` runs just before `to` appears.
pub fn copy_profile(from: &Path, to: &Path, prepare: impl FnOnce() -> Result<()>) -> Result<()> {
    if to.exists() {
        return Ok(());
    }
    let draft = to.with_extension("draft");
    let _ = fs::remove_dir_all(&draft);
    fs::create_dir_all(&draft)?;
    for entry in REUSED.into_iter().flat_map(|part| WalkDir::new(from.join(part))).flatten() {
        let (path, copy) = (entry.path(), draft.join(entry.path().strip_prefix(from)?));
        // A program knows where it was built and is relinked from there, so each must be compiled anew.
        let is_program = entry.depth() == 1 && path.extension().unwrap_or_default() == EXE_EXTENSION;
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() && !is_program {
            let date = entry.metadata()?.modified()?;
            fs::copy(path, &copy)?;
            set_date(&copy, date)?;
        }
    }
    prepare()?;
    Ok(fs::rename(draft, to)?)
}

/// Cargo goes by dates. So a file that is the same as the user's gets the date of that one, and cargo then
/// reuses just what it would reuse for the user. Any other file is new.
pub fn align_dates(exported: &Path, working_tree: &Path) -> Result<()> {
    for entry in WalkDir::new(exported).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let original = working_tree.join(entry.path().strip_prefix(exported)?);
        let is_same = fs::read(&original).ok() == Some(fs::read(entry.path())?);
        set_date(entry.path(), if is_same { original.metadata()?.modified()? } else { SystemTime::now() })?;
    }
    Ok(())
}

fn set_date(file: &Path, date: SystemTime) -> Result<()> {
    // Windows needs the right to write for this. Elsewhere it is enough to own the file.
    Ok(File::options().read(true).write(cfg!(windows)).open(file)?.set_modified(date)?)
}
