//! A user's own files as workloads: `PROBLEM/NAME.txt` under a folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use triathlon_core::batch::Layout;
use triathlon_core::catalog::{AnyProblem, fingerprint};
use triathlon_record::FileRecord;
use walkdir::{DirEntry, WalkDir};

use super::input::InputFile;
use super::verify::identify;
use crate::study::{CaseTexts, OwnInput};
use crate::{App, Error};

const USUAL_DIR: &str = "data/inputs";
const LONGEST_NAME: usize = 40;

/// Reads the files under `dir`, or else those under `data/inputs`, which need not exist.
pub fn load(app: &App, dir: Option<&Path>) -> Result<Vec<OwnInput>> {
    let Some(dir) = dir else {
        let usual = app.checkout().map_or_else(PathBuf::new, |checkout| checkout.package_dir).join(USUAL_DIR);
        return if usual.exists() { load_dir(app, &usual) } else { Ok(Vec::new()) };
    };
    let inputs = load_dir(app, dir)?;
    ensure!(!inputs.is_empty(), "{}: expected files named PROBLEM/NAME.txt, found none", dir.display());
    Ok(inputs)
}

fn load_dir(app: &App, dir: &Path) -> Result<Vec<OwnInput>> {
    let real_dir = dir.canonicalize().with_context(|| dir.display().to_string())?;
    ensure!(real_dir.is_dir(), "{}: expected a folder, found a file", dir.display());
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut inputs: Vec<OwnInput> = Vec::new();
    for entry in WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry?;
        let (path, shown) = (entry.path(), entry.path().display());
        if entry.file_type().is_dir() {
            continue;
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")) {
            let _ = writeln!(io::stderr(), "note: {shown} is left out, since it is not named NAME.txt.");
            continue;
        }
        // Opening a named pipe would wait for ever.
        ensure!(entry.file_type().is_file(), "{shown}: expected a regular file");
        let (problem, name) =
            identify(app.suite, dir, &real_dir, &path.with_extension("")).with_context(|| {
                format!(
                    "{shown}: expected it in a folder named after a problem; see `{} list`",
                    app.suite.name
                )
            })?;
        check_name(problem, &name, &inputs).with_context(|| shown.to_string())?;
        inputs.push(read(problem, name, path)?);
    }
    Ok(inputs)
}

/// The name becomes part of benchmarks' names, of criterion's folders and of its pages, which escape nothing.
fn check_name(problem: &dyn AnyProblem, name: &str, earlier: &[OwnInput]) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || " -_.,+()".contains(letter);
    ensure!(!name.contains('/'), "expected it directly in its problem's folder");
    ensure!(
        name.chars().count() <= LONGEST_NAME && name.chars().all(is_plain),
        "expected a name of up to {LONGEST_NAME} letters, digits, spaces and any of -_.,+()"
    );
    let others =
        earlier.iter().filter(|other| other.problem == problem.about().name).map(|other| &*other.name);
    let mut taken = problem.workloads().iter().map(|workload| workload.name).chain(others).chain(["sweep"]);
    ensure!(
        !taken.any(|other| other.to_lowercase() == name.to_lowercase()),
        "the name `{name}` is taken; rename it"
    );
    Ok(())
}

fn read(problem: &dyn AnyProblem, name: String, path: &Path) -> Result<OwnInput> {
    let file = InputFile::read(path)?;
    let text = file.text();
    // A batch can take a lone case, such as an empty song, for its closing mark.
    let is_batch = problem.case_spans(&text, Layout::Batch).next().is_some();
    let layout = if is_batch { Layout::Batch } else { Layout::Single };
    let full_name = format!("{}/{name}", problem.about().name);
    let cases = CaseTexts::of_text(problem, &full_name, &text, layout).map_err(|error| match error {
        Error::Input(error) => file.locate(error),
        other => other.into(),
    })?;
    let (count, bytes) = (cases.count_in_file.unwrap_or_default(), text.len() as u64);
    let record = FileRecord { cases: count, bytes, hash: fingerprint(&text), learnable: false };
    Ok(OwnInput { problem: problem.about().name, name, path: path.into(), record, cases })
}
