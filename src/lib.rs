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
//! | `measure` | Interleaved timing, sweeps and the results record |
//! | `report` | The static site |
//! | `cli` (default) | The `triathlon` program, and racing other programs |

pub mod batch;
pub mod cases;
pub mod catalog;
#[cfg(feature = "measure")]
pub mod measure;
#[doc(hidden)]
pub mod pages;
pub mod pins;
pub mod problem;
#[cfg(feature = "measure")]
pub mod record;
#[cfg(feature = "report")]
pub mod report;
pub mod scan;
pub mod threads;
pub mod vector;

catalog::problems! {
    ddr::Ddr,
    fireball::Fireball,
    marble::Marble,
}
