//! The running program: the problems that it holds, and how and where it was built.

mod checkout;
mod invocation;

use serde::Deserialize;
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

/// What `build_facts!` found out while the program was compiled.
#[derive(Deserialize)]
struct BuildFacts {
    /// What `rustc --version --verbose` printed.
    version: String,
    commit: Option<String>,
    modified: bool,
    source_hash: String,
    invocation: Invocation,
}

impl App {
    /// How the program was built, and from what source.
    pub fn build(&self) -> Build {
        let BuildFacts { version, commit, modified, source_hash, invocation } = self.facts();
        let host = self.host();
        // A target that is given as a path could name the user.
        let target = invocation.option("--target").unwrap_or(&host).rsplit(['/', '\\']).next();
        Build {
            program: Some(self.suite.name.into()),
            compiler: version.lines().next().unwrap_or("unknown").into(),
            target: target.unwrap_or("unknown").into(),
            profile: invocation.profile(),
            features: invocation.features(),
            commit,
            modified,
            source_hash,
        }
    }

    /// The source and the build folder that the program is running from. An installed program has none.
    pub(crate) fn checkout(&self) -> Option<Checkout> {
        Checkout::find(self.facts().invocation)
    }

    /// The target triple of the compiler itself.
    pub(crate) fn host(&self) -> String {
        self.facts().version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or("unknown").into()
    }

    fn facts(&self) -> BuildFacts {
        serde_json::from_str(self.build_facts).expect("`build_facts!` writes this shape")
    }
}
