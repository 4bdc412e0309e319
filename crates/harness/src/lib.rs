//! Checks, times, counts and reports on any list of problems.
//!
//! ```text
//! plan -> workers -> samples -> record -> verdicts -> report, compare
//! ```
//!
//! Implement [`problem::Problem`] and some [`problem::Strategy`]s in a library, and list them in a
//! `static` [`Suite`]. Then `main!(SUITE)` makes a program with every verb, and `bench!(SUITE)` a bench
//! target that runs the whole study.

mod app;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod counterexample;
mod error;
#[cfg(feature = "cli")]
mod failing_input;
pub mod measure;
#[cfg(feature = "cli")]
mod profile;
#[cfg(feature = "cli")]
mod race;
#[cfg(feature = "cli")]
mod random_cases;
mod shell;
mod strategy_files;
mod study;
mod table;
#[cfg(all(test, feature = "cli"))]
mod test_problem;
mod timing;
#[cfg(feature = "cli")]
mod versus;
mod worker;

pub use app::App;
pub use error::Error;
pub use triathlon_core::{Suite, batch, catalog, pins, problem, scan, sources, threads, vector};
pub use triathlon_record as record;

/// What the macros expand to.
#[doc(hidden)]
pub mod __private {
    pub use triathlon_macros::build_facts;
    #[cfg(feature = "bench")]
    pub use {
        crate::cli::bench::main as bench_main, crate::study::instruments::allocator::CountingAllocator,
        crate::study::instruments::counted_call::iai, iai_callgrind,
    };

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

/// Declares the `main` of a bench target with `harness = false`, for a `static` [`Suite`].
#[cfg(feature = "bench")]
#[macro_export]
macro_rules! bench {
    ($suite:path) => {
        fn main() -> ::std::process::ExitCode {
            $crate::__private::bench_main(&$crate::app!($suite), triathlon_instruments::iai_main)
        }

        // iai-callgrind's runner insists that its `main` was declared in a bench target, and only a
        // program's own crate can choose its allocator.
        #[allow(unexpected_cfgs)]
        mod triathlon_instruments {
            use $crate::__private::iai::{config, counted};

            $crate::__private::iai_callgrind::main!(config = self::config(); library_benchmark_groups = counted);

            pub fn iai_main() {
                main();
            }

            #[cfg(triathlon_counts_allocations)]
            #[global_allocator]
            static ALLOCATOR: $crate::__private::CountingAllocator = $crate::__private::CountingAllocator;
        }
    };
}
