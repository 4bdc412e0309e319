//! From a source file to a program, as the judge would have built it.

mod build;
mod java;
mod languages;

pub use build::SourceFile;
pub use languages::{Language, Languages};
