//! Saves a counterexample, and gives the command that makes the strategy fail on it again.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use triathlon_core::batch::Layout;
use triathlon_core::catalog::{AnyProblem, Mistake, fingerprint};
use triathlon_core::problem::Answer;
use triathlon_core::scan::Parser;
use triathlon_core::vector;

use super::search::Counterexample;
use super::split;
use crate::App;
use crate::failing_input::save_new;
use crate::shell::shell_words;

/// Returns the saved input and the command.
///
/// One case gets a folder of its own, with its answer, for `verify`. A batch is one file, for `rank`.
pub fn save(
    folder: &Path,
    app: &App,
    problem: &dyn AnyProblem,
    Counterexample { text, wrong, .. }: &Counterexample,
) -> io::Result<(PathBuf, String)> {
    let name = problem.about().name;
    let strategy = wrong.strategy.replace(|character: char| !character.is_alphanumeric(), "-");
    let stem = folder.join(name).join(format!("{strategy}-{:.8}", fingerprint(text)));
    let mut words = launcher(app, &wrong.mistake);
    let file;
    if let Some(answer) = only_answer(problem, text) {
        file = save_new(&stem, &[("/case.in", text), ("/case.out", &format!("{answer}\n"))])?;
        words.extend(["verify".into(), file.parent().unwrap_or(folder).into()]);
    } else {
        file = save_new(&stem, &[(".txt", &split::batch(problem, text))])?;
        words.extend(["rank".into(), name.into(), file.clone().into(), "--batch".into()]);
    }
    words.extend(["--strategy", wrong.strategy].map(OsString::from));
    if vector::levels().next() != Some(vector::level()) {
        words.extend(["--vector", vector::level().name()].map(OsString::from));
    }
    Ok((file, shell_words(words)))
}

/// The reference's answer, if the text is a single case and has one.
fn only_answer(problem: &dyn AnyProblem, text: &str) -> Option<Answer> {
    problem.parse(text, Layout::Single, Parser::Vector).ok()?.reference_answers().pop()?.ok()
}

/// The words that run a package's program through cargo from the folder `here`.
fn cargo_run(manifest: &Path, here: &Path, release: bool) -> Vec<OsString> {
    let mut words = vec!["cargo".into(), "run".into()];
    words.extend(release.then(|| "--release".into()));
    let nearest = here.ancestors().map(|folder| folder.join("Cargo.toml")).find(|file| file.is_file());
    if nearest.as_deref() != Some(manifest) {
        words.extend(["--manifest-path".into(), manifest.into()]);
    }
    words.push("--".into());
    words
}

/// The words that start this program. If cargo started it, they go through cargo, so that the
/// replay is built from the user's latest edit.
fn launcher(app: &App, mistake: &Mistake) -> Vec<OsString> {
    // A debug build's panic may be an overflow check or a debug assertion, which a release build lacks.
    let needs_debug = cfg!(debug_assertions) && matches!(mistake, Mistake::Panic(_));
    match env::var_os("CARGO_MANIFEST_PATH") {
        Some(manifest) => cargo_run(manifest.as_ref(), &env::current_dir().unwrap_or_default(), !needs_debug),
        None => vec![app.suite.name.into()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_is_named_only_where_cargo_would_not_find_it() {
        let folder = tempfile::tempdir().unwrap();
        let (package, manifest) = (folder.path().join("package"), folder.path().join("package/Cargo.toml"));
        std::fs::create_dir(&package).unwrap();
        std::fs::write(&manifest, "").unwrap();
        assert_eq!(cargo_run(&manifest, &package.join("src"), true), ["cargo", "run", "--release", "--"]);
        let outside = cargo_run(&manifest, folder.path(), false);
        assert_eq!(outside, ["cargo", "run", "--manifest-path", manifest.to_str().unwrap(), "--"]);
    }
}
