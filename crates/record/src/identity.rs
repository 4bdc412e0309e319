//! What a run is called.

use triathlon_core::catalog::fingerprint;

use crate::{Build, Record};

/// As many digits of a hash as Git shows.
const SHORT: usize = 7;

impl Record {
    /// The name of the program that was measured, as its commands begin.
    pub fn program(&self) -> &str {
        self.build.program.as_deref().unwrap_or("triathlon")
    }

    /// A name that no other run has, fit for a file: `2030-01-02T03-04-05Z-5f3a9c1`.
    pub fn id(&self) -> String {
        let Self { machine, build, scope, .. } = self;
        let seed = self.passes.first().map_or(0, |pass| pass.seed).to_string();
        // Named one by one, so that a run keeps its name when a later release adds fields.
        let traits = [
            &machine.processor,
            &machine.vector_level,
            &build.compiler,
            &build.profile,
            &build.source_hash,
            build.commit.as_deref().unwrap_or_default(),
            scope.label.as_deref().unwrap_or_default(),
            &scope.command,
            &seed,
        ];
        format!("{}-{:.SHORT$}", self.date_slug(), fingerprint(&traits.join("\n")))
    }

    /// `2030-01-02T03-04-05Z`. Windows allows no colon in a name, and a loaded date can be any text.
    pub fn date_slug(&self) -> String {
        if !self.date.starts_with(|first: char| first.is_ascii_digit()) {
            return "undated".into();
        }
        let safe = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        self.date.chars().take(40).map(safe).collect()
    }
}

impl Build {
    /// `commit 9cc81ea`, `commit 9cc81ea with changes`, or outside Git `source 5f3a9c1`.
    pub fn revision(&self) -> String {
        match &self.commit {
            Some(commit) if self.modified => format!("commit {commit:.SHORT$} with changes"),
            Some(commit) => format!("commit {commit:.SHORT$}"),
            None => format!("source {:.SHORT$}", self.source_hash),
        }
    }
}
