//! A crate's files as modules, and the file that a path leads to.

use std::collections::BTreeMap;

use triathlon_record::Passage;

use super::tokens::{Code, Path};

/// A name is followed through at most this many imports, since they may go round in a circle.
const MOST_IMPORTS: usize = 6;

/// One file.
pub struct Module {
    /// Its path in the crate, which is empty for the root.
    pub name: Vec<String>,
    /// Its path under `src/`.
    pub file: String,
    pub text: &'static str,
    pub passages: Vec<Passage>,
    pub paths: Vec<Path>,
    /// The names in the headers of its `impl` blocks.
    pub implemented: Vec<String>,
    pub defines_problem: bool,
    code: Code,
}

impl Module {
    pub fn is_within(&self, other: &Self) -> bool {
        self.name.starts_with(&other.name)
    }
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub struct Modules(BTreeMap<Vec<String>, Module>);

impl Modules {
    /// Takes each file's path under `src/`, and its text.
    pub fn new(files: impl IntoIterator<Item = (String, &'static str)>) -> Self {
        let module = |(file, text): (String, &'static str)| {
            let mut name: Vec<_> = file.trim_end_matches(".rs").split('/').map(String::from).collect();
            name.pop_if(|last| last == "mod" || file == "lib.rs");
            let (code, passages) = Code::read(text);
            let (paths, implemented) = (code.paths(), code.implemented());
            let defines_problem = code.has(&["Problem", "for"]);
            (name.clone(), Module { name, file, text, passages, paths, implemented, defines_problem, code })
        };
        Self(files.into_iter().map(module).collect())
    }

    pub fn all(&self) -> impl Iterator<Item = &Module> {
        self.0.values()
    }

    pub fn parent(&self, module: &Module) -> Option<&Module> {
        self.0.get(module.name.split_last()?.1)
    }

    /// The file that defines what a path in `from` names. There is none for a path into another crate.
    pub fn resolve<'a>(&'a self, from: &'a Module, path: &[String]) -> Option<&'a Module> {
        self.follow(from, path, MOST_IMPORTS)
    }

    fn follow<'a>(&'a self, from: &'a Module, path: &[String], imports: usize) -> Option<&'a Module> {
        let mut module = from;
        for (place, segment) in path.iter().enumerate() {
            module = match &**segment {
                "crate" => self.0.get(&Vec::new())?,
                "super" => self.parent(module)?,
                "self" | "*" => module,
                _ => match self.0.get(&[&module.name, &path[place..=place]].concat()) {
                    Some(child) => child,
                    None => {
                        let imported = self.follow_import(module, &path[place..], imports);
                        return imported.or((place > 0).then_some(module));
                    }
                },
            };
        }
        Some(module)
    }

    /// Any path that ends in a name is taken for its import. That also covers the list in `strategies!`.
    fn follow_import<'a>(&'a self, from: &'a Module, path: &[String], imports: usize) -> Option<&'a Module> {
        let (name, imports) = (&path[0], imports.checked_sub(1)?);
        let mut by_name =
            from.paths.iter().filter(|import| import.name == *name && import.segments[0] != *name);
        let mut globs = from.paths.iter().filter(|import| import.name == "*");
        let through = |import: &Path, rest: &[String]| {
            self.follow(from, &[&import.segments[..], rest].concat(), imports)
        };
        by_name
            .find_map(|import| through(import, &path[1..]))
            .or_else(|| globs.find_map(|glob| through(glob, path).filter(|found| found.code.has(&[name]))))
    }
}
