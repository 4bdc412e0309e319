//! The files that a strategy's work is in, found by following paths through the suite's embedded source.
//!
//! A strategy's file names others in `use` declarations and in paths, and they name more. The file that
//! defines the problem ends the search, so its parser, reference and workloads are not reached.

mod modules;
mod tokens;

use triathlon_core::Suite;
use triathlon_record::{ProblemRecord, SourceFile};

use self::modules::{Module, Modules};

/// The source of a suite.
pub struct Sources(Modules);

impl Sources {
    pub fn of(suite: &Suite) -> Self {
        Self(Modules::new(suite.source_files()))
    }

    /// The files of the strategy whose own file has this text, that one first. There are none if the suite
    /// does not hold it.
    pub fn of_strategy(&self, text: &str) -> Vec<SourceFile> {
        let own = self.0.all().find(|module| module.text == text && !text.is_empty());
        let reached = own.map(|own| self.reached_from(own)).unwrap_or_default();
        let file =
            |module: &Module| SourceFile { path: module.file.clone(), passages: module.passages.clone() };
        reached.into_iter().map(file).collect()
    }

    /// Names each strategy's files in a problem's record, and stores every file once.
    pub fn add_to(&self, problem: &mut ProblemRecord) {
        for strategy in &mut problem.strategies {
            for file in self.of_strategy(&strategy.source) {
                strategy.files.push(file.path.clone());
                if !problem.files.contains(&file) {
                    problem.files.push(file);
                }
            }
        }
    }

    fn reached_from<'a>(&'a self, own: &'a Module) -> Vec<&'a Module> {
        let mut reached = vec![own];
        let mut next = 0;
        while let Some(&module) = reached.get(next) {
            let named = module.paths.iter().filter_map(|path| self.0.resolve(module, &path.segments));
            for found in named.chain(self.extensions(module, own)) {
                if !found.defines_problem && !found.name.is_empty() && !reached.contains(&found) {
                    reached.push(found);
                }
            }
            next += 1;
        }
        // A folder's own file may only pass names on, and yet it says what the folder is for.
        let folders: Vec<_> = reached.iter().filter_map(|module| self.folder(module, own)).collect();
        for folder in folders {
            if !reached.contains(&folder) {
                reached.push(folder);
            }
        }
        reached
    }

    /// The files of a module's folder that add methods to its types. No path leads to those.
    fn extensions<'a>(&'a self, module: &'a Module, own: &'a Module) -> impl Iterator<Item = &'a Module> {
        let folder = self.folder(module, own).unwrap_or(module);
        let extends = move |other: &&Module| {
            let home = |name: &String| self.0.resolve(other, std::slice::from_ref(name));
            other.is_within(folder) && other.implemented.iter().any(|name| home(name) == Some(module))
        };
        self.0.all().filter(extends)
    }

    /// The module around this one, unless it is around the strategy too, as the problem's is.
    fn folder(&self, module: &Module, own: &Module) -> Option<&Module> {
        self.0.parent(module).filter(|parent| !own.is_within(parent) && !parent.defines_problem)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAST: &str = "use super::Slow;\nuse crate::sum::{Sum, kernel::{Lanes as Wide}};\n\
        impl Strategy<Sum> for Fast {\n    #[inline]\n    fn idea(&self) -> Idea {\n        \"prose }\"\n    }\n\n    \
        fn solve() { crate::shared::add() } // crate::sum::parse\n}\n\n\
        #[cfg(test)]\nmod tests {\n    use crate::sum::reference;\n}\n";
    const SLOW: &str = "use crate::sum::{Case, Sum};";

    fn sources() -> Sources {
        let files = [
            ("lib.rs", "mod sum; mod shared;"),
            ("shared.rs", "pub fn add() {}"),
            (
                "sum/mod.rs",
                "pub use case::*; impl Problem for Sum { fn f() { parse::case(); reference::f() } }",
            ),
            ("sum/case.rs", "pub struct Case;"),
            ("sum/parse.rs", "use super::Case; impl Case {}"),
            ("sum/reference.rs", "pub fn f() {}"),
            ("sum/kernel/mod.rs", "pub use state::Lanes; pub use unused::Other;"),
            ("sum/kernel/state.rs", "pub struct Lanes;"),
            ("sum/kernel/step.rs", "use super::state::Lanes; impl<S: Fn() -> u8> Lanes<S> {}"),
            ("sum/kernel/unused.rs", "pub struct Other;"),
            ("sum/strategies/mod.rs", "strategies! { super::Sum: slow::Slow, fast::Fast, }"),
            ("sum/strategies/slow.rs", SLOW),
            ("sum/strategies/fast.rs", FAST),
        ];
        Sources(Modules::new(files.map(|(path, text)| (path.into(), text))))
    }

    #[test]
    fn a_strategy_has_the_files_that_it_reaches_and_no_others() {
        let paths = |text| Vec::from_iter(sources().of_strategy(text).into_iter().map(|file| file.path));
        assert_eq!(paths(SLOW), ["sum/strategies/slow.rs", "sum/case.rs"]);
        assert_eq!(
            paths(FAST).join(" "),
            "sum/strategies/fast.rs sum/strategies/slow.rs sum/kernel/state.rs shared.rs sum/case.rs \
            sum/kernel/step.rs sum/kernel/mod.rs"
        );
        assert!(paths("fn from_another_crate() {}").is_empty());
    }

    #[test]
    fn prose_and_tests_are_left_out_and_lines_keep_their_numbers() {
        let file = sources().of_strategy(FAST).remove(0);
        assert_eq!(Vec::from_iter(file.lines().map(|(number, _)| number)), [1, 2, 3, 9, 10]);
        assert!(file.lines().all(|(number, text)| FAST.lines().nth(number as usize - 1) == Some(text)));
    }
}
