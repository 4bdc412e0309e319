//! Three judge problems, several interchangeable strategies for each, and the means to measure them.
//!
//! Each of [`ddr`], [`fireball`] and [`marble`] implements [`problem::Problem`], and lists its
//! [`problem::Strategy`]s. [`batch`] turns text into cases or answers, and [`catalog`] offers the
//! same for a problem that is chosen at run time.
//!
//! ```
//! use triathlon::batch::{Layout, answer};
//!
//! let answers = answer::<triathlon::ddr::Ddr>("1 2 2 4 0\n3 3 0\n", Layout::Batch, None)?;
//! assert_eq!(answers, "8\n3\n");
//! # Ok::<(), triathlon::scan::InputError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The problems, strategies and workloads |
//! | `measure` | Rankings, sweeps and the results record |
//! | `report` | The static site |
//! | `cli` (default) | The `triathlon` program, and racing other programs |

use include_dir::include_dir;
use triathlon_core::huge_pages;
pub use triathlon_core::{Suite, batch, catalog, pins, problem, scan, sources, threads, vector};
#[cfg(feature = "measure")]
pub use triathlon_harness::measure;
#[cfg(feature = "measure")]
pub use triathlon_record as record;
#[cfg(feature = "report")]
pub use triathlon_report as report;

catalog::problems! {
    ddr::Ddr,
    fireball::Fireball,
    marble::Marble,
}

/// The problems with their known answers, as the program and `cargo bench` hand them to the harness.
pub static SUITE: Suite = Suite {
    about: "Three judge problems, many strategies for each, and a study of which is fastest and why",
    cases: include_dir!("$CARGO_MANIFEST_DIR/data/cases"),
    pins: include_str!("../data/workloads.tsv"),
    sources: sources!(),
    ..Suite::new("triathlon", PROBLEMS)
};
