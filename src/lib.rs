//! Three judge problems, several interchangeable strategies for each, and the means to measure them.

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
