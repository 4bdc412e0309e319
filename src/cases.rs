//! The built-in cases: small files that each pin one rule.

use include_dir::{Dir, include_dir};

static CASES: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/cases");

/// An input with its known answer.
#[derive(Clone, Copy, Debug)]
pub struct KnownCase {
    /// The file's name, which says what it pins.
    pub name: &'static str,
    /// One case, as the judge gives it.
    pub input: &'static str,
    /// The answer, without its newline.
    pub answer: &'static str,
}

/// The cases in `data/cases/PROBLEM`, by name.
pub fn built_in(problem: &str) -> Vec<KnownCase> {
    let files = CASES.get_dir(problem).into_iter().flat_map(Dir::files);
    let inputs = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "in"));
    let known = |input: &'static include_dir::File| {
        let answer = CASES.get_file(input.path().with_extension("out"))?.contents_utf8()?.trim();
        Some(KnownCase { name: input.path().file_stem()?.to_str()?, input: input.contents_utf8()?, answer })
    };
    inputs.map(|input| known(input).expect("every built-in input is UTF-8 and has an answer")).collect()
}
