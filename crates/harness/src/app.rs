//! The running program: the problems that it holds, and how it was built.

use triathlon_core::Suite;

/// A suite, together with the facts about the program that it was compiled into. [`app!`](crate::app!) makes one.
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
