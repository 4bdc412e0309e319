//! Finds the cases under a folder, and everything there that may be a case but can't be judged.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use triathlon_core::Suite;
use triathlon_core::catalog::AnyProblem;
use walkdir::WalkDir;

/// The files of one case.
pub struct CaseFiles {
    pub problem: &'static dyn AnyProblem,
    /// Its path below the problem's folder, without the extension.
    pub name: String,
    pub input: PathBuf,
    /// At least one. Each must hold the answer.
    pub answers: Vec<PathBuf>,
}

/// What a folder holds, at any depth.
#[derive(Default)]
pub struct Listing {
    /// Each case, or why it can't be judged.
    pub cases: Vec<Result<CaseFiles>>,
    /// The files that are named neither as inputs nor as answers.
    pub other_files: Vec<PathBuf>,
}

/// Files whose paths differ only in the extension.
#[derive(Default)]
struct SameStem {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// Lists a folder, following symbolic links.
pub fn list(suite: &Suite, dir: &Path) -> Result<Listing> {
    let real_dir = dir.canonicalize().with_context(|| dir.display().to_string())?;
    ensure!(real_dir.is_dir(), "{}: expected a folder, found a file", dir.display());
    let (mut listing, mut stems) = (Listing::default(), BTreeMap::<PathBuf, SameStem>::new());
    for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name() {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(dir).display();
                let reason =
                    error.io_error().map_or("it links to a folder above it".into(), ToString::to_string);
                listing.cases.push(Err(anyhow!("{path}: {reason}")));
                continue;
            }
        };
        let stem = path.with_extension("");
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("in") => stems.entry(stem).or_default().inputs.push(path),
            Some("out" | "ans") => stems.entry(stem).or_default().answers.push(path),
            _ => listing.other_files.push(path),
        }
    }
    for (stem, SameStem { inputs, answers }) in stems {
        if inputs.is_empty() {
            let orphan =
                |answer: &PathBuf| Err(anyhow!("{}: expected a .in file beside it", answer.display()));
            listing.cases.extend(answers.iter().map(orphan));
        }
        listing.cases.extend(inputs.into_iter().map(|input| {
            let shown = input.display();
            let (problem, name) = identify(suite, dir, &real_dir, &stem).with_context(|| {
                format!("{shown}: expected it in a folder named after a problem; see `{} list`", suite.name)
            })?;
            ensure!(!answers.is_empty(), "{shown}: expected a .out or .ans file beside it");
            // Opening a named pipe would wait for ever.
            for file in answers.iter().chain([&input]) {
                ensure!(file.is_file(), "{}: expected a regular file", file.display());
            }
            Ok(CaseFiles { problem, name, input, answers: answers.clone() })
        }));
    }
    Ok(listing)
}

/// A case's problem and name. The problem is that of the nearest folder named after one, which may
/// be `dir` or a folder above it. A suite of one problem needs no such folder.
pub fn identify(
    suite: &Suite,
    dir: &Path,
    real_dir: &Path,
    stem: &Path,
) -> Option<(&'static dyn AnyProblem, String)> {
    let named = |folder: &OsStr| suite.find(folder.to_str()?);
    let parts: Vec<_> = stem.strip_prefix(dir).ok()?.iter().collect();
    let mut folders = parts[..parts.len() - 1].iter().enumerate().rev();
    let (problem, name) =
        match folders.find_map(|(place, folder)| Some((named(folder)?, &parts[place + 1..]))) {
            Some(found) => found,
            None => {
                let above = dir.file_name().into_iter().chain(real_dir.iter().rev()).find_map(named);
                (above.or((suite.problems.len() == 1).then(|| suite.problems[0]))?, &parts[..])
            }
        };
    Some((problem, name.join(OsStr::new("/")).to_string_lossy().into_owned()))
}
