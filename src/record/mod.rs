//! The results file. Measuring writes it; reports and comparisons read nothing else.

mod schema;

pub use schema::*;
