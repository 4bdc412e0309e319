//! The study as a static site, made from records and nothing else.
//!
//! ```text
//! record -> findings (sentences), chart (SVG) -> page -> site (named files) -> store (the disk)
//! ```
//!
//! [`write_site`] draws saved records. A study that is running saves through a [`Destination`].

mod chart;
mod destination;
mod error;
mod findings;
pub mod markdown;
mod names;
mod page;
mod readme;
mod site;
mod store;
mod units;

pub use destination::{Destination, RunFolders};
pub use error::Error;
pub use readme::{check_readme, update_readme};
pub use site::{Site, write_site};
