//! Checks, times, counts and reports on any list of problems.

mod app;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod counterexample;
#[cfg(feature = "cli")]
mod failing_input;
pub mod measure;
#[cfg(feature = "cli")]
mod race;
#[cfg(feature = "cli")]
mod random_cases;
mod table;
#[cfg(all(test, feature = "cli"))]
mod test_problem;
mod timing;

pub use app::App;
pub use triathlon_core::{Suite, batch, catalog, problem, scan, threads, vector};
pub use triathlon_record as record;

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use triathlon_macros::build_facts;

    #[cfg(feature = "cli")]
    pub use crate::cli::main as cli_main;
}

/// Declares the `main` of a program with every verb, for a `static` [`Suite`].
#[cfg(feature = "cli")]
#[macro_export]
macro_rules! main {
    ($suite:path) => {
        fn main() -> ::std::process::ExitCode {
            $crate::__private::cli_main(&$crate::app!($suite))
        }
    };
}
