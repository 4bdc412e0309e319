//! The source files that strategies do their work in.

use serde::{Deserialize, Serialize};

/// A source file, without its tests and without the prose of a strategy's `idea`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// Its path under `src/`, with forward slashes.
    pub path: String,
    /// What is left of it, in order.
    pub passages: Vec<Passage>,
}

/// Consecutive lines of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// The number of its first line in the whole file, from 1.
    pub first_line: u32,
    /// The lines.
    pub text: String,
}

impl Passage {
    /// Each line with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (u64::from(self.first_line)..).zip(self.text.lines())
    }
}

impl SourceFile {
    /// Each line that is kept, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        self.passages.iter().flat_map(Passage::lines)
    }
}
