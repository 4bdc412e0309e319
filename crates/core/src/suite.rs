//! A list of problems with their known answers: all that the harness is told of what it studies.

use include_dir::{Dir, File};

use crate::catalog::AnyProblem;

/// The problems of one program. Start from [`Suite::new`].
pub struct Suite {
    /// The program's name, as messages and reports spell its commands.
    pub name: &'static str,
    /// The first line of its help.
    pub about: &'static str,
    /// At least one problem.
    pub problems: &'static [&'static dyn AnyProblem],
    /// Known answers, as `PROBLEM/NAME.in` with `PROBLEM/NAME.out`, embedded by [`include_dir!`](include_dir::include_dir).
    pub cases: Dir<'static>,
    /// The text of a file of [pins](crate::pins).
    pub pins: &'static str,
    /// The `src` folder of the strategies' package, as [`sources!`](crate::sources!) embeds it. With it, the
    /// report shows every file that a strategy's work is in, and profiles can name their lines.
    pub sources: Dir<'static>,
}

/// Embeds the `src` folder of the calling package, for [`Suite::sources`].
#[macro_export]
macro_rules! sources {
    () => {{
        use $crate::__include_dir as include_dir;
        include_dir::include_dir!("$CARGO_MANIFEST_DIR/src")
    }};
}

/// An input with its known answer.
#[derive(Clone, Copy, Debug)]
pub struct KnownCase {
    /// The file's name, which says what rule it tests.
    pub name: &'static str,
    /// One case.
    pub input: &'static str,
    /// The answer, without its newline.
    pub answer: &'static str,
}

impl Suite {
    /// A suite without known answers or sources.
    pub const fn new(name: &'static str, problems: &'static [&'static dyn AnyProblem]) -> Self {
        let about = "Checks and times the strategies for some problems, and reports which is fastest";
        Self { name, about, problems, cases: Dir::new("", &[]), pins: "", sources: Dir::new("", &[]) }
    }

    /// The problem with this name or judge's number.
    pub fn find(&self, name: &str) -> Option<&'static dyn AnyProblem> {
        let number = name.parse().ok();
        self.problems.iter().copied().find(|problem| {
            let about = problem.about();
            about.name == name || number.is_some() && about.judge() == number
        })
    }

    /// The Rust files among the sources: each one's path under `src/`, with forward slashes, and its text.
    pub fn source_files(&self) -> Vec<(String, &'static str)> {
        let (mut files, mut entries) = (Vec::new(), Vec::from_iter(self.sources.entries()));
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            let path = entry.path().to_string_lossy().replace('\\', "/");
            let text = entry.as_file().and_then(File::contents_utf8).filter(|_| path.ends_with(".rs"));
            files.extend(text.map(|text| (path, text)));
        }
        files
    }

    /// A problem's known cases, in order of name.
    pub fn known_cases(&self, problem: &str) -> Vec<KnownCase> {
        let files = self.cases.get_dir(problem).into_iter().flat_map(Dir::files);
        let inputs = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "in"));
        let known = |input: &'static File| {
            let answer = self.cases.get_file(input.path().with_extension("out"))?.contents_utf8()?.trim();
            Some(KnownCase {
                name: input.path().file_stem()?.to_str()?,
                input: input.contents_utf8()?,
                answer,
            })
        };
        inputs.map(|input| known(input).expect("every built-in input is UTF-8 and has an answer")).collect()
    }
}
