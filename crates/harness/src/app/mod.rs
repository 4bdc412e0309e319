//! The running program: the problems that it holds, and how and where it was built.

mod checkout;
mod invocation;

use std::env;
use std::path::Path;

use serde::{Deserialize, Serialize};
use triathlon_core::Suite;
use triathlon_record::Build;

pub(crate) use checkout::Checkout;
pub(crate) use invocation::Invocation;

/// A suite, with the facts about the program that it was compiled into. [`app!`](crate::app!) makes one.
#[derive(Clone, Copy)]
pub struct App {
    /// The problems.
    pub suite: &'static Suite,
    #[doc(hidden)]
    pub version: &'static str,
    #[doc(hidden)]
    pub build_facts: &'static str,
}

/// The [`App`] for a `static` [`Suite`]. Call it in the program's own crate, not in a library.
#[macro_export]
macro_rules! app {
    ($suite:path) => {
        $crate::App {
            suite: &$suite,
            version: env!("CARGO_PKG_VERSION"),
            build_facts: $crate::__private::build_facts!(),
        }
    };
}

/// What `build_facts!` found out while a program was compiled.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BuildFacts {
    /// What `rustc --version --verbose` printed.
    version: String,
    commit: Option<String>,
    modified: bool,
    source_hash: String,
    pub invocation: Invocation,
}

impl BuildFacts {
    pub fn build(&self, program: &str) -> Build {
        let Self { version, commit, modified, source_hash, invocation } = self.clone();
        // A target that is given as a path could name the user.
        let target = invocation.option("--target").unwrap_or(self.host()).rsplit(['/', '\\']).next();
        Build {
            program: Some(program.into()),
            compiler: version.lines().next().unwrap_or("unknown").into(),
            target: target.unwrap_or("unknown").into(),
            profile: invocation.profile(),
            features: invocation.features(),
            commit,
            modified,
            source_hash,
        }
    }

    /// The target triple of the compiler itself.
    pub fn host(&self) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or("unknown")
    }

    /// What cargo set a variable to for the program's crate.
    pub fn variable(&self, name: &str) -> &str {
        self.invocation.variables.get(name).map_or("", String::as_str)
    }
}

impl App {
    /// How the program was built, and from what source.
    pub fn build(&self) -> Build {
        self.facts().build(self.suite.name)
    }

    /// The source and the build folder that the program is running from. An installed program has none.
    pub(crate) fn checkout(&self) -> Option<Checkout> {
        let facts = self.facts();
        let is_run_by_cargo =
            env::var("CARGO_PKG_NAME").is_ok_and(|name| name == facts.variable("CARGO_PKG_NAME"));
        let run_in = env::var_os("CARGO_MANIFEST_DIR").filter(|_| is_run_by_cargo);
        Checkout::find(&facts, &env::current_exe().ok()?, run_in.as_deref().map(Path::new))
    }

    pub(crate) fn facts(&self) -> BuildFacts {
        serde_json::from_str(self.build_facts).expect("`build_facts!` writes this shape")
    }
}
